// A cell is x, y and z as integers in the lanes of a v128.

import { BitGrid } from '../bit-grid';

export function xOf(cell: v128): i32 {
  return i32x4.extract_lane(cell, 0);
}

export function yOf(cell: v128): i32 {
  return i32x4.extract_lane(cell, 1);
}

export function zOf(cell: v128): i32 {
  return i32x4.extract_lane(cell, 2);
}

/** The cell whose centre is the first at or after a point, on each axis. */
export function cellAfter(point: v128): v128 {
  return integersOf(f32x4.ceil(point));
}

/** The cell whose centre is the last at or before a point. */
export function cellBefore(point: v128): v128 {
  return integersOf(f32x4.floor(point));
}

/** Whole floats within ±2²². Adding 1.5 × 2²³ leaves each in its low bits, which is quicker than the built-in conversion. */
function integersOf(floats: v128): v128 {
  const shift = f32x4.splat(12582912);
  return i32x4.sub(f32x4.add(floats, shift), shift);
}

/** The corner of a grid that lies opposite cell 0. */
export function lastCellOf(grid: BitGrid): v128 {
  return i32x4(grid.width - 1, grid.depth - 1, grid.height - 1, 0);
}

/** The cell of a grid that is nearest to a point. */
export function nearestCell(grid: BitGrid, point: v128): v128 {
  const cell = cellBefore(f32x4.add(point, f32x4.splat(0.5)));
  return i32x4.min_s(i32x4.max_s(cell, i32x4.splat(0)), lastCellOf(grid));
}
