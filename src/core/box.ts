// Boxes of whole cells. `min` is the first cell, and `max` is one past the last.

import { sameNumbers } from './lists.js';
import { add, type Box, direction, SIGNED_AXES, subtract, type Vec3, vec3 } from './vec.js';

const FAR = 2 ** 20;

/** A box that holds every cell. */
export const EVERYWHERE: Box = { min: [-FAR, -FAR, -FAR], max: [FAR, FAR, FAR] };

/** The steps to the six cells that share a face with one. */
export const SIDES: readonly Vec3[] = SIGNED_AXES.map(direction);

/** The box of a grid of `size` whose first cell is `min`. */
export const gridBox = (size: Vec3, min: Vec3 = [0, 0, 0]): Box => ({ min, max: add(min, size) });

/** The cells along each side. */
export const sizeOf = ({ min, max }: Box): Vec3 => subtract(max, min);

/** Whether a box holds no cell. */
export const isEmpty = (box: Box): boolean => sizeOf(box).some((side) => side <= 0);

/** Whether two boxes have the same corners. */
export const sameBox = (a: Box, b: Box): boolean => sameNumbers(a.min, b.min) && sameNumbers(a.max, b.max);

/** Whether a cell lies in a box. */
export function holds({ min, max }: Box, x: number, y: number, z: number): boolean {
  return x >= min[0] && y >= min[1] && z >= min[2] && x < max[0] && y < max[1] && z < max[2];
}

/** The box with two cells at opposite corners. */
export function boxBetween(a: Vec3, b: Vec3): Box {
  return { min: vec3((axis) => Math.min(a[axis], b[axis])), max: vec3((axis) => Math.max(a[axis], b[axis]) + 1) };
}

/** The smallest box that holds both. */
export function union(a: Box, b: Box): Box {
  return {
    min: vec3((axis) => Math.min(a.min[axis], b.min[axis])),
    max: vec3((axis) => Math.max(a.max[axis], b.max[axis])),
  };
}

/** The cells that are in both. */
export function overlap(a: Box, b: Box): Box {
  return {
    min: vec3((axis) => Math.max(a.min[axis], b.min[axis])),
    max: vec3((axis) => Math.min(a.max[axis], b.max[axis])),
  };
}

/** A box, moved. */
export const shifted = ({ min, max }: Box, by: Vec3): Box => ({ min: add(min, by), max: add(max, by) });

/** A vector with another part along one axis. */
export const withPart = (vector: Vec3, axis: number, part: number): Vec3 =>
  vec3((other) => (other === axis ? part : vector[other]));

/** A box that runs from `first` to before `end` along one axis. */
export function withSpan({ min, max }: Box, axis: number, first: number, end: number): Box {
  return { min: withPart(min, axis, first), max: withPart(max, axis, end) };
}

/** Visits a box's cells by rising cell number, which is also given. */
export function forEachIn({ min, max }: Box, visit: (x: number, y: number, z: number, cell: number) => void): void {
  for (let x = min[0], cell = 0; x < max[0]; x++) {
    for (let y = min[1]; y < max[1]; y++) for (let z = min[2]; z < max[2]; z++) visit(x, y, z, cell++);
  }
}
