import { type BitGrid, emptyGrid } from '../core/bit-grid.js';
import { repeatColour } from '../core/colour.js';
import { inPieces } from '../core/pieces.js';
import { surfaceOf } from '../core/surface.js';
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
  const { shape, parents } = shrinkGrid(model, size, factors);
  const sums = new ColourSums(shape.surface);
  const voxelOfChild = new Int32Array(model.cells.length);
  inPieces(model.cells.length, (from, to) =>
    gatherColours(model.colours, from, to, parents, shape, sums, voxelOfChild),
  );
  const colours = sums.finish();
  const indices = pickIndices(model.indexed, voxelOfChild, colours, entries);
  return shrunkModel(model, factors, shape.solid, colours, indices);
}

/** {@link shrink} for a model whose voxels all have one index, which needs no averaging. */
export function shrinkPlain(model: IndexedModel, size: Vec3, factors: Vec3): IndexedModel {
  const { solid } = shrinkGrid(model, size, factors).shape;
  const { length } = surfaceOf(solid).cells;
  const indices = new Uint8Array(length).fill(model.indexed.indices[0]);
  return shrunkModel(model, factors, solid, repeatColour(model.colours.subarray(0, 3), length), indices);
}

function shrunkModel(
  { pivot, indexed: { palette } }: IndexedModel,
  factors: Vec3,
  solid: BitGrid,
  colours: Float32Array,
  indices: Uint8Array,
): IndexedModel {
  return {
    size: solid.size,
    pivot: vec3((axis) => pivot[axis] / factors[axis]),
    solid,
    cells: surfaceOf(solid).cells,
    colours,
    indexed: { palette, indices },
  };
}

function shrinkGrid(
  { solid, cells }: IndexedModel,
  size: Vec3,
  factors: Vec3,
): { shape: ShrunkShape; parents: Parents } {
  const coarseOf = [0, 1, 2].map((axis) =>
    new Int32Array(solid.size[axis]).map((_, fine) => Math.floor((fine + 0.5) / factors[axis])),
  );
  const starts = coarseOf.map((coarse, axis) =>
    new Int32Array(size[axis] + 1).map((_, cell) => (cell < size[axis] ? coarse.indexOf(cell) : coarse.length)),
  );
  const touched = emptyGrid(size);
  const parents = { columns: new Int32Array(cells.length), rows: new Int16Array(cells.length) };
  inPieces(cells.length, (from, to) => findParents(solid, cells, from, to, coarseOf, parents, touched));
  return { shape: new ShrunkShape(solid, touched, starts), parents };
}

/** The coarse column and z that each fine voxel falls in. */
interface Parents {
  columns: Int32Array;
  rows: Int16Array;
}

function findParents(
  { size }: BitGrid,
  cells: Uint32Array,
  from: number,
  to: number,
  coarseOf: Int32Array[],
  { columns, rows }: Parents,
  touched: BitGrid,
): void {
  const depth = size[1];
  const height = size[2];
  for (let i = from; i < to; i++) {
    const column = (cells[i] / height) | 0;
    const x = (column / depth) | 0;
    const coarseColumn = coarseOf[0][x] * touched.size[1] + coarseOf[1][column - x * depth];
    const z = coarseOf[2][cells[i] - column * height];
    columns[i] = coarseColumn;
    rows[i] = z;
    touched.bits[coarseColumn * touched.words + (z >> 5)] |= 1 << z;
  }
}

/** Gives each fine colour to its parent, or to the cell that took the parent over, and notes which voxel that was. */
function gatherColours(
  colours: Float32Array,
  from: number,
  to: number,
  { columns, rows }: Parents,
  shape: ShrunkShape,
  sums: ColourSums,
  voxelOfChild: Int32Array,
): void {
  for (let child = from; child < to; child++) {
    const voxel = shape.voxelFor(columns[child], rows[child]);
    voxelOfChild[child] = voxel;
    if (voxel >= 0) sums.add(voxel, colours, 3 * child, 1);
  }
}
