import type { Bitmap } from '../../core/bitmap.js';
import { LIGHT_OF_BYTE } from '../../core/colour.js';
import type { Wrap } from '../../core/mesh.js';
import { inPieces } from '../../core/pieces.js';
import { clamp } from '../../core/vec.js';

/** A skin at one level of detail: linear red, green and blue times alpha, and alpha, each from 0 to `FULL`. */
export interface Level {
  width: number;
  height: number;
  texels: Uint16Array;
}

const FULL = 65535;
const CLAMPED: readonly [Wrap, Wrap] = ['clamp', 'clamp'];

/** A skin that can be averaged over any box in a few steps, from levels that are made when first needed. */
export class Texture {
  readonly width: number;
  readonly height: number;
  private readonly rgba: Uint8Array;
  private readonly hasAlpha: boolean;
  private readonly levels: Level[] = [];

  /** Unless `hasAlpha`, every texel counts as opaque. */
  constructor({ width, height, rgba }: Bitmap, hasAlpha: boolean) {
    this.width = width;
    this.height = height;
    this.rgba = rgba;
    this.hasAlpha = hasAlpha;
  }

  /** The finest level at which a box of this size in skin coordinates is at most 2 texels one way and 6 the other. */
  levelFor(spanU: number, spanV: number): Level {
    const { width, height, levels } = this;
    const across = spanU * width;
    const down = spanV * height;
    let excess = Math.max(Math.min(across, down) / 2, Math.max(across, down) / 6);
    levels[0] ??= { width, height, texels: linearTexels(this.rgba, this.hasAlpha) };
    let level = levels[0];
    for (let i = 1; excess > 1 + 1e-6 && level.texels.length > 4; i++, excess /= 2) {
      if (i === levels.length) levels.push(halved(level));
      level = levels[i];
    }
    return level;
  }
}

const LIGHT = new Uint16Array(256).map((_, byte) => LIGHT_OF_BYTE[byte] * FULL + 0.5);

function linearTexels(rgba: Uint8Array, hasAlpha: boolean): Uint16Array {
  const texels = new Uint16Array(rgba.length);
  inPieces(rgba.length / 4, (from, to) => lighten(rgba, texels, 4 * from, 4 * to));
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
  if (level.width % 2 === 0 && level.height % 2 === 0) {
    for (let y = 0; y < height; y++) halveRow(level.texels, y, level.width, texels);
  } else {
    const box = new Float64Array(4);
    const average = new Float32Array(4);
    for (let y = 0, at = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        box[0] = (x * level.width) / width;
        box[1] = (y * level.height) / height;
        box[2] = ((x + 1) * level.width) / width;
        box[3] = ((y + 1) * level.height) / height;
        averageBox(level, box, CLAMPED, average);
        for (let part = 0; part < 4; part++) texels[at++] = average[part] * FULL + 0.5;
      }
    }
  }
  return { width, height, texels };
}

function halveRow(texels: Uint16Array, y: number, width: number, half: Uint16Array): void {
  const row = 4 * width;
  for (let from = 2 * y * row, end = from + row, to = (y * row) >> 1; from < end; from += 4) {
    for (const stop = from + 4; from < stop; from++) {
      half[to++] = (texels[from] + texels[from + 4] + texels[from + row] + texels[from + row + 4] + 2) >> 2;
    }
  }
}

/** More texels each way than a box has at its level, unless the level is a single texel. */
const MOST_TEXELS = 13;

/** Averages the texels under `box`: left, top, right and bottom in texels. Each counts by how much of it is covered. */
export function averageBox(
  { width, height, texels }: Level,
  box: Float64Array,
  wrap: readonly [Wrap, Wrap],
  out: Float32Array,
): void {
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
  let alpha = 0;
  for (let y = firstY, above = top; y < endY; above = ++y) {
    const rowStart = (isInside ? y : wrapTexel(y, height, wrap[1])) * width;
    const tall = (y + 1 < endY ? y + 1 : bottom) - above;
    for (let x = firstX, before = left; x < endX; before = ++x) {
      const at = 4 * (rowStart + (isInside ? x : wrapTexel(x, width, wrap[0])));
      const area = tall * ((x + 1 < endX ? x + 1 : right) - before);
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
