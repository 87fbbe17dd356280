// Many ramps end, or turn into another colour, below the lightness of a pastel or a highlight. A surface that reached
// past that would be flat, so all of it is dimmed until its light fits.

import { meanOf } from '../colour';
import { Floats, Ints, zeros } from '../numbers';
import { Ramps } from './ramps';
import { Swatches } from './swatches';

/** How many standard deviations above its mean a surface's light should still fit. */
const HEADROOM: f32 = 1.3;

/** The standard deviation of a lit lightness, from the means of it and of its square. */
export function deviationOf(means: v128): f32 {
  const mean = f32x4.extract_lane(means, 0);
  return sqrt<f32>(max<f32>(f32x4.extract_lane(means, 1) - mean * mean, 0));
}

/** How light a surface may get in a ramp, and be of the colour that its shaded side has. */
export function ceilingOf(ramps: Ramps, ramp: i32, means: v128): f32 {
  return ramps.ceilingOver(ramp, f32x4.extract_lane(means, 0) - deviationOf(means));
}

/** What a surface's lightness is multiplied by to fit under `ceiling`. */
export function dimmingOf(means: v128, ceiling: f32): f32 {
  const highlight = f32x4.extract_lane(means, 0) + HEADROOM * deviationOf(means);
  return highlight > ceiling ? ceiling / highlight : 1;
}

/** The index of each swatch in any light. The swatches of a patch are dimmed alike, so that what is painted on it stays. */
export class Shades {
  /** For each patch. */
  private readonly ceilings: Floats;
  private readonly dimmings: Floats;

  /** `patches` has the patch of each swatch, and `chosen` the ramp of each patch. */
  constructor(
    swatches: Swatches,
    private readonly ramps: Ramps,
    private readonly patches: Ints,
    private readonly chosen: Ints,
  ) {
    const ceilings = zeros<f32>(swatches.count);
    const dimmings = zeros<f32>(swatches.count);
    this.ceilings = ceilings;
    this.dimmings = dimmings;
    const sums = zeros<v128>(swatches.count);
    for (let swatch = 0; swatch < swatches.count; swatch++) {
      const patch = patches[swatch];
      sums[patch] = f32x4.add(sums[patch], swatches.litSums(swatch));
      const ceiling = swatches.glows(swatch)
        ? f32.MAX_VALUE
        : ceilingOf(ramps, chosen[patch], meanOf(swatches.litSums(swatch)));
      ceilings[patch] = max(ceilings[patch], ceiling);
    }
    for (let patch = 0; patch < swatches.count; patch++) {
      if (patches[patch] === patch) dimmings[patch] = dimmingOf(meanOf(sums[patch]), ceilings[patch]);
    }
  }

  indexAt(swatch: i32, lightness: f32): i32 {
    const patch = this.patches[swatch];
    const dimmed = lightness * this.dimmings[patch];
    return this.ramps.indexAt(this.chosen[patch], min(dimmed, this.ceilings[patch]));
  }
}
