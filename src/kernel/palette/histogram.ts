import { oklabOfBytes, pixelOf } from '../colour';
import { lanesAt, nextSet } from '../lanes';
import { Bytes, Floats, Ints, PIECE, zeros } from '../numbers';
import { blank } from '../stack';

/** An empty bin for each 6-bit colour. */
export function newBins(): Ints {
  return zeros<i32>(64 * 64 * 64);
}

/** Counts triples of linear red, green and blue in `bins`. */
export function tally(bins: Ints, colours: Floats): void {
  for (let first = 0; first < colours.length; first += 3 * PIECE) tallyPiece(bins, colours, first);
}

function tallyPiece(bins: Ints, colours: Floats, first: i32): void {
  for (let at = first, end = min(first + 3 * PIECE, colours.length); at < end; at += 3) {
    bins[binOf(pixelOf(lanesAt(colours, at)))]++;
  }
}

function binOf(pixel: i32): i32 {
  return (sixBits(pixel & 255) << 12) | (sixBits((pixel >> 8) & 255) << 6) | sixBits(pixel >> 16);
}

/** The nearest of 63 steps, without a division. */
function sixBits(byte: i32): i32 {
  return (byte * 253 + 505) >> 10;
}

/** The different 6-bit colours of some models, and how many voxels have each. */
export class Histogram {
  /** 6-bit red, green and blue. */
  readonly rgb: Bytes;
  readonly lab: Floats;
  readonly counts: Ints;

  constructor(bins: Ints) {
    const end = bins.length;
    const used = blank<i32>(end);
    let count = 0;
    for (let bin = nextSet(bins, 0, end); bin < end; bin = nextSet(bins, bin + 1, end)) used[count++] = bin;
    const rgb = blank<u8>(3 * count);
    const counts = blank<i32>(count);
    for (let colour = 0; colour < count; colour++) {
      for (let part = 0; part < 3; part++) rgb[3 * colour + part] = u8((used[colour] >> (12 - 6 * part)) & 63);
      counts[colour] = bins[used[colour]];
    }
    this.rgb = rgb;
    this.lab = oklabOfBytes(widened(rgb));
    this.counts = counts;
  }
}

/** 6-bit values as 8-bit ones. */
export function widened(narrow: Bytes): Bytes {
  const wide = blank<u8>(narrow.length);
  for (let at = 0; at < narrow.length; at++) wide[at] = (narrow[at] << 2) | (narrow[at] >> 4);
  return wide;
}
