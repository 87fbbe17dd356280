import { type BitGrid, countBits, lowestBit } from './bit-grid.js';
import { fillEnclosed } from './flood.js';
import { pickVoxels, type VoxelModel } from './voxel-model.js';

/** A bit for each face of a cell, as in KVX's cull byte. Bit `2 * axis` faces down the axis, and the next up it. */
export const FACE = { left: 1, right: 2, back: 4, front: 8, top: 16, bottom: 32 } as const;

/** The solid cells that touch air. */
export interface Surface {
  /** Cell numbers, rising. */
  cells: Uint32Array;
  /** For each cell, the {@link FACE} bits of the faces that touch air. */
  faces: Uint8Array;
  /** The same cells as bits. */
  grid: BitGrid;
}

/** The cells of `solid` that touch air. All is air beyond the box. */
export function surfaceOf(solid: BitGrid): Surface {
  const { size, words, bits } = solid;
  const [width, depth, height] = size;
  const plane = depth * words;
  const exposed = new Int32Array(bits.length);
  let cells = new Uint32Array(4 * (width * depth + depth * height + height * width) + 32);
  let faces = new Uint8Array(cells.length);
  let count = 0;

  function addColumn(x: number, y: number): void {
    const column = x * depth + y;
    for (let word = 0, at = column * words; word < words; word++, at++) {
      const here = bits[at];
      if (here === 0) continue;
      const left = x > 0 ? ~bits[at - plane] : -1;
      const right = x + 1 < width ? ~bits[at + plane] : -1;
      const back = y > 0 ? ~bits[at - words] : -1;
      const front = y + 1 < depth ? ~bits[at + words] : -1;
      const top = ~((here << 1) | (word > 0 ? bits[at - 1] >>> 31 : 0));
      const bottom = ~((here >>> 1) | (word + 1 < words ? bits[at + 1] << 31 : 0));
      exposed[at] = here & (left | right | back | front | top | bottom);
      if (count + 32 > cells.length) grow();
      for (let rest = exposed[at]; rest !== 0; rest &= rest - 1) {
        const bit = lowestBit(rest);
        cells[count] = column * height + 32 * word + bit;
        faces[count++] =
          ((left >>> bit) & 1) |
          (((right >>> bit) & 1) << 1) |
          (((back >>> bit) & 1) << 2) |
          (((front >>> bit) & 1) << 3) |
          (((top >>> bit) & 1) << 4) |
          (((bottom >>> bit) & 1) << 5);
      }
    }
  }

  function grow(): void {
    const [oldCells, oldFaces] = [cells, faces];
    cells = new Uint32Array(2 * oldCells.length);
    faces = new Uint8Array(cells.length);
    cells.set(oldCells);
    faces.set(oldFaces);
  }

  for (let x = 0; x < width; x++) for (let y = 0; y < depth; y++) addColumn(x, y);
  return { cells: cells.slice(0, count), faces: faces.slice(0, count), grid: { size, words, bits: exposed } };
}

/** For each word of a grid, how many bits are set before it. {@link rankOf} then finds a cell's place in one step. */
export function wordRanks({ bits }: BitGrid): Uint32Array {
  const ranks = new Uint32Array(bits.length);
  for (let at = 0, count = 0; at < bits.length; at++) {
    ranks[at] = count;
    if (bits[at] !== 0) count += countBits(bits[at]);
  }
  return ranks;
}

/** The place of cell `z` of `column` among the set cells of a grid, or -1 if it is clear. */
export function rankOf({ bits, words }: BitGrid, ranks: Uint32Array, column: number, z: number): number {
  const at = column * words + (z >> 5);
  const bit = 1 << (z & 31);
  return bits[at] & bit ? ranks[at] + countBits(bits[at] & ~(-1 << (z & 31))) : -1;
}

/**
 * What can be seen of a model from outside: its sealed cavities are filled, and its hidden voxels are dropped.
 * `faces` has the {@link FACE} bits of each voxel that remains.
 */
export function visibleSurface<M extends VoxelModel>(model: M): { model: M; faces: Uint8Array } {
  const solid = fillEnclosed(model.solid);
  const { cells, faces } = surfaceOf(solid);
  if (cells.length === model.cells.length) return { model: { ...model, solid }, faces };
  const picked = new Uint32Array(cells.length);
  for (let i = 0, from = 0; i < cells.length; i++, from++) {
    while (model.cells[from] < cells[i]) from++;
    picked[i] = from;
  }
  return { model: pickVoxels({ ...model, solid }, picked), faces };
}
