import { BitGrid } from './bit-grid';
import { firstSet, lanesAt } from './lanes';
import { Bytes, Ints, zeros } from './numbers';
import { blank, mark, release } from './stack';

/** For each axis, the cells that have a wall between them and the cell before. Each is laid out as a grid's `bits`. */
export class Walls {
  constructor(
    readonly x: Ints,
    readonly y: Ints,
    readonly z: Ints,
  ) {}

  along(axis: i32): Ints {
    return axis === 0 ? this.x : axis === 1 ? this.y : this.z;
  }
}

/** `solid` with every cell set that air cannot reach from outside, moving across faces only. */
export function fillEnclosed(solid: BitGrid): BitGrid {
  const dry = solid.withBits(blank<i32>(solid.bits.length));
  const start = mark();
  const none = zeros<i32>(solid.bits.length);
  new Flood(dry, solid.bits, new Walls(none, none, none)).run();
  release(start);
  return dry;
}

/**
 * Sets just those cells of `dry` that cannot be reached from outside its box without passing one of the `walls`. `none` has
 * a zero for each of its words.
 */
export function findWalledIn(dry: BitGrid, walls: Walls, none: Ints): void {
  const start = mark();
  new Flood(dry, none, walls).run();
  release(start);
}

/** Air spreading a word at a time: along a column by shifts, and to the next columns through a stack of those to visit. */
class Flood {
  private readonly stack: Ints;
  private readonly isSettled: Bytes;
  private waiting: i32 = 0;

  /** `grid` gets the cells that air has not reached, solid ones included. Bits past the end of a column count as air. */
  constructor(
    private readonly grid: BitGrid,
    private readonly solid: Ints,
    private readonly walls: Walls,
  ) {
    this.isSettled = zeros<u8>(grid.width * grid.depth);
    this.stack = blank<i32>(grid.width * grid.depth);
  }

  run(): void {
    const grid = this.grid;
    if (grid.bits.length === 0) return;
    for (let x = 0; x < grid.width; x++) this.enterPlane(x);
    for (let x = 0; x < grid.width; x++) this.spreadPlane(x);
  }

  /** Lets air in from the top and bottom of each column. For a rounded shape that is nearly all of it. */
  private enterPlane(x: i32): void {
    const grid = this.grid;
    const dry = grid.bits;
    const solid = this.solid;
    const wallsZ = this.walls.z;
    for (let y = 0; y < grid.depth; y++) {
      let first = grid.wordOf(x, y, 0);
      let last = first + grid.words - 1;
      while (first <= last && (solid[first] | wallsZ[first]) === 0) dry[first++] = 0;
      if (first > last) continue;
      while ((solid[last] | wallsZ[last]) === 0) dry[last--] = 0;
      for (let at = first; at <= last; at++) dry[at] = -1;
      const fromAbove = solid[first] | wallsZ[first];
      const fromBelow = solid[last] | (wallsZ[last] >>> 1);
      dry[first] = -(fromAbove & -fromAbove);
      dry[last] &= fromBelow === 0 ? 0 : -1 >>> clz(fromBelow);
    }
  }

  private spreadPlane(x: i32): void {
    const grid = this.grid;
    const depth = grid.depth;
    const start = grid.wordOf(x, 0, 0);
    const isInner = x > 0 && x + 1 < grid.width;
    this.isSettled.fill(1, x * depth, (x + 1) * depth);
    for (let y = 0; y < depth; y++) {
      if (isInner && y > 0)
        y = (this.nextOpening(start + y * grid.words, start + (depth - 1) * grid.words) - start) / grid.words;
      this.spread(x, y);
      while (this.waiting > 0) {
        const packed = this.stack[--this.waiting];
        this.spread(packed >> 16, packed & 0xffff);
      }
    }
  }

