// In a view that was drawn freehand, the head may be too far left and the feet too far right.

import { blankPicture, type Pixels, paste } from '../pixels.js';

/** How far a row may move, as a share of the figure's height and in pixels. */
const MOST_SHEAR = 0.1;
const MOST_SHIFT = 8;
/** In pixels of misfit: what a row pays for each pixel that it moves, and for lying a pixel off the row above. */
const MOVE_COST = 0.3;
const STEP_COST = 3;

/** For each of `rows`, the shift that fits best while neighbours stay together. `misfitsAt` counts pixels for each row. */
export function bestShifts(rows: number, misfitsAt: (shift: number) => ArrayLike<number>): number[] {
  const reach = Math.min(Math.ceil(MOST_SHEAR * rows), MOST_SHIFT);
  const shifts = Array.from({ length: 2 * reach + 1 }, (_, at) => at - reach);
  const misfits = shifts.map(misfitsAt);
  const above: number[][] = [];
  let totals = shifts.map(() => 0);
  for (let row = 0; row < rows; row++) {
    const before = totals;
    const via = (from: number, to: number): number => (before[from] ?? Infinity) + STEP_COST * Math.abs(from - to);
    above.push(shifts.map((_, at) => [at, at - 1, at + 1].reduce((a, b) => (via(b, at) < via(a, at) ? b : a))));
    totals = shifts.map((shift, at) => via(above[row][at], at) + misfits[at][row] + MOVE_COST * Math.abs(shift));
  }
  const path = [totals.indexOf(Math.min(...totals))];
  for (let row = above.length - 1; row > 0; row--) path.unshift(above[row][path[0]]);
  return path.map((at) => shifts[at]);
}

/** A picture with each row moved right by its number in `shifts`, and `margin` pixels wider on either side. */
export function sheared({ width, height, indices, origin }: Pixels, shifts: readonly number[], margin: number): Pixels {
  const canvas = blankPicture(width + 2 * margin, height);
  for (let row = 0; row < height; row++) {
    const line = { width, height: 1, indices: indices.subarray(row * width, (row + 1) * width) };
    paste(line, canvas, margin + (shifts[row] ?? 0), row);
  }
  return { ...canvas, origin: origin && [origin[0] + margin, origin[1]] };
}
