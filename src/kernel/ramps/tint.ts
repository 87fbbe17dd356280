// A tint is the hue of a colour in four floats: a, b and chroma, and then its OKLab lightness. Faint tints are drawn
// apart and vivid ones together, as cream differs from grey more than one red does from the next.

import { fourthOf, withFourth } from '../colour';
import { clamp } from '../numbers';

/** The chroma of a tint above which a brown is an orange. */
const VIVID: f32 = 0.08;

/** The tint of an OKLab colour. */
export function tintOf(lab: v128): v128 {
  const a = f32x4.extract_lane(lab, 1);
  const b = f32x4.extract_lane(lab, 2);
  const chroma = sqrt(a * a + b * b);
  const scale: f32 = 0.3 / sqrt(chroma + 0.03);
  return f32x4(a * scale, b * scale, chroma * scale, f32x4.extract_lane(lab, 0));
}

/** The tint of an OKLab colour in more or less light. Painted shadows keep more of their colour than real ones. */
export function tintInLight(lab: v128, lightness: f32): v128 {
  const scale = max<f32>(lightness, 0) / max<f32>(f32x4.extract_lane(lab, 0), 0.05);
  return withFourth(tintOf(f32x4.mul(lab, f32x4.splat(min<f32>(0.25 + 0.75 * scale, 1)))), lightness);
}

/** How unlike its material a surface of the tint `wanted` looks in the tint `shown`, as a squared distance. */
export function tintDistance(wanted: v128, shown: v128): f32 {
  const apart = f32x4.sub(wanted, shown);
  const squares = f32x4.mul(apart, apart);
  const inChroma = chromaOf(squares);
  const inHue = aOf(squares) + bOf(squares) - inChroma;
  return hueWeight(wanted, shown, inHue) * inHue + chromaWeight(wanted, shown) * inChroma;
}

/** A hue that is far off is still better than none. */
function hueWeight(wanted: v128, shown: v128, inHue: f32): f32 {
  const turn = inHue / (chromaOf(wanted) * chromaOf(shown) + 0.0002);
  return nearHueWeight(wanted, shown) / (1 + 0.45 * turn);
}

/** A little more red turns wood and bone pink, and a little green makes them mouldy. A vivid green must not pass for yellow. */
function nearHueWeight(wanted: v128, shown: v128): f32 {
  if (!isWarm(wanted)) return 2.1 + 4 * clamp<f32>((chromaOf(wanted) - VIVID) / 0.04, 0, 1);
  const isRedder = aOf(shown) * bOf(wanted) > bOf(shown) * aOf(wanted);
  const dullness = clamp<f32>((VIVID - chromaOf(wanted)) / 0.02, 0, 1);
  if (isRedder) return 3.6 + dullness * clamp<f32>(170 * chromaOf(shown) - 4.5, 0, 7);
  return aOf(shown) < 0.1 * bOf(shown) ? 2.1 + 4 * dullness : 2.1;
}

/** To turn grey is the worst fault. A richer dark brown is the least: it is still wood, but a bluer grey is not stone. */
function chromaWeight(wanted: v128, shown: v128): f32 {
  const lost = chromaOf(wanted) - chromaOf(shown);
  if (lost > 0) return 0.1 + 250 * chromaOf(wanted) * chromaOf(wanted) + (2.2 * lost) / (chromaOf(wanted) + 0.01);
  if (!isWarm(wanted) || !isWarm(shown)) return 0.9;
  return 0.2 + fourthOf(shown) * fourthOf(shown) + 15 * max<f32>(0, -lost - 0.045);
}

export function isVivid(tint: v128): bool {
  return chromaOf(tint) > VIVID;
}

/** Whether a hue lies between red and yellow. */
function isWarm(tint: v128): bool {
  return aOf(tint) > 0 && bOf(tint) > 0;
}

function aOf(tint: v128): f32 {
  return f32x4.extract_lane(tint, 0);
}

function bOf(tint: v128): f32 {
  return f32x4.extract_lane(tint, 1);
}

function chromaOf(tint: v128): f32 {
  return f32x4.extract_lane(tint, 2);
}
