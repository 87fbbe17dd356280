import { colourOf, oklabOfBytes, pixelAt, pixelOf, toOklab } from '../colour';
import { lanesAt } from '../lanes';
import { Bytes, clamp, Floats, Ints, PIECE, zeros } from '../numbers';
import { blank } from '../stack';

/** The steps of lightness that each have their own place to start a search. */
const STARTS = 128;

/**
 * Finds the palette entry that looks most like a colour, by distance in OKLab. Of entries that are as near to five
 * digits, the lowest index wins.
 */
export class NearestColour {
  /** The candidates by rising lightness, and their L, a and b. The last repeats to make a multiple of four. */
  private readonly indices: Ints;
  private readonly lightness: Floats;
  private readonly a: Floats;
  private readonly b: Floats;
  /** For each step of lightness, the four of those at which a search starts. */
  private readonly starts: Ints;
  /** Recent answers, as the pixel above the index plus one. Models repeat their colours a great deal. */
  private readonly cache: Ints;
  private readonly cacheShift: i32;
  /** For one piece: its pixels, and the places of those that the cache lacks. */
  private readonly pixels: Ints = blank<i32>(PIECE);
  private readonly misses: Ints = blank<i32>(PIECE);

  /**
   * `palette` has 8-bit sRGB triples, and `candidates` are the indices that may be picked: at least one, and not 255.
   * `searches` is roughly how many will be made.
   */
  constructor(
    readonly palette: Bytes,
    candidates: Bytes,
    searches: i32,
  ) {
    const lab = oklabOfBytes(palette);
    const indices = darkestFirst(candidates, lab);
    const lightness = partOf(lab, indices, 0);
    const cacheShift = clz(clamp(searches, 256, 65535));
    this.indices = indices;
    this.lightness = lightness;
    this.a = partOf(lab, indices, 1);
    this.b = partOf(lab, indices, 2);
    this.starts = startsIn(lightness);
    this.cacheShift = cacheShift;
    this.cache = zeros<i32>(1 << (32 - cacheShift));
  }

  /** The index for each triple of linear red, green and blue. */
  ofAll(colours: Floats): Bytes {
    const indices = blank<u8>(colours.length / 3);
    for (let first = 0; first < indices.length; first += PIECE) this.matchPiece(colours, first, indices);
    return indices;
  }

  /** The cache is read in a short loop of its own, in which the processor fetches many entries at once. */
  private matchPiece(colours: Floats, first: i32, indices: Bytes): void {
    const pixels = this.pixels;
    const misses = this.misses;
    const count = min(PIECE, indices.length - first);
    let missed = 0;
    for (let at = 0; at < count; at++) pixels[at] = pixelOf(lanesAt(colours, 3 * (first + at)));
    for (let at = 0; at < count; at++) {
      const cached = this.cache[this.slotOf(pixels[at])];
      indices[first + at] = u8(cached - 1);
      misses[missed] = at;
      missed += i32(cached >>> 8 !== pixels[at]) | i32(cached === 0);
    }
    for (let miss = 0; miss < missed; miss++) indices[first + misses[miss]] = u8(this.ofPixel(pixels[misses[miss]]));
  }

  /** The index for each 8-bit sRGB colour, of which one starts every `stride` bytes. */
  ofBytes(colours: Bytes, stride: i32): Bytes {
    const indices = blank<u8>(colours.length / stride);
    for (let i = 0; i < indices.length; i++) indices[i] = u8(this.ofPixel(pixelAt(colours, stride * i)));
    return indices;
  }

  ofColour(colour: v128): i32 {
    return this.ofPixel(pixelOf(colour));
  }

  /** The search moves out from the colour's lightness both ways, until that alone is further off than the best. */
  ofOklab(lab: v128): i32 {
    const lightness = f32x4.extract_lane(lab, 0);
    const start = this.starts[clamp(i32(lightness * f32(STARTS)), 0, STARTS)];
    let best = this.scores(lab, start);
    for (let at = start + 4; at < this.indices.length && mayBeat(this.lightness[at] - lightness, best); at += 4) {
      best = i32x4.min_s(best, this.scores(lab, at));
    }
    for (let at = start - 4; at >= 0 && mayBeat(lightness - this.lightness[at + 3], best); at -= 4) {
      best = i32x4.min_s(best, this.scores(lab, at));
    }
    best = i32x4.min_s(best, i32x4.shuffle(best, best, 2, 3, 0, 1));
    return min(i32x4.extract_lane(best, 0), i32x4.extract_lane(best, 1)) & 255;
  }

  private slotOf(pixel: i32): i32 {
    return (pixel * 0x61c88647) >>> this.cacheShift;
  }

  private ofPixel(pixel: i32): i32 {
    const slot = this.slotOf(pixel);
    const cached = this.cache[slot];
    if (cached >>> 8 === pixel && cached !== 0) return (cached & 255) - 1;
    const index = this.ofOklab(toOklab(colourOf(pixel)));
    this.cache[slot] = (pixel << 8) | (index + 1);
    return index;
  }

  /** For four candidates, the bits of the squared distance with the index as their low byte. The least is the best. */
  private scores(lab: v128, at: i32): v128 {
    const dl = f32x4.sub(lanesAt(this.lightness, at), i32x4.shuffle(lab, lab, 0, 0, 0, 0));
    const da = f32x4.sub(lanesAt(this.a, at), i32x4.shuffle(lab, lab, 1, 1, 1, 1));
    const db = f32x4.sub(lanesAt(this.b, at), i32x4.shuffle(lab, lab, 2, 2, 2, 2));
    const squares = f32x4.add(f32x4.add(f32x4.mul(dl, dl), f32x4.mul(da, da)), f32x4.mul(db, db));
    return v128.or(v128.and(squares, i32x4.splat(~255)), lanesAt(this.indices, at));
  }
}

/** Whether a candidate at least `gap` away can score better than all of `best`. */
function mayBeat(gap: f32, best: v128): bool {
  return gap < 0 || !v128.any_true(i32x4.lt_s(best, i32x4.splat(reinterpret<i32>(gap * gap) & ~255)));
}

function darkestFirst(candidates: Bytes, lab: Floats): Ints {
  const sorted = blank<i32>((candidates.length + 3) & ~3);
  for (let next = 0; next < candidates.length; next++) {
    const index = i32(candidates[next]);
    let at = next;
    for (; at > 0 && lab[3 * sorted[at - 1]] > lab[3 * index]; at--) sorted[at] = sorted[at - 1];
    sorted[at] = index;
  }
  return sorted.fill(sorted[candidates.length - 1], candidates.length);
}

function partOf(lab: Floats, indices: Ints, part: i32): Floats {
  const parts = blank<f32>(indices.length);
  for (let i = 0; i < indices.length; i++) parts[i] = lab[3 * indices[i] + part];
  return parts;
}

function startsIn(lightness: Floats): Ints {
  const starts = blank<i32>(STARTS + 1);
  for (let step = 0, at = 0; step <= STARTS; step++) {
    while (at + 4 < lightness.length && lightness[at + 3] * f32(STARTS) < f32(step) + 0.5) at += 4;
    starts[step] = at;
  }
  return starts;
}
