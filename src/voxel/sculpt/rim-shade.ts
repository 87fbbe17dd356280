// A round thing is drawn darker towards its edge. On a model that shade would be a dark band down each side.

import { brightnessOf, type Drawing } from './drawing.js';

/** Brightness is compared in this many bands from the middle to the edge. The first half are the middle. */
const BANDS = 8;
/** A band is brought up to this share of the middle's brightness, so that some of the modelling stays. */
const KEPT_SHARE = 0.85;
const LARGEST_GAIN = 3;

/**
 * The drawing with inner colours that are about as bright at the edge as in the middle. All are the picture's own.
 * `sines` tell for each pixel how far its surface is turned away: 0 faces the viewer, 1 is the edge, and -1 is left alone.
 */
export function withoutRimShade(drawing: Drawing, sines: Float32Array): Drawing {
  const { inner, glows } = drawing;
  const bands = Int8Array.from(sines, (sine, at) =>
    sine < 0 || glows[inner[at]] ? -1 : Math.min(BANDS - 1, Math.floor(BANDS * sine)),
  );
  const { gains, middle } = shadeOf(drawing, bands);
  const used = [...new Set(inner.filter((_, at) => bands[at] >= 0))];
  // What is as bright as the middle already would become a blotch.
  const lifted = (index: number, gain: number): number =>
    brightened(drawing, index, Math.min(gain, middle / Math.max(1, brightnessOf(drawing.palette, index))), used);
  const tables = gains.map((gain) => new Map(used.map((index) => [index, lifted(index, gain)])));
  return { ...drawing, inner: inner.map((index, at) => tables[bands[at]]?.get(index) ?? index) };
}

/** Shade only deepens towards the edge, so a dark band with a light one beyond it is paint. */
function shadeOf({ inner, palette }: Drawing, bands: Int8Array): { gains: number[]; middle: number } {
  const [sums, counts] = [new Float64Array(BANDS), new Float64Array(BANDS)];
  for (let at = 0; at < bands.length; at++) {
    if (bands[at] < 0) continue;
    const band = bands[at] < BANDS / 2 ? 0 : bands[at];
    sums[band] += brightnessOf(palette, inner[at]);
    counts[band]++;
  }
  const middle = sums[0] / Math.max(1, counts[0]);
  const gains = Array<number>(BANDS).fill(1);
  for (let band = BANDS - 1, most = LARGEST_GAIN; band >= BANDS / 2; band--) {
    if (sums[band] > 0) most = Math.min(most, (KEPT_SHARE * middle * counts[band]) / sums[band]);
    gains[band] = most;
  }
  return { gains, middle };
}

/** A change of tint counts for more than one of brightness, so that a colour stays in its material. */
function brightened({ palette }: Drawing, index: number, factor: number, choices: readonly number[]): number {
  if (factor <= 1) return index;
  const { colours } = palette;
  let [best, least] = [index, Infinity];
  for (const other of choices) {
    const red = colours[3 * other] - factor * colours[3 * index];
    const green = colours[3 * other + 1] - factor * colours[3 * index + 1];
    const blue = colours[3 * other + 2] - factor * colours[3 * index + 2];
    const miss = ((red + green + blue) / 3) ** 2 + (red - green) ** 2 + (green - blue) ** 2 + (blue - red) ** 2;
    if (miss < least) [best, least] = [other, miss];
  }
  return best;
}
