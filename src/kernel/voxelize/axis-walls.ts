import { BitGrid } from '../bit-grid';
import { lanesAt, setLanes } from '../lanes';
import { Ints, PIECE } from '../numbers';
import { Lock } from '../second-thread';
import { blank } from '../stack';
import { rowAxisOf, spanAxisOf } from './projection';

/**
 * The walls that stand across one axis. A bit stands for the gap between its cell and the one before, so `grid` is one cell
 * larger each way than the model's.
 */
export class AxisWalls {
  /** How many walls were stored, repeats included. */
  count: i32 = 0;

  private readonly perGap: i32;
  private readonly perRow: i32;
  private readonly perSample: i32;
  private readonly lastHalf: i32;
  /**
   * Walls wait here, each as twice its bit's place, plus one if it is earlier. Their words lie far apart, and the processor
   * fetches many at once only in a short loop.
   */
  private readonly queue: Ints;
  private waiting: i32 = 0;

  /** `earlier` gets the walls that lie in the cell before, and not in the bit's own. */
  constructor(
    private readonly grid: BitGrid,
    private readonly axis: i32,
    readonly bits: Ints,
    readonly earlier: Ints,
    private readonly lock: Lock,
  ) {
    this.queue = blank<i32>(PIECE + grid.side(spanAxisOf(axis)));
    this.perGap = grid.stride(axis);
    this.perRow = grid.stride(rowAxisOf(axis));
    this.perSample = grid.stride(spanAxisOf(axis));
    this.lastHalf = 2 * (grid.side(axis) - 1);
  }

  /** The same walls with a queue of its own, for the second thread. */
  twin(): AxisWalls {
    return new AxisWalls(this.grid, this.axis, this.bits, this.earlier, this.lock);
  }

  bitOf(row: i32, sample: i32, gap: i32): i32 {
    return gap * this.perGap + row * this.perRow + sample * this.perSample;
  }

  /** Adds a wall on a line of cells, in the half cell that is counted from the middle of cell -1. It waits in the queue. */
  add(row: i32, sample: i32, halfCell: i32): void {
    // The first and last gaps have a cell on one side only.
    const half = min(max(halfCell, 1), this.lastHalf);
    this.queue[this.waiting++] = (this.bitOf(row, sample, half >> 1) << 1) | (~half & 1);
    if (this.waiting === PIECE) this.storePiece();
  }

  /** The same for `count` samples from `first` on, four at a time. */
  addRow(row: i32, first: i32, count: i32, halfCells: Ints): void {
    const one = i32x4.splat(1);
    const step = i32x4.splat(4 * this.perSample);
    const perSample = i32x4.splat(this.perSample);
    let lines = i32x4.add(i32x4.splat(this.bitOf(row, first, 0)), i32x4.mul(i32x4(0, 1, 2, 3), perSample));
    let at = 0;
    do {
      const halves = i32x4.min_s(i32x4.max_s(lanesAt(halfCells, at), one), i32x4.splat(this.lastHalf));
      const bits = i32x4.add(lines, i32x4.mul(i32x4.shr_s(halves, 1), i32x4.splat(this.perGap)));
      setLanes(this.queue, this.waiting + at, v128.or(i32x4.shl(bits, 1), v128.andnot(one, halves)));
      lines = i32x4.add(lines, step);
      at += 4;
    } while (at < count);
    this.waiting += count;
    if (this.waiting >= PIECE) this.storePiece();
  }

  /** Sets the bits of the walls that wait. */
  storePiece(): void {
    const queue = this.queue;
    const bits = this.bits;
    const earlier = this.earlier;
    this.lock.take();
    for (let at = 0, end = this.waiting; at < end; at++) {
      const bit = queue[at] >>> 1;
      const isEarlier = queue[at] & 1;
      bits[bit >>> 5] |= 1 << bit;
      earlier[bit >>> 5] |= isEarlier << bit;
    }
    this.lock.free();
    this.count += this.waiting;
    this.waiting = 0;
  }
}
