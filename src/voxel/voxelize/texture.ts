import type { Bitmap } from '../../core/bitmap.js';
import { LIGHT_OF_BYTE } from '../../core/colour.js';
import type { Wrap } from '../../core/mesh.js';

/** A skin at one level of detail: linear red, green and blue times alpha, and alpha, each from 0 to `FULL`. */
interface Level {
  width: number;
  height: number;
  texels: Uint16Array;
}

const FULL = 65535;
const CLAMPED: readonly [Wrap, Wrap] = ['clamp', 'clamp'];

/** A skin that can be averaged over any box in a few steps, from halvings that are made when first needed. */
export class Texture {
  /** The box to average, as left, top, right and bottom in skin coordinates. The caller fills it in. */
  readonly box = new Float64Array(4);
  /** The part of the skin that the box must not stray from, in the same order. It is infinite where there is none. */
  readonly fence = new Float64Array(4);
  /** The last average: linear red, green and blue times alpha, and alpha, each from 0 to 1. */
  readonly average = new Float32Array(4);
  private readonly levels: Level[];

  /** Unless `hasAlpha`, every texel counts as opaque. */
  constructor({ width, height, rgba }: Bitmap, hasAlpha: boolean) {
    this.levels = [{ width, height, texels: linearTexels(rgba, hasAlpha) }];
  }

  /** Averages `box` into `average`. A box with no size gives the texel that it lies in. */
  sample(wrap: readonly [Wrap, Wrap]): void {
    const { box, levels } = this;
    const across = (box[2] - box[0]) * levels[0].width;
    const down = (box[3] - box[1]) * levels[0].height;
    // Use the finest level at which the box is at most 2 texels one way and 6 the other.
    let excess = Math.max(Math.min(across, down) / 2, Math.max(across, down) / 6);
    let level = levels[0];
    for (let i = 1; excess > 1 && level.texels.length > 4; i++, excess /= 2) {
      if (i === levels.length) levels.push(halved(level));
      level = levels[i];
    }
    if (level !== levels[0]) {
      this.keepOffFence(0, level.width, levels[0].width);
      this.keepOffFence(1, level.height, levels[0].height);
    }
    averageBox(level, box, wrap, this.average);
  }

  /** A coarse texel that lies across the fence would bring in what is beyond, so the box draws back to whole ones. */
  private keepOffFence(part: number, texels: number, finest: number): void {
    const { box, fence } = this;
    // Halving an odd side blurs each texel a little into the next.
    const margin = finest % texels === 0 ? -1e-3 : 0.5;
    const least = Math.ceil(fence[part] * texels + margin) / texels;
    const most = Math.floor(fence[part + 2] * texels - margin) / texels;
    if (least >= most) return;
    box[part] = clamp(box[part], least + 1e-9, most - 1e-3 / texels);
    box[part + 2] = clamp(box[part + 2], least, most - 1e-9);
  }
}

const LIGHT = new Uint16Array(256).map((_, byte) => LIGHT_OF_BYTE[byte] * FULL + 0.5);

function linearTexels(rgba: Uint8Array, hasAlpha: boolean): Uint16Array {
  const texels = new Uint16Array(rgba.length);
  // In pieces, so that the engine has compiled the loop long before the picture ends.
  for (let at = 0; at < rgba.length; at += 1024) lighten(rgba, texels, at, Math.min(at + 1024, rgba.length));
  if (hasAlpha) applyAlpha(rgba, texels);
  return texels;
}

function lighten(rgba: Uint8Array, texels: Uint16Array, start: number, end: number): void {
  for (let at = start; at < end; at += 4) {
    texels[at] = LIGHT[rgba[at]];
    texels[at + 1] = LIGHT[rgba[at + 1]];
    texels[at + 2] = LIGHT[rgba[at + 2]];
    texels[at + 3] = FULL;
  }
}

function applyAlpha(rgba: Uint8Array, texels: Uint16Array): void {
  for (let at = 0; at < rgba.length; at += 4) {
    const alpha = rgba[at + 3];
    if (alpha < 255) for (let part = at; part < at + 4; part++) texels[part] = (texels[part] * alpha + 127) / 255;
  }
}

function halved(level: Level): Level {
  const width = Math.ceil(level.width / 2);
  const height = Math.ceil(level.height / 2);
  const texels = new Uint16Array(4 * width * height);
  if (level.width % 2 === 0 && level.height % 2 === 0) halveEvenly(level, texels);
  else {
    const box = new Float64Array(4);
    const average = new Float32Array(4);
    for (let y = 0, at = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        box[0] = x / width;
        box[1] = y / height;
        box[2] = (x + 1) / width;
        box[3] = (y + 1) / height;
        averageBox(level, box, CLAMPED, average);
        for (let part = 0; part < 4; part++) texels[at++] = average[part] * FULL + 0.5;
      }
    }
  }
  return { width, height, texels };
}

function halveEvenly({ width, height, texels }: Level, half: Uint16Array): void {
  const row = 4 * width;
  for (let y = 0, to = 0; y < height; y += 2) {
    for (let from = y * row, end = from + row; from < end; from += 4) {
      for (const stop = from + 4; from < stop; from++) {
        half[to++] = (texels[from] + texels[from + 4] + texels[from + row] + texels[from + row + 4] + 2) >> 2;
      }
    }
  }
}

/** More texels each way than `sample` ever asks for, unless the level is a single texel. */
const MOST_TEXELS = 8;

/** Averages the texels under `box`, each weighted by how much of it is covered. */
function averageBox(
  { width, height, texels }: Level,
  box: Float64Array,
  wrap: readonly [Wrap, Wrap],
  out: Float32Array,
): void {
  const left = box[0] * width;
  const top = box[1] * height;
  const right = left + clamp((box[2] - box[0]) * width, 1e-6, MOST_TEXELS);
  const bottom = top + clamp((box[3] - box[1]) * height, 1e-6, MOST_TEXELS);
  const firstX = Math.floor(left) | 0;
  const firstY = Math.floor(top) | 0;
  const isInside = firstX >= 0 && firstY >= 0 && right <= width && bottom <= height;
  let red = 0;
  let green = 0;
  let blue = 0;
  let alpha = 0;
  for (let y = firstY, above = top; y < bottom; above = ++y) {
    const rowStart = (isInside ? y : wrapTexel(y, height, wrap[1])) * width;
    const tall = Math.min(y + 1, bottom) - above;
    for (let x = firstX, before = left; x < right; before = ++x) {
      const at = 4 * (rowStart + (isInside ? x : wrapTexel(x, width, wrap[0])));
      const area = tall * (Math.min(x + 1, right) - before);
      red += area * texels[at];
      green += area * texels[at + 1];
      blue += area * texels[at + 2];
      alpha += area * texels[at + 3];
    }
  }
  const share = 1 / (FULL * (right - left) * (bottom - top));
  out[0] = red * share;
  out[1] = green * share;
  out[2] = blue * share;
  out[3] = alpha * share;
}

const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

function wrapTexel(texel: number, count: number, wrap: Wrap): number {
  if (wrap === 'clamp') return clamp(texel, 0, count - 1);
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
