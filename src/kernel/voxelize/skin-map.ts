import { clamp, Doubles, Floats, leastOf, mostOf } from '../numbers';
import { blank } from '../stack';
import { averageBox, Level, Texture, Wrap } from './texture';

/**
 * A mapping has eight numbers for u and then for v, in texels of its level: the value at the first corner, the steps to
 * the other two, the change in a voxel, the least and most on the triangle, and the fence that a box must stay within.
 */
const NUMBERS = 16;

/** A part of a texel that only rounding would reach. A box about this small takes the one texel that it lies in. */
const SLIVER = 1e-3;

/**
 * Where some triangles lie on their skins. Each slot has two mappings: one at the level of detail that suits a voxel,
 * and a finer one for boxes that meet the fence, since that draws back to whole texels.
 */
export class SkinMap {
  /** Where to sample, as the weights of a triangle's second and third corners. */
  readonly weights: Doubles = blank<f64>(2);
  private readonly numbers: Doubles;
  private readonly levels: StaticArray<Level>;
  /** Left, top, right and bottom. */
  private readonly box: Doubles = blank<f64>(4);

  constructor(slots: i32) {
    this.numbers = blank<f64>(2 * NUMBERS * slots);
    this.levels = blank<Level>(2 * slots);
  }

  /** Says how u (part 0) or v (part 1) runs over a triangle, and at what `rate` for each voxel. */
  setAxis(slot: i32, part: i32, first: f64, toB: f64, toC: f64, rate: f64): void {
    const numbers = this.numbers;
    const at = 2 * NUMBERS * slot + 8 * part;
    numbers[at] = first;
    numbers[at + 1] = toB;
    numbers[at + 2] = toC;
    numbers[at + 3] = rate;
    numbers[at + 4] = first + leastOf(0, toB, toC);
    numbers[at + 5] = first + mostOf(0, toB, toC);
  }

  /** Finishes a slot whose axes have been set. */
  setTexture(slot: i32, texture: Texture): void {
    const numbers = this.numbers;
    const given = 2 * NUMBERS * slot;
    for (let fine = 1; fine >= 0; fine--) {
      const level = texture.levelFor(numbers[given + 3] / (1 + fine), numbers[given + 11] / (1 + fine));
      this.levels[2 * slot + fine] = level;
      this.toTexels(given, given + NUMBERS * fine, level.width, texture.width);
      this.toTexels(given + 8, given + NUMBERS * fine + 8, level.height, texture.height);
    }
  }

  /** Writes the colour and opacity around `weights`, in a box of `halves` of a voxel. */
  sample(slot: i32, halves: f64, wrapU: Wrap, wrapV: Wrap, colour: Floats): void {
    const levels = this.levels;
    const needsFiner = this.placeBox(2 * slot, halves) && levels[2 * slot] !== levels[2 * slot + 1];
    if (needsFiner) this.placeBox(2 * slot + 1, halves);
    averageBox(levels[needsFiner ? 2 * slot + 1 : 2 * slot], this.box, wrapU, wrapV, colour);
  }

  /** Sets `box` by one mapping, and tells whether it met the fence. */
  private placeBox(mapping: i32, halves: f64): bool {
    const numbers = this.numbers;
    const box = this.box;
    const weights = this.weights;
    let isFenced = false;
    for (let part = 0, at = NUMBERS * mapping; part < 2; part++, at += 8) {
      const value = numbers[at] + weights[0] * numbers[at + 1] + weights[1] * numbers[at + 2];
      const centre = clamp(value, numbers[at + 4], numbers[at + 5]);
      const reach = 0.25 * halves * numbers[at + 3];
      let from = centre - reach;
      let to = centre + reach;
      if (from < numbers[at + 6] || to > numbers[at + 7] - SLIVER) {
        from = clamp(from, numbers[at + 6], numbers[at + 7] - SLIVER);
        to = clamp(to, from, numbers[at + 7]);
        isFenced = true;
      }
      const isPoint = to - from < 2 * SLIVER;
      box[part] = isPoint ? floor(from) : from;
      box[part + 2] = isPoint ? box[part] + 1 : to;
    }
    return isFenced;
  }

  private toTexels(given: i32, at: i32, texels: i32, finest: i32): void {
    const numbers = this.numbers;
    for (let i = 0; i < 6; i++) numbers[at + i] = numbers[given + i] * texels;
    let least = numbers[at + 4];
    let most = numbers[at + 5];
    if (most - least <= numbers[at + 3] + SLIVER) {
      // A triangle smaller than a voxel must stand for its neighbours too.
      least = -Infinity;
      most = Infinity;
    } else if (texels < finest) {
      // What lies beside a triangle's part of the skin belongs elsewhere, and a coarse texel across the fence would
      // bring it in. Halving an odd side also blurs each texel a little into the next.
      const margin = finest % texels === 0 ? -SLIVER : 0.5;
      const first = ceil(least + margin);
      const last = floor(most - margin);
      least = first < last ? first : least;
      most = first < last ? last : most;
    }
    numbers[at + 6] = least;
    numbers[at + 7] = most;
  }
}
