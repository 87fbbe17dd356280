import { BitGrid } from './bit-grid';
import { Bytes, Ints } from './numbers';
import { blank } from './stack';

/** The solid cells of a grid that touch air. All is air beyond the box. */
export class Surface {
  /** Cell numbers, rising. */
  readonly cells: Ints;
  /** For each cell, a bit for each face that touches air. Bit `2 * axis` faces down the axis, and the next up it. */
  readonly faces: Bytes;
  /** The same cells as bits. */
  readonly grid: BitGrid;
  /** For each word of `grid`, how many cells come before it. */
  private readonly ranks: Ints;

  constructor(readonly solid: BitGrid) {
    const grid = solid.withBits(blank<i32>(solid.bits.length));
    const ranks = blank<i32>(solid.bits.length);
    let count = 0;
    for (let x = 0; x < solid.width; x++) count = findExposed(solid, x, grid.bits, ranks, count);
    this.grid = grid;
    this.ranks = ranks;
    this.cells = blank<i32>(count);
    this.faces = blank<u8>(count);
    for (let x = 0; x < solid.width; x++) this.listPlane(x);
  }

  /** The place of cell `z` of a column in `cells`, or -1 if it is not on the surface. */
  rankIn(column: i32, z: i32): i32 {
    return this.rankOfBit(32 * column * this.grid.words + z);
  }

  /** The same for the cell whose bit is at that place in the grid. */
  rankOfBit(bit: i32): i32 {
    // The cell's own bit ends up on top, with those before it below.
    const upTo = this.grid.bits[bit >>> 5] << ~bit;
    return upTo < 0 ? this.ranks[bit >>> 5] + popcnt(upTo) - 1 : -1;
  }

  /** The same for a cell that may lie outside the box. */
  rankAt(x: i32, y: i32, z: i32): i32 {
    return this.grid.holds(x, y, z) ? this.rankIn(x * this.grid.depth + y, z) : -1;
  }

  /** How many of `cells` come before cell `z` of a column. */
  countBefore(column: i32, z: i32): i32 {
    const at = column * this.grid.words + (z >> 5);
    return this.ranks[at] + popcnt(this.grid.bits[at] & ~(-1 << z));
  }

  /** The same, with that cell. */
  countThrough(column: i32, z: i32): i32 {
    const at = column * this.grid.words + (z >> 5);
    return this.ranks[at] + popcnt(this.grid.bits[at] << ~z);
  }

  private listPlane(x: i32): void {
    const solid = this.solid;
    const exposed = this.grid.bits;
    for (let y = 0, at = solid.wordOf(x, 0, 0); y < solid.depth; y++) {
      for (let word = 0; word < solid.words; word++, at++) if (exposed[at] !== 0) this.listWord(x, y, word, at);
    }
  }

  private listWord(x: i32, y: i32, word: i32, at: i32): void {
    const solid = this.solid;
    const left = ~leftOf(solid, x, at);
    const right = ~rightOf(solid, x, at);
    const back = ~behind(solid, y, at);
    const front = ~before(solid, y, at);
    const top = ~over(solid, word, at);
    const bottom = ~under(solid, word, at);
    const first = (x * solid.depth + y) * solid.height + 32 * word;
    for (let rest = this.grid.bits[at], rank = this.ranks[at]; rest !== 0; rest &= rest - 1, rank++) {
      const bit = ctz(rest);
      this.cells[rank] = first + bit;
      this.faces[rank] = u8(
        ((left >>> bit) & 1) |
          (((right >>> bit) & 1) << 1) |
          (((back >>> bit) & 1) << 2) |
          (((front >>> bit) & 1) << 3) |
          (((top >>> bit) & 1) << 4) |
          (((bottom >>> bit) & 1) << 5),
      );
    }
  }
}

/** Writes one plane of `exposed` and of `ranks`, which go on from `count`. Returns the new count. */
function findExposed(solid: BitGrid, x: i32, exposed: Ints, ranks: Ints, count: i32): i32 {
  for (let y = 0, at = solid.wordOf(x, 0, 0); y < solid.depth; y++) {
    for (let word = 0; word < solid.words; word++, at++) {
      let open = solid.bits[at];
      if (open !== 0) {
        const across = leftOf(solid, x, at) & rightOf(solid, x, at) & behind(solid, y, at) & before(solid, y, at);
        open &= ~(across & over(solid, word, at) & under(solid, word, at));
      }
      exposed[at] = open;
      ranks[at] = count;
      count += popcnt(open);
    }
  }
  return count;
}

// For the cells of the word at `at`, the bits of their neighbours on each side.

function leftOf(grid: BitGrid, x: i32, at: i32): i32 {
  return x > 0 ? grid.bits[at - grid.depth * grid.words] : 0;
}

function rightOf(grid: BitGrid, x: i32, at: i32): i32 {
  return x + 1 < grid.width ? grid.bits[at + grid.depth * grid.words] : 0;
}

function behind(grid: BitGrid, y: i32, at: i32): i32 {
  return y > 0 ? grid.bits[at - grid.words] : 0;
}

function before(grid: BitGrid, y: i32, at: i32): i32 {
  return y + 1 < grid.depth ? grid.bits[at + grid.words] : 0;
}

function over(grid: BitGrid, word: i32, at: i32): i32 {
  return (grid.bits[at] << 1) | (word > 0 ? grid.bits[at - 1] >>> 31 : 0);
}

function under(grid: BitGrid, word: i32, at: i32): i32 {
  return (grid.bits[at] >>> 1) | (word + 1 < grid.words ? grid.bits[at + 1] << 31 : 0);
}
