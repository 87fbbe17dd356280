// Where a model stands in each port. Every port puts the pivot's x and y on the sprite; they differ in height alone.

import { plural } from '../core/text.js';
import type { Vec3 } from '../core/vec.js';

/**
 * The ways in which a model gets drawn. Each target is one. `blood` is NBlood or VoidSW drawing a voxel of the game's
 * own, from an RFF or SWVOXFIL.TXT. JFBuild's software renderer does as `dos`.
 */
export const PORTS = ['eduke32', 'raze', 'blood', 'dos', 'jfbuild-polymost', 'gzdoom'] as const;

/** A way in which a model gets drawn. */
export type Port = (typeof PORTS)[number];

/** What people call each port. */
export const PORT_NAMES: Record<Port, string> = {
  eduke32: 'EDuke32, NBlood, VoidSW',
  raze: 'Raze',
  blood: 'NBlood, from an RFF',
  dos: 'DOS, JFBuild',
  'jfbuild-polymost': 'JFBuild Polymost',
  gzdoom: 'GZDoom',
};

/** What placement needs of a model or a KVX mip, in voxels. */
export interface ModelBox {
  size: Vec3;
  pivot: Vec3;
}

/** What placement needs of a tile, in pixels. Positive offsets move the picture left and up. */
export interface TileBox {
  width: number;
  height: number;
  offset: readonly [number, number];
}

/** The sprite that shows a model. */
export interface SpriteSetup {
  /** Whether the sprite's z is its centre (cstat bit 7, as Blood makes them) and not its bottom. */
  centred?: boolean;
  /** The sprite's tile. Unless given, it is as large as the model and has no offsets. */
  tile?: TileBox;
  /** The DEF's scale: tile pixels to the voxel. */
  scale?: number;
}

/** A difference in height of fewer pixels than this does not show. */
export const VISIBLE_PIXELS = 2;

/** The pivots that have names. */
export type NamedPivot = 'center' | 'feet';

/** The middle of a model's box, or of the box's bottom. */
export function namedPivot([width, depth, height]: Vec3, name: NamedPivot): Vec3 {
  return [width / 2, depth / 2, name === 'feet' ? height : height / 2];
}

/** The point of a model that lands on the sprite's position, in voxels from the grid's corner. */
export function modelAnchor({ size, pivot }: ModelBox, port: Port, sprite: SpriteSetup = {}): Vec3 {
  const { centred = false, tile, scale = 1 } = sprite;
  const [x, y, z] = pivot;
  const half = size[2] / 2;
  const lift = (tile?.offset[1] ?? 0) / scale;
  switch (port) {
    case 'eduke32':
    case 'raze':
      return [x, y, centred ? z : z + half];
    case 'blood':
      return [x, y, (centred ? half : z + half) + lift];
    case 'dos':
      return [x, y, (centred ? z : 2 * z) + lift];
    case 'jfbuild-polymost':
      return [x, y, z + half - (centred ? (tile ? tile.height / 2 / scale : half) : 0)];
    case 'gzdoom':
      return pivot;
  }
}

/** The point of a tile that lands on the sprite's position, in pixels from its top left corner. */
export function tileAnchor({ width, height, offset }: TileBox, { centred }: SpriteSetup = {}): [number, number] {
  return [Math.floor(width / 2) + offset[0], (centred ? Math.floor(height / 2) : height) + offset[1]];
}

/**
 * How far a sprite that has been set down has its position above the floor, in voxels. A standing one has it on the
 * floor. Blood sets a centred one down by its tile's bottom, offset and all.
 */
export function spriteHeight(model: ModelBox, port: Port, { centred, tile, scale = 1 }: SpriteSetup = {}): number {
  if (!centred || port === 'gzdoom') return 0;
  return tile ? (tile.height / 2 - tile.offset[1]) / scale : model.size[2] / 2;
}

/** How far the bottom of a model's box is above the floor then, in voxels. Below it is negative. */
export function standingHeight(model: ModelBox, port: Port, sprite: SpriteSetup = {}): number {
  return spriteHeight(model, port, sprite) + modelAnchor(model, port, sprite)[2] - model.size[2];
}

/** A height above the floor, such as "2 voxels below the floor". */
export function heightInWords(height: number): string {
  const voxels = Number(Math.abs(height).toFixed(3));
  return voxels === 0 ? 'on the floor' : `${plural(voxels, 'voxel')} ${height > 0 ? 'above' : 'below'} the floor`;
}

/**
 * The size and offsets at which a model's front view lies over the model, to the nearest pixel. That holds for any
 * pivot in `eduke32` and `raze`. `blood` and `dos` move the model by the y offset too, so they want a centred pivot.
 */
export function fallbackTile(model: ModelBox, scale = 1): TileBox {
  const [width, , height] = model.size.map((side) => Math.max(1, Math.round(scale * side)));
  const [x, , z] = modelAnchor(model, 'eduke32');
  return { width, height, offset: [Math.round(scale * x) - Math.floor(width / 2), Math.round(scale * z) - height] };
}

/**
 * The pivot at which a model stands where a tile does. If their sizes differ, their middles meet from side to side,
 * and their bottoms meet on a sprite that is not centred. A tile has no depth, so the pivot's y stays.
 */
export function pivotForTile({ size, pivot }: ModelBox, tile: TileBox, port: Port, scale = 1): Vec3 {
  const x = size[0] / 2 + (tileAnchor(tile)[0] - tile.width / 2) / scale;
  const lift = port === 'blood' || port === 'dos' ? 0 : tile.offset[1] / scale;
  return [x, pivot[1], (port === 'gzdoom' ? size[2] : size[2] / 2) + lift];
}

/** The width and height of one tile pixel, or of one voxel at scale 1, in Build's x and y units (16 z units each). */
export function pixelSize(sprite: { xRepeat: number; yRepeat: number; wallAligned?: boolean }): [number, number] {
  return [sprite.xRepeat / (sprite.wallAligned ? 4 : 5), sprite.yRepeat / 4];
}
