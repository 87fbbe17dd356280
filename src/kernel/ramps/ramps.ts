import { oklabOfBytes } from '../colour';
import { Bytes, clamp, Floats, Ints } from '../numbers';
import { blank } from '../stack';

/** The steps of lightness for which each ramp has its place noted. */
const LEVELS = 32;
/** Light that a ramp cannot reach is squeezed into this much of its top, so that a highlight keeps its form. */
const SHOULDER: f32 = 0.08;

/**
 * The hue of an OKLab colour: a, b and chroma, with its lightness as the fourth. Faint tints are drawn apart and vivid
 * ones together, as cream differs from grey more than one red from the next.
 */
export function tintOf(lab: v128): v128 {
  const a = f32x4.extract_lane(lab, 1);
  const b = f32x4.extract_lane(lab, 2);
  const chroma = sqrt(a * a + b * b);
  const scale: f32 = 0.3 / sqrt(chroma + 0.03);
  return f32x4(a * scale, b * scale, chroma * scale, f32x4.extract_lane(lab, 0));
}

/** The ramps of a palette. A step is a place in `indices`, which has one ramp after another, each from dark to light. */
export class Ramps {
  readonly count: i32;
  /** For each step. */
  private readonly lightness: Floats;
  private readonly tints: StaticArray<v128>;
  /** For each ramp and level, the last step that is no lighter, or else the first. */
  private readonly stepsBelow: Ints;

  /** Ramp `r` has the steps from `starts[r]` up to `starts[r + 1]`. Those from `firstGlowing` on are of fullbrights. */
  constructor(
    palette: Bytes,
    private readonly indices: Bytes,
    private readonly starts: Ints,
    readonly firstGlowing: i32,
  ) {
    const count = starts.length - 1;
    this.count = count;
    this.lightness = blank<f32>(indices.length);
    this.tints = blank<v128>(indices.length);
    this.stepsBelow = blank<i32>(count * LEVELS);
    const lab = oklabOfBytes(palette);
    for (let step = 0; step < indices.length; step++) {
      const at = 3 * i32(indices[step]);
      this.lightness[step] = lab[at];
      this.tints[step] = tintOf(f32x4(lab[at], lab[at + 1], lab[at + 2], 0));
    }
    for (let ramp = 0; ramp < count; ramp++) this.noteLevels(ramp);
  }

  /** The tint of the entry of a ramp that is nearest to a lightness. */
  tintAt(ramp: i32, lightness: f32): v128 {
    return this.tints[this.nearestStep(ramp, lightness)];
  }

  /** The index that shows a lightness in a ramp. */
  indexAt(ramp: i32, lightness: f32): i32 {
    return this.indices[this.nearestStep(ramp, lightness)];
  }

  /** A lightness, eased under the top of a ramp that ends short of white. */
  withinReach(ramp: i32, lightness: f32): f32 {
    const top = this.lightness[this.starts[ramp + 1] - 1];
    const excess = lightness - (top - SHOULDER);
    if (excess <= 0 || top > 1 - SHOULDER) return lightness;
    return top - SHOULDER + (SHOULDER * excess) / (SHOULDER + excess);
  }

  private nearestStep(ramp: i32, lightness: f32): i32 {
    const last = this.starts[ramp + 1] - 1;
    let step = this.stepsBelow[ramp * LEVELS + clamp(i32(lightness * f32(LEVELS)), 0, LEVELS - 1)];
    while (step < last && this.lightness[step] + this.lightness[step + 1] < 2 * lightness) step++;
    return step;
  }

  private noteLevels(ramp: i32): void {
    const last = this.starts[ramp + 1] - 1;
    for (let level = 0, step = this.starts[ramp]; level < LEVELS; level++) {
      while (step < last && this.lightness[step + 1] * f32(LEVELS) <= f32(level)) step++;
      this.stepsBelow[ramp * LEVELS + level] = step;
    }
  }
}
