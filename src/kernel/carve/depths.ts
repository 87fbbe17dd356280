import { BitGrid } from '../bit-grid';
import { lanesAt, setLanes } from '../lanes';
import { Bytes, below, Floats, Ints, zeros } from '../numbers';
import { blank, mark, release } from '../stack';
import { Mismatch } from './mismatch';
import { Shorts, sumPaths } from './paths';
import { View } from './view';

/** The cost of a depth outside the hull. */
const OUTSIDE: i16 = 1000;
/** A depth costs 1 for every two cells of the hull that lie before it, up to this. */
const MOST_PULL = 30;

/** What a view's colours tell of the surface behind each of its pixels. */
export class Depths {
  /** As `View.depthOf` has them. */
  readonly depths: Floats;
  /** How unlike its neighbours the pixel is at that depth, or -1 if its ray misses the hull. */
  readonly misfits: Ints;

  constructor(pixels: i32) {
    this.depths = zeros<f32>(pixels);
    this.misfits = blank<i32>(pixels).fill(-1);
  }
}

/** For each pixel of one of `views`, the depth in `hull` at which it is most like the views `left` and `right` of it. */
export function findDepths(
  hull: BitGrid,
  views: StaticArray<View>,
  features: StaticArray<Bytes>,
  own: i32,
  left: i32,
  right: i32,
): Depths {
  const view = views[own];
  const found = new Depths(view.indices.length);
  const start = mark();
  const rays = new Rays(hull, view);
  const first = new Mismatch(view, features[own], views[left], features[left], rays.near, rays.steps);
  const second = new Mismatch(view, features[own], views[right], features[right], rays.near, rays.steps);
  for (let column = 0; column < view.width; column++) {
    first.compare(column);
    second.compare(column);
    rays.priceCuts(column);
    rays.addMismatches(column, first.costs, second.costs);
  }
  const sums = sumPaths(view, rays.costs, rays.steps);
  for (let pixel = 0; pixel < view.indices.length; pixel++) if (view.shows(pixel)) rays.choose(pixel, sums, found);
  release(start);
  return found;
}

/** The rays of a view through the hull, and the cost of ending each at each step. */
class Rays {
  /** The depth of the first step. */
  near: f32 = Infinity;
  /** A multiple of 16. */
  steps: i32 = 0;
  readonly costs: Shorts;
  /** For each ray of a column, how many cells of the hull it has passed. */
  private readonly passed: Ints;

  constructor(
    private readonly hull: BitGrid,
    private readonly view: View,
  ) {
    let near: f32 = Infinity;
    let far: f32 = -Infinity;
    for (let at = 0; at < hull.bits.length; at++) {
      if (hull.bits[at] === 0) continue;
      const column = at / hull.words;
      const depth = view.depthOf(column / hull.depth, column % hull.depth, 0);
      near = min(near, depth);
      far = max(far, depth);
    }
    const steps = (i32(far - near) + 16) & ~15;
    this.near = near;
    this.steps = steps;
    this.costs = blank<i16>(view.indices.length * steps);
    this.passed = blank<i32>(view.height);
  }

  /** Starts the costs of a column with the pull towards the hull: a price for each cell that would be cut. */
  priceCuts(column: i32): void {
    const hull = this.hull;
    const view = this.view;
    const steps = this.steps;
    const start = column * view.height * steps;
    for (let at = start; at < start + view.height * steps; at += 8) setLanes(this.costs, at, i16x8.splat(OUTSIDE));
    this.passed.fill(0);
    const across = f32(column) + 0.5 - view.origin;
    for (let step = 0; step < steps; step++) {
      const depth = this.near + f32(step);
      const x = below(across * view.cos - depth * view.sin);
      const y = below(-across * view.sin - depth * view.cos);
      if (!hull.holds(x, y, 0)) continue;
      for (let word = 0; word < hull.words; word++) {
        for (let rest = hull.bits[hull.wordOf(x, y, 0) + word]; rest !== 0; rest &= rest - 1) {
          const row = 32 * word + ctz(rest);
          this.costs[start + row * steps + step] = i16(min(this.passed[row]++ >> 1, MOST_PULL));
        }
      }
    }
  }

  /** Adds the mismatch over three rows. A point may be hidden from one neighbour, so the better counts for more. */
  addMismatches(column: i32, first: Bytes, second: Bytes): void {
    const view = this.view;
    const steps = this.steps;
    for (let row = 0, pixel = column * view.height; row < view.height; row++, pixel++) {
      if (!view.shows(pixel)) continue;
      const above = row > 0 && view.shows(pixel - 1) ? -steps : 0;
      const under = row + 1 < view.height && view.shows(pixel + 1) ? steps : 0;
      for (let step = 0, at = row * steps; step < steps; step += 8, at += 8) {
        const one = i16x8.add(i16x8.add(widened(first, at + above), widened(first, at)), widened(first, at + under));
        const two = i16x8.add(i16x8.add(widened(second, at + above), widened(second, at)), widened(second, at + under));
        const mismatch = i16x8.avgr_u(i16x8.min_s(one, two), i16x8.avgr_u(one, two));
        setLanes(this.costs, pixel * steps + step, i16x8.add(lanesAt(this.costs, pixel * steps + step), mismatch));
      }
    }
  }

  /** Notes the cheapest of a pixel's steps in `found`. */
  choose(pixel: i32, sums: Shorts, found: Depths): void {
    const start = pixel * this.steps;
    let best = start;
    let least = i32(sums[start]);
    for (let at = start + 1; at < start + this.steps; at++) {
      if (i32(sums[at]) >= least) continue;
      least = sums[at];
      best = at;
    }
    if (this.costs[best] >= OUTSIDE) return;
    found.depths[pixel] = this.near + f32(best - start);
    found.misfits[pixel] = this.costs[best];
  }
}

function widened(bytes: Bytes, at: i32): v128 {
  return i16x8.extend_low_i8x16_u(lanesAt(bytes, at));
}
