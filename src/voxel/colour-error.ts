import { linearToOklab } from '../core/colour.js';
import { coloursOfIndices, type IndexedModel } from '../core/voxel-model.js';

/** How far colours moved, as distance in OKLab. Black to white is 100, and about 2 is just visible. */
export interface ColourError {
  mean: number;
  worst: number;
}

/** How far the palette entries of a model's voxels are from the voxels' own colours. */
export function colourError({ colours, indexed }: IndexedModel): ColourError {
  const drawn = coloursOfIndices(indexed);
  const lab = new Float32Array(6);
  // Most voxels of an index have one colour, so each index remembers the last colour that it met, and the distance.
  const lastColour = new Float32Array(3 * 256).fill(-1);
  const lastDistance = new Float64Array(256);
  let sum = 0;
  let worst = 0;
  for (let voxel = 0, at = 0; at < colours.length; voxel++, at += 3) {
    const index = indexed.indices[voxel];
    let isNew = false;
    for (let part = 0; part < 3; part++) {
      isNew ||= lastColour[3 * index + part] !== colours[at + part];
      lastColour[3 * index + part] = colours[at + part];
    }
    if (isNew) {
      linearToOklab(colours[at], colours[at + 1], colours[at + 2], lab, 0);
      linearToOklab(drawn[at], drawn[at + 1], drawn[at + 2], lab, 3);
      lastDistance[index] = 100 * Math.hypot(lab[0] - lab[3], lab[1] - lab[4], lab[2] - lab[5]);
    }
    sum += lastDistance[index];
    worst = Math.max(worst, lastDistance[index]);
  }
  return { mean: sum / Math.max(1, indexed.indices.length), worst };
}
