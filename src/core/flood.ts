import { type BitGrid, lastWordMask } from './bit-grid.js';

/** For each axis, the cells that have a wall between them and the cell before. Laid out as a grid's `bits`. */
export type Walls = readonly [Int32Array, Int32Array, Int32Array];

/** `solid` with every cell set that air cannot reach from outside, moving across faces only. */
export function fillEnclosed(solid: BitGrid): BitGrid {
  return unreached(solid);
}

/**
 * The cells that cannot be reached from outside the box without entering `solid` or passing one of the `walls`.
 * Air spreads a word at a time: along a column by shifts, and to the next columns through a list of those to revisit.
 */
export function unreached(solid: BitGrid, walls?: Walls): BitGrid {
  const { size, words, bits } = solid;
  const [width, depth, height] = size;
  const columns = width * depth;
  const plane = depth * words;
  const lastMask = lastWordMask(solid);
  const none = new Int32Array(walls ? 0 : bits.length);
  const [wallsX, wallsY, wallsZ] = walls ?? [none, none, none];
  const air = new Int32Array(bits.length);

  /** Lets air into a column from all sides, and tells whether any more got in. */
  function spread(x: number, y: number): boolean {
    const start = (x * depth + y) * words;
    const last = start + words - 1;
    let grown = 0;
    let fromAbove = 1;
    for (let at = start; at <= last; at++) {
      const open = at === last ? ~bits[at] & lastMask : ~bits[at];
      let seeds = air[at];
      if (seeds !== open) {
        seeds |= (x > 0 ? air[at - plane] : -1) & ~wallsX[at];
        seeds |= x + 1 < width ? air[at + plane] & ~wallsX[at + plane] : -1;
        seeds |= (y > 0 ? air[at - words] : -1) & ~wallsY[at];
        seeds |= y + 1 < depth ? air[at + words] & ~wallsY[at + words] : -1;
        seeds = spreadDown((seeds | (fromAbove & ~wallsZ[at])) & open, open & ~wallsZ[at]);
        grown |= seeds ^ air[at];
        air[at] = seeds;
      }
      fromAbove = seeds >>> 31;
    }
    let fromBelow = 1 << ((height - 1) & 31);
    for (let at = last; at >= start; at--) {
      const open = at === last ? ~bits[at] & lastMask : ~bits[at];
      let seeds = air[at];
      if (seeds !== open) {
        seeds = spreadUp((seeds | fromBelow) & open, open & ~(wallsZ[at] >>> 1));
        grown |= seeds ^ air[at];
        air[at] = seeds;
      }
      fromBelow = (seeds & ~wallsZ[at]) << 31;
    }
    return grown !== 0;
  }

  // A ring of the columns still to visit. It starts with all of them, and holds each at most once.
  const queue = new Int32Array(columns);
  const isQueued = new Uint8Array(columns).fill(1);
  for (let column = 0; column < columns; column++) queue[column] = column;
  let next = 0;
  let waiting = words > 0 ? columns : 0;
  function enqueue(column: number): void {
    if (isQueued[column]) return;
    isQueued[column] = 1;
    queue[(next + waiting++) % columns] = column;
  }
  while (waiting > 0) {
    const column = queue[next];
    next = (next + 1) % columns;
    waiting--;
    isQueued[column] = 0;
    const x = (column / depth) | 0;
    const y = column - x * depth;
    if (!spread(x, y)) continue;
    if (x > 0) enqueue(column - depth);
    if (y > 0) enqueue(column - 1);
    if (y + 1 < depth) enqueue(column + 1);
    if (x + 1 < width) enqueue(column + depth);
  }

  for (let at = 0; at < air.length; at++) air[at] = ~air[at];
  for (let at = words - 1; words > 0 && at < air.length; at += words) air[at] &= lastMask;
  return { size, words, bits: air };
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