  /** The first word from `at` on that air can enter from a side, or else `end`. None of them may lie at the box's sides. */
  private nextOpening(at: i32, end: i32): i32 {
    const dry = this.grid.bits;
    const solid = this.solid;
    const words = this.grid.words;
    const plane = this.grid.depth * words;
    const wallsX = this.walls.x;
    const wallsY = this.walls.y;
    for (; at < end; at += 4) {
      const left = v128.or(lanesAt(dry, at - plane), lanesAt(wallsX, at));
      const right = v128.or(lanesAt(dry, at + plane), lanesAt(wallsX, at + plane));
      const back = v128.or(lanesAt(dry, at - words), lanesAt(wallsY, at));
      const front = v128.or(lanesAt(dry, at + words), lanesAt(wallsY, at + words));
      const shutOut = v128.or(v128.and(v128.and(left, right), v128.and(back, front)), lanesAt(solid, at));
      const entered = v128.andnot(lanesAt(dry, at), shutOut);
      if (v128.any_true(entered)) return min(at + firstSet(entered), end);
    }
    return end;
  }

  /** Lets air into a column from the four beside it. If any gets in, they must be looked at again. */
  private spread(x: i32, y: i32): void {
    const grid = this.grid;
    const dry = grid.bits;
    const words = grid.words;
    const plane = grid.depth * words;
    const wallsX = this.walls.x;
    const wallsY = this.walls.y;
    const start = grid.wordOf(x, y, 0);
    let entered = 0;
    for (let at = start; at < start + words; at++) {
      const open = dry[at] & ~this.solid[at];
      if (open === 0) continue;
      const shutOut =
        ((x > 0 ? dry[at - plane] : 0) | wallsX[at]) &
        (x + 1 < grid.width ? dry[at + plane] | wallsX[at + plane] : 0) &
        ((y > 0 ? dry[at - words] : 0) | wallsY[at]) &
        (y + 1 < grid.depth ? dry[at + words] | wallsY[at + words] : 0);
      entered |= open & ~shutOut;
      dry[at] &= shutOut | ~open;
    }
    this.isSettled[x * grid.depth + y] = 1;
    if (entered === 0) return;
    this.spreadAlong(start, start + words);
    if (x > 0) this.revisit(x - 1, y);
    if (y > 0) this.revisit(x, y - 1);
    if (y + 1 < grid.depth) this.revisit(x, y + 1);
    if (x + 1 < grid.width) this.revisit(x + 1, y);
  }

  private spreadAlong(start: i32, end: i32): void {
    const dry = this.grid.bits;
    const solid = this.solid;
    const wallsZ = this.walls.z;
    for (let at = start, carry = 0; at < end; at++) {
      const passable = ~(solid[at] | wallsZ[at]);
      dry[at] = ~spreadDown(~dry[at] | (carry & passable), passable);
      carry = ~dry[at] >>> 31;
    }
    for (let at = end - 1, carry = 0; at >= start; at--) {
      dry[at] = ~spreadUp(~dry[at] | (carry & ~solid[at]), ~(solid[at] | (wallsZ[at] >>> 1)));
      carry = ~(dry[at] | wallsZ[at]) << 31;
    }
  }

  private revisit(x: i32, y: i32): void {
    const column = x * this.grid.depth + y;
    if (this.isSettled[column] === 0) return;
    this.isSettled[column] = 0;
    this.stack[this.waiting++] = (x << 16) | y;
  }
}

/** Spreads `seeds` towards higher bits. A bit of `passable` may be entered from the bit below it. */
function spreadDown(seeds: i32, passable: i32): i32 {
  // Adding carries each newly entered bit along its run of passable bits.
  const entered = (seeds << 1) & passable;
  return seeds | entered | (((passable + entered) ^ passable) & passable);
}

/** Spreads `seeds` towards lower bits. A bit of `passable` may be entered from the bit above it. */
function spreadUp(seeds: i32, passable: i32): i32 {
  if (((seeds >>> 1) & passable & ~seeds) === 0) return seeds;
  let reached = seeds;
  let run = passable;
  for (let step = 1; step < 32; step *= 2) {
    reached |= (reached >>> step) & run;
    run &= run >>> step;
  }
  return reached;
}
