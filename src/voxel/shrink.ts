import { type BitGrid, emptyGrid } from '../core/bit-grid.js';
import { rankOf, surfaceOf } from '../core/surface.js';
import { type Vec3, vec3 } from '../core/vec.js';
import type { IndexedModel } from '../core/voxel-model.js';
import { ColourSums } from './colour-sums.js';
import { type Entries, pickIndices } from './shrink-indices.js';
import { ShrunkShape } from './shrink-shape.js';

/**
 * Makes `model` smaller by `factors`, into a grid of `size`. Colours are averaged in linear light and matched to its
 * own palette. `model` must have no hidden voxels or sealed cavities, and the result has none either.
 */
export function shrink(model: IndexedModel, size: Vec3, factors: Vec3, entries: Entries): IndexedModel {
  const coarseOf = [0, 1, 2].map((axis) =>
    new Int32Array(model.size[axis]).map((_, fine) => Math.floor((fine + 0.5) / factors[axis])),
  );
  const starts = coarseOf.map((coarse, axis) =>
    new Int32Array(size[axis] + 1).map((_, cell) => (cell < size[axis] ? coarse.indexOf(cell) : coarse.length)),
  );
  const touched = emptyGrid(size);
  const parents = { columns: new Int32Array(model.cells.length), rows: new Int16Array(model.cells.length) };
  findParents(model, coarseOf, parents, touched);
  const shape = new ShrunkShape(model.solid, touched, starts);
  const { solid } = shape;
  const surface = surfaceOf(solid);

  const sums = new ColourSums(surface);
  const voxelOfChild = new Int32Array(model.cells.length);
  gatherColours(model.colours, parents, shape, sums, voxelOfChild);
  const colours = sums.finish();
  const indices = pickIndices(model.indexed, voxelOfChild, colours, entries);
  const pivot = vec3((axis) => model.pivot[axis] / factors[axis]);
  return { size, pivot, solid, cells: surface.cells, colours, indexed: { palette: model.indexed.palette, indices } };
}

/** The coarse column and z that each fine voxel falls in. */
interface Parents {
  columns: Int32Array;
  rows: Int16Array;
}

function findParents(
  { cells, solid }: IndexedModel,
  coarseOf: Int32Array[],
  { columns, rows }: Parents,
  touched: BitGrid,
): void {
  const [, depth, height] = solid.size;
  const [coarseX, coarseY, coarseZ] = coarseOf;
  for (let i = 0, top = -height, coarseColumn = 0; i < cells.length; i++) {
    if (cells[i] >= top + height) {
      const column = (cells[i] / height) | 0;
      const x = (column / depth) | 0;
      top = column * height;
      coarseColumn = coarseX[x] * touched.size[1] + coarseY[column - x * depth];
    }
    const z = coarseZ[cells[i] - top];
    columns[i] = coarseColumn;
    rows[i] = z;
    touched.bits[coarseColumn * touched.words + (z >> 5)] |= 1 << z;
  }
}

/** Gives each fine colour to its parent, or to the cell that took the parent over, and notes which voxel that was. */
function gatherColours(
  colours: Float32Array,
  { columns, rows }: Parents,
  shape: ShrunkShape,
  sums: ColourSums,
  voxelOfChild: Int32Array,
): void {
  const surface = surfaceOf(shape.solid);
  const depth = shape.solid.size[1];
  const columnSteps = Int32Array.of(-depth, depth, -1, 1, 0, 0);
  const rowSteps = Int32Array.of(0, 0, 0, 0, -1, 1);
  for (let child = 0; child < columns.length; child++) {
    let voxel = rankOf(surface, columns[child], rows[child]);
    if (voxel < 0) {
      const exit = shape.exitOf(columns[child], rows[child]);
      if (exit >= 0) voxel = rankOf(surface, columns[child] + columnSteps[exit], rows[child] + rowSteps[exit]);
    }
    voxelOfChild[child] = voxel;
    if (voxel >= 0) sums.add(voxel, colours, 3 * child, 1);
  }
}
