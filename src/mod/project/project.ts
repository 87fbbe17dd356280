// A project as plain data.

import type { OptionsOf } from '../../core/options.js';
import type { TileAnimation } from '../../core/tile.js';
import type { TileMatch } from '../../core/tile-match.js';
import { MODEL_OPTIONS, type PivotChoice } from '../../operations/convert/options.js';
import type { SHAPE_KEYS } from '../../operations/sculpt/options.js';
import type { Subject } from '../../operations/sculpt/subjects.js';
import type { Game } from '../../ports/games.js';
import type { Target } from '../../ports/index.js';
import type { VoxelDefSettings } from './voxeldef-keys.js';

/** The name under which `build` looks for a project in a folder. */
export const PROJECT_FILE = 'voxtool.toml';

/** The folder beside a project file into which its mods are built. */
export const BUILD_FOLDER = 'dist';

/** The newest version of the project file that this release reads. */
export const PROJECT_VERSION = 1;

/** The options of `convert` and `sculpt` that a model may set. */
export type ModelOptions = Omit<OptionsOf<typeof MODEL_OPTIONS & typeof SHAPE_KEYS>, 'pivot'> & {
  /** The pictures that its source stands for, if it stands for any. */
  subject?: Subject;
  /** `tile` stands the model where the game's own tile does. */
  pivot?: PivotChoice | 'tile';
  /** Takes a KVX's indices for the game's, whatever palette it carries. */
  keepIndices?: boolean;
  /** Takes a KVX byte for byte. No other option is then set. */
  asIs?: boolean;
};

/** What a model's script says beside its tiles. */
interface BindingSettings {
  /** What the game's tile must be. With `true` it is the tile that `game-dir` has. */
  ifMatch?: TileMatch | boolean;
  /** The name of its group. */
  group?: string;
  /** A comment beside it. */
  note?: string;
  /** A comment above it, and above those after it that have the same. */
  heading?: string;
  /** Whether it stays solid on a translucent sprite. */
  notrans?: boolean;
  /** Whether it hangs on a wall, so that in a KPF its pivot is at y = 0. */
  onWall?: boolean;
}

/** How a model's frames and views lie on the tiles from its first on. */
export interface ViewSettings {
  /** Tiles from one frame to the next. */
  tileStep?: number;
  /** How many tiles, or pictures in Doom, show each frame. Without it they are all up to the next frame's. */
  views?: number;
  /** Tiles from one view to the next. */
  viewStep?: number;
  /** Which way the views go round, if not as is usual in the game. */
  viewOrder?: 'build' | 'blood';
}

type AnimationType = Exclude<TileAnimation['type'], 'none'>;

/** What one table of the file says of a model. The keys are the file's, in camel case. */
interface ModelSettings extends ModelOptions, BindingSettings, ViewSettings, VoxelDefSettings {
  source?: string;
  tile?: number[];
  sprite?: string[];
  drawScale?: number;
  spin?: boolean;
  fallback?: boolean;
  animate?: AnimationType;
  animateTo?: number;
  animationSpeed?: number;
  skip?: boolean;
}

/** One table's settings, and the line of each. */
export interface Layer {
  settings: ModelSettings;
  lines: Partial<Record<keyof ModelSettings, number>>;
}

/** A `[[model]]` or `[defaults]`, with its tables for single targets. */
export interface ModelEntry extends Layer {
  line: number;
  overrides: Partial<Record<Target, Layer>>;
  /** The keys of the `[[list]]` that it stands in. */
  list?: ModelEntry;
}

/** What a mod holds beside its models. */
export interface Extras {
  /** The files that go into each ZIP as they are, by their names there. */
  extraFiles: { name: string; path: string }[];
  /** The names of the extra files that the DEF includes. */
  includes: string[];
  /** Statements that go into the DEF as they are. */
  defLines: string[];
  /** The same, before the models. */
  earlyDefLines?: string[];
  /** In a group: whether it is simply part of the mod. */
  enabled?: boolean;
}

/** Extras for every target, and those that single targets get after them. */
export interface SharedExtras extends Extras {
  ownExtras: Partial<Record<Target, Extras>>;
}

