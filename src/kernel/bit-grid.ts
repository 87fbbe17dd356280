import { copyOf, Ints, zeros } from './numbers';

/** One bit for each cell of a box, laid out as in `core/bit-grid.ts`. */
export class BitGrid {
  /** The words in each column. */
  readonly words: i32;

  constructor(
    readonly width: i32,
    readonly depth: i32,
    readonly height: i32,
    readonly bits: Ints,
  ) {
    this.words = wordsFor(height);
  }

  /** The number of cells along an axis. */
  side(axis: i32): i32 {
    return axis === 0 ? this.width : axis === 1 ? this.depth : this.height;
  }

  /** Where in `bits` a cell inside the box lies. */
  wordOf(x: i32, y: i32, z: i32): i32 {
    return (x * this.depth + y) * this.words + (z >> 5);
  }

  /** How many bits lie between one cell and the next along an axis. */
  stride(axis: i32): i32 {
    return axis === 0 ? 32 * this.words * this.depth : axis === 1 ? 32 * this.words : 1;
  }

  holds(x: i32, y: i32, z: i32): bool {
    return u32(x) < u32(this.width) && u32(y) < u32(this.depth) && u32(z) < u32(this.height);
  }

  /** Whether a cell's bit is set. Beyond the box none is. */
  has(x: i32, y: i32, z: i32): bool {
    return this.holds(x, y, z) && ((this.bits[this.wordOf(x, y, z)] >> z) & 1) !== 0;
  }

  set(x: i32, y: i32, z: i32): void {
    this.bits[this.wordOf(x, y, z)] |= 1 << z;
  }

  clear(x: i32, y: i32, z: i32): void {
    this.bits[this.wordOf(x, y, z)] &= ~(1 << z);
  }

  /** A grid of the same size with other bits. */
  withBits(bits: Ints): BitGrid {
    return new BitGrid(this.width, this.depth, this.height, bits);
  }

  copy(): BitGrid {
    return this.withBits(copyOf(this.bits));
  }
}

/** A grid with every bit clear. */
export function emptyGrid(width: i32, depth: i32, height: i32): BitGrid {
  return new BitGrid(width, depth, height, zeros<i32>(width * depth * wordsFor(height)));
}

function wordsFor(height: i32): i32 {
  return (height + 31) >> 5;
}

/** The x, y and z of one cell number after another. */
export class CellCursor {
  x: i32 = 0;
  y: i32 = 0;
  z: i32 = 0;
  /** `x * depth + y`. */
  column: i32 = 0;
  private readonly height: i32;
  private readonly depth: i32;
  private readonly perHeight: u64;
  private readonly perDepth: u64;

  constructor(grid: BitGrid) {
    this.height = grid.height;
    this.depth = grid.depth;
    this.perHeight = inverseOf(grid.height);
    this.perDepth = inverseOf(grid.depth);
  }

  moveTo(cell: i32): void {
    const column = quotientOf(cell, this.perHeight);
    const x = quotientOf(column, this.perDepth);
    const y = column - x * this.depth;
    this.z = cell - column * this.height;
    this.x = x;
    this.y = y;
    this.column = column;
  }

  /** The x, y and z of a cell as integers, without moving to it. */
  lanesOf(cell: i32): v128 {
    const column = quotientOf(cell, this.perHeight);
    const x = quotientOf(column, this.perDepth);
    return i32x4(x, column - x * this.depth, cell - column * this.height, 0);
  }
}

/** A factor, above the six bits of a shift. */
function inverseOf(divisor: i32): u64 {
  const shift = u64(63 - clz(divisor));
  return (((u64(1) << shift) / u64(max(divisor, 1)) + 1) << 6) | shift;
}

/** Divides by multiplying, which is several times as fast, and exact for any dividend from 0 to 2³¹ - 1. */
function quotientOf(dividend: i32, inverse: u64): i32 {
  return i32((u64(dividend) * (inverse >> 6)) >> inverse);
}
