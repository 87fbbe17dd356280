// Each v128 here is a pair of doubles: for u and v, or for the second and third corners of a triangle.

import { clampPair, pairPlusTimes } from '../lanes';
import { Texture } from './texture';

/** A part of a texel that only rounding would reach. A box about this small takes the one texel that it lies in. */
const SLIVER = 1e-3;

/** Where a triangle lies on its skin. */
export class SkinMap {
  /** At the level of detail that suits a voxel. */
  private readonly coarse: Mapping = new Mapping();
  /** For boxes that meet the fence, since that draws back to whole texels. */
  private readonly fine: Mapping = new Mapping();

  /** Takes u and v at the first corner, the steps to the other two, and the `rate` at which they change for a voxel. */
  set(skin: Texture, first: v128, toB: v128, toC: v128, rate: v128): void {
    const across = f64x2.extract_lane(rate, 0) * skin.width;
    const down = f64x2.extract_lane(rate, 1) * skin.height;
    this.coarse.set(skin, skin.levelFor(across, down), first, toB, toC, rate);
    this.fine.set(skin, skin.levelFor(across / 2, down / 2), first, toB, toC, rate);
  }

  /** The level whose box lies around the place where the corners have `weights`, and is `halves` of a voxel wide. */
  place(weights: v128, halves: f64): Mapping {
    let mapping = this.coarse;
    while (mapping.placeBox(weights, halves) && mapping.level !== this.fine.level) mapping = this.fine;
    return mapping;
  }
}

/** A triangle in the texels of one level. */
export class Mapping {
  level: Texture | null = null;
  /** The corners of the box that was placed last. */
  from: v128 = f64x2.splat(0);
  to: v128 = f64x2.splat(0);

  private first: v128 = f64x2.splat(0);
  private toB: v128 = f64x2.splat(0);
  private toC: v128 = f64x2.splat(0);
  private rate: v128 = f64x2.splat(0);
  /** The least and the most on the triangle. */
  private least: v128 = f64x2.splat(0);
  private most: v128 = f64x2.splat(0);
  /** What a box must stay within. */
  private fenceFrom: v128 = f64x2.splat(0);
  private fenceTo: v128 = f64x2.splat(0);

  set(skin: Texture, level: Texture, first: v128, toB: v128, toC: v128, rate: v128): void {
    const texels = f64x2(level.width, level.height);
    const zero = f64x2.splat(0);
    this.level = level;
    this.first = f64x2.mul(first, texels);
    this.toB = f64x2.mul(toB, texels);
    this.toC = f64x2.mul(toC, texels);
    this.rate = f64x2.mul(rate, texels);
    this.least = f64x2.mul(f64x2.add(first, f64x2.pmin(zero, f64x2.pmin(toB, toC))), texels);
    this.most = f64x2.mul(f64x2.add(first, f64x2.pmax(zero, f64x2.pmax(toB, toC))), texels);
    const finer = skin.isHalving ? 2 : 1;
    this.setFence(f64x2(marginOf(level.width, finer * skin.width), marginOf(level.height, finer * skin.height)));
  }

  /** Sets `from` and `to`, and tells whether the box met the fence. */
  placeBox(weights: v128, halves: f64): bool {
    const alongB = pairPlusTimes(this.first, f64x2.extract_lane(weights, 0), this.toB);
    const centre = clampPair(pairPlusTimes(alongB, f64x2.extract_lane(weights, 1), this.toC), this.least, this.most);
    const wantedFrom = pairPlusTimes(centre, -0.25 * halves, this.rate);
    const wantedTo = pairPlusTimes(centre, 0.25 * halves, this.rate);
    const lastFrom = f64x2.sub(this.fenceTo, f64x2.splat(SLIVER));
    const from = clampPair(wantedFrom, this.fenceFrom, lastFrom);
    const to = clampPair(wantedTo, from, this.fenceTo);
    const isPoint = f64x2.lt(f64x2.sub(to, from), f64x2.splat(2 * SLIVER));
    const texel = f64x2.floor(from);
    this.from = v128.bitselect(texel, from, isPoint);
    this.to = v128.bitselect(f64x2.add(texel, f64x2.splat(1)), to, isPoint);
    return v128.any_true(v128.or(f64x2.lt(wantedFrom, this.fenceFrom), f64x2.gt(wantedTo, lastFrom)));
  }

  /**
   * What lies beside a triangle's part of the skin belongs elsewhere, and a coarse texel across the fence would bring it
   * in. So the fence draws back to whole texels, `margin` or more inside, where that leaves any.
   */
  private setFence(margin: v128): void {
    const first = f64x2.ceil(f64x2.add(this.least, margin));
    const last = f64x2.floor(f64x2.sub(this.most, margin));
    const leavesAny = f64x2.lt(first, last);
    // A triangle smaller than a voxel must stand for its neighbours too, and has no fence.
    const isSmall = f64x2.le(f64x2.sub(this.most, this.least), f64x2.add(this.rate, f64x2.splat(SLIVER)));
    this.fenceFrom = v128.bitselect(f64x2.splat(-Infinity), v128.bitselect(first, this.least, leavesAny), isSmall);
    this.fenceTo = v128.bitselect(f64x2.splat(Infinity), v128.bitselect(last, this.most, leavesAny), isSmall);
  }
}

/** The skin's own texels need no drawing back. Halving an odd side blurs each texel a little into the next. */
function marginOf(texels: i32, finest: i32): f64 {
  if (texels === finest) return Infinity;
  return finest % texels === 0 ? -SLIVER : 0.5;
}
