import { lanesAt, setLanes } from '../lanes';
import { Bytes } from '../numbers';

const LEFT = 1;
const UP = 2;
const AVERAGE = 3;
const PAETH = 4;

/**
 * Unfilters `count` rows of `length` bytes into `rows`, after the one above them that it starts with. Returns how many it
 * did, which is fewer if it met an unknown filter.
 */
export function unfilterRows(stored: Bytes, count: i32, length: i32, samples: i32, rows: Bytes): i32 {
  for (let row = 0; row < count; row++) {
    if (i32(stored[row * (1 + length)]) > PAETH) return row;
    unfilterRow(stored, row * (1 + length), length, samples, rows, row * length);
  }
  return count;
}

/**
 * A stored row's first byte says from which neighbours each sample was guessed. The samples of one pixel are worked on
 * together, as 16-bit lanes.
 */
function unfilterRow(stored: Bytes, from: i32, length: i32, samples: i32, rows: Bytes, above: i32): void {
  const filter = i32(stored[from]);
  let left = i16x8.splat(0);
  let corner = left;
  for (let at = 0; at < length; at += samples) {
    const up = i16x8.extend_low_i8x16_u(lanesAt(rows, above + at));
    let guess = i16x8.splat(0);
    if (filter === PAETH) guess = nearestOf(left, up, corner);
    else if (filter === LEFT) guess = left;
    else if (filter === UP) guess = up;
    else if (filter === AVERAGE) guess = i16x8.shr_u(i16x8.add(left, up), 1);
    left = i8x16.add(guess, i16x8.extend_low_i8x16_u(lanesAt(stored, from + 1 + at)));
    corner = up;
    setLanes(rows, above + length + at, i8x16.narrow_i16x8_u(left, left));
  }
}

/** Paeth's guess is whichever of three neighbours is nearest to left + up - corner. */
function nearestOf(left: v128, up: v128, corner: v128): v128 {
  const down = i16x8.sub(up, corner);
  const across = i16x8.sub(left, corner);
  const offLeft = i16x8.abs(down);
  const offUp = i16x8.abs(across);
  const offCorner = i16x8.abs(i16x8.add(down, across));
  const other = v128.bitselect(corner, up, i16x8.gt_s(offUp, offCorner));
  return v128.bitselect(other, left, i16x8.gt_s(offLeft, i16x8.min_s(offUp, offCorner)));
}
