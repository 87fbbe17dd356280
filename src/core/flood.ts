import { type BitGrid, withBits } from './bit-grid.js';
import { claimed } from './memory.js';
import { inPieces } from './pieces.js';

/** For each axis, the cells that have a wall between them and the cell before. Laid out as a grid's `bits`. */
export type Walls = readonly [Int32Array, Int32Array, Int32Array];

/** The grids that are known to enclose no air. A model passes many steps that each need to be sure of that. */
const filled = new WeakSet<BitGrid>();

/** `solid` with every cell set that air cannot reach from outside, moving across faces only. */
export function fillEnclosed(solid: BitGrid): BitGrid {
  return filled.has(solid) ? solid : markFilled(unreached(solid));
}

/** Vouches that a finished grid encloses no air, which saves {@link fillEnclosed} from finding that out. */
export function markFilled(solid: BitGrid): BitGrid {
  filled.add(solid);
  return solid;
}

/** The cells that cannot be reached from outside the box without entering `solid` or passing one of the `walls`. */
export function unreached(solid: BitGrid, walls?: Walls): BitGrid {
  const flood = new Flood(solid, walls);
  const columns = solid.words > 0 ? solid.size[0] * solid.size[1] : 0;
  inPieces(columns, (from, to) => flood.enterSome(from, to));
  inPieces(columns, (from, to) => flood.spreadSome(from, to));
  return withBits(solid, flood.dry);
}

/** Air spreading a word at a time: along a column by shifts, and to the next columns through a stack of those to visit. */
class Flood {
  /** The cells that air has not reached, solid ones included. The bits past the end of a column count as air. */
  readonly dry: Int32Array;
  private readonly solid: Int32Array;
  private readonly wallsX: Int32Array;
  private readonly wallsY: Int32Array;
  private readonly wallsZ: Int32Array;
  private readonly width: number;
  private readonly depth: number;
  private readonly words: number;
  private readonly stack: Int32Array;
  private readonly isSettled: Uint8Array;
  private waiting = 0;

  constructor({ size: [width, depth], words, bits }: BitGrid, walls?: Walls) {
    const none = new Int32Array(walls ? 0 : bits.length);
    [this.wallsX, this.wallsY, this.wallsZ] = walls ?? [none, none, none];
    this.solid = bits;
    this.dry = claimed(new Int32Array(bits.length));
    this.width = width;
    this.depth = depth;
    this.words = words;
    this.stack = new Int32Array(width * depth);
    this.isSettled = new Uint8Array(width * depth);
  }

  /** Lets air in from the top and bottom of each column. For a rounded shape that is nearly all of it. */
  enterSome(from: number, to: number): void {
    for (let column = from; column < to; column++) this.enter(column * this.words);
  }

  spreadSome(from: number, to: number): void {
    for (let column = from; column < to; column++) {
      this.spread(column);
      while (this.waiting > 0) this.spread(this.stack[--this.waiting]);
    }
  }

  private enter(start: number): void {
    const { solid, wallsZ, dry } = this;
    let first = start;
    let last = start + this.words - 1;
    while (first <= last && (solid[first] | wallsZ[first]) === 0) first++;
    if (first > last) return;
    while ((solid[last] | wallsZ[last]) === 0) last--;
    for (let at = first; at <= last; at++) dry[at] = -1;
    const fromAbove = solid[first] | wallsZ[first];
    const fromBelow = solid[last] | (wallsZ[last] >>> 1);
    dry[first] = -(fromAbove & -fromAbove);
    dry[last] &= fromBelow === 0 ? 0 : -1 >>> Math.clz32(fromBelow);
  }

  /** Lets air into a column from the four beside it. If any gets in, they must be looked at again. */
  private spread(column: number): void {
    const { solid, dry, wallsX, wallsY, width, depth, words } = this;
    const plane = depth * words;
    const x = (column / depth) | 0;
    const y = column - x * depth;
    let entered = 0;
    for (let at = column * words, end = at + words; at < end; at++) {
      const open = dry[at] & ~solid[at];
      if (open === 0) continue;
      const shutOut =
        ((x > 0 ? dry[at - plane] : 0) | wallsX[at]) &
        (x + 1 < width ? dry[at + plane] | wallsX[at + plane] : 0) &
        ((y > 0 ? dry[at - words] : 0) | wallsY[at]) &
        (y + 1 < depth ? dry[at + words] | wallsY[at + words] : 0);
      entered |= open & ~shutOut;
      dry[at] &= shutOut | ~open;
    }
    this.isSettled[column] = 1;
    if (entered === 0) return;
    this.spreadAlong(column * words);
    if (x > 0) this.revisit(column - depth);
    if (y > 0) this.revisit(column - 1);
    if (y + 1 < depth) this.revisit(column + 1);
    if (x + 1 < width) this.revisit(column + depth);
  }

  private spreadAlong(start: number): void {
    const { solid, wallsZ, dry, words } = this;
    for (let at = start, carry = 0; at < start + words; at++) {
      const passable = ~(solid[at] | wallsZ[at]);
      dry[at] = ~spreadDown(~dry[at] | (carry & passable), passable);
      carry = ~dry[at] >>> 31;
    }
    for (let at = start + words - 1, carry = 0; at >= start; at--) {
      dry[at] = ~spreadUp(~dry[at] | (carry & ~solid[at]), ~(solid[at] | (wallsZ[at] >>> 1)));
      carry = ~(dry[at] | wallsZ[at]) << 31;
    }
  }

  private revisit(column: number): void {
    if (this.isSettled[column] === 0) return;
    this.isSettled[column] = 0;
    this.stack[this.waiting++] = column;
  }
}

/** Spreads `seeds` towards higher bits. A bit of `passable` may be entered from the bit below it. */
function spreadDown(seeds: number, passable: number): number {
  // Adding carries each newly entered bit along its run of passable bits.
  const entered = (seeds << 1) & passable;
  return seeds | entered | ((((passable + entered) | 0) ^ passable) & passable);
}

/** Spreads `seeds` towards lower bits. A bit of `passable` may be entered from the bit above it. */
function spreadUp(seeds: number, passable: number): number {
  if (((seeds >>> 1) & passable & ~seeds) === 0) return seeds;
  let reached = seeds;
  let run = passable;
  for (let step = 1; step < 32; step *= 2) {
    reached |= (reached >>> step) & run;
    run &= run >>> step;
  }
  return reached;
}
