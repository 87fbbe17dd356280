import type { BuildMap } from '../../../core/build-map.js';
import type { ErrorData } from '../../../core/errors.js';
import type { CompiledLevel } from '../../../level/level.js';
import type { Lightmap } from '../../../level/light.js';
import type { SpriteHack } from '../../../ports/maphacks.js';
import type { LevelAssets } from '../../shared/level-assets.js';
import { Store } from '../store.js';
import type { Dropped } from './rules/dropped.js';
import type { LevelSprites, Thing } from './rules/things.js';

/** A level that is ready to be drawn. */
export interface World {
  assets: LevelAssets;
  level: CompiledLevel;
  /** The map as it was compiled: with its doors open, if they are. */
  map?: BuildMap;
}

/** What the user can turn on and off. */
export interface Switches {
  isFlying: boolean;
  showsVoxels: boolean;
  hasOpenDoors: boolean;
  isLit: boolean;
  isAnimated: boolean;
  /** The three stages of culling. */
  pvs: boolean;
  frustum: boolean;
  portals: boolean;
  showsPortals: boolean;
  isFrozen: boolean;
}

/** The polygons left after each stage of culling, and what else is in a picture. */
export type FrameCounts = Record<'all' | 'pvs' | 'frustum' | 'portals' | 'models' | 'sprites' | 'calls', number>;

/** The state of the level view. */
export interface LevelState extends Switches {
  assets?: LevelAssets;
  world?: World;
  /** What is being waited for. */
  busy?: string;
  /** Why the level's files cannot be read as they are, and why `assets` could not be compiled or lit. */
  fileProblem?: ErrorData;
  problem?: ErrorData;
  /** How far full vis has got, in per cent, and its result. */
  visProgress: number;
  fullPvs?: Uint32Array;
  lightmap?: Lightmap;
  levelSprites: LevelSprites;
  /** The models that the user has put down, and which of them the repeats and picking up are for. */
  dropped: Dropped[];
  chosen: number;
  /** The things that show the selected model, and which of them was last gone to. */
  uses: Thing[];
  visited: number;
  /** Which thing has a mark round it: the use that was gone to, the chosen one of those put down, or the picked one. */
  mark?: 'visited' | 'chosen' | 'picked';
  /** The number of the map's sprite whose maphack is being edited, and whether a click picks one. */
  picked?: number;
  isPicking: boolean;
  /** What the map's hack does to each sprite in the chosen port, with the changes that are not saved. */
  hacks?: Map<number, SpriteHack>;
  /** How many things show each model, by its id. */
  useCounts: Map<string, number>;
  modelProblems: ErrorData[];
  counts?: FrameCounts;
  /** The camera as `?cam=` takes it. */
  place: string;
}

/** The level view's state, and those who watch it. */
export type LevelStore = Store<LevelState>;

/** The state before anything is loaded. */
export function createLevelStore({ isAnimated }: { isAnimated: boolean }): LevelStore {
  return new Store<LevelState>({
    isFlying: false,
    showsVoxels: true,
    hasOpenDoors: false,
    isLit: false,
    isAnimated,
    pvs: true,
    frustum: true,
    portals: true,
    showsPortals: false,
    isFrozen: false,
    visProgress: 0,
    levelSprites: { things: [], voxels: new Map() },
    dropped: [],
    chosen: -1,
    uses: [],
    visited: -1,
    isPicking: false,
    useCounts: new Map(),
    modelProblems: [],
    place: '',
  });
}
