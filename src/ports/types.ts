// What a port's record says. All of it comes from the port's source code, unless the record says otherwise.

import type { Severity } from '../core/finding.js';
import type { Vec3 } from '../core/vec.js';
import type { Game, ReservedTiles } from './games.js';
import type { MaphackFacts } from './maphacks.js';

/** The pivots that have names. */
export type NamedPivot = 'center' | 'feet';

/** The row of a model that lands on the sprite: these shares of the pivot's z, the model's height and the tile's. */
export interface AnchorRow {
  pivot: number;
  height: number;
  tileHeight?: number;
}

/** How high a port puts a model. `placement.ts` does the arithmetic. */
export interface Placement {
  standing: AnchorRow;
  /** On a sprite whose z is its centre, if the port has such sprites. */
  centred?: AnchorRow;
  /** Whether the tile's y offset lifts the model. */
  addsTileOffset?: true;
  /** The pivot at which a model stands on the floor. */
  defaultPivot: NamedPivot;
}

/** A way in which a model gets drawn. */
export interface DrawingFacts {
  /** What the viewer's menu and `pivot` call it. */
  label: string;
  /** Whether nothing is known of its drawing, so that the rest is another port's and only its own mods are shown so. */
  isAssumed?: true;
  placement: Placement;
  /** How wide an ordinary sprite's voxels are for their height. */
  voxelWidth: number;
  /** What it heeds of a sprite. With `wallWidth` a wall-aligned one is 5/4 as wide; `onFloor` shows a flat one upright. */
  heeds: Partial<Record<'scale' | 'flips' | 'xOffset' | 'yOffset' | 'wallWidth' | 'onFloor', true>>;
  /** Where it leaves mip 0, if it does: at a depth, or at one for each unit of the sprite's repeat. */
  mips?: { depth: number; isPerRepeat?: true; hidesMissing?: true };
  /** Whether it takes a model's colours from the model's palette, and not its indices for the game's. */
  usesModelPalette?: true;
  /** Whether a spinning model ignores its sprite's angle. */
  spinIgnoresAngle?: true;
  /** How it draws the game's own voxels, if not as a mod's. */
  ownVoxels?: DrawingFacts;
  /** How its other renderer draws, if that differs. */
  otherRenderer?: DrawingFacts;
  /** How it reads maphacks, if it loads any. */
  maphacks?: MaphackFacts;
}

/** How a program is started. Spaces part the words, before any mark in angle brackets is filled in. */
export interface Launch {
  /** The program with a mod: `<path>`, or that path's `<folder>` and `<name>`. */
  command: string;
  /** Loads the DEF called `<value>`. */
  addDef?: string;
  /** Asks for a cache of `<value>` KiB. */
  cacheSize?: string;
  /** The file in which its autoload folder is turned on, if it has one. */
  autoloadSettings?: string;
}

/** The facts of a target that may differ from game to game. */
export interface Program extends Pick<DrawingFacts, 'maphacks'> {
  title: string;
  launch?: Launch;
  /** How a mod gets into it, if no command can name one. */
  installing?: string;
  /** Whether it can spin a mod's model. */
  spins?: true;
  /** How many models it holds, the game's own included. */
  slots: number;
  /** Whether it gives out the slots between the game's own, and not only those above the highest. */
  fillsGaps?: true;
  /** Whether it never gives out slot 0. */
  skipsSlotZero?: true;
  /** Whether a block whose file is missing takes a slot all the same. */
  countsMissing?: true;
  /** The memory in which it keeps every model for good, beside the tiles in use. */
  cache?: { mebibytes: number; isFixed?: true };
  /** Whether it runs an added DEF twice: before the game's usual DEF and after it. */
  repeatsModules?: true;
  /** Whether a model from SWVOXFIL.TXT is shown in place of a DEF's. */
  prefersList?: true;
  /** Whether a Blood tile's voxel view type still lifts a DEF's model, and adds its own turn to `rotate`. */
  heedsViewType?: true;
}

