// A project as plain data, and what it asks of each target.

import { conflictsOf, type OptionsOf } from '../../core/options.js';
import { MODEL_OPTIONS, type PivotChoice } from '../../operations/convert/options.js';
import { GAME_FACTS, type Game } from '../../ports/games.js';
import type { Target } from '../../ports/index.js';

/** The name under which `build` looks for a project in a folder. */
export const PROJECT_FILE = 'voxtool.toml';

/** The newest version of the project file that this release reads. */
export const PROJECT_VERSION = 1;

/** The options of `convert` that a model may set. */
export type ModelOptions = Omit<OptionsOf<typeof MODEL_OPTIONS>, 'pivot'> & {
  /** `tile` stands the model where the game's own tile does. */
  pivot?: PivotChoice | 'tile';
  /** Takes a KVX's indices for the game's, whatever palette it carries. */
  keepIndices?: boolean;
};

/** What one table of the file says of a model. The keys are the file's, in camel case. */
interface ModelSettings extends ModelOptions {
  source?: string;
  tile?: number[];
  sprite?: string[];
  drawScale?: number;
  spin?: boolean;
  fallback?: boolean;
  animate?: 'forward' | 'oscillate';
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
}

/** A project file, checked. Its paths are as the lookup spells them. */
export interface Project {
  path: string;
  name: string;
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
  /** The files that go into each ZIP as they are, by their names there. */
  extraFiles: { name: string; path: string }[];
  /** The names of the extra files that the DEF includes. */
  includes: string[];
  defaults: ModelEntry;
  models: ModelEntry[];
}

/** A model as one target gets it. */
export interface ProjectModel extends Pick<ModelEntry, 'line' | 'lines'> {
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
  animation?: { type: 'forward' | 'oscillate'; speed: number };
  /** Whether the pivot was given for this target alone. */
  isPivotForTarget: boolean;
}

/** Keys that say the same thing in different ways. One of them in a later table replaces all those before. */
const RIVAL_KEYS = conflictsOf(MODEL_OPTIONS).filter((pair) =>
  pair.every((key) => 'type' in Reflect.get(MODEL_OPTIONS, key)),
) as (keyof ModelOptions)[][];

/** About eight frames a second. */
const DEFAULT_ANIMATION_SPEED = 4;

/** The models that `target` gets, in the order of the file, with defaults and overrides worked in. */
export function modelsFor(project: Pick<Project, 'game' | 'defaults' | 'models'>, target: Target): ProjectModel[] {
  const { game, defaults } = project;
  return project.models.flatMap((entry) => {
    const layers = [defaults, defaults.overrides[target], entry, entry.overrides[target]];
    const { settings, lines } = layers.reduce<Layer>(overlay, { settings: {}, lines: {} });
    const { source = '', tile, sprite, skip, animate, animationSpeed = DEFAULT_ANIMATION_SPEED, ...rest } = settings;
    const { drawScale = 1, spin, fallback = true, ...options } = rest;
    if (skip) return [];
    const slots = { tile, sprite }[GAME_FACTS[game].binds] ?? [];
    const animation = animate && { type: animate, speed: animationSpeed };
    const isPivotForTarget = [1, 3].includes(layers.findLastIndex((layer) => layer?.settings.pivot !== undefined));
    return { line: entry.line, lines, source, slots, options, drawScale, spin, fallback, animation, isPivotForTarget };
  });
}

/** Whether a model's pivot was chosen with its target's own way of placing it in mind, which a build then leaves be. */
export function keepsPivot({ isPivotForTarget, options }: ProjectModel): boolean {
  return isPivotForTarget && options.pivot !== 'tile';
}

function overlay(below: Layer, above: Layer | undefined): Layer {
  if (!above) return below;
  const settings = { ...below.settings };
  for (const rivals of RIVAL_KEYS) {
    if (rivals.some((key) => key in above.settings)) for (const key of rivals) delete settings[key];
  }
  return { settings: { ...settings, ...above.settings }, lines: { ...below.lines, ...above.lines } };
}
