// Deflated by fflate, since the bytes of Node's own zlib differ between builds of Node.

import type { Bitmap } from '../../core/bitmap.js';
import { ByteWriter } from '../../core/byte-writer.js';
import type { IndexedPixels } from './pixels.js';
import { type PngChunk, toBigEndian, writePngChunks } from './png-chunks.js';

const COLOUR_TYPES = { indexed: 3, rgba: 6 };

/** An 8-bit PNG that keeps its indices and its whole palette. `comment` is Latin-1. */
export function writeIndexedPng(picture: IndexedPixels, comment?: string): Promise<Uint8Array> {
  const { indices, colours, alphas } = picture;
  return writePng(picture, COLOUR_TYPES.indexed, indices, [
    { type: 'PLTE', data: colours },
    ...(alphas ? [{ type: 'tRNS', data: alphas }] : []),
    ...commentChunks(comment),
  ]);
}

/** A PNG of a palette's colours as 16 rows of 16 squares, each `pixels` wide. */
export function writeSwatchPng(colours: Uint8Array, pixels: number, comment?: string): Promise<Uint8Array> {
  const side = 16 * pixels;
  const squareOf = (pixel: number): number => Math.floor(pixel / pixels);
  const indices = new Uint8Array(side * side).map((_, at) => 16 * squareOf(at / side) + squareOf(at % side));
  return writeIndexedPng({ width: side, height: side, indices, colours }, comment);
}

/** A true-colour PNG with alpha. `comment` is Latin-1. */
export function encodePng(picture: Bitmap, comment?: string): Promise<Uint8Array> {
  return writePng(picture, COLOUR_TYPES.rgba, picture.rgba, commentChunks(comment));
}

const commentChunks = (comment?: string): PngChunk[] =>
  comment ? [{ type: 'tEXt', data: new ByteWriter().text(`Comment\0${comment}`).finish() }] : [];

async function writePng(
  { width, height }: Pick<Bitmap, 'width' | 'height'>,
  colourType: number,
  samples: Uint8Array,
  extra: readonly PngChunk[],
): Promise<Uint8Array> {
  const { zlibSync } = await import('fflate');
  // Each row starts with its filter, and none suits pictures of few colours best.
  const stride = samples.length / height;
  const rows = new Uint8Array((1 + stride) * height);
  for (let y = 0; y < height; y++) rows.set(samples.subarray(y * stride, (y + 1) * stride), y * (1 + stride) + 1);
  const header = Uint8Array.of(...toBigEndian(width), ...toBigEndian(height), 8, colourType, 0, 0, 0);
  return writePngChunks([{ type: 'IHDR', data: header }, ...extra, { type: 'IDAT', data: zlibSync(rows) }]);
}