/** How bad each fault is in a target. One that is left out does no harm there. */
export interface FaultSeverities {
  /** Bytes between a KVX's last mip and its palette. */
  strayBytes: Severity;
  extraMips: Severity;
  fewMips: Severity;
  /** Too few mips in a model that Blood loads by its id. */
  fewResourceMips: Severity;
  /** A mip without voxels before one with some. */
  emptyMip: Severity;
  /** Cull bits that leave out faces, past mip 0. */
  farCullBits: Severity;
  index255: Severity;
  /** A palette that is missing, or has 8-bit values. */
  badPalette: Severity;
  /** A palette that differs from that of most of the pack. */
  oddPalette: Exclude<Severity, 'error'>;
  /** A script names a loose file in another letter case. */
  letterCase?: Severity;
  /** A path has backslashes, dots or doubled slashes. */
  pathSpelling?: Severity;
  /** A name has more than 8 letters and 3. */
  longName?: Severity;
  /** A model's name does not end as its format's do. */
  modelExtension?: Severity;
  /** An ART file starts with "BUILDART". */
  artPrefix?: Severity;
  /** A `tilefromtexture` has no file and leaves out an offset. */
  missingOffset?: Severity;
}

/** The readings of DEF syntax that `formats/game` knows. */
export type DefDialect = 'eduke32' | 'raze' | 'buildgdx';

/** How a port finds and reads a DEF. */
export interface DefFacts {
  dialect: DefDialect;
  /** A DEF with this after the game's name, as in blood-raze.def, is read in place of the plain one. */
  suffix: string;
  /** The games that it calls otherwise there. */
  stems?: Partial<Record<Game, string>>;
  /** Whether it never looks for the plain one. */
  ignoresPlain?: true;
  /** Whether it obeys `ifmatch` in a voxel block. */
  hasConditions?: true;
  hasNotrans?: true;
  /** Whether its models go into the ZIP for BuildLauncher too, which hands one DEF to every port. */
  servesLauncher?: true;
  /** How it loads a DEF for an add-on alone: from filter/NAME/, or with `includeif` and the add-on's GRP. */
  addOns?: 'filter' | 'grp';
  /** How many tiles `animtilerange` runs on at most, if it has a limit of its own and never runs backward. */
  animationSteps?: number;
}

/** The form of a mod: a ZIP with a DEF, changed copies of the game's own files, a PK3 with a VOXELDEF, or a KPF. */
export type Packaging = 'def' | 'patch' | 'voxeldef' | 'kpf';

/** A port, or family of ports, that voxtool writes for. Each is a way of drawing too. */
export interface TargetFacts extends DrawingFacts, Program {
  /** The games in which it shows voxels, and what differs in each. */
  games: Partial<Record<Game, Partial<Program>>>;
  /** Whether a project that names no targets is built for it. Stored projects rely on this, so a new port omits it. */
  isBuiltByDefault?: true;
  packaging: Packaging;
  /** With the `def` packaging. */
  def?: DefFacts;
  /** The files at which it starts reading a pack, in words. */
  entryFiles: string;
  /** Whether it lays a pack's filter/GAME/ over the top. */
  hasFilters?: true;
  /** Whether a Blood tile with five or eight views still gives way to the next ones, so that each needs the model. */
  switchesViews?: true;
  /** The largest model that it draws, in voxels. */
  maxSize: Vec3;
  /** Whether it cannot scale a model, which is then made at the size at which it should look. */
  needsResizing?: true;
  /** The first tile number that it refuses, or 0 if it has no tiles. */
  tileLimit: number;
  /** The tiles that it keeps for itself, beside those that the game does everywhere. */
  reserved?: Partial<Record<Game, readonly ReservedTiles[]>>;
  /** Of which models it reads five mips without looking: all, or those that Blood loads by id. */
  walksMips?: 'all' | 'resources';
  faults: FaultSeverities;
}
