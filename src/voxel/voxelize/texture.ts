import type { Bitmap } from '../../core/bitmap.js';
import { LIGHT_OF_BYTE, lightToByte } from '../../core/colour.js';
import type { Wrap } from '../../core/mesh.js';
import { clamp } from '../../core/vec.js';

/** A skin at one level of detail. */
export interface Level {
  width: number;
  height: number;
  rgba: Uint8Array;
  /** Without it, every texel counts as opaque. */
  hasAlpha: boolean;
}

const CLAMPED: readonly [Wrap, Wrap] = ['clamp', 'clamp'];

/** More texels each way than a box has at its level, unless the level is a single texel. */
const MOST_TEXELS = 13;

/** A skin that can be averaged over any box in a few steps, from halvings that are made when first needed. */
export class Texture {
  readonly width: number;
  readonly height: number;
  private readonly levels: Level[];

  constructor({ width, height, rgba }: Bitmap, hasAlpha: boolean) {
    this.width = width;
    this.height = height;
    this.levels = [{ width, height, rgba, hasAlpha }];
  }

  /** The finest level at which a box of this size in skin coordinates is at most 2 texels one way and 6 the other. */
  levelFor(spanU: number, spanV: number): Level {
    const { levels } = this;
    const across = spanU * this.width;
    const down = spanV * this.height;
    let excess = Math.max(Math.min(across, down) / 2, Math.max(across, down) / 6);
    let level = levels[0];
    for (let i = 1; excess > 1 + 1e-6 && level.rgba.length > 4; i++, excess /= 2) {
      if (i === levels.length) levels.push(halved(level));
      level = levels[i];
    }
    return level;
  }
}

function halved(level: Level): Level {
  const width = (level.width + 1) >> 1;
  const height = (level.height + 1) >> 1;
  const half = { width, height, rgba: new Uint8Array(4 * width * height), hasAlpha: level.hasAlpha };
  const isSimple = level.width % 2 === 0 && level.height % 2 === 0 && !level.hasAlpha;
  for (let y = 0; y < height; y++) (isSimple ? halveOpaqueRow : halveRow)(level, half, y);
  return half;
}

function halveOpaqueRow({ width, rgba }: Level, { rgba: half }: Level, y: number): void {
  const light = LIGHT_OF_BYTE;
  const row = 4 * width;
  for (let from = 2 * y * row, end = from + row, to = (y * row) >> 1; from < end; from += 5, to++) {
    for (const stop = from + 3; from < stop; from++) {
      const sum = light[rgba[from]] + light[rgba[from + 4]] + light[rgba[from + row]] + light[rgba[from + row + 4]];
      half[to++] = lightToByte(sum / 4);
    }
  }
}

function halveRow(level: Level, { width, height, rgba }: Level, y: number): void {
  const box = Float64Array.of(0, (y * level.height) / height, 0, ((y + 1) * level.height) / height);
  const average = new Float32Array(4);
  for (let x = 0, at = 4 * y * width; x < width; x++) {
    box[0] = (x * level.width) / width;
    box[2] = ((x + 1) * level.width) / width;
    averageBox(level, box, CLAMPED, average);
    for (let part = 0; part < 3; part++) rgba[at++] = lightToByte(average[part]);
    rgba[at++] = average[3] * 255 + 0.5;
  }
}

/**
 * Writes the linear colour and the opacity under `box`: left, top, right and bottom in texels. A texel's colour counts
 * by how much of it is covered, and by its alpha.
 */
export function averageBox(
  { width, height, rgba, hasAlpha }: Level,
  box: Float64Array,
  wrap: readonly [Wrap, Wrap],
  out: Float32Array,
): void {
  const light = LIGHT_OF_BYTE;
  const left = box[0];
  const top = box[1];
  const right = clamp(box[2], left, left + MOST_TEXELS);
  const bottom = clamp(box[3], top, top + MOST_TEXELS);
  const firstX = Math.floor(left) | 0;
  const firstY = Math.floor(top) | 0;
  const endX = Math.ceil(right) | 0;
  const endY = Math.ceil(bottom) | 0;
  const isInside = (firstX | firstY | (width - endX) | (height - endY)) >= 0;
  let red = 0;
  let green = 0;
  let blue = 0;
  let total = 0;
  for (let y = firstY, above = top; y < endY; above = ++y) {
    const rowStart = (isInside ? y : wrapTexel(y, height, wrap[1])) * width;
    const tall = (y + 1 < endY ? y + 1 : bottom) - above;
    for (let x = firstX, before = left; x < endX; before = ++x) {
      const at = 4 * (rowStart + (isInside ? x : wrapTexel(x, width, wrap[0])));
      const weight = tall * ((x + 1 < endX ? x + 1 : right) - before) * (hasAlpha ? rgba[at + 3] : 255);
      red += weight * light[rgba[at]];
      green += weight * light[rgba[at + 1]];
      blue += weight * light[rgba[at + 2]];
      total += weight;
    }
  }
  const share = total > 0 ? 1 / total : 0;
  out[0] = red * share;
  out[1] = green * share;
  out[2] = blue * share;
  out[3] = hasAlpha ? total / (255 * (right - left) * (bottom - top)) : 1;
}

function wrapTexel(texel: number, count: number, wrap: Wrap): number {
  if (wrap === 'clamp') return clamp(texel, 0, count - 1) | 0;
  const tile = Math.floor(texel / count);
  const within = (texel - tile * count) | 0;
  return wrap === 'mirror' && tile % 2 !== 0 ? count - 1 - within : within;
}

const textures = [new WeakMap<Bitmap, Texture>(), new WeakMap<Bitmap, Texture>()];

/** The texture of a skin. Frames and models that share the skin share it too. */
export function textureOf(skin: Bitmap, hasAlpha: boolean): Texture {
  const known = textures[Number(hasAlpha)];
  const texture = known.get(skin) ?? new Texture(skin, hasAlpha);
  known.set(skin, texture);
  return texture;
}
