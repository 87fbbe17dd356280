// A palette as a texture. All corners of a quad lie in the middle of one square, so no filter can blur its colour.

import { writeIndexedPng } from '../../image/write-png.js';
import { EXPORT_MARK } from './quads.js';

/** The swatch has this many squares along a side, each of this many pixels. */
const [SQUARES, SQUARE_PIXELS] = [16, 8];

/** The middle of an index's square, from 0 to 1, right of and below the top left corner. */
export function swatchPlace(index: number): [number, number] {
  return [((index % SQUARES) + 0.5) / SQUARES, (Math.floor(index / SQUARES) + 0.5) / SQUARES];
}

/** The PNG of a palette's colours. */
export function writeSwatch(colours: Uint8Array): Promise<Uint8Array> {
  const side = SQUARES * SQUARE_PIXELS;
  const squareOf = (pixel: number): number => Math.floor(pixel / SQUARE_PIXELS);
  const indices = new Uint8Array(side * side).map((_, at) => SQUARES * squareOf(at / side) + squareOf(at % side));
  return writeIndexedPng({ width: side, height: side, indices, colours }, EXPORT_MARK);
}
