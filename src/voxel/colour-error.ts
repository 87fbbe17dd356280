import { LIGHT_OF_BYTE, linearToOklab } from '../core/colour.js';
import type { IndexedColours, VoxelModel } from '../core/voxel-model.js';

/** How far colours moved, as distance in OKLab. Black to white is 100, and about 2 is just visible. */
export interface ColourError {
  mean: number;
  worst: number;
}

/** How far the voxels of a model that was read from a file are from the palette entries that they have been given. */
export function colourError({ colours, indexed }: VoxelModel, { palette, indices }: IndexedColours): ColourError {
  const lab = new Float32Array(6);
  const light = (index: number, part: number): number => LIGHT_OF_BYTE[palette.colours[3 * index + part]];
  function distanceAt(voxel: number): number {
    const index = indices[voxel];
    linearToOklab(colours[3 * voxel], colours[3 * voxel + 1], colours[3 * voxel + 2], lab, 0);
    linearToOklab(light(index, 0), light(index, 1), light(index, 2), lab, 3);
    return 100 * Math.hypot(lab[0] - lab[3], lab[1] - lab[4], lab[2] - lab[5]);
  }

  // Each old index remembers what it last became, and how far that was.
  const became = new Int16Array(256).fill(-1);
  const distances = new Float64Array(256);
  let sum = 0;
  let worst = 0;
  for (let voxel = 0; voxel < indices.length; voxel++) {
    const old = indexed ? indexed.indices[voxel] : 0;
    if (!indexed || became[old] !== indices[voxel]) {
      became[old] = indices[voxel];
      distances[old] = distanceAt(voxel);
      worst = Math.max(worst, distances[old]);
    }
    sum += distances[old];
  }
  return { mean: sum / Math.max(1, indices.length), worst };
}
