import { Floats } from '../numbers';
import { Neighbours } from './neighbours';
import { dot, sumOf, times, unit, vectorAt } from './vectors';

/**
 * The normal of a sheet at a voxel, with either sign: the direction in which the `points` within two steps spread least.
 * A symmetric matrix is two vectors here: its diagonal, and its xy, yz and zx.
 */
export function sheetAxis(neighbours: Neighbours, points: Floats, voxel: i32): v128 {
  const starts = neighbours.starts;
  const ends = neighbours.ends;
  const voxels = neighbours.voxels;
  const middle = vectorAt(points, voxel);
  let sum = f32x4.splat(0);
  let squares = f32x4.splat(0);
  let products = f32x4.splat(0);
  let count = 0;
  for (let near = starts[voxel]; near < ends[voxel]; near++) {
    const end = ends[voxels[near]];
    for (let far = starts[voxels[near]]; far < end; far++, count++) {
      const step = f32x4.sub(vectorAt(points, voxels[far]), middle);
      sum = f32x4.add(sum, step);
      squares = f32x4.add(squares, f32x4.mul(step, step));
      products = f32x4.add(products, f32x4.mul(step, next(step)));
    }
  }
  const share: f32 = 1 / f32(count);
  const mean = times(sum, share);
  // A rod or a lone voxel has no such direction, and leans to a level one.
  const spread = f32x4.add(f32x4.sub(times(squares, share), f32x4.mul(mean, mean)), f32x4(0.02, 0.01, 0.04, 0));
  const skew = f32x4.sub(times(products, share), f32x4.mul(mean, next(mean)));
  // The adjugate is greatest where the matrix is least.
  return greatestAxis(
    f32x4.sub(f32x4.mul(next(spread), last(spread)), f32x4.mul(next(skew), next(skew))),
    f32x4.sub(f32x4.mul(next(skew), last(skew)), f32x4.mul(skew, last(spread))),
  );
}

/** Squaring a matrix a few times leaves its greatest eigenvector in each row. */
function greatestAxis(diagonal: v128, rest: v128): v128 {
  for (let step = 0; step < 3; step++) {
    const share: f32 = 1 / sumOf(diagonal);
    const own = times(diagonal, share);
    const cross = times(rest, share);
    diagonal = f32x4.add(f32x4.add(f32x4.mul(own, own), f32x4.mul(cross, cross)), f32x4.mul(last(cross), last(cross)));
    rest = f32x4.add(f32x4.mul(cross, f32x4.add(own, next(own))), f32x4.mul(next(cross), last(cross)));
  }
  const x = v128.shuffle<f32>(diagonal, rest, 0, 4, 6, 3);
  const y = v128.shuffle<f32>(diagonal, rest, 4, 1, 5, 3);
  const z = v128.shuffle<f32>(diagonal, rest, 6, 5, 2, 3);
  const level = dot(x, x) > dot(y, y) ? x : y;
  return unit(dot(level, level) > dot(z, z) ? level : z, 1e-6);
}

/** y, z, x. */
function next(vector: v128): v128 {
  return v128.shuffle<f32>(vector, vector, 1, 2, 0, 3);
}

/** z, x, y. */
function last(vector: v128): v128 {
  return v128.shuffle<f32>(vector, vector, 2, 0, 1, 3);
}
