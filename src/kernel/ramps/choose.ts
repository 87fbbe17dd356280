// Which ramp each swatch gets. It weighs how ill a ramp suits the swatch against the smooth borders that would show a
// change of ramp. A slow gradient has very smooth borders, so it stays whole, and the edge of a painted patch does not.

import { fourthOf, meanOf } from '../colour';
import { Floats, Ints, zeros } from '../numbers';
import { blank } from '../stack';
import { Ramps } from './ramps';
import { Swatches } from './swatches';
import { tintInLight, tintOf } from './tint';

/** The cost of a change of ramp between two voxels of nearly one colour, as a squared distance between tints. */
const SEAM_COST: f32 = 0.03;
/** What glows stays out of the fullbrights if none is this near to its hue. */
const UNLIT_GLOW_COST: f32 = 0.02;
const NEVER: f32 = 1e6;
const MOST_ROUNDS = 6;

/** The ramp of each swatch. */
export function chooseRamps(swatches: Swatches, ramps: Ramps): Ints {
  const choice = new Choice(swatches, ramps);
  for (let round = 0; round < MOST_ROUNDS && choice.improve(); ) round++;
  return choice.chosen;
}

class Choice {
  readonly chosen: Ints;
  /** For each swatch and ramp. */
  private readonly costs: Floats;
  /** Each border has two sides, `2 * border` and the next. These list the sides of a swatch, and end with -1. */
  private readonly firstSide: Ints;
  private readonly nextSide: Ints;
  /** The swatches of the patch at hand, and what each ramp would cost it. */
  private readonly patch: Ints;
  private readonly patchCosts: Floats;
  private readonly isSeen: StaticArray<bool>;

  constructor(
    private readonly swatches: Swatches,
    private readonly ramps: Ramps,
  ) {
    this.chosen = blank<i32>(swatches.count);
    this.costs = blank<f32>(swatches.count * ramps.count);
    this.firstSide = blank<i32>(swatches.count).fill(-1);
    this.nextSide = blank<i32>(2 * swatches.borders.count);
    this.patch = blank<i32>(swatches.count);
    this.patchCosts = blank<f32>(ramps.count);
    this.isSeen = zeros<bool>(swatches.count);
    for (let swatch = 0; swatch < swatches.count; swatch++) this.weigh(swatch);
    for (let side = 0; side < this.nextSide.length; side++) {
      const swatch = this.swatchOn(side);
      this.nextSide[side] = this.firstSide[swatch];
      this.firstSide[swatch] = side;
    }
  }

  /** Gives each patch of swatches that share a ramp the one that costs least. Says whether any changed. */
  improve(): bool {
    let hasChanged = false;
    this.isSeen.fill(false);
    for (let swatch = 0; swatch < this.chosen.length; swatch++) {
      if (this.isSeen[swatch]) continue;
      const size = this.gatherPatch(swatch);
      const best = cheapest(this.patchCosts, 0, this.ramps.count);
      if (best === this.chosen[swatch]) continue;
      for (let i = 0; i < size; i++) this.chosen[this.patch[i]] = best;
      hasChanged = true;
    }
    return hasChanged;
  }

  /** Fills `patch` and `patchCosts`, and returns the number of swatches. */
  private gatherPatch(start: i32): i32 {
    const count = this.ramps.count;
    const costs = this.patchCosts.fill(0);
    let size = 1;
    this.patch[0] = start;
    this.isSeen[start] = true;
    for (let i = 0; i < size; i++) {
      const swatch = this.patch[i];
      for (let ramp = 0; ramp < count; ramp++) costs[ramp] += this.costs[swatch * count + ramp];
      for (let side = this.firstSide[swatch]; side >= 0; side = this.nextSide[side]) {
        const other = this.swatchOn(side ^ 1);
        const smoothness = fourthOf(this.swatches.borders.sumOf(side >> 1, 0));
        if (this.chosen[other] !== this.chosen[start]) costs[this.chosen[other]] -= SEAM_COST * smoothness;
        else if (!this.isSeen[other]) {
          this.isSeen[other] = true;
          this.patch[size++] = other;
        }
      }
    }
    return size;
  }

  private swatchOn(side: i32): i32 {
    return (this.swatches.borders.keys[side >> 1] >>> (16 * (side & 1))) & 0xffff;
  }

  /** A ramp should hold the unlit colour itself, and keep its hue in the shadows and highlights that it gets. */
  private weigh(swatch: i32): void {
    const ramps = this.ramps;
    const voxels = fourthOf(this.swatches.unlitSum(swatch));
    const lab = meanOf(this.swatches.unlitSum(swatch));
    const mean = f32x4.extract_lane(this.swatches.litSums(swatch), 0) / voxels;
    const variance = f32x4.extract_lane(this.swatches.litSums(swatch), 1) / voxels - mean * mean;
    const spread = sqrt<f32>(max<f32>(variance, 0) + 0.001);
    const unlit = tintOf(lab);
    const shadow = tintInLight(lab, mean - 1.5 * spread);
    const highlight = tintInLight(lab, mean + spread);
    const glows = this.swatches.glows(swatch);
    const first = swatch * ramps.count;
    for (let ramp = 0; ramp < ramps.count; ramp++) {
      const lit = ramps.misfit(ramp, shadow, 1) + ramps.misfit(ramp, highlight, 1);
      const cost: f32 = 0.45 * ramps.misfit(ramp, unlit, 0.03) + 0.275 * lit;
      const isGlowing = ramp >= ramps.firstGlowing;
      this.costs[first + ramp] = voxels * (isGlowing === glows ? cost : glows ? cost + UNLIT_GLOW_COST : NEVER);
    }
    this.chosen[swatch] = cheapest(this.costs, first, ramps.count);
  }
}

/** Which of the `count` costs from `first` on is the least. */
function cheapest(costs: Floats, first: i32, count: i32): i32 {
  let best = 0;
  for (let i = 1; i < count; i++) if (costs[first + i] < costs[first + best]) best = i;
  return best;
}
