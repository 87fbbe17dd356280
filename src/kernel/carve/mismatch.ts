import { lanesAt, setLanes } from '../lanes';
import { Bytes, below, clamp, zeros } from '../numbers';
import { blank } from '../stack';
import { FEATURES } from './features';
import { View } from './view';

/** Colours that differ by more are simply different, so that one stray pixel cannot outweigh those around it. */
const MOST_MISMATCH: i8 = 40;

/**
 * How unlike a neighbouring view each pixel of a view is, at each depth. The neighbour's rows are resampled so that a
 * step in depth is a step along them, and sixteen depths are compared at once.
 */
export class Mismatch {
  /** For the column that was compared last: `steps` bytes for each row. */
  readonly costs: Bytes;
  /** For each row and feature, `length` samples. */
  private readonly strips: Bytes;
  private readonly length: i32;
  /** The samples by which the next column's ray starts further along. */
  private readonly slope: f32;
  private readonly first: i32;

  /** The rays start at the depth `near`, and have `steps` steps of one voxel. */
  constructor(
    private readonly view: View,
    private readonly features: Bytes,
    other: View,
    otherFeatures: Bytes,
    near: f32,
    private readonly steps: i32,
  ) {
    const perStep = view.cos * other.sin - view.sin * other.cos;
    const slope = (view.cos * other.cos + view.sin * other.sin) / perStep;
    const last = i32(nearest(slope * f32(view.width)));
    const length = steps + abs(last);
    this.slope = slope;
    this.first = min(0, last);
    this.length = length;
    this.costs = zeros<u8>(view.height * steps);
    this.strips = blank<u8>(FEATURES * view.height * length);
    const start = near + (0.5 - view.origin) * slope + f32(this.first);
    for (let at = 0; at < length; at++)
      this.sample(other, otherFeatures, at, other.origin + perStep * (start + f32(at)));
  }

  /** Fills `costs` for a column of the view. */
  compare(column: i32): void {
    const view = this.view;
    const start = i32(nearest(this.slope * f32(column))) - this.first;
    const most = i8x16.splat(MOST_MISMATCH);
    for (let row = 0, pixel = column * view.height; row < view.height; row++, pixel++) {
      if (!view.shows(pixel)) continue;
      for (let step = 0; step < this.steps; step += 16) {
        let sum = i8x16.splat(0);
        for (let part = 0; part < FEATURES; part++) {
          const own = i8x16.splat(this.features[FEATURES * pixel + part]);
          const theirs = lanesAt(this.strips, (FEATURES * row + part) * this.length + start + step);
          sum = i8x16.add_sat_u(sum, v128.or(i8x16.sub_sat_u(own, theirs), i8x16.sub_sat_u(theirs, own)));
        }
        setLanes(this.costs, row * this.steps + step, i8x16.min_u(sum, most));
      }
    }
  }

  /** Writes sample `at` of every strip from the point `across` the other view. A hole is all zeros, and like nothing. */
  private sample(other: View, features: Bytes, at: i32, across: f32): void {
    const top = clamp(below(across), 0, other.width - 1) * other.height;
    for (let row = 0; row < other.height; row++) {
      for (let part = 0; part < FEATURES; part++) {
        this.strips[(FEATURES * row + part) * this.length + at] = features[FEATURES * (top + row) + part];
      }
    }
  }
}
