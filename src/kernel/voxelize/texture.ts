import { channelsOf, colourAt, colourOf, fourthOf, meanOf, pixelOf, pixelOfChannels, withFourth } from '../colour';
import { clampPair, plusTimes } from '../lanes';
import { below, clamp, Ints } from '../numbers';
import { Lock } from '../second-thread';
import { blank } from '../stack';

/** What a skin shows outside 0 to 1. */
export enum Wrap {
  Repeat,
  Clamp,
  Mirror,
}

/** More texels each way than a box has at its level of detail, unless that is a single texel. */
const MOST_TEXELS = 13;

/** A skin at one level of detail. With its halvings it can be averaged over any box in a few steps. */
export class Texture {
  /** The next level, whose memory is set aside at once and filled when it is first needed. */
  private half: Texture | null = null;
  private isHalved: bool = false;
  private readonly lock: Lock = new Lock();

  constructor(
    readonly width: i32,
    readonly height: i32,
    readonly pixels: Ints,
    /** Without it, every texel counts as opaque. */
    private readonly hasAlpha: bool,
    /** Its bytes are plain numbers from 0 to 1, not sRGB. */
    private readonly isData: bool,
    /** Its texels are not the skin's own. */
    readonly isHalving: bool,
  ) {
    const across = (width + 1) >> 1;
    const down = (height + 1) >> 1;
    if (width * height > 1) this.half = new Texture(across, down, blank<i32>(across * down), hasAlpha, isData, true);
  }

  /** The finest level at which a box of this size in texels is at most 2 texels one way and 6 the other. */
  levelFor(across: f64, down: f64): Texture {
    const half = this.half;
    if (!half || max(min(across, down) / 2, max(across, down) / 6) <= 1 + 1e-6) return this;
    this.lock.take();
    if (!this.isHalved) this.halve(half);
    this.lock.free();
    return half.levelFor(across / 2, down / 2);
  }

  /**
   * The colour and the opacity in the box between two corners, which are pairs of doubles in texels. A texel's colour
   * counts by how much of it is covered, and by its alpha.
   */
  average(from: v128, farCorner: v128, wrapU: Wrap, wrapV: Wrap): v128 {
    const to = clampPair(farCorner, from, f64x2.add(from, f64x2.splat(MOST_TEXELS)));
    const first = f64x2.floor(from);
    const box = i32x4.shuffle(
      i32x4.trunc_sat_f64x2_s_zero(first),
      i32x4.trunc_sat_f64x2_s_zero(f64x2.ceil(to)),
      0,
      1,
      4,
      5,
    );
    // From here on the box is measured from the first texel's corner, which floats can do.
    const start = f32x4.demote_f64x2_zero(f64x2.sub(from, first));
    const end = f32x4.demote_f64x2_zero(f64x2.sub(to, first));
    const x = i32x4.extract_lane(box, 0);
    const y = i32x4.extract_lane(box, 1);
    const endX = i32x4.extract_lane(box, 2);
    const endY = i32x4.extract_lane(box, 3);
    const isInside = (x | y | (this.width - max(endX, x + 3)) | (this.height - endY)) >= 0;
    const isSimple = isInside && endX - x <= 3 && endY > y && !this.hasAlpha && !this.isData;
    const sum = isSimple
      ? sumOfNarrow(this.pixels, y * this.width + x, this.width, endY - y, start, end)
      : this.sumOfAny(box, start, end, wrapU, wrapV);
    const colour = fourthOf(sum) > 0 ? meanOf(sum) : f32x4(0, 0, 0, 1);
    if (!this.hasAlpha) return colour;
    const span = f32x4.sub(end, start);
    return withFourth(colour, fourthOf(sum) / (255 * f32x4.extract_lane(span, 0) * f32x4.extract_lane(span, 1)));
  }

  /** `box` has the first x and y, and then those past the last. */
  private sumOfAny(box: v128, start: v128, end: v128, wrapU: Wrap, wrapV: Wrap): v128 {
    const firstX = i32x4.extract_lane(box, 0);
    const firstY = i32x4.extract_lane(box, 1);
    const endX = i32x4.extract_lane(box, 2);
    const endY = i32x4.extract_lane(box, 3);
    const isInside = (firstX | firstY | (this.width - endX) | (this.height - endY)) >= 0;
    let sum = f32x4.splat(0);
    for (let y = firstY, top = f32x4.extract_lane(start, 1); y < endY; y++) {
      const row = (isInside ? y : wrapTexel(y, this.height, wrapV)) * this.width;
      const bottom = y + 1 < endY ? f32(y + 1 - firstY) : f32x4.extract_lane(end, 1);
      for (let x = firstX, left = f32x4.extract_lane(start, 0); x < endX; x++) {
        const pixel = this.pixels[row + (isInside ? x : wrapTexel(x, this.width, wrapU))];
        const right = x + 1 < endX ? f32(x + 1 - firstX) : f32x4.extract_lane(end, 0);
        const area = (bottom - top) * (right - left);
        sum = plusTimes(
          sum,
          this.hasAlpha ? area * f32(pixel >>> 24) : area,
          this.isData ? dataOf(pixel) : colourOf(pixel),
        );
        left = right;
      }
      top = bottom;
    }
    return sum;
  }

