// Where a model stands in each port. Every port puts the pivot's x and y on the sprite; they differ in height alone.

import { plural } from '../core/text.js';
import { clamp, type Vec3 } from '../core/vec.js';
import { DEFAULT_TARGET, PORT_FACTS, type Port, type Target } from './index.js';
import type { AnchorRow, NamedPivot } from './types.js';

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

/** The middle of a model's box, or of the box's bottom. */
export function namedPivot([width, depth, height]: Vec3, name: NamedPivot): Vec3 {
  return [width / 2, depth / 2, name === 'feet' ? height : height / 2];
}

/** Whether a port stands a model on its pivot, and not on the bottom of a box around it. */
export const standsOnPivot = (port: Port): boolean => PORT_FACTS[port].placement.defaultPivot === 'feet';

/** Whether a port has sprites whose z is their centre. */
export const hasCentredSprites = (port: Port): boolean => PORT_FACTS[port].placement.centred !== undefined;

/** The port as in which a target's models are made to stand. A patched game's get a pivot that matches the default. */
export const standsAs = (target: Target): Target =>
  PORT_FACTS[target].packaging === 'patch' ? DEFAULT_TARGET : target;

function anchorRow(port: Port, { centred }: SpriteSetup): AnchorRow {
  const { placement } = PORT_FACTS[port];
  return (centred && placement.centred) || placement.standing;
}

/** The point of a model that lands on the sprite's position, in voxels from the grid's corner. */
export function modelAnchor({ size, pivot: [x, y, z] }: ModelBox, port: Port, sprite: SpriteSetup = {}): Vec3 {
  const { tile, scale = 1 } = sprite;
  const { pivot, height, tileHeight } = anchorRow(port, sprite);
  const lift = tile && PORT_FACTS[port].placement.addsTileOffset ? tile.offset[1] / scale : 0;
  const ofTile = tileHeight ? tileHeight * (tile ? tile.height / scale : size[2]) : 0;
  return [x, y, pivot * z + height * size[2] + ofTile + lift];
}

/** The pivot that brings `row` of a model onto the sprite's position. Where the pivot has no say, it stays. */
export function pivotForAnchor(model: ModelBox, row: number, port: Port, sprite: SpriteSetup = {}): Vec3 {
  const [x, y, z] = model.pivot;
  const { pivot } = anchorRow(port, sprite);
  return [x, y, pivot === 0 ? z : (row - modelAnchor({ ...model, pivot: [x, y, 0] }, port, sprite)[2]) / pivot];
}

/** How many rows the pivot lies above the middle of the box, which is where the Build ports agree on a height. */
export const rowsAboveMiddle = ({ size, pivot }: ModelBox): number => size[2] / 2 - pivot[2];

/** The point of a tile that lands on the sprite's position, in pixels from its top left corner. */
export function tileAnchor({ width, height, offset }: TileBox, { centred }: SpriteSetup = {}): [number, number] {
  return [Math.floor(width / 2) + offset[0], (centred ? Math.floor(height / 2) : height) + offset[1]];
}

/**
 * How far a sprite that has been set down has its position above the floor, in voxels. A standing one has it on the
 * floor. Blood sets a centred one down by its tile's bottom, offset and all.
 */
