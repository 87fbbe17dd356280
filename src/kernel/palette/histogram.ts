import { byteOf, isSameAsPrevious, oklabOfBytes } from '../colour';
import { Bytes, Floats, Ints } from '../numbers';
import { blank } from '../stack';

/** Counts some linear colours in `bins`, which has one for each 6-bit colour. */
export function tally(bins: Ints, colours: Floats): void {
  for (let at = 0, bin = 0; at < colours.length; at += 3) {
    if (!isSameAsPrevious(colours, at)) bin = binOf(colours, at);
    bins[bin]++;
  }
}

function binOf(colours: Floats, at: i32): i32 {
  return (sixBits(colours[at]) << 12) | (sixBits(colours[at + 1]) << 6) | sixBits(colours[at + 2]);
}

function sixBits(light: f32): i32 {
  return (i32(byteOf(light)) * 63 + 127) / 255;
}

/** The different 6-bit colours of some models, and how many voxels have each. */
export class Histogram {
  /** 6-bit red, green and blue. */
  readonly rgb: Bytes;
  readonly lab: Floats;
  readonly counts: Ints;

  constructor(bins: Ints) {
    let used = 0;
    for (let bin = 0; bin < bins.length; bin++) used += i32(bins[bin] !== 0);
    const rgb = blank<u8>(3 * used);
    const counts = blank<i32>(used);
    for (let bin = 0, colour = 0; colour < used; bin++) {
      if (bins[bin] === 0) continue;
      for (let part = 0; part < 3; part++) rgb[3 * colour + part] = u8((bin >> (12 - 6 * part)) & 63);
      counts[colour++] = bins[bin];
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
