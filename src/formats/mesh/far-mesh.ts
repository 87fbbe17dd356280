// A mesh has 32-bit floats, which would warp one that lies far from its origin, as a scan in map coordinates does.
import { subtract, type Vec3 } from '../../core/vec.js';

/** This many times its own size from the origin, a float is still good to a tenth of a voxel in 256. */
const MOST_SIZES_AWAY = 4096;

/** An object whose coordinates are still at full precision. Several may share their `positions`. */
export interface PreciseObject {
  positions: number[] | Float64Array;
  /** The vertex at each corner of its faces. */
  corners: ArrayLike<number>;
}

/** Moves the objects to the origin together, in place, if their faces lie far from it. It returns the note on that. */
export function bringNearOrigin(objects: readonly PreciseObject[]): string[] {
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  for (const { positions, corners } of objects) {
    for (let corner = 0; corner < corners.length; corner++) {
      for (let axis = 0, at = 3 * corners[corner]; axis < 3; axis++, at++) {
        min[axis] = Math.min(min[axis], positions[at]);
        max[axis] = Math.max(max[axis], positions[at]);
      }
    }
  }
  if (!isFar(min, Math.max(...subtract(max, min)))) return [];
  for (const positions of new Set(objects.map((object) => object.positions))) {
    for (let at = 0; at < positions.length; at++) positions[at] -= min[at % 3];
  }
  return [`it lies far from its origin, so its corner at ${min.join(', ')} stands in for that`];
}

function isFar(corner: Vec3, extent: number): boolean {
  return extent > 0 && corner.some((value) => Math.abs(value) > MOST_SIZES_AWAY * extent);
}
