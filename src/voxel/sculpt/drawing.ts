// A picture as the shapes read it: how deep each pixel lies in the figure, and its colours without the dark outline.

import { oncePerObject } from '../../core/once.js';
import { fullbrightsOf, type Palette, TRANSPARENT_INDEX } from '../../core/palette.js';
import type { Pixels } from './pixels.js';

/** A picture, and what the shapes need to know of it. Each list has an entry for each pixel. */
export interface Drawing extends Pixels {
  palette: Palette;
  /** How far the middle of the nearest transparent pixel is. It is 1 at the figure's edge. */
  insets: Float32Array;
  /** The indices, with the outline in the colours that it encloses. */
  inner: Uint8Array;
  /** For each index, 1 if it is a fullbright. */
  glows: Uint8Array;
}

/** An outline has at most this share of the brightness of what it encloses. */
const OUTLINE_SHARE = 0.65;
/** An outline's second line must be darker than this, or it is shading. */
const NEARLY_BLACK = 40;
/** How far apart two colours of one material may lie in brightness, and in hue and saturation. */
const [ALIKE_BRIGHTNESS, ALIKE_TINT] = [36, 24];

/** The steps to the eight pixels that touch one. */
const AROUND = [-1, 0, 1].flatMap((across) => [-1, 0, 1].map((down) => [across, down])).toSpliced(4, 1);

/** Measures a picture, and finds its outline. */
export function drawingOf({ width, height, indices }: Pixels, palette: Palette): Drawing {
  const insets = insetsOf({ width, height, indices });
  const drawing = { width, height, indices, palette, insets, inner: new Uint8Array(indices), glows: glowsOf(palette) };
  paintOverOutline(drawing);
  return drawing;
}

/** Whether a place lies in the picture and is not transparent. */
export function isDrawn({ width, height, indices }: Pixels, x: number, z: number): boolean {
  return x >= 0 && z >= 0 && x < width && z < height && indices[z * width + x] !== TRANSPARENT_INDEX;
}

/** The inset at a place, which is 0 beyond the picture. */
export function insetAt({ width, height, insets }: Drawing, x: number, z: number): number {
  return x >= 0 && z >= 0 && x < width && z < height ? insets[z * width + x] : 0;
}

/**
 * The inner colour of a pixel up to `reach` from x, z that is of the same material as the one there. `seed` picks it.
 * A face that the picture shows edge on gets the picture's grain in this way, where one pixel's colour would streak.
 */
export function colourNear(drawing: Drawing, x: number, z: number, reach: number, seed: number): number {
  const { width, inner } = drawing;
  const own = inner[z * width + x];
  const side = 2 * reach + 1;
  for (let attempt = 0, random = seed; attempt < 4; attempt++) {
    random = scramble(random + 1);
    const [nearX, nearZ] = [x - reach + ((random & 0xffff) % side), z - reach + ((random >>> 16) % side)];
    if (!isDrawn(drawing, nearX, nearZ)) continue;
    const other = inner[nearZ * width + nearX];
    if (isAlike(drawing, own, other) || (!drawing.glows[other] && isSpeck(drawing, x, z))) return other;
  }
  return own;
}

/** Whether a pixel is unlike all that touch it, as a rivet or a glint is. */
function isSpeck(drawing: Drawing, x: number, z: number): boolean {
  const { width, inner } = drawing;
  return AROUND.every(
    ([across, down]) =>
      !isDrawn(drawing, x + across, z + down) ||
      !isAlike(drawing, inner[z * width + x], inner[(z + down) * width + x + across]),
  );
}

function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x45d9f3b);
  const twice = Math.imul(once ^ (once >>> 16), 0x45d9f3b);
  return twice ^ (twice >>> 16);
}

function isAlike({ palette: { colours }, glows }: Drawing, a: number, b: number): boolean {
  const red = colours[3 * a] - colours[3 * b];
  const green = colours[3 * a + 1] - colours[3 * b + 1];
  const blue = colours[3 * a + 2] - colours[3 * b + 2];
  const tint = Math.max(red, green, blue) - Math.min(red, green, blue);
  return glows[a] === glows[b] && tint <= ALIKE_TINT && Math.abs(red + green + blue) <= 3 * ALIKE_BRIGHTNESS;
}

/** From 0 to 255. Pure blue is no outline, so the strongest part counts and not the luminance. */
export function brightnessOf({ colours }: Palette, index: number): number {
  return Math.max(colours[3 * index], colours[3 * index + 1], colours[3 * index + 2]);
}

/** For each index, 1 if it is a fullbright. */
export const glowsOf = oncePerObject((palette: Palette): Uint8Array => {
  const glows = new Uint8Array(256);
  for (const index of fullbrightsOf(palette)) glows[index] = 1;
  return glows;
});

/** Euclidean distances: first down each column, and then the nearest of those along each row. */
function insetsOf({ width, height, indices }: Pixels): Float32Array {
  const upright = new Uint16Array(indices.length);
  for (let at = 0; at < indices.length; at++) {
    if (indices[at] !== TRANSPARENT_INDEX) upright[at] = 1 + (at < width ? 0 : upright[at - width]);
  }
  for (let at = indices.length - 1; at >= 0; at--) {
    upright[at] = Math.min(upright[at], 1 + (at + width < indices.length ? upright[at + width] : 0));
  }
  const insets = new Float32Array(indices.length);
  for (let z = 0, at = 0; z < height; z++) {
    for (let x = 0; x < width; x++, at++) {
      let squared = Math.min(upright[at], x + 1, width - x) ** 2;
      for (let step = 1; step * step < squared; step++) {
        const nearer = Math.min(upright[at - step], upright[at + step]);
        squared = Math.min(squared, step * step + nearer * nearer);
      }
      insets[at] = Math.sqrt(squared);
    }
  }
  return insets;
}

/** Works outwards, so that each line of the outline takes what the one within has become. */
function paintOverOutline(drawing: Drawing): void {
  const { width, indices, insets, inner, palette, glows } = drawing;
  const edge: number[] = [];
  for (let at = 0; at < indices.length; at++) {
    if (insets[at] === 0 || insets[at] > 2.5 || glows[indices[at]]) continue;
    if (insets[at] === 1 || brightnessOf(palette, indices[at]) < NEARLY_BLACK) edge.push(at);
  }
  for (const at of edge.sort((a, b) => insets[b] - insets[a])) {
    const within = colourWithin(drawing, at % width, Math.floor(at / width));
    if (within !== undefined) inner[at] = within;
  }
}

/** The colour that a pixel encloses, if it is much darker than two thirds of the pixels near it that lie deeper. */
function colourWithin(drawing: Drawing, x: number, z: number): number | undefined {
  const { width, indices, inner, palette } = drawing;
  const own = insetAt(drawing, x, z);
  const threshold = brightnessOf(palette, indices[z * width + x]) / OUTLINE_SHARE;
  let [lead, nearest, colour] = [0, Infinity, 0];
  for (let down = -2; down <= 2; down++) {
    for (let across = -2; across <= 2; across++) {
      if (insetAt(drawing, x + across, z + down) <= own) continue;
      const other = inner[(z + down) * width + x + across];
      const isLighter = brightnessOf(palette, other) > threshold;
      lead += isLighter ? 1 : -2;
      // Of two that are as near, the darker is less likely to be a glint.
      const distance = 256 * (across * across + down * down) + brightnessOf(palette, other);
      if (isLighter && distance < nearest) [nearest, colour] = [distance, other];
    }
  }
  // In the middle of a small dark part, one glint is all that lies deeper.
  return lead >= (own > 1 ? 3 : 1) ? colour : undefined;
}
