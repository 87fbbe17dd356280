// A level with all that it takes to draw it. It is plain data, which goes from the viewer's server to its page.

import type { BuildMap } from '../../core/build-map.js';
import type { Remark } from '../../core/errors.js';
import type { Mesh } from '../../core/mesh.js';
import type { Tile } from '../../core/tile.js';

/** A model that stands in for a sprite. */
export interface VoxelUse {
  /** What the page loads the model by. */
  id: string;
  scale: number;
  spin: boolean;
  /** `game` is VOXEL.DAT or SWVOXFIL.TXT. A `draft` is in no mod yet, so its fallback tile is still to be made. */
  origin: 'def' | 'game' | 'draft';
}

/** A game's colours. */
export interface Shading {
  colours: Uint8Array;
  /** A shade table for each palette swap, by the number that maps call `pal`. 0 comes first, and all are as long. */
  tables: Map<number, Uint8Array>;
}

/** A Build map in its game's art. */
export interface MapAssets {
  kind: 'map';
  name: string;
  map: BuildMap;
  /** Whether it is voxtool's own level, whose pedestals take the user's models. */
  isSample: boolean;
  shading: Shading;
  /** Each tile that the map names, and the frames and views that follow from those. */
  tiles: Map<number, Tile>;
  /** The tiles that are only placeholders. */
  missing: number[];
  /** For each tile that is used as a sky, the tiles of the panels that make one turn. */
  skies: Map<number, number[]>;
  /** The models of the game and the mod, by tile. */
  voxels: Map<number, VoxelUse>;
  /** The ids of voxtool's sample models. Their tile numbers mean nothing in a user's map. */
  samples: string[];
  warnings: Remark[];
}

/** A mesh to walk through. */
interface MeshAssets {
  kind: 'mesh';
  name: string;
  mesh: Mesh;
  warnings: Remark[];
}

/** A level of either kind. */
export type LevelAssets = MapAssets | MeshAssets;
