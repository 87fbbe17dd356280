// Which ramp each swatch gets. It weighs how ill a ramp suits the swatch against the smooth borders that would show a
// change of ramp. A slow gradient has very smooth borders, so it stays whole, and the edge of a painted patch does not.

import { fourthOf, meanOf, withFourth } from '../colour';
import { Floats, Ints } from '../numbers';
import { blank } from '../stack';
import { Ramps } from './ramps';
import { ceilingOf, deviationOf, dimmingOf, Shades } from './shades';
import { borderKey, Swatches } from './swatches';
import { Tallies } from './tallies';
import { isVivid, tintInLight, tintOf } from './tint';

/** The cost of a change of ramp between two voxels of nearly one colour, as a squared distance between tints. */
const SEAM_COST: f32 = 0.035;
/** What glows stays out of the fullbrights if none is this near to its hue. */
const UNLIT_GLOW_COST: f32 = 0.02;
/** The cost of dimming a surface to fit a ramp, by the square of the lightness that it loses. */
const DIMMING_COST: f32 = 0.25;
const NEVER: f32 = 1e6;

/** The ramp of each swatch, and where its light lies in that. */
export function chooseRamps(swatches: Swatches, ramps: Ramps): Shades {
  const patches = new Patches(swatches, ramps);
  // The joins that cost least come first.
  let borders = patches.join(swatches.borders, 0);
  for (let share: f32 = 1.0 / 27; share < 0.5; share *= 3) borders = patches.join(borders, share * SEAM_COST);
  for (let before = -1; borders.count !== before; ) {
    before = borders.count;
    borders = patches.join(borders, SEAM_COST);
  }
  return patches.shades();
}

/** Swatches, joined into patches that have one ramp. A patch goes by the number of one of its swatches. */
class Patches {
  /** For each swatch, itself or one that it was joined to. */
  private readonly parents: Ints;
  /** For each patch and ramp. */
  private readonly costs: Floats;
  /** For each patch, the ramp that costs least. */
  private readonly chosen: Ints;

  constructor(
    private readonly swatches: Swatches,
    private readonly ramps: Ramps,
  ) {
    this.parents = blank<i32>(swatches.count);
    this.costs = blank<f32>(swatches.count * ramps.count);
    this.chosen = blank<i32>(swatches.count);
    for (let swatch = 0; swatch < swatches.count; swatch++) {
      this.parents[swatch] = swatch;
      this.weigh(swatch);
    }
  }

  /** Joins the patches for which one ramp costs less than the seam between two. Returns the borders that are left. */
  join(borders: Tallies, seamCost: f32): Tallies {
    for (let border = 0; border < borders.count; border++) {
      const key = borders.keys[border];
      this.joinTwo(this.patchOf(key >>> 16), this.patchOf(key & 0xffff), seamCost * fourthOf(borders.sumOf(border, 0)));
    }
    const left = new Tallies(1);
    for (let border = 0; border < borders.count; border++) {
      const one = this.patchOf(borders.keys[border] >>> 16);
      const other = this.patchOf(borders.keys[border] & 0xffff);
      if (one !== other) left.add(left.numberOf(borderKey(one, other)), 0, borders.sumOf(border, 0));
    }
    return left;
  }

  shades(): Shades {
    for (let swatch = 0; swatch < this.parents.length; swatch++) this.parents[swatch] = this.patchOf(swatch);
    return new Shades(this.swatches, this.ramps, this.parents, this.chosen);
  }

  private joinTwo(one: i32, other: i32, seam: f32): void {
    if (one === other || (seam === 0 && this.chosen[one] !== this.chosen[other])) return;
    const costs = this.costs;
    const count = this.ramps.count;
    const ones = one * count;
    const others = other * count;
    const limit = costs[ones + this.chosen[one]] + costs[others + this.chosen[other]] + seam;
    let ramp = 0;
    while (ramp < count && costs[ones + ramp] + costs[others + ramp] > limit) ramp++;
    if (ramp === count) return;
    for (ramp = 0; ramp < count; ramp++) costs[ones + ramp] += costs[others + ramp];
    this.parents[other] = one;
    this.chosen[one] = cheapest(costs, ones, count);
  }

  private patchOf(swatch: i32): i32 {
    const parents = this.parents;
    for (; parents[swatch] !== swatch; swatch = parents[swatch]) parents[swatch] = parents[parents[swatch]];
    return swatch;
  }

  /** A ramp should hold the unlit colour itself, and keep its hue in the shadows and highlights that it gets. */
  private weigh(swatch: i32): void {
    const ramps = this.ramps;
    const voxels = fourthOf(this.swatches.unlitSum(swatch));
    const lab = meanOf(this.swatches.unlitSum(swatch));
    const light = meanOf(this.swatches.litSums(swatch));
    const mean = f32x4.extract_lane(light, 0);
    const spread = sqrt<f32>(deviationOf(light) * deviationOf(light) + 0.001);
    const unlit = tintOf(lab);
    const shadow = tintInLight(lab, mean - 1.5 * spread);
    const highlight = tintInLight(lab, mean + spread);
    const glows = this.swatches.glows(swatch);
    // Fullbrights are too few to have every lightness.
    const gaps: f32 = glows ? 0.1 : 1;
    const first = swatch * ramps.count;
    let least = NEVER;
    for (let ramp = 0; ramp < ramps.count; ramp++) {
      const ceiling = glows ? NEVER : ceilingOf(ramps, ramp, light);
      const dimming = dimmingOf(light, ceiling);
      let cost = ramps.misfit(ramp, unlit, 0.03);
      // What a ramp turns into above its ceiling must not count against it for a colour that it shows well below.
      if (isVivid(unlit) && ceiling < fourthOf(unlit))
        cost = min(cost, ramps.misfit(ramp, withFourth(unlit, ceiling), 0.03));
      // A ramp that is far off already is not worth trying in light and shadow.
      if (cost < 2 * least + 0.002) {
        const top = dimmed(highlight, dimming, ceiling);
        const inShadow = ramps.misfit(ramp, dimmed(shadow, dimming, ceiling), gaps);
        cost = 0.5 * cost + 0.25 * (inShadow + ramps.misfit(ramp, top, gaps));
        if (!glows)
          cost += 0.5 * ramps.unevenness(ramp, min(dimming * (mean - 2.2 * spread), fourthOf(top)), fourthOf(top));
      }
      const lost = mean * (1 - dimming);
      cost += DIMMING_COST * lost * lost;
      if (ramp >= ramps.firstGlowing !== glows) cost += glows ? UNLIT_GLOW_COST : NEVER;
      if (cost < least) least = cost;
      this.costs[first + ramp] = voxels * cost;
    }
    this.chosen[swatch] = cheapest(this.costs, first, ramps.count);
  }
}

/** The same tint at a lower lightness. */
function dimmed(tint: v128, dimming: f32, ceiling: f32): v128 {
  return withFourth(tint, min<f32>(fourthOf(tint) * dimming, ceiling));
}

/** Which of the `count` costs from `first` on is the least. */
function cheapest(costs: Floats, first: i32, count: i32): i32 {
  let best = 0;
  for (let i = 1; i < count; i++) if (costs[first + i] < costs[first + best]) best = i;
  return best;
}
