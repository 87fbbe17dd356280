import { type BitGrid, emptyGrid, getBit } from './bit-grid.js';
import { lightOfBytes } from './colour.js';
import { fillEnclosed } from './flood.js';
import type { Palette } from './palette.js';
import { scale, type Vec3 } from './vec.js';

/** The palette index of each voxel, and the palette that they belong to. */
export interface IndexedColours {
  palette: Palette;
  indices: Uint8Array;
}

/** What a mesh told of each voxel beyond its colour. Each is the mean of what the voxel shows. */
export interface SurfaceDetail {
  /**
   * x, y and z in the model's axes, pointing out, and short where the two sides of a sheet oppose. They are those of the
   * shape that the game draws, so the `build` aspect does not change them.
   */
  normals?: Float32Array;
  /** From 0 for a place that no light reaches to 1 for an open one. It is absent without an occlusion map. */
  occlusion?: Float32Array;
  /** The linear red, green and blue given off, which may be over 1. It is absent if no material emits. */
  emission?: Float32Array;
}

/**
 * A voxel model in KVX's axes: x to the right, y towards the viewer, z down. A cell is air, hidden interior (solid
 * without a colour) or a voxel (solid with one). Every solid cell that touches air is a voxel.
 */
export interface VoxelModel {
  size: Vec3;
  /** In voxels from the grid's corner. It may be fractional, and may lie outside the grid. */
  pivot: Vec3;
  solid: BitGrid;
  /** Where the voxels are, as `(x * size[1] + y) * size[2] + z`, rising. */
  cells: Uint32Array;
  /** Linear red, green and blue for each voxel. Matching to a palette leaves them at full precision. */
  colours: Float32Array;
  /** Present once the model has a palette. All 256 indices are colours. */
  indexed?: IndexedColours;
  /** Whether its indices were matched along the palette's ramps, which smaller copies must then keep to. */
  keepsToRamps?: boolean;
  /** Present only between voxelizing and lighting, for a mesh that was read with the `surface` option. */
  surface?: SurfaceDetail;
}

/** A model that has a palette. */
export type IndexedModel = VoxelModel & { indexed: IndexedColours };

/** Voxels in any order, from which {@link modelFromVoxels} makes a model. */
export interface VoxelList {
  size: Vec3;
  /** The centre of the grid, unless given. */
  pivot?: Vec3;
  /** Cell numbers, as in {@link VoxelModel.cells}. Of two voxels in one cell the later counts. */
  cells: Uint32Array;
  /** Linear colours, or palette indices. */
  colours: Float32Array | IndexedColours;
  /** Which cells are solid: those that the voxels enclose (the default), the voxels alone, or a grid made already. */
  solid?: 'enclosed' | 'voxels' | BitGrid;
}

/** The number of a cell in a grid of `size`. */
export function cellNumber(size: Vec3, x: number, y: number, z: number): number {
  return (x * size[1] + y) * size[2] + z;
}

/** Where a cell number lies in a grid of `size`. */
export function cellPosition(size: Vec3, cell: number): Vec3 {
  const column = Math.floor(cell / size[2]);
  return [Math.floor(column / size[1]), column % size[1], cell % size[2]];
}

/** Visits the places of `cells` in a grid of `size`, and counts them from 0. */
export function forEachCell(
  { size: [, depth, height], cells }: Pick<VoxelModel, 'size' | 'cells'>,
  visit: (x: number, y: number, z: number, count: number) => void,
): void {
  for (let i = 0; i < cells.length; i++) {
    const column = (cells[i] / height) | 0;
    const x = (column / depth) | 0;
    visit(x, column - x * depth, cells[i] - column * height, i);
  }
}

/** A cell's place in the model's `cells`, or -1 if it holds no voxel. */
export function voxelAt(model: VoxelModel, x: number, y: number, z: number): number {
  if (!getBit(model.solid, x, y, z)) return -1;
  const cell = cellNumber(model.size, x, y, z);
  const voxel = countBelow(model.cells, cell);
  return model.cells[voxel] === cell ? voxel : -1;
}

