import { lightOfBytes } from '../core/colour.js';
import { inKernel } from '../core/kernel.js';
import type { IndexedColours, VoxelModel } from '../core/voxel-model.js';

/** How far colours moved, as distance in OKLab. Black to white is 100, and about 2 is just visible. */
export interface ColourError {
  mean: number;
  worst: number;
}

/** How far the voxels of a model that was read from a file are from the palette entries that they have been given. */
export function colourError({ colours, indexed }: VoxelModel, { palette, indices }: IndexedColours): ColourError {
  const before = oklabOf(indexed ? lightOfBytes(indexed.palette.colours) : colours);
  const after = oklabOf(lightOfBytes(palette.colours));
  let sum = 0;
  let worst = 0;
  for (let voxel = 0; voxel < indices.length; voxel++) {
    const from = 3 * (indexed ? indexed.indices[voxel] : voxel);
    const to = 3 * indices[voxel];
    let squares = 0;
    for (let part = 0; part < 3; part++) squares += (before[from + part] - after[to + part]) ** 2;
    const distance = 100 * Math.sqrt(squares);
    sum += distance;
    if (distance > worst) worst = distance;
  }
  return { mean: sum / Math.max(1, indices.length), worst };
}

/** Linear colours in OKLab. */
export function oklabOf(colours: Float32Array): Float32Array {
  return inKernel((kernel) => kernel.take(kernel.call.oklabOf(kernel.put(colours)), Float32Array));
}
