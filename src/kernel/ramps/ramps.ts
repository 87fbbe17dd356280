import { fourthOf, oklabOfBytes } from '../colour';
import { Bytes, clamp, Floats, Ints, zeros } from '../numbers';
import { blank } from '../stack';
import { tintDistance, tintOf } from './tint';

/** The steps of lightness for which each ramp has its place noted. */
const LEVELS = 128;
/** Between steps that differ by this much in a and b, a ramp turns into another colour: red into orange, or bone into white. */
const TURN: f32 = 0.03;
/** A colour of more chroma than `PURE` also turns when its hue has drifted this far, by however small steps. */
const DRIFT: f32 = 0.02;
const PURE: f32 = 0.165;
/** Below this lightness, steps differ by merely gaining colour, and none is a turn. */
const DARK: f32 = 0.5;
/** The cost of showing all of a surface's light in one step, by the square of the lightness that it spans. */
const FLATNESS_COST: f32 = 1.5;

/** The ramps of a palette. A step is a place in `indices`, which has one ramp after another, each from dark to light. */
export class Ramps {
  readonly count: i32;
  /** For each step. */
  private readonly lightness: Floats;
  /** Halfway to the next step's, which the last of a ramp never reaches. */
  private readonly midpoints: Floats;
  private readonly tints: StaticArray<v128>;
  /** How much the tint jumps to the next step either way, as a squared distance. Grain would show that as specks. */
  private readonly jumps: Floats;
  /** For each step, the sum of the jumps from the start of its ramp. */
  private readonly jumpsBelow: Floats;
  /** For each step, the lightness up to which the ramp goes on without a turn. */
  private readonly ceilings: Floats;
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
    this.midpoints = blank<f32>(indices.length);
    this.tints = blank<v128>(indices.length);
    this.jumps = zeros<f32>(indices.length);
    this.jumpsBelow = zeros<f32>(indices.length);
    this.ceilings = blank<f32>(indices.length);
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
      this.noteCeilings(ramp, lab);
    }
  }

  /** How ill a ramp shows a tint, as a squared distance. Gaps and jumps in the ramp count by `weight`. */
  misfit(ramp: i32, tint: v128, weight: f32): f32 {
    const step = this.nearestStep(ramp, fourthOf(tint));
    const shown = this.tints[step];
    const lighter = fourthOf(shown) - fourthOf(tint);
    return tintDistance(tint, shown) + weight * (lighter * lighter + this.jumps[step]);
  }

  /** How ill a ramp shows a fall of light from `light` to `dark`: with bands of other tints, or not at all. */
  unevenness(ramp: i32, dark: f32, light: f32): f32 {
    const low = this.nearestStep(ramp, dark);
    const high = this.nearestStep(ramp, light);
    return low === high
      ? FLATNESS_COST * (light - dark) * (light - dark)
      : this.jumpsBelow[high] - this.jumpsBelow[low];
  }

  /** The index that shows a lightness in a ramp. */
  indexAt(ramp: i32, lightness: f32): i32 {
    return this.indices[this.nearestStep(ramp, lightness)];
  }

  /** How light a surface of some lightness can get in a ramp, and still be of the same colour. */
  ceilingOver(ramp: i32, lightness: f32): f32 {
    return this.ceilings[this.nearestStep(ramp, lightness)];
  }

  private nearestStep(ramp: i32, lightness: f32): i32 {
    const midpoints = this.midpoints;
    let step = this.stepsBelow[ramp * LEVELS + clamp(i32(lightness * f32(LEVELS)), 0, LEVELS - 1)];
    // The first step is taken half of the time, which a branch would guess badly, and a second seldom.
    step += i32(midpoints[step] < lightness);
    while (midpoints[step] < lightness) step++;
    return step;
  }

  private noteJumps(ramp: i32): void {
    for (let step = this.starts[ramp] + 1; step < this.starts[ramp + 1]; step++) {
      const apart = f32x4.sub(this.tints[step], this.tints[step - 1]);
      const squares = f32x4.mul(apart, apart);
      this.jumps[step] = (f32x4.extract_lane(squares, 0) + f32x4.extract_lane(squares, 1)) * this.lightness[step];
      this.jumpsBelow[step] = this.jumpsBelow[step - 1] + this.jumps[step];
      this.jumps[step - 1] = max(this.jumps[step - 1], this.jumps[step]);
    }
  }

  private noteCeilings(ramp: i32, lab: Floats): void {
    const last = this.starts[ramp + 1] - 1;
    for (let step = this.starts[ramp]; step <= last; step++) {
      let top = step;
      while (top < last && !turns(lab, this.indices[step], this.indices[top], this.indices[top + 1])) top++;
      this.ceilings[step] = this.lightness[top];
    }
  }

  private noteLevels(ramp: i32): void {
    const last = this.starts[ramp + 1] - 1;
    for (let level = 0, step = this.starts[ramp]; level < LEVELS; level++) {
      while (step < last && this.lightness[step + 1] * f32(LEVELS) <= f32(level)) step++;
      this.stepsBelow[ramp * LEVELS + level] = step;
    }
    for (let step = this.starts[ramp]; step <= last; step++) {
      this.midpoints[step] = step < last ? (this.lightness[step] + this.lightness[step + 1]) / 2 : Infinity;
    }
  }
}

/** Whether a ramp that was followed up from the index `first` becomes another colour between `last` and `next`. */
function turns(lab: Floats, first: i32, last: i32, next: i32): bool {
  if (lab[3 * last] < DARK) return false;
  const a = lab[3 * next + 1];
  const b = lab[3 * next + 2];
  if (lengthOf(a - lab[3 * last + 1], b - lab[3 * last + 2]) > TURN) return true;
  const chroma = lengthOf(lab[3 * first + 1], lab[3 * first + 2]);
  return chroma > PURE && abs(a * lab[3 * first + 2] - b * lab[3 * first + 1]) > DRIFT * chroma;
}

function lengthOf(a: f32, b: f32): f32 {
  return sqrt(a * a + b * b);
}
