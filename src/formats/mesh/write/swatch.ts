// A palette as a texture. All corners of a quad lie in the middle of one square, so no filter can blur its colour.

import { writeSwatchPng } from '../../image/write-png.js';
import { EXPORT_MARK } from './quads.js';

/** The swatch has this many squares along a side, each of this many pixels. */
const [SQUARES, SQUARE_PIXELS] = [16, 8];

/** The middle of an index's square, from 0 to 1, right of and below the top left corner. */
export function swatchPlace(index: number): [number, number] {
  return [((index % SQUARES) + 0.5) / SQUARES, (Math.floor(index / SQUARES) + 0.5) / SQUARES];
}

/** The PNG of a palette's colours. */
export const writeSwatch = (colours: Uint8Array): Promise<Uint8Array> =>
  writeSwatchPng(colours, SQUARE_PIXELS, EXPORT_MARK);
