import { VoxtoolError } from './errors.js';
import { checkLimit, LIMITS } from './limits.js';
import { formatSize, type Vec3 } from './vec.js';

/**
 * One bit for each cell of a box. Column (x, y) starts at word `(x * size[1] + y) * words`, and bit `z & 31` of its
 * word `z >> 5` is cell z. Bits past the end of a column are clear. Only the function that makes a grid changes it.
 */
export interface BitGrid {
  size: Vec3;
  /** The words in each column. */
  words: number;
  bits: Int32Array;
}

/** Refuses a grid that is too large. Call it before allocating anything of that size. */
export function checkGridSize(size: Vec3): void {
  if (!size.every((side) => Number.isInteger(side) && side >= 0)) {
    throw new VoxtoolError('damaged', `a model cannot be ${formatSize(size)} voxels`);
  }
  const hint = 'Make the model smaller.';
  checkLimit(Math.max(...size), LIMITS.gridSide, 'voxels along one side', hint);
  checkLimit(size[0] * size[1] * size[2], LIMITS.gridCells, "cells in the model's box", hint);
}

/** The words in each column of a grid of `size`. */
export function wordsFor(size: Vec3): number {
  return (size[2] + 31) >> 5;
}

/** A grid with every bit clear. */
export function emptyGrid(size: Vec3): BitGrid {
  checkGridSize(size);
  const words = wordsFor(size);
  // Sizes that come from rounding are stored as floats, which would slow every index made from them.
  return { size: [size[0] | 0, size[1] | 0, size[2] | 0], words, bits: new Int32Array(size[0] * size[1] * words) };
}

/** Whether a cell's bit is set. Beyond the box none is. */
export function getBit({ size, words, bits }: BitGrid, x: number, y: number, z: number): boolean {
  if (x < 0 || y < 0 || z < 0 || x >= size[0] || y >= size[1] || z >= size[2]) return false;
  return (bits[(x * size[1] + y) * words + (z >> 5)] & (1 << (z & 31))) !== 0;
}

/** Sets the bit of a cell inside the box. */
export function setBit({ size, words, bits }: BitGrid, x: number, y: number, z: number): void {
  bits[(x * size[1] + y) * words + (z >> 5)] |= 1 << (z & 31);
}

/** Clears the bit of a cell inside the box. */
export function clearBit({ size, words, bits }: BitGrid, x: number, y: number, z: number): void {
  bits[(x * size[1] + y) * words + (z >> 5)] &= ~(1 << (z & 31));
}

/** The bits of a column's last word that are cells. */
function lastWordMask({ size }: BitGrid): number {
  return (-1 >>> (-size[2] & 31)) | 0;
}

/** The number of set bits in a 32-bit word. */
export function countBits(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0;
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The place of the lowest set bit in a word that is not 0. */
export function lowestBit(word: number): number {
  return 31 - Math.clz32(word & ~(word - 1));
}

/** In the column that starts at word `start`, the first z from `from` on whose bit `isSet` or is not, or else `end`. */
export function nextBit(bits: Int32Array, start: number, from: number, end: number, isSet: boolean): number {
  for (let z = from; z < end; z = (z | 31) + 1) {
    const rest = (isSet ? bits[start + (z >> 5)] : ~bits[start + (z >> 5)]) >>> z;
    if (rest !== 0) return Math.min(z + lowestBit(rest), end);
  }
  return end;
}

/** The number of cells whose bit is set. */
export function countCells({ bits }: BitGrid): number {
  let count = 0;
  for (let i = 0; i < bits.length; i++) if (bits[i] !== 0) count += countBits(bits[i]);
  return count;
}

/** The part of `grid` that starts at the cell `min` and has `size`. It must lie inside the grid. */
export function cropGrid(grid: BitGrid, [left, back, top]: Vec3, size: Vec3): BitGrid {
  const part = emptyGrid(size);
  for (let x = 0; x < part.size[0]; x++)
    copyPlane(grid, ((left + x) * grid.size[1] + back) | 0, top | 0, part, x * part.size[1]);
  return part;
}

function copyPlane({ bits, words }: BitGrid, fromColumn: number, top: number, part: BitGrid, toColumn: number): void {
  const shift = top & 31;
  const lastMask = lastWordMask(part);
  for (let y = 0, to = toColumn * part.words; y < part.size[1]; y++) {
    const start = (fromColumn + y) * words;
    for (let word = top >> 5, end = to + part.words; to < end; word++, to++) {
      const below = shift > 0 && word + 1 < words ? bits[start + word + 1] << -shift : 0;
      part.bits[to] = (bits[start + word] >>> shift) | below;
    }
    part.bits[to - 1] &= lastMask;
  }
}

/** Visits the set cells in rising order, and counts them from 0. */
export function forEachSetCell(
  { size, words, bits }: BitGrid,
  visit: (x: number, y: number, z: number, count: number) => void,
): void {
  for (let x = 0, at = 0, count = 0; x < size[0]; x++) {
    for (let y = 0; y < size[1]; y++) {
      for (let word = 0; word < words; word++) {
        for (let rest = bits[at++]; rest !== 0; rest &= rest - 1) visit(x, y, 32 * word + lowestBit(rest), count++);
      }
    }
  }
}
