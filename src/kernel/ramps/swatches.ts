import { fourthOf, withFourth } from '../colour';
import { Tallies } from './tallies';

/** How many swatches there are to a unit of lightness, and to one of a or b. All of sRGB makes fewer than 2¹⁵. */
const LIGHTNESS_STEPS: f32 = 16;
const HUE_STEPS: f32 = 100;
const GLOWS = 1 << 24;

/** What is summed for a swatch: its unlit OKLab with a weight, and the lit lightness with its square. */
const UNLIT = 0;
const LIT = 1;

/** The key of the border between two swatches, which has one in each half. */
export function borderKey(one: i32, other: i32): i32 {
  return (min(one, other) << 16) | max(one, other);
}

/** The unlit colours of some models, gathered into swatches of nearly one colour, and how those border on each other. */
export class Swatches {
  private readonly colours: Tallies = new Tallies(2);
  /** For each border, how much of it is smooth. */
  readonly borders: Tallies = new Tallies(1);
  /** The swatches below this number take in no more voxels, nor borders with each other. */
  settled: i32 = 0;

  get count(): i32 {
    return this.colours.count;
  }

  /** Takes in a voxel's unlit OKLab, which has its lit lightness as the fourth, and returns its swatch. */
  add(lab: v128, glows: bool): i32 {
    const scaled = f32x4.mul(lab, f32x4(LIGHTNESS_STEPS, HUE_STEPS, HUE_STEPS, 0));
    // Adding 2²³ leaves the nearest whole number in a float's low bits.
    const steps = f32x4.add(scaled, f32x4.splat(8388608 + 128));
    const key = i32x4.extract_lane(i8x16.swizzle(steps, i32x4(0xff080400, -1, -1, -1)), 0);
    const swatch = this.colours.numberOf(glows ? key | GLOWS : key);
    if (swatch < this.settled) return swatch;
    const lit = fourthOf(lab);
    this.colours.add(swatch, UNLIT, withFourth(lab, 1));
    this.colours.add(swatch, LIT, f32x4(lit, lit * lit, 0, 1));
    return swatch;
  }

  /** Takes in two voxels that touch. `smoothness` says how surely they are of one material. */
  addBorder(one: i32, other: i32, smoothness: f32): void {
    if (this.glows(one) !== this.glows(other) || max(one, other) < this.settled) return;
    this.borders.add(this.borders.numberOf(borderKey(one, other)), 0, f32x4.splat(smoothness));
  }

  glows(swatch: i32): bool {
    return (this.colours.keys[swatch] & GLOWS) !== 0;
  }

  /** The sum of its voxels' unlit OKLab, and their number as the fourth. */
  unlitSum(swatch: i32): v128 {
    return this.colours.sumOf(swatch, UNLIT);
  }

  /** The sums of its voxels' lit lightness, and of the square of that, and their number as the fourth. */
  litSums(swatch: i32): v128 {
    return this.colours.sumOf(swatch, LIT);
  }
}
