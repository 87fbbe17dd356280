import { type BitGrid, countBits, lowestBit, withBits } from './bit-grid.js';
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
  /** For each word of `grid` that has any cells, the place of its first in `cells`. */
  ranks: Int32Array;
}

/** Colouring, mips and writing each ask for the same surface. */
const surfaces = new WeakMap<BitGrid, Surface>();

/** The cells of a finished grid that touch air. All is air beyond the box. */
export function surfaceOf(solid: BitGrid): Surface {
  const surface = surfaces.get(solid) ?? new SurfaceFinder(solid).find();
  surfaces.set(solid, surface);
  return surface;
}

/** The place of cell `z` of `column` in a surface's `cells`, or -1 if it is not on the surface. */
export function rankOf({ grid, ranks }: Surface, column: number, z: number): number {
  const at = column * grid.words + (z >> 5);
  // The cell's own bit ends up on top, with those before it below.
  const upTo = grid.bits[at] << ~z;
  return upTo < 0 ? ranks[at] + countBits(upTo) - 1 : -1;
}

class SurfaceFinder {
  private readonly solid: BitGrid;
  private readonly exposed: Int32Array;
  private readonly ranks: Int32Array;
  private cells: Uint32Array;
  private faces: Uint8Array;
  private count = 0;

  constructor(solid: BitGrid) {
    const [width, depth, height] = solid.size;
    this.solid = solid;
    this.exposed = new Int32Array(solid.bits.length);
    this.ranks = new Int32Array(solid.bits.length);
    this.cells = new Uint32Array(4 * (width * depth + depth * height + height * width));
    this.faces = new Uint8Array(this.cells.length);
  }

  find(): Surface {
    const [width, depth, height] = this.solid.size;
    for (let x = 0; x < width; x++) {
      if (this.count + depth * height > this.cells.length) this.grow();
      this.addPlane(x, width, depth, height);
    }
    const { cells, faces, count, ranks } = this;
    return {
      cells: cells.slice(0, count),
      faces: faces.slice(0, count),
      grid: withBits(this.solid, this.exposed),
      ranks,
    };
  }

  private addPlane(x: number, width: number, depth: number, height: number): void {
    const { cells, faces, exposed, ranks } = this;
    const { bits, words } = this.solid;
    const plane = depth * words;
    for (let y = 0, at = x * plane; y < depth; y++) {
      for (let word = 0; word < words; word++, at++) {
        const here = bits[at];
        if (here === 0) continue;
        const left = x > 0 ? ~bits[at - plane] : -1;
        const right = x + 1 < width ? ~bits[at + plane] : -1;
        const back = y > 0 ? ~bits[at - words] : -1;
        const front = y + 1 < depth ? ~bits[at + words] : -1;
        const top = ~((here << 1) | (word > 0 ? bits[at - 1] >>> 31 : 0));
        const bottom = ~((here >>> 1) | (word + 1 < words ? bits[at + 1] << 31 : 0));
        let rest = here & (left | right | back | front | top | bottom);
        if (rest === 0) continue;
        let { count } = this;
        exposed[at] = rest;
        ranks[at] = count;
        for (const first = (x * depth + y) * height + 32 * word; rest !== 0; rest &= rest - 1) {
          const bit = lowestBit(rest);
          cells[count] = first + bit;
          faces[count++] =
            ((left >>> bit) & 1) |
            (((right >>> bit) & 1) << 1) |
            (((back >>> bit) & 1) << 2) |
            (((front >>> bit) & 1) << 3) |
            (((top >>> bit) & 1) << 4) |
            (((bottom >>> bit) & 1) << 5);
        }
        this.count = count;
      }
    }
  }

  private grow(): void {
    const { cells, faces } = this;
    this.cells = new Uint32Array(2 * cells.length);
    this.faces = new Uint8Array(2 * cells.length);
    this.cells.set(cells);
    this.faces.set(faces);
  }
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
