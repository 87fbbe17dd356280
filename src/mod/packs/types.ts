import type { Finding, Place } from '../../core/finding.js';
import type { Tile } from '../../core/tile.js';
import type { FileName } from '../../formats/game/def-types.js';
import type { Comment } from '../../formats/game/script.js';

/**
 * How a port comes to a model. `rff` is the view type, VOXEL.DAT and an RFF id; `name` is GZDoom's `voxels/MEDIA`;
 * `list` is an extraVoxels.txt or a MODELS.INI.
 */
type Route = 'def' | 'swvoxfil' | 'rff' | 'voxeldef' | 'name' | 'modeldef' | 'list';

/** A model on a tile or a sprite. Its place is the line or the file that binds it. */
export interface Binding extends Place {
  route: Route;
  /** In the Build games. */
  tile?: number;
  /** In Doom: four letters for every frame of a sprite, or five for one frame. */
  sprite?: string;
  /** The model, as the binding names it. */
  name: string;
  /** The model's path, unless the file is missing. */
  path?: string;
  scale: number;
  spin: boolean;
  /** In degrees a second, where the route gives it. */
  spinSpeed?: number;
  /** The names of its other options, such as `notrans` and `angleoffset`, if it has any. */
  options?: string[];
  /** The voxel id in SWVOXFIL.TXT or VOXEL.DAT. */
  id?: number;
  /** Whether the line is, or may be, one of the game's own in SWVOXFIL.TXT. The game then has its model. */
  isStock?: boolean;
  /** What `ifmatch` demands of the game's own tile, or the one actor that a MODELDEF gives the model to. */
  condition?: string;
}

/** A tile that the mod replaces: with a `picture` file, with `art`, or with a `blank` of this width and height. */
export interface TileReplacement extends Place {
  tile: number;
  /** The path of a picture or of a one-tile ART file. */
  picture?: string;
  art?: Tile;
  blank?: readonly [number, number];
  /** The offsets that a DEF gives to a picture. */
  offset?: readonly [number, number];
  condition?: string;
}

/** A file that a script asks for, and where it is. */
export interface Reference extends FileName {
  kind: 'model' | 'mesh' | 'picture' | 'skin' | 'include' | 'maphack';
  path?: string;
}

/** What one route yields. Bindings and tiles are in the order in which the port reads them, so the last counts. */
export interface RouteResult {
  bindings: Binding[];
  tiles: TileReplacement[];
  references: Reference[];
  /** The block comments in its scripts. */
  comments: Comment[];
  findings: Finding[];
}

/** A result with nothing in it yet. */
export const emptyResult = (): RouteResult => ({ bindings: [], tiles: [], references: [], comments: [], findings: [] });
