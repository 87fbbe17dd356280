import { countCells, lowestBit } from '../core/bit-grid.js';
import { fillEnclosed } from '../core/flood.js';
import { pickVoxels, type VoxelModel } from '../core/voxel-model.js';

/** Makes a model solid through: each sealed or hidden cell becomes a voxel with the colour of the one above it. */
export function fill(model: VoxelModel): VoxelModel {
  const solid = fillEnclosed(model.solid);
  const [width, depth, height] = model.size;
  const cells = new Uint32Array(countCells(solid));
  const picked = new Uint32Array(cells.length);
  let count = 0;
  let voxel = -1;
  for (let column = 0, at = 0; column < width * depth; column++) {
    for (let word = 0; word < solid.words; word++) {
      for (let rest = solid.bits[at++]; rest !== 0; rest &= rest - 1) {
        cells[count] = column * height + 32 * word + lowestBit(rest);
        if (model.cells[voxel + 1] === cells[count]) voxel++;
        picked[count++] = voxel;
      }
    }
  }
  return { ...pickVoxels(model, picked), solid, cells };
}
