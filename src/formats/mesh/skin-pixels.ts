import type { Bitmap } from '../../core/bitmap.js';
import { type LinearRgb, linearToSrgb } from '../../core/colour.js';
import { readWithinLimits } from '../../core/format.js';
import type { FileLookup } from '../../core/lookup.js';
import { IMAGE_FORMATS, readImage } from '../image/index.js';
import type { SkinImage, SkinLayer } from './source.js';

/** The models of a batch share skins, and mostly with their neighbours, so a little memory saves most decoding. */
const MOST_KEPT_BYTES = 32 << 20;

/** For each lookup, the skins used lately, oldest first. */
const keptSkins = new WeakMap<FileLookup, Map<string, Bitmap>>();

/** An additive surface is air where no channel reaches this. */
const DARK = 40;

/** What is the same for all uses of one image. */
export function keyOfImage(image: SkinImage): string | Uint8Array | undefined {
  if (image.status === 'missing') return undefined;
  return image.status === 'embedded' ? image.bytes : image.path;
}

/** The pixels of an image that is not missing. They may be shared with other meshes, and must not be changed. */
export async function decodeImage(image: SkinImage, lookup: FileLookup): Promise<Bitmap | undefined> {
  if (image.status === 'missing') return undefined;
  return image.status === 'embedded' ? readImage(image.bytes, image.name, lookup) : decodeSkin(image.path, lookup);
}

async function decodeSkin(path: string, lookup: FileLookup): Promise<Bitmap> {
  const kept = keptSkins.get(lookup) ?? new Map<string, Bitmap>();
  keptSkins.set(lookup, kept);
  const skin = kept.get(path) ?? (await readImage(readWithinLimits(IMAGE_FORMATS, path, lookup), path, lookup));
  kept.delete(path);
  kept.set(path, skin);
  let bytes = [...kept.values()].reduce((sum, { rgba }) => sum + rgba.length, 0);
  for (const [oldest, { rgba }] of kept) {
    if (bytes <= MOST_KEPT_BYTES || oldest === path) break;
    kept.delete(oldest);
    bytes -= rgba.length;
  }
  return skin;
}

/** Whether none, some or all of a skin has alpha below `cutoff`, which runs from 0 to 1. */
export function transparency({ rgba }: Bitmap, cutoff: number): 'none' | 'some' | 'all' {
  const least = cutoff * 255;
  const firstIsClear = rgba[3] < least;
  for (let at = 7; at < rgba.length; at += 4) if (rgba[at] < least !== firstIsClear) return 'some';
  return firstIsClear ? 'all' : 'none';
}

/** A copy of `skin` that is transparent where it is dark, once multiplied by `tint`. */
export function clearDarkTexels({ width, height, rgba: source }: Bitmap, tint: LinearRgb): Bitmap {
  const [red, green, blue] = tint.map(linearToSrgb);
  const rgba = new Uint8Array(source);
  for (let at = 0; at < rgba.length; at += 4) {
    rgba[at + 3] = Math.max(rgba[at] * red, rgba[at + 1] * green, rgba[at + 2] * blue) < DARK ? 0 : 255;
  }
  return { width, height, rgba };
}

/** `skin` with `image` laid over it, at the size of the larger. Like a game, it blends sRGB values and not light. */
export function addLayer(skin: Bitmap, image: Bitmap, { blend, tint = [1, 1, 1] }: SkinLayer): Bitmap {
  const { width, height } = image.rgba.length > skin.rgba.length ? image : skin;
  const rgba = stretch(skin, width, height);
  const top = stretch(image, width, height);
  const maskIsAlpha = blend === 'mask' && transparency(image, 0.5) === 'some';
  for (let at = 0; at < rgba.length; at += 4) {
    if (blend === 'mask') {
      rgba[at + 3] = maskIsAlpha ? top[at + 3] : (top[at] + top[at + 1] + top[at + 2]) / 3;
      continue;
    }
    for (let k = 0; k < 3; k++) {
      const below = rgba[at + k];
      const above = top[at + k] * tint[k];
      if (blend === 'add') rgba[at + k] = below + above;
      else if (blend === 'multiply') rgba[at + k] = (below * above) / 255;
      else rgba[at + k] = below + ((above - below) * top[at + 3]) / 255;
    }
  }
  return { width, height, rgba: new Uint8Array(rgba.buffer) };
}

function stretch(image: Bitmap, width: number, height: number): Uint8ClampedArray {
  if (image.width === width && image.height === height) return new Uint8ClampedArray(image.rgba);
  const rgba = new Uint8ClampedArray(width * height * 4);
  for (let y = 0, at = 0; y < height; y++) {
    const row = Math.floor((y * image.height) / height) * image.width;
    for (let x = 0; x < width; x++) {
      const from = (row + Math.floor((x * image.width) / width)) * 4;
      for (let k = 0; k < 4; k++) rgba[at++] = image.rgba[from + k];
    }
  }
  return rgba;
}