export function spriteHeight(model: ModelBox, port: Port, { centred, tile, scale = 1 }: SpriteSetup = {}): number {
  if (!centred || !hasCentredSprites(port)) return 0;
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

/** A change of height, such as "2 voxels lower". */
export function riseInWords(rise: number): string {
  return `${plural(Number(Math.abs(rise).toFixed(3)), 'voxel')} ${rise > 0 ? 'higher' : 'lower'}`;
}

/**
 * The size and offsets at which a model's front view lies over the model, to the nearest pixel. That holds for any
 * pivot in `eduke32` and `raze`. `blood` and `dos` move the model by the y offset too, so they want a centred pivot.
 */
export function fallbackTile(model: ModelBox, scale = 1): TileBox {
  const [width, , height] = model.size.map((side) => Math.max(1, Math.round(scale * side)));
  const [x, , z] = modelAnchor(model, DEFAULT_TARGET);
  return { width, height, offset: [Math.round(scale * x) - Math.floor(width / 2), Math.round(scale * z) - height] };
}

/** The fallback tile, with no rounding to lift the model off the floor. */
export function fittingTile(model: ModelBox, scale: number): TileBox {
  const { width, offset } = fallbackTile(model, scale);
  const height = scale * model.size[2];
  return { width, height, offset: [offset[0], scale * model.pivot[2] - height / 2] };
}

/**
 * The fallback tile of a model that reaches below the floor, cut off there. Blood sets a centred sprite down by its
 * tile's bottom, and the whole tile would lift the model.
 */
export function tileAboveFloor(model: ModelBox, tile: TileBox, scale: number): TileBox {
  const height = clamp(Math.round(scale * modelAnchor(model, DEFAULT_TARGET)[2]), 1, tile.height);
  return { width: tile.width, height, offset: [tile.offset[0], Math.ceil((height - tile.height) / 2) || 0] };
}

/** The pixel of a model's front view that lands on a Doom actor: that of the pivot. */
export function pictureOrigin({ pivot }: ModelBox, scale: number): number[] {
  return [pivot[0], pivot[2]].map((voxels) => Math.round(scale * voxels));
}

/**
 * The pivot at which a model stands where a tile does. If their sizes differ, their middles meet from side to side,
 * and their bottoms meet on a sprite that is not centred. A tile has no depth, so the pivot's y stays.
 */
export function pivotForTile({ size, pivot }: ModelBox, tile: TileBox, port: Port, scale = 1): Vec3 {
  const x = size[0] / 2 + (tileAnchor(tile)[0] - tile.width / 2) / scale;
  const { addsTileOffset, defaultPivot } = PORT_FACTS[port].placement;
  return [x, pivot[1], namedPivot(size, defaultPivot)[2] + (addsTileOffset ? 0 : tile.offset[1] / scale)];
}

/** Like {@link pivotForTile}, but their bottoms meet on the kind of sprite that is given. */
export function pivotOnSprite(model: ModelBox, port: Port, sprite: Required<SpriteSetup>): Vec3 {
  const { tile, centred, scale } = sprite;
  const pivot = pivotForTile(model, tile, port, scale);
  if (!centred) return pivot;
  return pivotForAnchor({ ...model, pivot }, model.size[2] - rowsBelow(tile, sprite) / scale, port, sprite);
}

/** How many pixels lower than the tile's bottom the model's is, on the same sprite. */
export function dropBelowTile(model: ModelBox, port: Port, sprite: Required<SpriteSetup>): number {
  return (model.size[2] - modelAnchor(model, port, sprite)[2]) * sprite.scale - rowsBelow(sprite.tile, sprite);
}

const rowsBelow = (tile: TileBox, sprite: SpriteSetup): number => tile.height - tileAnchor(tile, sprite)[1];

/** The pivot of a part that was cut from a model. */
export function partPivot({ size, pivot }: ModelBox, port: Port): Vec3 {
  return standsOnPivot(port) ? pivot : [pivot[0], pivot[1], size[2] / 2];
}

/** How many voxels below the whole's sprite goes that of a part which starts at row `top`. */
export function partDrop(whole: ModelBox, part: ModelBox, top: number, port: Port, sprite?: SpriteSetup): number {
  return top + modelAnchor(part, port, sprite)[2] - modelAnchor(whole, port, sprite)[2];
}

/** The width and height of one tile pixel, or of one voxel at scale 1, in Build's x and y units (16 z units each). */
export function pixelSize(sprite: { xRepeat: number; yRepeat: number; wallAligned?: boolean }): [number, number] {
  return [sprite.xRepeat / (sprite.wallAligned ? 4 : 5), sprite.yRepeat / 4];
}
