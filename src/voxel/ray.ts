import { type BitGrid, getBit } from '../core/bit-grid.js';
import { clamp, type Vec3, vec3 } from '../core/vec.js';

/** The first set cell that a ray meets. `origin` is in cells from the grid's corner, and may lie outside it. */
export function firstCellOnRay(grid: BitGrid, origin: Vec3, direction: Vec3): Vec3 | undefined {
  const { size } = grid;
  const timeTo = (plane: number, axis: number): number => (plane - origin[axis]) / direction[axis];
  let [enter, leave] = [0, Number.POSITIVE_INFINITY];
  for (let axis = 0; axis < 3; axis++) {
    if (direction[axis] === 0 && (origin[axis] < 0 || origin[axis] >= size[axis])) return undefined;
    if (direction[axis] === 0) continue;
    enter = Math.max(enter, Math.min(timeTo(0, axis), timeTo(size[axis], axis)));
    leave = Math.min(leave, Math.max(timeTo(0, axis), timeTo(size[axis], axis)));
  }
  if (!(enter < leave && Number.isFinite(leave))) return undefined;

  let cell = vec3((axis) => clamp(Math.floor(origin[axis] + enter * direction[axis]), 0, size[axis] - 1));
  while (!getBit(grid, ...cell)) {
    const exits = cell.map((at, axis) =>
      direction[axis] === 0 ? Number.POSITIVE_INFINITY : timeTo(direction[axis] > 0 ? at + 1 : at, axis),
    );
    const axis = exits.indexOf(Math.min(...exits));
    const next = cell[axis] + Math.sign(direction[axis]);
    if (next < 0 || next >= size[axis]) return undefined;
    cell = vec3((other) => (other === axis ? next : cell[other]));
  }
  return cell;
}
