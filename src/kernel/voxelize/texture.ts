import { byteOf, lightOf } from '../colour';
import { above, Bytes, below, clamp, Doubles, Floats } from '../numbers';
import { blank, mark, release } from '../stack';

/** What a skin shows outside 0 to 1. */
export enum Wrap {
  Repeat,
  Clamp,
  Mirror,
}

/** More texels each way than a box has at its level, unless the level is a single texel. */
const MOST_TEXELS = 13;

/** A skin at one level of detail. */
export class Level {
  /** The next level, whose memory is set aside at once and filled when first needed. */
  private half: Level | null = null;
  private isHalved: bool = false;

  constructor(
    readonly width: i32,
    readonly height: i32,
    readonly rgba: Bytes,
    /** Without it, every texel counts as opaque. */
    readonly hasAlpha: bool,
  ) {
    const across = (width + 1) >> 1;
    const down = (height + 1) >> 1;
    if (width * height > 1) this.half = new Level(across, down, blank<u8>(4 * across * down), hasAlpha);
  }

  /** The next level. That of a single texel is itself. */
  halved(): Level {
    const half = this.half;
    if (!half) return this;
    const isSimple = ((this.width | this.height) & 1) === 0 && !this.hasAlpha;
    for (let y = 0; y < half.height && !this.isHalved; y++) {
      if (isSimple) halveOpaqueRow(this, half, y);
      else halveRow(this, half, y);
    }
    this.isHalved = true;
    return half;
  }
}

/** A skin that can be averaged over any box in a few steps. */
export class Texture extends Level {
  /** The finest level at which a box of this size in skin coordinates is at most 2 texels one way and 6 the other. */
  levelFor(spanU: f64, spanV: f64): Level {
    const across = spanU * this.width;
    const down = spanV * this.height;
    let level: Level = this;
    let excess = max(min(across, down) / 2, max(across, down) / 6);
    for (; excess > 1 + 1e-6 && level.rgba.length > 4; excess /= 2) level = level.halved();
    return level;
  }
}

function halveOpaqueRow(level: Level, half: Level, y: i32): void {
  const rgba = level.rgba;
  const row = 4 * level.width;
  for (let from = 2 * y * row, end = from + row, to = (y * row) >> 1; from < end; from += 5, to++) {
    for (const stop = from + 3; from < stop; from++) {
      const upper = f64(lightOf(rgba[from])) + lightOf(rgba[from + 4]);
      half.rgba[to++] = u8(byteOf((upper + lightOf(rgba[from + row]) + lightOf(rgba[from + row + 4])) / 4));
    }
  }
}

function halveRow(level: Level, half: Level, y: i32): void {
  const start = mark();
  const box = blank<f64>(4);
  const average = blank<f32>(4);
  box[1] = f64(y * level.height) / half.height;
  box[3] = f64((y + 1) * level.height) / half.height;
  for (let x = 0, at = 4 * y * half.width; x < half.width; x++) {
    box[0] = f64(x * level.width) / half.width;
    box[2] = f64((x + 1) * level.width) / half.width;
    averageBox(level, box, Wrap.Clamp, Wrap.Clamp, average);
    for (let part = 0; part < 3; part++) half.rgba[at++] = u8(byteOf(average[part]));
    half.rgba[at++] = u8(f64(average[3]) * 255 + 0.5);
  }
  release(start);
}

/**
 * Writes the linear colour and the opacity under `box`: left, top, right and bottom in texels. A texel's colour counts
 * by how much of it is covered, and by its alpha.
 */
export function averageBox(level: Level, box: Doubles, wrapU: Wrap, wrapV: Wrap, out: Floats): void {
  const rgba = level.rgba;
  const width = level.width;
  const height = level.height;
  const left = box[0];
  const top = box[1];
  const right = clamp(box[2], left, left + MOST_TEXELS);
  const bottom = clamp(box[3], top, top + MOST_TEXELS);
  const firstX = below(left);
  const firstY = below(top);
  const endX = above(right);
  const endY = above(bottom);
  const isInside = (firstX | firstY | (width - endX) | (height - endY)) >= 0;
  let red: f64 = 0;
  let green: f64 = 0;
  let blue: f64 = 0;
  let total: f64 = 0;
  for (let y = firstY, over = top; y < endY; over = ++y) {
    const rowStart = (isInside ? y : wrapTexel(y, height, wrapV)) * width;
    const tall = (y + 1 < endY ? f64(y + 1) : bottom) - over;
    for (let x = firstX, before = left; x < endX; before = ++x) {
      const at = 4 * (rowStart + (isInside ? x : wrapTexel(x, width, wrapU)));
      const weight = tall * ((x + 1 < endX ? f64(x + 1) : right) - before) * (level.hasAlpha ? f64(rgba[at + 3]) : 255);
      red += weight * lightOf(rgba[at]);
      green += weight * lightOf(rgba[at + 1]);
      blue += weight * lightOf(rgba[at + 2]);
      total += weight;
    }
  }
  const share = total > 0 ? 1 / total : 0;
  out[0] = f32(red * share);
  out[1] = f32(green * share);
  out[2] = f32(blue * share);
  out[3] = level.hasAlpha ? f32(total / (255 * (right - left) * (bottom - top))) : 1;
}

function wrapTexel(texel: i32, count: i32, wrap: Wrap): i32 {
  if (wrap === Wrap.Clamp) return clamp(texel, 0, count - 1);
  const tile = below(f64(texel) / count);
  const within = texel - tile * count;
  return wrap === Wrap.Mirror && tile & 1 ? count - 1 - within : within;
}
