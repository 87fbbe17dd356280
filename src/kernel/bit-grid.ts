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

/** The x, y and z of rising cell numbers. It divides only when the column changes. */
export class CellCursor {
  x: i32 = 0;
  y: i32 = 0;
  z: i32 = 0;
  /** `x * depth + y`. */
  column: i32 = 0;
  /** The number of the column's first cell. */
  private top: i32 = 0;

  constructor(private readonly grid: BitGrid) {}

  moveTo(cell: i32): void {
    if (cell - this.top >= this.grid.height) this.findColumn(cell);
    this.z = cell - this.top;
  }

  private findColumn(cell: i32): void {
    const grid = this.grid;
    this.column = u32(cell) / u32(grid.height);
    this.top = this.column * grid.height;
    this.x = u32(this.column) / u32(grid.depth);
    this.y = this.column - this.x * grid.depth;
  }
}
