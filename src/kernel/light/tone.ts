// The tone curve, from a voxel's unlit colour and its gain to its OKLab lightness. No model has a say in it.

import { oklabOf } from '../colour';
import { lanesAt } from '../lanes';
import { clamp, Floats, mostOf } from '../numbers';
import { blank } from '../stack';

/** A colour of this lightness gets half of a darkening exposure, and a darker one less. */
const TOE: f32 = 0.36;
/** The shares of a darkening exposure that white, and a colour like a flame's, are spared. */
const SPARED_BY_WHITE: f32 = 0.12;
const SPARED_BY_FLAME: f32 = 0.28;
/** The unlit lightness that contrast leaves alone. */
const MIDDLE: f32 = 0.45;
/** Where the shoulder starts, and the gain at which white would reach its end. */
const KNEE: f32 = 0.6;
const MOST_GAIN: f32 = 1.5;

/** The lightness of each of `colours`. `gains` may be empty, and `exposure` is a factor of lightness. */
export function tone(colours: Floats, gains: Floats, exposure: f32, contrast: f32): Floats {
  const lightness = blank<f32>(colours.length / 3);
  const lab = oklabOf(colours);
  const curve = new ToneCurve(exposure, contrast, gains.length > 0 ? MOST_GAIN : 1);
  for (let voxel = 0; voxel < lightness.length; voxel++) {
    const gain: f32 = gains.length > 0 ? gains[voxel] : 1;
    lightness[voxel] = curve.of(lanesAt(colours, 3 * voxel), lanesAt(lab, 3 * voxel), gain);
  }
  return lightness;
}

class ToneCurve {
  private middle: f32 = 0;
  /** How hard the shoulder bends, so that the lightest white just reaches 1. */
  private bend: f32 = 0;

  constructor(
    private readonly exposure: f32,
    private readonly contrast: f32,
    mostGain: f32,
  ) {
    this.middle = this.exposed(MIDDLE, 0);
    const white = this.contrasted(lit(this.exposed(1, 0), mostGain));
    if (white > 1) this.bend = 1 / (1 - KNEE) - 1 / (white - KNEE);
  }

  of(colour: v128, lab: v128, gain: f32): f32 {
    const unlit = f32x4.extract_lane(lab, 0);
    const base = this.exposed(unlit, this.exposure < 1 ? flameOf(lab) : 0);
    const open = this.contrasted(lit(base, max<f32>(gain, 1)));
    if (gain >= 1 || open <= 0) return withinGamut(this.shouldered(open), colour, unlit);
    // Shadow comes after the shoulder, which would flatten it on white. Dark colours have little room, and get less.
    const shadow: f32 = 1 - (1 - gain) * min<f32>(0.25 + 1.5 * unlit, 1);
    return (withinGamut(this.shouldered(open), colour, unlit) * this.contrasted(base * shadow)) / open;
  }

  private exposed(unlit: f32, flame: f32): f32 {
    const exposure = this.exposure;
    if (exposure >= 1) return unlit * exposure;
    const toe = unlit / TOE;
    const square = unlit * unlit;
    const spared: f32 = 1 / (1 + toe * toe * toe) + max(SPARED_BY_WHITE * square * square, SPARED_BY_FLAME * flame);
    // The toe fades at the lowest exposures, where it would put dark above light.
    return unlit * (exposure + (1 - exposure) * min<f32>(2 * exposure, 1) * spared);
  }

  /** More contrast fades towards black, and so crushes nothing. */
  private contrasted(value: f32): f32 {
    const share = value / this.middle;
    if (share > 1 || this.contrast < 1) return this.middle + this.contrast * (value - this.middle);
    return value * (1 + (this.contrast - 1) * share * (share - 1));
  }

  private shouldered(value: f32): f32 {
    return value > KNEE ? min<f32>(1, KNEE + (value - KNEE) / (1 + this.bend * (value - KNEE))) : value;
  }
}

/** From 0 to 1: how light and vivid an OKLab colour is. Such colours turn to mud soonest. */
function flameOf(lab: v128): f32 {
  const squares = f32x4.mul(lab, lab);
  const chroma = sqrt(f32x4.extract_lane(squares, 1) + f32x4.extract_lane(squares, 2));
  return clamp<f32>((chroma - 0.06) * 14, 0, 1) * clamp<f32>((f32x4.extract_lane(lab, 0) - 0.6) * 5, 0, 1);
}

/** Part of a highlight is added and not multiplied, so that black has edges too. */
function lit(base: f32, gain: f32): f32 {
  return base + (gain - 1) * (0.2 + 0.7 * base);
}

/** A vivid colour is at its lightest well short of white, and would change its hue beyond that. So it rises slowly there. */
function withinGamut(lightness: f32, colour: v128, unlit: f32): f32 {
  if (lightness <= unlit || unlit < 0.1) return lightness;
  const peak = f32(mostOf(f32x4.extract_lane(colour, 0), f32x4.extract_lane(colour, 1), f32x4.extract_lane(colour, 2)));
  // The power 3/8 stands in for a cube root.
  const root = sqrt(sqrt(peak));
  const top = unlit / (root * sqrt(root));
  return lightness > top ? top + (lightness - top) * 0.35 : lightness;
}
