import { channelsOf, fourthOf, pixelOfChannels } from '../colour';
import { lanesAt } from '../lanes';
import { Doubles, Floats, Ints, mostOf } from '../numbers';
import { blank } from '../stack';

/** How a layer changes what lies below it. The last two change only its alpha. */
export enum Blend {
  Add,
  Multiply,
  Over,
  MaskByAlpha,
  MaskByGrey,
}

/** Pixels in rows of `across`, stretched to another size without mixing. */
export function stretched(pixels: Ints, across: i32, width: i32, height: i32): Ints {
  const down = pixels.length / across;
  if (across === width && down === height) return pixels;
  const result = blank<i32>(width * height);
  const columns = blank<i32>(width);
  for (let x = 0; x < width; x++) columns[x] = (x * across) / width;
  for (let y = 0; y < height; y++) {
    const row = ((y * down) / height) * across;
    for (let x = 0; x < width; x++) result[y * width + x] = pixels[row + columns[x]];
  }
  return result;
}

/** Lays `layer`, times `tint`, over the pixels of `skin` from `from` up to `to`. */
export function blendRow(skin: Ints, layer: Ints, from: i32, to: i32, blend: Blend, tint: Floats): void {
  const full = f32x4.splat(255);
  const kept = blend < Blend.MaskByAlpha ? 0xff000000 : 0xffffff;
  for (let at = from; at < to; at++) {
    const below = channelsOf(skin[at]);
    const top = channelsOf(layer[at]);
    const above = f32x4.mul(top, lanesAt(tint, 0));
    let mixed = top;
    if (blend === Blend.Add) mixed = f32x4.add(below, above);
    else if (blend === Blend.Multiply) mixed = f32x4.div(f32x4.mul(below, above), full);
    else if (blend === Blend.Over) {
      mixed = f32x4.add(below, f32x4.div(f32x4.mul(f32x4.sub(above, below), f32x4.splat(fourthOf(top))), full));
    } else if (blend === Blend.MaskByGrey) {
      mixed = f32x4.splat((f32x4.extract_lane(top, 0) + f32x4.extract_lane(top, 1) + f32x4.extract_lane(top, 2)) / 3);
    }
    skin[at] = (skin[at] & kept) | (pixelOfChannels(mixed) & ~kept);
  }
}

/** Makes the pixels transparent of which no channel, times its `tint`, reaches `dark`, and the others opaque. */
export function clearDark(skin: Ints, tint: Doubles, dark: f64): void {
  for (let at = 0; at < skin.length; at++) {
    const pixel = skin[at];
    const brightest = mostOf(tint[0] * (pixel & 255), tint[1] * ((pixel >> 8) & 255), tint[2] * ((pixel >> 16) & 255));
    skin[at] = brightest < dark ? pixel & 0xffffff : pixel | 0xff000000;
  }
}
