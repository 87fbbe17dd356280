import { isSameAsPrevious, LIGHT_OF_BYTE, lightToByte, linearToOklab, oklabOfBytes } from '../core/colour.js';
import { inPieces } from '../core/pieces.js';
import { clamp } from '../core/vec.js';

/** The steps of lightness that each have their own place to start a search. */
const STARTS = 128;

/** Finds the palette entry that looks most like a colour, by distance in OKLab. Of equals the lowest index wins. */
export class NearestColour {
  /** The candidates by rising lightness, and their L, a and b. */
  private readonly indices: Uint8Array;
  private readonly lab: Float32Array;
  /** For each step of lightness, the place in those at which a search starts. */
  private readonly starts = new Uint8Array(STARTS + 1);
  private readonly query = new Float32Array(3);
  /** Recent answers, as the 24-bit colour above the index plus one. Models repeat their colours a great deal. */
  private readonly cache: Int32Array;
  private readonly cacheShift: number;

  /**
   * `colours` are 8-bit sRGB triples, and `candidates` the indices that may be picked: at least one, and not 255.
   * `searches` is roughly how many will be made.
   */
  constructor(colours: Uint8Array, candidates: readonly number[], searches = 8192) {
    this.cacheShift = Math.clz32(clamp(searches, 256, 65535));
    this.cache = new Int32Array(1 << (32 - this.cacheShift));
    const { lab, darkestFirst } = measured(colours);
    const isCandidate = new Uint8Array(256);
    for (let i = 0; i < candidates.length; i++) isCandidate[candidates[i]] = 1;
    this.indices = darkestFirst.filter((index) => isCandidate[index]);
    this.lab = new Float32Array(3 * this.indices.length);
    for (let i = 0; i < this.lab.length; i++) this.lab[i] = lab[3 * this.indices[(i / 3) | 0] + (i % 3)];
    for (let step = 0, i = 0; step <= STARTS; step++) {
      while (i + 1 < this.indices.length && this.lab[3 * i] * STARTS < step + 0.5) i++;
      this.starts[step] = i;
    }
  }

  /** The index for each of some linear colours. */
  ofAll(colours: Float32Array): Uint8Array {
    const indices = new Uint8Array(colours.length / 3);
    inPieces(indices.length, (from, to) => this.matchSome(colours, from, to, indices));
    return indices;
  }

  private matchSome(colours: Float32Array, from: number, to: number, indices: Uint8Array): void {
    for (let i = from; i < to; i++) {
      indices[i] = isSameAsPrevious(colours, 3 * i) ? indices[i - 1] : this.ofLinear(colours, 3 * i);
    }
  }

  /** The index for the linear colour at `at` in `colours`. */
  ofLinear(colours: Float32Array, at: number): number {
    return this.ofRgb(lightToByte(colours[at]), lightToByte(colours[at + 1]), lightToByte(colours[at + 2]));
  }

  /** The index for an 8-bit sRGB colour. */
  ofRgb(red: number, green: number, blue: number): number {
    const key = (red << 16) | (green << 8) | blue;
    const slot = Math.imul(key, 0x9e3779b1) >>> this.cacheShift;
    const cached = this.cache[slot];
    if (cached >>> 8 === key && cached !== 0) return (cached & 255) - 1;
    linearToOklab(LIGHT_OF_BYTE[red], LIGHT_OF_BYTE[green], LIGHT_OF_BYTE[blue], this.query, 0);
    const index = this.ofOklab(this.query, 0);
    this.cache[slot] = (key << 8) | (index + 1);
    return index;
  }

  /** The index for the OKLab colour at `at` in `colours`. The search moves out from its lightness, both ways. */
  ofOklab(colours: Float32Array, at: number): number {
    const { lab, indices } = this;
    const lightness = colours[at];
    const start = this.starts[clamp((lightness * STARTS) | 0, 0, STARTS)];
    let best = 0;
    let least = Number.MAX_VALUE;
    for (let step = 1; step >= -1; step -= 2) {
      for (let i = step > 0 ? start : start - 1; i >= 0 && i < indices.length; i += step) {
        const dl = lab[3 * i] - lightness;
        if (dl * dl > least && dl * step > 0) break;
        const da = lab[3 * i + 1] - colours[at + 1];
        const db = lab[3 * i + 2] - colours[at + 2];
        const distance = dl * dl + da * da + db * db;
        if (distance < least || (distance === least && indices[i] < best)) {
          least = distance;
          best = indices[i];
        }
      }
    }
    return best;
  }
}

/** A palette's entries in OKLab, and their indices by rising lightness. */
interface Measures {
  lab: Float32Array;
  darkestFirst: Uint8Array;
}

/** Each mip of a model searches the same palette. */
const measures = new WeakMap<Uint8Array, Measures>();

function measured(colours: Uint8Array): Measures {
  const known = measures.get(colours);
  if (known) return known;
  const lab = oklabOfBytes(colours);
  const indices = new Uint8Array(colours.length / 3).map((_, index) => index);
  const found = { lab, darkestFirst: indices.sort((a, b) => lab[3 * a] - lab[3 * b]) };
  measures.set(colours, found);
  return found;
}
