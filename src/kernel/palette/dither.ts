import { BitGrid, CellCursor } from '../bit-grid';
import { colourOf, pixelAt } from '../colour';
import { lanesAt, plusTimes } from '../lanes';
import { Bytes, Floats, Ints } from '../numbers';
import { NearestColour } from './nearest-colour';

/**
 * Swaps some of the nearest `indices` to the entry on the far side of their colour, so that an area averages to the
 * right light. The voxels are the `cells` of `grid`, and the pattern starts at the cell `origin`.
 */
export function dither(
  nearest: NearestColour,
  colours: Floats,
  indices: Bytes,
  grid: BitGrid,
  cells: Ints,
  origin: Ints,
): void {
  const cursor = new CellCursor(grid);
  for (let voxel = 0; voxel < cells.length; voxel++) {
    cursor.moveTo(cells[voxel]);
    const threshold = orderedThreshold(cursor.x - origin[0], cursor.y - origin[1], cursor.z - origin[2]);
    indices[voxel] = u8(nearOrFar(nearest, lanesAt(colours, 3 * voxel), indices[voxel], threshold));
  }
}

function nearOrFar(nearest: NearestColour, wanted: v128, near: i32, threshold: f32): i32 {
  const given = colourOf(pixelAt(nearest.palette, 3 * near));
  const error = f32x4.sub(wanted, given);
  let far = near;
  for (let reach: f32 = 1; reach <= 8 && far === near; reach *= 2)
    far = nearest.ofColour(plusTimes(wanted, reach, error));
  const step = f32x4.sub(colourOf(pixelAt(nearest.palette, 3 * far)), given);
  const along = dot(step, error);
  const span = dot(step, step);
  // An entry of another hue would show as specks, and mend less than half of the error.
  return along * along * 2 >= span * dot(error, error) && along > threshold * span ? far : near;
}

function dot(a: v128, b: v128): f32 {
  const products = f32x4.mul(a, b);
  return f32x4.extract_lane(products, 0) + f32x4.extract_lane(products, 1) + f32x4.extract_lane(products, 2);
}

/**
 * A threshold from 0 to 1 that depends on position alone, so that frames agree. A Bayer matrix cannot be even on the
 * faces along all three axes at once; this lattice of 16 levels is.
 */
function orderedThreshold(x: i32, y: i32, z: i32): f32 {
  return (f32((7 * x + 11 * y + 3 * z) & 15) + 0.5) / 16;
}
