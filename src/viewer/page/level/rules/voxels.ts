// How each port draws a model in a sprite's place. All points are in the map's own units.

import type { MapSprite } from '../../../../core/build-map.js';
import { KVX_MIPS } from '../../../../core/limits.js';
import { add, scale, subtract, type Vec3 } from '../../../../core/vec.js';
import { PORT_FACTS, type Port, portOfOwnVoxels } from '../../../../ports/index.js';
import { type ModelBox, modelAnchor, pixelSize, type TileBox } from '../../../../ports/placement.js';
import type { VoxelUse } from '../../../shared/level-assets.js';
import { spinAt, TURN } from './clock.js';
import { has, headingOf } from './sprites.js';

/** A model on a sprite, in a port. */
export interface ModelOnSprite {
  sprite: MapSprite;
  use: VoxelUse;
  port: Port;
  /** The port whose rule gives the model's height, if that is another. */
  standsAs?: Port;
  /** The sprite's own tile, if the game has one. */
  tile?: TileBox;
}

/** Where a model's grid lies: its corner, and the step of one voxel along each of its axes. */
export interface Pose {
  corner: Vec3;
  steps: [Vec3, Vec3, Vec3];
}

/** EDuke32's family draws a game's own voxels in another way than a DEF's. */
const portOf = ({ use, port }: ModelOnSprite): Port => (use.origin === 'game' ? portOfOwnVoxels(port) : port);

/** Whether the port draws the model, and not the tile. */
export function showsModel(modelOnSprite: ModelOnSprite): boolean {
  return !has(modelOnSprite.sprite, 'floor') || PORT_FACTS[portOf(modelOnSprite)].heeds.onFloor === true;
}

/** Which of a model's `count` mips is drawn at a depth along the gaze. DOS draws nothing in place of a missing one. */
export function mipAt(modelOnSprite: ModelOnSprite, depth: number, count: number): number | undefined {
  const { mips } = PORT_FACTS[portOf(modelOnSprite)];
  if (!mips) return 0;
  const { xRepeat, yRepeat } = modelOnSprite.sprite;
  const widest = Math.max(has(modelOnSprite.sprite, 'wall') ? 1.25 * xRepeat : xRepeat, yRepeat);
  const first = mips.depth * (mips.isPerRepeat ? widest : 1);
  const mip = Math.min(depth < first ? 0 : 1 + Math.floor(Math.log2(depth / first)), KVX_MIPS - 1);
  return mip < count ? mip : mips.hidesMissing ? undefined : count - 1;
}

/** Where mip number `mip` of a model lies at a time. */
export function poseOf(modelOnSprite: ModelOnSprite, mips: readonly ModelBox[], mip: number, ticks: number): Pose {
  const { sprite, use, tile } = modelOnSprite;
  const port = portOf(modelOnSprite);
  const { heeds: support, spinIgnoresAngle } = PORT_FACTS[port];
  const size = support.scale ? use.scale : 1;
  const wallAligned = support.wallWidth && has(sprite, 'wall') && !has(sprite, 'floor');
  const [width, height] = pixelSize({ xRepeat: sprite.xRepeat, yRepeat: sprite.yRepeat, wallAligned });
  const angle = use.spin ? spinAt(ticks) + (spinIgnoresAngle ? 0 : sprite.angle) : sprite.angle;
  const [mirrorX, mirrorZ] = (['flipX', 'flipY'] as const).map((bit) => (support.flips && has(sprite, bit) ? -1 : 1));
  const right = scale(headingOf(angle - TURN / 4), mirrorX * size * width);
  const front = scale(headingOf(angle), size * width);
  const down: Vec3 = [0, 0, 16 * size * height];

  // Every mip has its own pivot on the point at which mip 0 has its.
  const anchor = modelAnchor(mips[0], modelOnSprite.standsAs ?? port, {
    centred: has(sprite, 'centred'),
    tile,
    scale: size,
  });
  const offset: Vec3 = [support.xOffset ? sprite.xOffset : 0, 0, support.yOffset ? sprite.yOffset : 0];
  const toPivot = subtract(subtract(mips[0].pivot, anchor), scale(offset, 1 / size));
  const pivot = move([sprite.x, sprite.y, sprite.z], [right, front, down], toPivot);
  const steps: Pose['steps'] = [scale(right, 2 ** mip), scale(front, 2 ** mip), scale(down, mirrorZ * 2 ** mip)];
  return { corner: move(pivot, steps, scale(mips[mip].pivot, -1)), steps };
}

/** The point that lies so many of each step from `start`. */
export function move(start: Vec3, steps: readonly Vec3[], counts: readonly number[]): Vec3 {
  return steps.reduce((point, step, axis) => add(point, scale(step, counts[axis])), start);
}
