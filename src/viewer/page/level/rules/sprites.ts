// Where a flat sprite's picture lies, and which of its views it shows. All points are in the map's own units.

import { type MapSprite, SPRITE_BITS } from '../../../../core/build-map.js';
import type { Tile } from '../../../../core/tile.js';
import { add, scale, type Vec3 } from '../../../../core/vec.js';
import { pixelSize, type TileBox, tileAnchor } from '../../../../ports/placement.js';
import { radiansOf, TURN } from './clock.js';

/** A picture in space: its top left corner, and the steps from there to its right edge and to its bottom edge. */
export interface Quad {
  corner: Vec3;
  across: Vec3;
  down: Vec3;
}

/** Whether a sprite's `cstat` has a bit. */
export const has = ({ cstat }: MapSprite, bit: keyof typeof SPRITE_BITS): boolean => (cstat & SPRITE_BITS[bit]) !== 0;

/** The unit vector on the plan along a Build angle. */
export const headingOf = (angle: number): Vec3 => [Math.cos(radiansOf(angle)), Math.sin(radiansOf(angle)), 0];

/** The picture of a sprite for an onlooker with this `gaze`, which only a face sprite heeds. */
export function quadOf(sprite: MapSprite, tile: TileBox, gaze: number): Quad {
  if (has(sprite, 'floor')) return floorQuad(sprite, tile);
  const wallAligned = has(sprite, 'wall');
  const [pixelWidth, pixelHeight] = pixelSize({ xRepeat: sprite.xRepeat, yRepeat: sprite.yRepeat, wallAligned });
  const right = scale(headingOf(wallAligned ? sprite.angle - TURN / 4 : gaze + TURN / 4), pixelWidth);
  // A face sprite that is upside down keeps its y offset.
  const offset = offsetOf(sprite, tile, wallAligned);
  const [column, row] = tileAnchor({ ...tile, offset }, { centred: has(sprite, 'centred') });
  const quad = spread(sprite, tile, [column, row], right, [0, 0, 16 * pixelHeight]);
  return has(sprite, 'flipY') ? { ...quad, corner: add(quad.corner, quad.down), down: scale(quad.down, -1) } : quad;
}

/** The top of the picture points along the sprite's angle. `flipY` turns its face down, and does not mirror it. */
function floorQuad(sprite: MapSprite, tile: TileBox): Quad {
  const slope = slopeOf(sprite);
  const offset = offsetOf(has(sprite, 'wall') ? { ...sprite, xOffset: 0, yOffset: 0 } : sprite, tile, true);
  const right = scale(headingOf(sprite.angle + TURN / 4), sprite.xRepeat / 4);
  const back = add(headingOf(sprite.angle + TURN / 2), [0, 0, slope / 256]);
  const down = scale(back, sprite.yRepeat / 4 / Math.hypot(1, slope / 4096));
  return spread(sprite, tile, tileAnchor({ ...tile, offset }, { centred: true }), right, down);
}

/** With both alignment bits a floor sprite slopes, and its two offsets hold the slope. */
function slopeOf(sprite: MapSprite): number {
  return has(sprite, 'wall') ? 256 * sprite.yOffset + (sprite.xOffset & 255) : 0;
}

function offsetOf(sprite: MapSprite, { offset }: TileBox, heedsFlipY: boolean): [number, number] {
  const [x, y] = [offset[0] + sprite.xOffset, offset[1] + sprite.yOffset];
  return [has(sprite, 'flipX') ? -x : x, heedsFlipY && has(sprite, 'flipY') ? -y : y];
}

/** Lays a tile out with the pixel at `anchor` on the sprite, given the step to the next column and to the next row. */
function spread(sprite: MapSprite, tile: TileBox, anchor: [number, number], column: Vec3, row: Vec3): Quad {
  const corner = add([sprite.x, sprite.y, sprite.z], add(scale(column, -anchor[0]), scale(row, -anchor[1])));
  const [across, down] = [scale(column, tile.width), scale(row, tile.height)];
  return has(sprite, 'flipX')
    ? { corner: add(corner, across), across: scale(across, -1), down }
    : { corner, across, down };
}

/** Whether a sprite shows from `position`. A one-sided wall or floor sprite does not from behind. */
export function showsTo(sprite: MapSprite, [x, y, z]: Vec3): boolean {
  if (!has(sprite, 'oneSided')) return true;
  const [east, south] = headingOf(sprite.angle);
  const ahead = (x - sprite.x) * east + (y - sprite.y) * south;
  if (has(sprite, 'floor')) return z < sprite.z - (slopeOf(sprite) * ahead) / 256 !== has(sprite, 'flipY');
  return !has(sprite, 'wall') || ahead > 0;
}

/** The sprite as Blood shows it from `position`: one of five views, some of them mirrored, or one of eight. */
export function turnedTo(
  sprite: MapSprite,
  { view, animation }: Pick<Tile, 'view' | 'animation'>,
  [x, y]: Vec3,
): MapSprite {
  if (view !== 'five' && view !== 'eight') return sprite;
  const bearing = Math.atan2(y - sprite.y, x - sprite.x) - radiansOf(sprite.angle);
  const octant = Math.round(bearing / (Math.PI / 4)) & 7;
  const isMirrored = view === 'five' && octant > 4;
  const picnum = sprite.picnum + (isMirrored ? 8 - octant : octant) * (animation.frames + 1);
  const cstat =
    view === 'five' ? (sprite.cstat & ~SPRITE_BITS.flipX) | (isMirrored ? SPRITE_BITS.flipX : 0) : sprite.cstat;
  return { ...sprite, picnum, cstat };
}
