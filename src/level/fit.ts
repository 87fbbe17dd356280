// Finding room in a level for a point or a box.

import { add, magnitude, scale, subtract, type Vec3, vec3 } from '../core/vec.js';
import type { CompiledLevel } from './level.js';
import { isOpen, leafAt } from './queries.js';
import { sweepBox } from './sweep.js';

/** A box that cuts no solid face. `half` is half its size. */
export interface FreeBox {
  centre: Vec3;
  half: Vec3;
}

/** How far a point is kept from the sides of its leaf, where the leaf is large enough. */
const MARGIN = 1 / 2;

/** A way up or down counts for this share of its length, so a point under a floor comes up through it. */
const UPRIGHT_WEIGHT = 1 / 8;

const along = (axis: number, length: number): Vec3 => vec3((other) => (other === axis ? length : 0));

/** The point itself if it lies in the level's air, or else one nearby that does. */
export function nearestOpenPoint(level: CompiledLevel, point: Vec3): Vec3 {
  if (isOpen(level, point)) return point;
  let best = { point: level.start, distance: Infinity };
  for (let leaf = 0; leaf < level.openLeaves; leaf++) {
    const inside = pointInLeaf(level, leaf, point);
    const [x, y, z] = subtract(inside, point);
    const distance = Math.hypot(x, UPRIGHT_WEIGHT * y, z);
    if (distance < best.distance) best = { point: inside, distance };
  }
  return best.point;
}

/** A point of a leaf that lies towards `wanted`: straight above or below it if possible. */
function pointInLeaf(level: CompiledLevel, leaf: number, wanted: Vec3): Vec3 {
  const { centre } = level.leaves[leaf];
  const bounds = level.leafBounds.subarray(6 * leaf);
  const clamped = vec3((axis) => Math.max(bounds[axis] + MARGIN, Math.min(wanted[axis], bounds[axis + 3] - MARGIN)));
  const tries: Vec3[] = [clamped, [clamped[0], centre[1], clamped[2]], scale(add(clamped, centre), 0.5)];
  return tries.find((point) => leafAt(level, point) === leaf) ?? centre;
}

/** A very small box at an open point, or just beside it if the point lies on a face. */
export function smallBoxAt(level: CompiledLevel, point: Vec3): FreeBox {
  const half = vec3(() => level.epsilon);
  const leaf = leafAt(level, point);
  const sides = [-4, 4].flatMap((way) => [0, 1, 2].map((axis) => add(point, along(axis, way * level.epsilon))));
  if (sides.every((side) => leafAt(level, side) === leaf)) return { centre: point, half };
  const inward = subtract(level.leaves[leaf].centre, point);
  return { centre: add(point, scale(inward, Math.min(1, MARGIN / magnitude(inward)))), half };
}

/** Grows a box to the size `wanted`, or as far as the faces round it allow. A face on one side moves it to the other. */
export function growBox(level: CompiledLevel, box: FreeBox, wanted: Vec3): FreeBox {
  let { centre, half } = box;
  for (const axis of [0, 2, 1]) {
    const lack = 2 * (wanted[axis] - half[axis]);
    if (lack < level.epsilon) continue;
    const [before, after] = [-lack, lack].map(
      (way) => lack * (sweepBox(level, centre, half, along(axis, way))?.fraction ?? 1),
    );
    const back = Math.min(before, Math.max(lack / 2, lack - after));
    const forth = Math.min(after, lack - back);
    centre = add(centre, along(axis, (forth - back) / 2));
    half = add(half, along(axis, (forth + back) / 2));
  }
  return { centre, half };
}
