import { cropGrid } from '../core/bit-grid.js';
import { union } from '../core/box.js';
import { sameNumbers } from '../core/lists.js';
import { type Box, subtract, type Vec3, vec3 } from '../core/vec.js';
import type { VoxelModel } from '../core/voxel-model.js';

/** The smallest box that holds the given cells of a grid of `size`. There must be at least one. */
export function boxOfCells([, depth, height]: Vec3, cells: Uint32Array): Box {
  const min = Int32Array.of(0x7fffffff, depth, height);
  const max = new Int32Array(3);
  for (let i = 0; i < cells.length; i++) {
    const column = (cells[i] / height) | 0;
    const x = (column / depth) | 0;
    include(min, max, 0, x);
    include(min, max, 1, column - x * depth);
    include(min, max, 2, cells[i] - column * height);
  }
  return { min: vec3((axis) => min[axis]), max: vec3((axis) => max[axis]) };
}

function include(min: Int32Array, max: Int32Array, axis: number, place: number): void {
  if (place < min[axis]) min[axis] = place;
  if (place >= max[axis]) max[axis] = place + 1;
}

/** The numbers that cells of a grid of `size` have in `box`, which must hold them all. */
export function cellsInBox([, depth, height]: Vec3, cells: Uint32Array, { min, max }: Box): Uint32Array {
  const [, newDepth, newHeight] = subtract(max, min);
  return cells.map((cell) => {
    const column = (cell / height) | 0;
    const x = (column / depth) | 0;
    return ((x - min[0]) * newDepth + column - x * depth - min[1]) * newHeight + cell - column * height - min[2];
  });
}

/** Cuts away the layers that are empty in all of `models`, which share one grid. Pivots stay on the same point. */
export function cropTogether<M extends VoxelModel>(models: readonly M[]): M[] {
  const boxes = models.filter(({ cells }) => cells.length > 0).map(({ size, cells }) => boxOfCells(size, cells));
  if (boxes.length === 0) return [...models];
  const { min, max } = boxes.reduce(union);
  const size = subtract(max, min);
  if (sameNumbers(size, models[0].size)) return [...models];
  return models.map((model) => ({
    ...model,
    size,
    pivot: subtract(model.pivot, min),
    solid: cropGrid(model.solid, min, size),
    cells: cellsInBox(model.size, model.cells, { min, max }),
  }));
}
