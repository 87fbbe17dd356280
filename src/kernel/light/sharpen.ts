import { lanesAt } from '../lanes';
import { clamp, copyOf, Floats } from '../numbers';
import { blank } from '../stack';
import { Neighbours } from './neighbours';
import { dot, setVector, vectorAt } from './vectors';

/** The most that a voxel counts as lighter or darker than those around it, which keeps borders from glaring. */
const MOST_DETAIL: f32 = 0.2;

/** Raises the `gains` of voxels whose colours are lighter than those around them, and lowers those of darker ones. */
export function sharpen(gains: Floats, neighbours: Neighbours, colours: Floats, amount: f32): void {
  const own = blank<f32>(4 * gains.length);
  for (let voxel = 0; voxel < gains.length; voxel++) {
    setVector(own, voxel, f32x4.sqrt(f32x4.replace_lane(lanesAt(colours, 3 * voxel), 3, 0)));
  }
  const around = copyOf(own);
  neighbours.blur(around, 4);
  for (let voxel = 0; voxel < gains.length; voxel++) {
    const ratio = brightness(vectorAt(own, voxel)) / brightness(vectorAt(around, voxel));
    gains[voxel] *= 1 + amount * clamp<f32>(ratio - 1, -MOST_DETAIL, MOST_DETAIL);
  }
}

function brightness(roots: v128): f32 {
  return dot(roots, f32x4(0.3, 0.6, 0.1, 0)) + 0.1;
}