  private halve(half: Texture): void {
    const isSimple = ((this.width | this.height) & 1) === 0 && !this.hasAlpha;
    for (let y = 0; y < half.height; y++) {
      if (!isSimple) this.halveRow(half, y);
      else if (this.isData) this.halveDataRow(half, y);
      else this.halveOpaqueRow(half, y);
    }
    this.isHalved = true;
  }

  private halveOpaqueRow(half: Texture, y: i32): void {
    const pixels = this.pixels;
    const width = this.width;
    for (let from = 2 * y * width, to = y * half.width, end = to + half.width; to < end; from += 2, to++) {
      const upper = f32x4.add(colourAt(pixels, from), colourAt(pixels, from + 1));
      const lower = f32x4.add(colourAt(pixels, from + width), colourAt(pixels, from + width + 1));
      half.pixels[to] = pixelOf(f32x4.mul(f32x4.add(upper, lower), f32x4.splat(0.25)));
    }
  }

  private halveDataRow(half: Texture, y: i32): void {
    const pixels = this.pixels;
    const width = this.width;
    for (let from = 2 * y * width, to = y * half.width, end = to + half.width; to < end; from += 2, to++) {
      const upper = f32x4.add(dataOf(pixels[from]), dataOf(pixels[from + 1]));
      const lower = f32x4.add(dataOf(pixels[from + width]), dataOf(pixels[from + width + 1]));
      half.pixels[to] = pixelOfData(f32x4.mul(f32x4.add(upper, lower), f32x4.splat(0.25)));
    }
  }

  private halveRow(half: Texture, y: i32): void {
    const size = f64x2(this.width, this.height);
    const halfSize = f64x2(half.width, half.height);
    for (let x = 0; x < half.width; x++) {
      const from = f64x2.div(f64x2.mul(f64x2(x, y), size), halfSize);
      const to = f64x2.div(f64x2.mul(f64x2(x + 1, y + 1), size), halfSize);
      const colour = this.average(from, to, Wrap.Clamp, Wrap.Clamp);
      const pixel = this.isData ? pixelOfData(colour) : pixelOf(colour);
      half.pixels[y * half.width + x] = pixel | (i32(fourthOf(colour) * 255 + 0.5) << 24);
    }
  }
}

/** Nearly every box is at most three texels wide. Three are read for each row, and those outside weigh nothing. */
function sumOfNarrow(pixels: Ints, at: i32, width: i32, rows: i32, start: v128, end: v128): v128 {
  const lefts = f32x4.pmax(f32x4(0, 1, 2, 3), f32x4.shuffle(start, start, 0, 0, 0, 0));
  const rights = f32x4.pmin(f32x4(1, 2, 3, 4), f32x4.shuffle(end, end, 0, 0, 0, 0));
  const widths = f32x4.pmax(f32x4.sub(rights, lefts), f32x4.splat(0));
  const last = f32x4.shuffle(end, end, 1, 1, 1, 1);
  let top = f32x4.shuffle(start, start, 1, 1, 1, 1);
  let line = f32x4.splat(0);
  let sum = f32x4.splat(0);
  do {
    line = f32x4.add(line, f32x4.splat(1));
    const areas = f32x4.mul(f32x4.sub(f32x4.pmin(line, last), top), widths);
    sum = f32x4.add(sum, f32x4.mul(f32x4.shuffle(areas, areas, 0, 0, 0, 0), colourAt(pixels, at)));
    sum = f32x4.add(sum, f32x4.mul(f32x4.shuffle(areas, areas, 1, 1, 1, 1), colourAt(pixels, at + 1)));
    sum = f32x4.add(sum, f32x4.mul(f32x4.shuffle(areas, areas, 2, 2, 2, 2), colourAt(pixels, at + 2)));
    top = line;
    at += width;
    rows--;
  } while (rows > 0);
  return sum;
}

/** The first three bytes of a pixel from 0 to 1, with a weight of 1. */
function dataOf(pixel: i32): v128 {
  return withFourth(f32x4.mul(channelsOf(pixel), f32x4.splat(1.0 / 255)), 1);
}

function pixelOfData(values: v128): i32 {
  return pixelOfChannels(f32x4.mul(values, f32x4.splat(255))) & 0xffffff;
}

function wrapTexel(texel: i32, count: i32, wrap: Wrap): i32 {
  if (wrap === Wrap.Clamp) return clamp(texel, 0, count - 1);
  const tile = below(f64(texel) / count);
  const within = texel - tile * count;
  return wrap === Wrap.Mirror && tile & 1 ? count - 1 - within : within;
}
