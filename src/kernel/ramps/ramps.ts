import { fourthOf, oklabOfBytes } from '../colour';
import { Bytes, clamp, Floats, Ints, zeros } from '../numbers';
import { blank } from '../stack';
import { tintDistance, tintOf } from './tint';

/** The steps of lightness for which each ramp has its place noted. */
const LEVELS = 128;
/** Light that a ramp cannot reach is squeezed into this much of its top, so that a highlight keeps its form. */
const SHOULDER: f32 = 0.08;

/** The ramps of a palette. A step is a place in `indices`, which has one ramp after another, each from dark to light. */
export class Ramps {
  readonly count: i32;
  /** For each step. */
  private readonly lightness: Floats;
  private readonly tints: StaticArray<v128>;
  /** How much the tint jumps to the next step either way, as a squared distance. Grain would show that as specks. */
  private readonly jumps: Floats;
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
    this.jumps = zeros<f32>(indices.length);
    this.stepsBelow = blank<i32>(count * LEVELS);
    const lab = oklabOfBytes(palette);
    for (let step = 0; step < indices.length; step++) {
      const at = 3 * i32(indices[step]);
      this.lightness[step] = lab[at];
      this.tints[step] = tintOf(f32x4(lab[at], lab[at + 1], lab[at + 2], 0));
    }
    for (let ramp = 0; ramp < count; ramp++) {
      this.noteLevels(ramp);
      this.noteJumps(ramp);
    }
  }

  /** How ill a ramp shows a tint, as a squared distance. Gaps and jumps in the ramp count by `weight`. */
  misfit(ramp: i32, tint: v128, weight: f32): f32 {
    const step = this.nearestStep(ramp, fourthOf(tint));
    const shown = this.tints[step];
    const lighter = fourthOf(shown) - fourthOf(tint);
    return tintDistance(tint, shown) + weight * (lighter * lighter + this.jumps[step]);
  }

  /** The index that shows a lightness in a ramp. */
  indexAt(ramp: i32, lightness: f32): i32 {
    return this.indices[
      this.nearestStep(ramp, ramp < this.firstGlowing ? this.withinReach(ramp, lightness) : lightness)
    ];
  }

  /** A lightness, eased under the top of a ramp that ends short of white. */
  private withinReach(ramp: i32, lightness: f32): f32 {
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

  private noteJumps(ramp: i32): void {
    for (let step = this.starts[ramp] + 1; step < this.starts[ramp + 1]; step++) {
      const apart = f32x4.sub(this.tints[step], this.tints[step - 1]);
      const squares = f32x4.mul(apart, apart);
      this.jumps[step] = (f32x4.extract_lane(squares, 0) + f32x4.extract_lane(squares, 1)) * this.lightness[step];
      this.jumps[step - 1] = max(this.jumps[step - 1], this.jumps[step]);
    }
  }

  private noteLevels(ramp: i32): void {
    const last = this.starts[ramp + 1] - 1;
    for (let level = 0, step = this.starts[ramp]; level < LEVELS; level++) {
      while (step < last && this.lightness[step + 1] * f32(LEVELS) <= f32(level)) step++;
      this.stepsBelow[ramp * LEVELS + level] = step;
    }
  }
}
