import { type BitGrid, getBit } from '../core/bit-grid.js';
import { gridBox } from '../core/box.js';
import { type Box, clamp, type Vec3, vec3 } from '../core/vec.js';

/** A half line, in cells. */
export interface CellRay {
  origin: Vec3;
  direction: Vec3;
}

/** A cell that a ray meets, and the axis along which the face that it enters by looks. */
export interface RayHit {
  cell: Vec3;
  axis: number;
}

/** The first set cell that a ray meets. `origin` is in cells from the grid's corner, and may lie outside it. */
export function firstCellOnRay(grid: BitGrid, origin: Vec3, direction: Vec3): Vec3 | undefined {
  return firstHit(gridBox(grid.size), { origin, direction }, (cell) => getBit(grid, ...cell))?.cell;
}

/** The first cell of `box` on a ray that `isSolid`. */
export function firstHit(
  { min, max }: Box,
  { origin, direction }: CellRay,
  isSolid: (cell: Vec3) => boolean,
): RayHit | undefined {
  const timeTo = (plane: number, axis: number): number => (plane - origin[axis]) / direction[axis];
  let [enter, leave, face] = [0, Number.POSITIVE_INFINITY, 0];
  for (let axis = 0; axis < 3; axis++) {
    if (direction[axis] === 0 && (origin[axis] < min[axis] || origin[axis] >= max[axis])) return undefined;
    if (direction[axis] === 0) continue;
    const times = [timeTo(min[axis], axis), timeTo(max[axis], axis)];
    if (Math.min(...times) > enter) [enter, face] = [Math.min(...times), axis];
    leave = Math.min(leave, Math.max(...times));
  }
  if (!(enter < leave && Number.isFinite(leave))) return undefined;

  let cell = vec3((axis) => clamp(Math.floor(origin[axis] + enter * direction[axis]), min[axis], max[axis] - 1));
  while (!isSolid(cell)) {
    const exits = cell.map((at, axis) =>
      direction[axis] === 0 ? Number.POSITIVE_INFINITY : timeTo(direction[axis] > 0 ? at + 1 : at, axis),
    );
    const axis = exits.indexOf(Math.min(...exits));
    const next = cell[axis] + Math.sign(direction[axis]);
    if (next < min[axis] || next >= max[axis]) return undefined;
    cell = vec3((other) => (other === axis ? next : cell[other]));
    face = axis;
  }
  return { cell, axis: face };
}