/** What BuildLauncher is told of a mod or a group. */
export interface AddonKeys {
  title?: string;
  addonId?: string;
  addonDescription?: string;
  /** The ids of the add-ons that it needs, and of those that it does not go with. */
  addonNeeds?: string[];
  addonConflicts?: string[];
}

/** A part of a mod that players may turn on, or that holds while an add-on is played. */
export interface Group extends SharedExtras, AddonKeys {
  name: string;
  line: number;
  /** The name of its DEF in the ZIP. */
  def?: string;
  /** The add-on, or the game, as a filter/ calls it. */
  filter?: string;
  /** The add-on's GRP file. */
  grp?: string;
  note?: string;
}

/** A project file, checked. Its paths are as the lookup spells them. */
export interface Project extends SharedExtras, AddonKeys {
  path: string;
  /** Further files with its models. `lines.ts` tells how their lines are numbered. */
  modelFiles: string[];
  /** The folder or archive at which the paths of its sources and extra files start. */
  sourceDir: string;
  name: string;
  author?: string;
  description?: string;
  modVersion?: string;
  game: Game;
  targets: Target[];
  gameDir?: string;
  /** A source for `loadPalette`. Only Doom can do without, as GZDoom heeds each model's own. */
  palette?: string;
  /** Another name for the DEF. One of the usual name masks that of another mod. */
  defName?: string;
  /** Whether Raze gets that name too. It then loads the DEF only with `-adddef`, and never from its autoload folder. */
  adddef?: boolean;
  /** The MiB of cache that NBlood or EDuke32 is started with. */
  cacheSize?: number;
  /** Whether each ZIP gets a MODELS.INI for XMAPEDIT. */
  modelsIni?: boolean;
  groups: Group[];
  defaults: ModelEntry;
  models: ModelEntry[];
}

/** A model as one target gets it. */
export interface ProjectModel extends Pick<ModelEntry, 'line' | 'lines'>, BindingSettings, ViewSettings {
  source: string;
  /** The tiles that show it or, for Doom, the sprites. Frames and parts follow on from each. */
  slots: (number | string)[];
  options: ModelOptions;
  /** Tile pixels to the voxel. */
  drawScale: number;
  /** Without a value, a tile that spins in the game goes on spinning. */
  spin?: boolean;
  /** Whether a picture of the model replaces the game's tile. */
  fallback: boolean;
  /** How the first tile runs through the frames. A frame lasts 2^speed ticks of 1/120 s. */
  animation?: { type: AnimationType; speed: number };
  /** The same for a run of tiles that have models of their own, up to the `last`. */
  tileAnimation?: { type: AnimationType; speed: number; last: number };
  /** Whether the pivot was given for this target alone. */
  isPivotForTarget: boolean;
  voxelDef: VoxelDefSettings;
}

/** The extra files that a project's DEF includes. */
export function includedFiles({ extraFiles, includes }: Extras): Extras['extraFiles'] {
  return extraFiles.filter(({ name }) => includes.some((other) => other.toLowerCase() === name.toLowerCase()));
}

/** Every table of `entries` once: their own, their lists', and those for single targets. */
export function layersOf(entries: readonly ModelEntry[]): Layer[] {
  const tables = new Set(entries.flatMap((entry) => [entry.list ?? entry, entry]));
  return [...tables].flatMap((table) => [table, ...Object.values(table.overrides)]);
}

/** The options of `convert` that a table sets. */
export const conversionKeys = (settings: ModelSettings): string[] =>
  Object.keys(settings).filter((key) => Object.hasOwn(MODEL_OPTIONS, key));

/** Whether a source is a KVX, going by its path. Under voxels/ and in a WAD, GZDoom asks for no extension. */
export const isKvxPath = (source: string): boolean => /\.kvx$|(\/voxels\/(.*\/)?|\.wad\/)[^/.]+(\.lmp)?$/i.test(source);

/** Whether a model's pivot was chosen with its target's own way of placing it in mind, which a build then leaves be. */
export function keepsPivot({ isPivotForTarget, options }: ProjectModel): boolean {
  return isPivotForTarget && options.pivot !== 'tile';
}
