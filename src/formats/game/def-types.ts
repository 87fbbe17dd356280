import type { Finding, Line } from '../../core/finding.js';
import type { ViewType } from '../../core/tile.js';
import type { Comment } from './script.js';

/** A file that a script asks for, spelt as it is there. */
export interface FileName extends Line {
  name: string;
}

/** Tiles from `first` to `last`, inclusive. */
export interface TileRange extends Line {
  first: number;
  last: number;
  /** What `ifmatch` or `ifcrc` demands of the game's own tile, such as "crc32 1234 size 64 64". */
  condition?: string;
}

/** `voxel`, or `definevoxel` with its `definevoxeltiles`. Each takes one of the port's voxel slots. */
export interface DefVoxel extends FileName {
  tiles: TileRange[];
  scale: number;
  spin: boolean;
  /** `notrans`: it stays solid on a translucent sprite. */
  isOpaque?: boolean;
}

/** `tilefromtexture`, `dummytilefrompic`, `dummytile`, `dummytilerange` or `copytile`. What it leaves out stays. */
export interface DefTiles extends TileRange {
  kind: 'tiles';
  picture?: FileName;
  /** The width and height of a blank tile. */
  blank?: readonly [number, number];
  /** Whether `copytile` gives it the picture of some other tile. */
  isCopy?: boolean;
  xOffset?: number;
  yOffset?: number;
  /** Blood's view type. */
  view?: ViewType;
  /** Stands in for the tile's entry in VOXEL.DAT. */
  voxelId?: number;
}

/** `artfile`. */
interface DefArt extends FileName {
  kind: 'art';
  /** Where the file's first tile goes, if not where its header says. */
  first?: number;
}

/** `rffdefineid` for a KVX: a loose file that Blood finds by id. */
interface DefResource extends FileName {
  id: number;
}

/** `mapinfo`, which gives a map its maphack. */
export interface MapInfo extends Line {
  mapFile?: string;
  /** Each `mapmd4`, in lower case. */
  digests: string[];
  mhkFile?: FileName;
}

/** A statement as it is written. Each file ends with one that has no words, for the sake of the text before it. */
export interface DefStatement extends Line {
  /** Its keyword in lower case. */
  word: string;
  text: string;
  /** The blanks and comments since the statement before. */
  before: string;
  voxel?: DefVoxel;
  tiles?: DefTiles | DefArt;
  /** The file that it includes, and the add-on's GRP if it is an `includeif`. */
  include?: { path?: string; grp?: string };
}

/** What a DEF and the files that it includes say about voxels and tiles, in the order in which the port reads it. */
export interface Def {
  /** The paths of the DEF and of all that it includes. */
  files: string[];
  /** The statements of each of those. */
  statements: Map<string, DefStatement[]>;
  /** Each `include` and `includeif`, with the path of its file if there is one. */
  includes: (FileName & { path?: string })[];
  voxels: DefVoxel[];
  tiles: (DefTiles | DefArt)[];
  resources: DefResource[];
  mapInfos: MapInfo[];
  /** What `cachesize` asks for, in KiB. */
  cacheSize?: number;
  comments: Comment[];
  findings: Finding[];
}
