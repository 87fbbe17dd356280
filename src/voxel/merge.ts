// Models put together or cut from one another, each at a whole number of cells from the first.

import { emptyGrid, forEachSetCell, getBit, setBit } from '../core/bit-grid.js';
import { gridBox, union } from '../core/box.js';
import { add, type Box, subtract, type Vec3 } from '../core/vec.js';
import { cellNumber, cellPosition, modelFromVoxels, type VoxelModel } from '../core/voxel-model.js';
import { EditBuffer } from './edit-buffer.js';

/** A model, and the cell of another grid in which its own starts. */
export interface Placed {
  model: VoxelModel;
  corner: Vec3;
}

/** The box that holds the grids of all `parts`. */
export function boxAround(parts: readonly Placed[]): Box {
  return parts.map(({ model, corner }) => gridBox(model.size, corner)).reduce(union);
}

/** One model of all `parts`, which share a palette or have none. It has the first one's pivot, and later ones win. */
export function unite(parts: readonly Placed[]): VoxelModel {
  const { min, max } = boxAround(parts);
  const size = subtract(max, min);
  const solid = emptyGrid(size);
  const most = parts.reduce((sum, { model }) => sum + model.cells.length, 0);
  const [cells, colours, indices] = [new Uint32Array(most), new Float32Array(3 * most), new Uint8Array(most)];
  let count = 0;
  for (const { model, corner } of parts.toReversed()) {
    const start = subtract(corner, min);
    for (let voxel = 0; voxel < model.cells.length; voxel++) {
      const place = add(cellPosition(model.size, model.cells[voxel]), start);
      if (getBit(solid, ...place)) continue;
      cells[count] = cellNumber(size, ...place);
      colours.set(model.colours.subarray(3 * voxel, 3 * voxel + 3), 3 * count);
      indices[count++] = model.indexed?.indices[voxel] ?? 0;
    }
    forEachSetCell(model.solid, (x, y, z) => setBit(solid, start[0] + x, start[1] + y, start[2] + z));
  }
  const [{ model: first, corner }] = parts;
  const palette = first.indexed?.palette;
  return modelFromVoxels({
    size,
    pivot: add(first.pivot, subtract(corner, min)),
    solid,
    cells: cells.slice(0, count),
    colours: palette ? { palette, indices: indices.slice(0, count) } : colours.slice(0, 3 * count),
  });
}

/** `model` without the cells of `cutters`, and how many cells each of those took. Its box stays. */
export function cutOut(model: VoxelModel, cutters: readonly Placed[]): { model: VoxelModel; taken: number[] } {
  const buffer = new EditBuffer(model);
  const taken = cutters.map(({ model: cutter, corner: [left, back, top] }) => {
    let count = 0;
    forEachSetCell(cutter.solid, (x, y, z) => {
      if (!getBit(model.solid, left + x, back + y, top + z)) return;
      buffer.remove(left + x, back + y, top + z);
      count++;
    });
    return count;
  });
  return { model: buffer.toModel(), taken };
}
