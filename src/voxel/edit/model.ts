// From a model to a buffer, and back.

import { forEachSetCell } from '../../core/bit-grid.js';
import { forEachIn, gridBox, shifted, sizeOf } from '../../core/box.js';
import { checkLimit } from '../../core/limits.js';
import { type Box, subtract, type Vec3, vec3 } from '../../core/vec.js';
import { cellNumber, type VoxelModel } from '../../core/voxel-model.js';
import { boxOfCells } from '../crop.js';
import {
  AIR,
  CHUNK_SIDE,
  CHUNK_SIZE,
  ChunkBuffer,
  chunkCorner,
  chunkKey,
  EMPTY_CHUNK,
  placeInChunk,
} from './chunk-buffer.js';
import { chunkSurface } from './chunk-mesh.js';

/** The voxels of a grid, in any order. What they enclose is solid. */
export interface IndexedCells {
  size: Vec3;
  cells: Uint32Array;
  indices: Uint8Array;
}

/** Opening takes up to five bytes for each cell of the box. */
const MOST_CELLS = 2 ** 27;

/** A buffer in which every solid cell has an index. Interior takes that of the nearest voxel along an axis. */
export function bufferOf({ size, cells, indices, solid }: IndexedCells & Pick<VoxelModel, 'solid'>): ChunkBuffer {
  const [width, depth, height] = size;
  checkLimit(width * depth * height, MOST_CELLS, 'cells to edit', 'Cut it into parts with "voxtool convert --split".');
  const dense = new Int16Array(width * depth * height).fill(AIR);
  // For a cell of the interior, how far away the voxel is whose index it has. It is 0 for air and for voxels.
  const distances = new Uint8Array(dense.length);
  forEachSetCell(solid, (x, y, z) => {
    distances[cellNumber(size, x, y, z)] = 255;
  });
  for (let i = 0; i < cells.length; i++) {
    dense[cells[i]] = indices[i];
    distances[cells[i]] = 0;
  }
  for (const step of [1, height, depth * height]) colourInterior(dense, distances, step);

  const chunks = new Map<number, Int16Array>();
  forEachIn(gridBox([width, depth, Math.ceil(height / CHUNK_SIDE)]), (x, y, layer) => {
    const [key, start] = [chunkKey(x, y, layer * CHUNK_SIDE), cellNumber(size, x, y, layer * CHUNK_SIDE)];
    const column = dense.subarray(start, start + Math.min(CHUNK_SIDE, height - layer * CHUNK_SIDE));
    if (!chunks.has(key) && column.some((index) => index !== AIR)) chunks.set(key, EMPTY_CHUNK.slice());
    chunks.get(key)?.set(column, placeInChunk(x, y, 0));
  });
  return new ChunkBuffer(gridBox(size), chunks);
}

/** Interior never touches air, so each run of it along an axis has a voxel at both ends. `step` leads along the axis. */
function colourInterior(dense: Int16Array, distances: Uint8Array, step: number): void {
  for (let first = step; first < dense.length; first++) {
    if (distances[first] === 0 || distances[first - step] !== 0) continue;
    let length = 1;
    while (distances[first + length * step] > 0) length++;
    const [before, after] = [dense[first - step], dense[first + length * step]];
    for (let i = 0, cell = first; i < length; i++, cell += step) {
      const distance = Math.min(i + 1, length - i, 254);
      if (distance >= distances[cell]) continue;
      distances[cell] = distance;
      dense[cell] = 2 * i < length ? before : after;
    }
  }
}

/** The cells of a buffer that touch air, numbered within a box that holds them all. */
export function cellsOf(buffer: ChunkBuffer, box = buffer.box): IndexedCells {
  const size = sizeOf(box);
  const cells: number[] = [];
  const indices: number[] = [];
  for (const key of buffer.chunks.keys()) {
    const [left, back, top] = subtract(chunkCorner(key), box.min);
    const surface = chunkSurface(buffer, key);
    surface.cells.forEach((place, i) => {
      cells.push(cellNumber(size, left + (place >> 10), back + ((place >> 5) & 31), top + (place & 31)));
      indices.push(surface.indices[i]);
    });
  }
  return { size, cells: Uint32Array.from(cells), indices: Uint8Array.from(indices) };
}

/** The smallest box that holds a buffer's voxels, if it has any. */
export function boxOfVoxels(buffer: ChunkBuffer): Box | undefined {
  const { size, cells } = cellsOf(buffer);
  return cells.length > 0 ? shifted(boxOfCells(size, cells), buffer.box.min) : undefined;
}

/** Sets a buffer's grid, and the cells of some chunks, to what they were in another buffer. */
export function putChunks(buffer: ChunkBuffer, box: Box, chunks: ReadonlyMap<number, Int16Array>): void {
  const { limit } = buffer;
  buffer.limit = vec3(() => Number.POSITIVE_INFINITY);
  for (const [key, chunk] of chunks) {
    forEachIn(gridBox(CHUNK_SIZE, chunkCorner(key)), (x, y, z, place) => buffer.set(x, y, z, chunk[place]));
  }
  Object.assign(buffer, { box, limit });
}
