import type { Bitmap } from '../../core/bitmap.js';
import { PALETTE_BYTES } from '../../core/palette.js';

/** A picture that is stored as palette indices, row by row from the top. */
export interface IndexedPixels {
  width: number;
  height: number;
  indices: Uint8Array;
  /** 8-bit red, green and blue of up to 256 entries. The rest are black. */
  colours: Uint8Array;
  /** The alpha of the first entries. The rest are opaque. */
  alphas?: Uint8Array;
}

/** A picture that has a palette. */
type IndexedBitmap = Required<Bitmap>;

/** The bitmap that shows palette indices, and keeps them. */
export function bitmapOfIndices({ width, height, indices, colours, alphas }: IndexedPixels): IndexedBitmap {
  const palette = { colours: new Uint8Array(PALETTE_BYTES) };
  palette.colours.set(colours.subarray(0, PALETTE_BYTES));
  const table = new Uint8Array(4 * 256);
  for (let index = 0; index < 256; index++) {
    table.set(palette.colours.subarray(3 * index, 3 * index + 3), 4 * index);
    table[4 * index + 3] = alphas?.[index] ?? 255;
  }
  const entries = new Uint32Array(table.buffer);
  const pixels = new Uint32Array(indices.length);
  for (let i = 0; i < indices.length; i++) pixels[i] = entries[indices[i]];
  return { width, height, rgba: new Uint8Array(pixels.buffer), indexed: { indices, palette } };
}

/**
 * For the kernel's `toRgba`: which byte of a stored pixel each channel is. By its `size`, a pixel is grey, grey and alpha,
 * a colour, or a colour and alpha.
 */
export function channelOrder(size: number, first: 'red' | 'blue'): number {
  const colour = size < 3 ? 0 : first === 'red' ? 0x020100 : 0x000102;
  return colour | ((size % 2 === 0 ? size - 1 : 128) << 24);
}

/** The alphas of a palette in which just `index` is transparent. */
export function alphasWithHole(index: number): Uint8Array {
  return new Uint8Array(256).fill(255).fill(0, index, index + 1);
}

/** Makes a picture opaque if no pixel has any alpha: many programs leave an unused alpha channel at 0. */
export function ignoreBlankAlpha(rgba: Uint8Array): void {
  for (let at = 3; at < rgba.length; at += 4) if (rgba[at] !== 0) return;
  for (let at = 3; at < rgba.length; at += 4) rgba[at] = 255;
}

/** Value number `n` in a row of `bits`-bit values that starts at byte `row`, highest bits first. `bits` divides 8. */
export function packedValue(bytes: Uint8Array, row: number, n: number, bits: number): number {
  const bit = n * bits;
  return (bytes[row + (bit >> 3)] >> (8 - bits - (bit & 7))) & ((1 << bits) - 1);
}
