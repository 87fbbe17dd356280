import { countCells, forEachSetCell } from '../core/bit-grid.js';
import { fillEnclosed } from '../core/flood.js';
import { cellNumber, pickVoxels, type VoxelModel } from '../core/voxel-model.js';

/** Makes a model solid through: each sealed or hidden cell becomes a voxel with the colour of the one above it. */
export function fill(model: VoxelModel): VoxelModel {
  const solid = fillEnclosed(model.solid);
  const cells = new Uint32Array(countCells(solid));
  const picked = new Uint32Array(cells.length);
  let voxel = -1;
  forEachSetCell(solid, (x, y, z, at) => {
    cells[at] = cellNumber(model.size, x, y, z);
    if (model.cells[voxel + 1] === cells[at]) voxel++;
    picked[at] = voxel;
  });
  return { ...pickVoxels(model, picked), solid, cells };
}
