import { BitGrid } from '../bit-grid';
import { lanesAt, setLanes } from '../lanes';
import { blank, mark, release } from '../stack';
import { Shorts } from './paths';

/** Mixes each value with its neighbours, 1 : 2 : 1 along each axis, so many `times`. There is one for each cell of `box`. */
export function blur(values: Shorts, box: BitGrid, times: i32): void {
  const start = mark();
  const spare = blank<i16>(values.length);
  for (; times > 0; times--) {
    blurAlong(values, spare, 1);
    blurAlong(spare, values, box.height);
    blurAlong(values, spare, box.height * box.depth);
    memory.copy(changetype<usize>(values), changetype<usize>(spare), 2 * usize(values.length));
  }
  release(start);
}

/** Rows run on into one another, which does no harm where the box has an empty rim. */
function blurAlong(from: Shorts, to: Shorts, stride: i32): void {
  const quarter = i16x8.splat(1 << 13);
  for (let at = 0; at < from.length; at += 8) {
    const own = lanesAt(from, at);
    const before = at >= stride ? lanesAt(from, at - stride) : own;
    const after = at + stride + 8 <= from.length ? lanesAt(from, at + stride) : own;
    setLanes(to, at, i16x8.q15mulr_sat_s(i16x8.add(i16x8.add(before, after), i16x8.shl(own, 1)), quarter));
  }
}
