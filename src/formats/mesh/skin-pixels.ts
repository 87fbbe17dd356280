import type { Bitmap } from '../../core/bitmap.js';
import { type LinearRgb, linearToSrgb } from '../../core/colour.js';
import { readWithinLimits } from '../../core/format.js';
import { inKernel } from '../../core/kernel.js';
import type { FileLookup } from '../../core/lookup.js';
import { IMAGE_FORMATS, readImage } from '../image/index.js';
import type { SkinImage, SkinLayer } from './source.js';

/** The models of a batch share skins, and mostly with their neighbours, so a little memory saves most decoding. */
const MOST_KEPT_BYTES = 32 << 20;

/** For each lookup, the skins used lately, oldest first. */
const keptSkins = new WeakMap<FileLookup, Map<string, Bitmap>>();

/** An additive surface is air where no channel reaches this. */
const DARK = 40;

/** In the order of the kernel's enum, which ends with a mask by grey. */
const BLENDS: readonly SkinLayer['blend'][] = ['add', 'multiply', 'over', 'mask'];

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
  const range = inKernel((kernel) => kernel.call.alphaRange(kernel.put(rgba)));
  const [least, most] = [range & 255, range >> 8];
  return most < cutoff * 255 ? 'all' : least < cutoff * 255 ? 'some' : 'none';
}

/** A copy of `skin` that is transparent where it is dark, once multiplied by `tint`. */
export function clearDarkTexels({ width, height, rgba }: Bitmap, tint: LinearRgb): Bitmap {
  return inKernel((kernel) => {
    const pixels = kernel.put(rgba);
    kernel.call.clearDark(pixels, kernel.put(Float64Array.from(tint, linearToSrgb)), DARK);
    return { width, height, rgba: kernel.take(pixels, Uint8Array) };
  });
}

/** `skin` with `image` laid over it, at the size of the larger. Like a game, it blends sRGB values and not light. */
export function addLayer(skin: Bitmap, image: Bitmap, { blend, tint = [1, 1, 1] }: SkinLayer): Bitmap {
  const { width, height } = image.rgba.length > skin.rgba.length ? image : skin;
  const isGreyMask = blend === 'mask' && transparency(image, 0.5) !== 'some';
  const mode = isGreyMask ? BLENDS.length : BLENDS.indexOf(blend);
  return inKernel((kernel) => {
    const { call } = kernel;
    const [below, top] = [skin, image].map((one) => call.stretched(kernel.put(one.rgba), one.width, width, height));
    const factors = kernel.put(Float32Array.from(tint));
    for (let y = 0; y < height; y++) call.blendRow(below, top, y * width, (y + 1) * width, mode, factors);
    return { width, height, rgba: kernel.take(below, Uint8Array) };
  });
}
