// Semi-global matching: the cost of a depth at a pixel takes in the cheapest run of depths that leads up to it from
// above, below, left and right. So plain areas take their depth from the detail around them.

import { lanesAt, setLanes } from '../lanes';
import { zeros } from '../numbers';
import { blank } from '../stack';
import { View } from './view';

/** Costs or votes, of which SIMD takes eight at once. */
export type Shorts = StaticArray<i16>;

/** Lanes before and after a path's costs, which no depth can afford. */
const MARGIN = 8;
const UNAFFORDABLE: i16 = 8000;
/** What a path pays for each step in depth between two pixels, and for more than two steps. */
const SLANT_COST: i16 = 6;
const JUMP_COST = 120;

/** The sums over four paths of `costs`, which has `steps` depths for each pixel of `view`. */
export function sumPaths(view: View, costs: Shorts, steps: i32): Shorts {
  const paths = new Paths(view, costs, steps);
  const height = view.height;
  for (let column = 0; column < view.width; column++) {
    paths.follow(column * height, 1, height);
    paths.follow(column * height + height - 1, -1, height);
  }
  for (let row = 0; row < height; row++) {
    paths.follow(row, height, view.width);
    paths.follow((view.width - 1) * height + row, -height, view.width);
  }
  return paths.sums;
}

class Paths {
  readonly sums: Shorts;
  private last: Shorts;
  private next: Shorts;

  constructor(
    private readonly view: View,
    private readonly costs: Shorts,
    private readonly steps: i32,
  ) {
    this.sums = zeros<i16>(costs.length);
    this.last = blank<i16>(steps + 2 * MARGIN).fill(UNAFFORDABLE);
    this.next = blank<i16>(steps + 2 * MARGIN).fill(UNAFFORDABLE);
  }

  /** Adds the path through `count` pixels that lie `stride` apart. It starts afresh after each hole. */
  follow(pixel: i32, stride: i32, count: i32): void {
    let least = -1;
    for (; count > 0; count--, pixel += stride) {
      if (!this.view.shows(pixel)) least = -1;
      else {
        if (least < 0) this.last.fill(0, MARGIN, MARGIN + this.steps);
        least = this.advance(pixel * this.steps, max(least, 0));
      }
    }
  }

  /** Moves on to the pixel whose costs begin at `start`. Takes and returns the least cost of the path. */
  private advance(start: i32, least: i32): i32 {
    const last = this.last;
    const next = this.next;
    const base = i16x8.splat(i16(least));
    const jump = i16x8.splat(i16(least + JUMP_COST));
    const slant = i16x8.splat(SLANT_COST);
    let lowest = i16x8.splat(UNAFFORDABLE);
    for (let step = 0, at = MARGIN; step < this.steps; step += 8, at += 8) {
      const byTwo = i16x8.add(i16x8.min_s(lanesAt(last, at - 2), lanesAt(last, at + 2)), slant);
      const byOne = i16x8.add(i16x8.min_s(i16x8.min_s(lanesAt(last, at - 1), lanesAt(last, at + 1)), byTwo), slant);
      const before = i16x8.min_s(i16x8.min_s(lanesAt(last, at), jump), byOne);
      const cost = i16x8.add(lanesAt(this.costs, start + step), i16x8.sub(before, base));
      setLanes(next, at, cost);
      setLanes(this.sums, start + step, i16x8.add(lanesAt(this.sums, start + step), cost));
      lowest = i16x8.min_s(lowest, cost);
    }
    this.last = next;
    this.next = last;
    return leastLane(lowest);
  }
}

function leastLane(lanes: v128): i32 {
  const four = i16x8.min_s(lanes, i64x2.shuffle(lanes, lanes, 1, 0));
  const two = i16x8.min_s(four, i32x4.shuffle(four, four, 1, 0, 2, 3));
  return min(i32(i16x8.extract_lane_s(two, 0)), i32(i16x8.extract_lane_s(two, 1)));
}
