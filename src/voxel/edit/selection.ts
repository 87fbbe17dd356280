// A box of cells that is moved, copied, flipped or deleted.

import { forEachIn, gridBox, shifted, sizeOf } from '../../core/box.js';
import { add, type Box, type Vec3 } from '../../core/vec.js';
import { cellNumber } from '../../core/voxel-model.js';
import { boxOfCells } from '../crop.js';
import { AIR, type ChunkBuffer } from './chunk-buffer.js';

/** The cells of a box by their numbers: indices, and air. */
export interface Block {
  size: Vec3;
  indices: Int16Array;
}

/** A selected box. */
export interface Selection {
  box: Box;
  /** Once it has been moved or pasted: its own cells, and those that they cover, which come back when it moves on. */
  lifted?: { block: Block; under: Block };
}

/** A copy of what is selected. */
export function copyOf(buffer: ChunkBuffer, { box, lifted }: Selection): Block {
  return lifted?.block ?? blockOf(sizeOf(box), (x, y, z) => buffer.get(...add(box.min, [x, y, z])));
}

/** Lays a block's voxels over what is there, with its corner at `min`. It does nothing if the grid cannot hold it. */
export function paste(buffer: ChunkBuffer, block: Block, min: Vec3): Selection | undefined {
  const box = gridBox(block.size, min);
  const under = copyOf(buffer, { box });
  const voxels = boxOfBlock(block);
  if (voxels && !buffer.growToHold(shifted(voxels, min))) return undefined;
  forEachIn(box, (x, y, z, cell) => block.indices[cell] === AIR || buffer.set(x, y, z, block.indices[cell]));
  return { box, lifted: { block, under } };
}

/** Takes what is selected away. */
export function remove(buffer: ChunkBuffer, { box, lifted }: Selection): void {
  forEachIn(box, (x, y, z, cell) => buffer.set(x, y, z, lifted?.under.indices[cell] ?? AIR));
}

/** Moves what is selected, or a copy of it. */
export function move(buffer: ChunkBuffer, selection: Selection, by: Vec3, { isCopy = false } = {}): Selection {
  return replace(buffer, selection, copyOf(buffer, selection), add(selection.box.min, by), isCopy);
}

/** Mirrors what is selected along an axis, within its box. */
export function flip(buffer: ChunkBuffer, selection: Selection, axis: number): Selection {
  const { size, indices } = copyOf(buffer, selection);
  const flipped = blockOf(size, (...cell) => {
    cell[axis] = size[axis] - 1 - cell[axis];
    return indices[cellNumber(size, ...cell)];
  });
  return replace(buffer, selection, flipped, selection.box.min);
}

/** Turns what is selected a quarter about its upright middle, clockwise as seen from above. */
export function turn(buffer: ChunkBuffer, selection: Selection): Selection {
  const { size, indices } = copyOf(buffer, selection);
  const turned = blockOf([size[1], size[0], size[2]], (x, y, z) => indices[cellNumber(size, y, size[1] - 1 - x, z)]);
  const shift = Math.trunc((size[0] - size[1]) / 2);
  return replace(buffer, selection, turned, add(selection.box.min, [shift, -shift, 0]));
}

function replace(buffer: ChunkBuffer, old: Selection, block: Block, min: Vec3, keepsOld = false): Selection {
  if (!keepsOld) remove(buffer, old);
  const pasted = paste(buffer, block, min);
  if (!pasted) buffer.rollBack();
  return pasted ?? old;
}

function blockOf(size: Vec3, indexAt: (x: number, y: number, z: number) => number): Block {
  const indices = new Int16Array(size[0] * size[1] * size[2]);
  forEachIn(gridBox(size), (x, y, z, cell) => {
    indices[cell] = indexAt(x, y, z);
  });
  return { size, indices };
}

function boxOfBlock({ size, indices }: Block): Box | undefined {
  const cells = new Uint32Array(indices.length);
  let count = 0;
  for (let cell = 0; cell < indices.length; cell++) if (indices[cell] !== AIR) cells[count++] = cell;
  return count > 0 ? boxOfCells(size, cells.subarray(0, count)) : undefined;
}
