// What is air in a picture that was saved without transparency.

import type { Bitmap } from '../../core/bitmap.js';
import { hasPalette, type Palette, TRANSPARENT_INDEX } from '../../core/palette.js';

type Colour = readonly [red: number, green: number, blue: number];

/** Build's background and Doom's. */
const MAGENTA: Colour = [255, 0, 255];
const CYAN: Colour = [0, 255, 255];
/** How far a part of a colour may be off: to be the same at 6 bits, and to be that colour blurred. */
const [SAME, NEARLY] = [3, 64];
/** A background was blurred if it is nearly the colour of this share of the pixels that touch it. */
const BLURRED_SHARE = 0.1;

/** A picture with its background transparent, and whether a blur has left some of that behind. */
export function withoutBackground(bitmap: Bitmap, palette?: Palette): { bitmap: Bitmap; hasFringe: boolean } {
  const { width, height, rgba, indexed } = bitmap;
  if (rgba.some((alpha, at) => at % 4 === 3 && alpha < 255)) return { bitmap, hasFringe: false };
  const corners = [0, width - 1, (height - 1) * width, height * width - 1];
  const isLast = (at: number): boolean => indexed?.indices[at] === TRANSPARENT_INDEX;
  const isMagenta = (at: number): boolean => isNear(bitmap, at, MAGENTA, SAME);
  const isCyan = (at: number): boolean => isNear(bitmap, at, CYAN, SAME);
  // In a palette of the picture's own, 255 is a colour like any other.
  const isInGamePalette = palette && hasPalette(bitmap, palette);
  const isAir =
    [isMagenta, isCyan, isLast].find((test) => corners.some(test)) ?? (isInGamePalette ? isLast : isMagenta);
  const cleared = { ...bitmap, rgba: rgba.map((part, at) => (at % 4 === 3 && isAir(at >> 2) ? 0 : part)) };
  const key = [MAGENTA, CYAN].find((colour) => corners.every((at) => isNear(bitmap, at, colour, NEARLY)));
  return { bitmap: cleared, hasFringe: key !== undefined && hasFringeOf(cleared, key) };
}

function isNear({ rgba }: Bitmap, at: number, colour: Colour, most: number): boolean {
  return colour.every((value, part) => Math.abs(rgba[4 * at + part] - value) <= most);
}

function hasFringeOf(bitmap: Bitmap, key: Colour): boolean {
  const { width, height, rgba } = bitmap;
  const isDrawn = (at: number): boolean => rgba[4 * at + 3] > 0;
  const edge = [...Array(width * height).keys()].filter(
    (at) => isDrawn(at) && ![-width, -1, 1, width].every((step) => isDrawn(at + step)),
  );
  return edge.filter((at) => isNear(bitmap, at, key, NEARLY)).length > BLURRED_SHARE * edge.length;
}
