import { countBits } from '../core/bit-grid.js';
import type { Box, Vec3 } from '../core/vec.js';
import { type CompiledLevel, leafOfChild, type Planes, SOLID } from './level.js';
import { distanceTo } from './planes.js';

/** The negative child that x, y, z comes to. A point on a plane goes to the front. */
export function descend(tree: { nodes: ArrayLike<number>; planes: Planes }, x: number, y: number, z: number): number {
  const { nodes, planes } = tree;
  let child = 0;
  while (child >= 0) child = nodes[3 * child + (distanceTo(planes, nodes[3 * child], x, y, z) >= 0 ? 1 : 2)];
  return child;
}

/** The leaf that holds a point, or `SOLID`. */
export function leafAt(level: CompiledLevel, point: ArrayLike<number>): number {
  return leafOfChild(descend(level, point[0], point[1], point[2]));
}

/** Whether a point lies in the level's air. */
export function isOpen(level: CompiledLevel, point: Vec3): boolean {
  const leaf = leafAt(level, point);
  return leaf !== SOLID && leaf < level.openLeaves;
}

/** The leaves that a box touches. Near a slanting corner there may be one more that it only comes close to. */
export function leavesInBox({ nodes, planes }: CompiledLevel, { min, max }: Box): number[] {
  const leaves: number[] = [];
  const waiting = [0];
  for (let child = waiting.pop(); child !== undefined; child = waiting.pop()) {
    if (child < SOLID) leaves.push(leafOfChild(child));
    if (child < 0) continue;
    const plane = 4 * nodes[3 * child];
    let [least, most] = [0, 0];
    for (let axis = 0; axis < 3; axis++) {
      least += Math.min(planes[plane + axis] * min[axis], planes[plane + axis] * max[axis]);
      most += Math.max(planes[plane + axis] * min[axis], planes[plane + axis] * max[axis]);
    }
    if (most >= planes[plane + 3]) waiting.push(nodes[3 * child + 1]);
    if (least <= planes[plane + 3]) waiting.push(nodes[3 * child + 2]);
  }
  return leaves;
}

/** Whether leaf `to` is in the PVS of leaf `from`. With no PVS, or from `SOLID`, everything is. */
export function leafSees({ pvs, leaves }: CompiledLevel, from: number, to: number): boolean {
  if (!pvs || from === SOLID) return true;
  return (pvs[from * (pvs.length / leaves.length) + (to >> 5)] & (1 << to)) !== 0;
}

/** How many open leaves an open leaf sees on average, itself included. */
export function meanVisibleLeaves({ pvs, leaves, openLeaves }: CompiledLevel): number {
  if (!pvs) return openLeaves;
  const words = pvs.length / leaves.length;
  let seen = 0;
  for (let from = 0; from < openLeaves; from++) {
    for (let to = 0; to < openLeaves; to += 32) {
      // The shift drops the leaves beyond the sky, which come last.
      seen += countBits(pvs[from * words + (to >> 5)] << Math.max(0, to + 32 - openLeaves));
    }
  }
  return seen / openLeaves;
}