/** How many of the rising `cells` are less than `cell`. */
export function countBelow(cells: Uint32Array, cell: number): number {
  let low = 0;
  for (let high = cells.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (cells[middle] < cell) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Where the voxels of each column `x * size[1] + y` start in `cells`, and last where they all end. */
export function columnStarts({ size, cells }: Pick<VoxelModel, 'size' | 'cells'>): Uint32Array {
  const starts = new Uint32Array(size[0] * size[1] + 1);
  for (let i = 0; i < cells.length; i++) starts[Math.floor(cells[i] / size[2]) + 1]++;
  for (let column = 1; column < starts.length; column++) starts[column] += starts[column - 1];
  return starts;
}

/** The linear colours that palette indices stand for. */
export function coloursOfIndices({ palette, indices }: IndexedColours): Float32Array {
  const light = lightOfBytes(palette.colours);
  const colours = new Float32Array(3 * indices.length);
  for (let i = 0; i < indices.length; i++) {
    const entry = 3 * indices[i];
    colours[3 * i] = light[entry];
    colours[3 * i + 1] = light[entry + 1];
    colours[3 * i + 2] = light[entry + 2];
  }
  return colours;
}

/** The linear colours in which a model is drawn: those of its indices, if it has any. */
export const shownColours = ({ indexed, colours }: VoxelModel): Float32Array =>
  indexed ? coloursOfIndices(indexed) : colours;

/** The grid in which just `cells` are set. */
export function gridOfCells(size: Vec3, cells: Uint32Array): BitGrid {
  const grid = emptyGrid(size);
  const { bits, words } = grid;
  const height = size[2];
  for (let i = 0; i < cells.length; i++) {
    const column = (cells[i] / height) | 0;
    const z = cells[i] - column * height;
    bits[column * words + (z >> 5)] |= 1 << (z & 31);
  }
  return grid;
}

/** A model from a list of voxels. */
export function modelFromVoxels(list: VoxelList & { colours: IndexedColours }): IndexedModel;
export function modelFromVoxels(list: VoxelList): VoxelModel;
export function modelFromVoxels({ size, pivot, cells, colours, solid = 'enclosed' }: VoxelList): VoxelModel {
  const grid = typeof solid === 'string' ? gridOfCells(size, cells) : solid;
  const model: VoxelModel = {
    size,
    pivot: pivot ?? scale(size, 0.5),
    solid: solid === 'enclosed' ? fillEnclosed(grid) : grid,
    cells,
    ...(colours instanceof Float32Array ? { colours } : { colours: coloursOfIndices(colours), indexed: colours }),
  };
  return isRising(cells) ? model : pickVoxels(model, risingOrder(cells));
}

/** The model with just the voxels at the places `picked`, in that order. Its solid cells stay as they are. */
export function pickVoxels<M extends VoxelModel>(whole: M, picked: Uint32Array): M {
  const model = whole.surface ? { ...whole, surface: pickDetail(whole.surface, picked) } : whole;
  const cells = new Uint32Array(picked.length);
  const colours = new Float32Array(3 * picked.length);
  const indices = new Uint8Array(picked.length);
  for (let i = 0; i < picked.length; i++) {
    const from = picked[i];
    cells[i] = model.cells[from];
    for (let part = 0; part < 3; part++) colours[3 * i + part] = model.colours[3 * from + part];
    if (model.indexed) indices[i] = model.indexed.indices[from];
  }
  return { ...model, cells, colours, ...(model.indexed && { indexed: { palette: model.indexed.palette, indices } }) };
}

function pickDetail({ normals, occlusion, emission }: SurfaceDetail, picked: Uint32Array): SurfaceDetail {
  const pick = (values: Float32Array, width: number): Float32Array =>
    new Float32Array(width * picked.length).map((_, at) => values[width * picked[(at / width) | 0] + (at % width)]);
  return {
    normals: normals && pick(normals, 3),
    occlusion: occlusion && pick(occlusion, 1),
    emission: emission && pick(emission, 3),
  };
}

function isRising(cells: Uint32Array): boolean {
  for (let i = 1; i < cells.length; i++) if (cells[i] <= cells[i - 1]) return false;
  return true;
}

/** The places of `cells` by rising cell number, with only the last of any repeats. It is a radix sort. */
function risingOrder(cells: Uint32Array): Uint32Array {
  let order = new Uint32Array(cells.length);
  let next = new Uint32Array(cells.length);
  for (let i = 0; i < order.length; i++) order[i] = i;
  for (let shift = 0; shift < 32; shift += 11) {
    const starts = new Uint32Array(2049);
    for (let i = 0; i < cells.length; i++) starts[((cells[i] >>> shift) & 2047) + 1]++;
    for (let digit = 1; digit < 2048; digit++) starts[digit] += starts[digit - 1];
    for (let i = 0; i < order.length; i++) next[starts[(cells[order[i]] >>> shift) & 2047]++] = order[i];
    [order, next] = [next, order];
  }
  let kept = 0;
  for (let i = 0; i < order.length; i++) {
    if (i + 1 === order.length || cells[order[i + 1]] !== cells[order[i]]) order[kept++] = order[i];
  }
  return order.subarray(0, kept);
}
