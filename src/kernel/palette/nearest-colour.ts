import { byteOf, isSameAsPrevious, lightOf, oklabOfBytes, writeOklab } from '../colour';
import { Bytes, clamp, Floats, Ints, zeros } from '../numbers';
import { blank } from '../stack';

/** The steps of lightness that each have their own place to start a search. */
const STARTS = 128;

/** Finds the palette entry that looks most like a colour, by distance in OKLab. Of equals the lowest index wins. */
export class NearestColour {
  /** The candidates by rising lightness, and their L, a and b. */
  private readonly indices: Bytes;
  private readonly lab: Floats;
  /** For each step of lightness, the place in those at which a search starts. */
  private readonly starts: Bytes;
  private readonly query: Floats = blank<f32>(3);
  /** Recent answers, as the 24-bit colour above the index plus one. Models repeat their colours a great deal. */
  private readonly cache: Ints;
  private readonly cacheShift: i32;

  /**
   * `palette` has 8-bit sRGB triples, and `candidates` the rising indices that may be picked: at least one, and not
   * 255. `searches` is roughly how many will be made.
   */
  constructor(
    readonly palette: Bytes,
    candidates: Bytes,
    searches: i32,
  ) {
    const all = oklabOfBytes(palette);
    const indices = darkestFirst(candidates, all);
    const lab = blank<f32>(3 * indices.length);
    for (let i = 0; i < lab.length; i++) lab[i] = all[3 * i32(indices[i / 3]) + (i % 3)];
    const starts = blank<u8>(STARTS + 1);
    for (let step = 0, i = 0; step <= STARTS; step++) {
      while (i + 1 < indices.length && f64(lab[3 * i]) * STARTS < f64(step) + 0.5) i++;
      starts[step] = u8(i);
    }
    const cacheShift = clz(clamp(searches, 256, 65535));
    this.indices = indices;
    this.lab = lab;
    this.starts = starts;
    this.cacheShift = cacheShift;
    this.cache = zeros<i32>(1 << (32 - cacheShift));
  }

  /** The index for each of some linear colours. */
  ofAll(colours: Floats): Bytes {
    const indices = blank<u8>(colours.length / 3);
    for (let i = 0; i < indices.length; i++) {
      indices[i] = isSameAsPrevious(colours, 3 * i) ? indices[i - 1] : u8(this.ofLinear(colours, 3 * i));
    }
    return indices;
  }

  /** The index for each 8-bit sRGB colour, of which one starts every `stride` bytes. */
  ofBytes(colours: Bytes, stride: i32): Bytes {
    const indices = blank<u8>(colours.length / stride);
    for (let i = 0, at = 0; i < indices.length; i++, at += stride) {
      indices[i] = u8(this.ofRgb(colours[at], colours[at + 1], colours[at + 2]));
    }
    return indices;
  }

  /** The index for the linear colour at `at` in `colours`. */
  ofLinear(colours: Floats, at: i32): i32 {
    return this.ofRgb(byteOf(colours[at]), byteOf(colours[at + 1]), byteOf(colours[at + 2]));
  }

  /** The index for an 8-bit sRGB colour. */
  ofRgb(red: i32, green: i32, blue: i32): i32 {
    const key = (red << 16) | (green << 8) | blue;
    const slot = (key * 0x61c88647) >>> this.cacheShift;
    const cached = this.cache[slot];
    if (cached >>> 8 === key && cached !== 0) return (cached & 255) - 1;
    writeOklab(lightOf(red), lightOf(green), lightOf(blue), this.query, 0);
    const index = this.ofOklab(this.query, 0);
    this.cache[slot] = (key << 8) | (index + 1);
    return index;
  }

  /** The index for the OKLab colour at `at` in `colours`. The search moves out from its lightness, both ways. */
  ofOklab(colours: Floats, at: i32): i32 {
    const lab = this.lab;
    const indices = this.indices;
    const lightness: f64 = colours[at];
    const start = i32(this.starts[clamp(i32(lightness * STARTS), 0, STARTS)]);
    let best = 0;
    let least = f64.MAX_VALUE;
    for (let step = 1; step >= -1; step -= 2) {
      for (let i = step > 0 ? start : start - 1; i >= 0 && i < indices.length; i += step) {
        const dl = lab[3 * i] - lightness;
        if (dl * dl > least && dl * step > 0) break;
        const da = f64(lab[3 * i + 1]) - colours[at + 1];
        const db = f64(lab[3 * i + 2]) - colours[at + 2];
        const distance = dl * dl + da * da + db * db;
        if (distance < least || (distance === least && i32(indices[i]) < best)) {
          least = distance;
          best = indices[i];
        }
      }
    }
    return best;
  }
}

function darkestFirst(candidates: Bytes, lab: Floats): Bytes {
  const sorted = blank<u8>(candidates.length);
  for (let next = 0; next < candidates.length; next++) {
    const lightness = lab[3 * i32(candidates[next])];
    let at = next;
    for (; at > 0 && lab[3 * i32(sorted[at - 1])] > lightness; at--) sorted[at] = sorted[at - 1];
    sorted[at] = candidates[next];
  }
  return sorted;
}

/** The indices from 0 up to `count`. */
export function firstIndices(count: i32): Bytes {
  const indices = blank<u8>(count);
  for (let index = 0; index < count; index++) indices[index] = u8(index);
  return indices;
}
