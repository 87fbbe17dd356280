import { lanesAt, setLanes } from '../lanes';
import { Bytes, Ints } from '../numbers';

/**
 * Fills `pixels` from those of `size` bytes each that start at `from`. Each byte of `order` tells which stored byte is
 * the red, the green, the blue and the alpha. An alpha of 128 stands for none, and makes the pixels opaque.
 */
export function toRgba(stored: Bytes, from: i32, size: i32, order: i32, pixels: Ints): void {
  const places = i32x4.add(i32x4.splat(order), i32x4.mul(i32x4(0, 1, 2, 3), i32x4.splat(size * 0x01010101)));
  const opaque = i32x4.splat(order < 0 ? 0xff000000 : 0);
  for (let to = 0, end = pixels.length; to < end; to += 4) {
    setLanes(pixels, to, v128.or(i8x16.swizzle(lanesAt(stored, from + to * size), places), opaque));
  }
}

/** The least alpha of some pixels in the low byte, and the greatest in the next. */
export function alphaRange(pixels: Ints): i32 {
  let least = i32x4.splat(pixels[0]);
  let most = least;
  for (let at = 0, last = pixels.length - 4; at < pixels.length; at += at > last - 4 ? 1 : 4) {
    const four = at <= last ? lanesAt(pixels, at) : i32x4.splat(pixels[at]);
    least = i8x16.min_u(least, four);
    most = i8x16.max_u(most, four);
  }
  least = i8x16.min_u(least, i32x4.shuffle(least, least, 2, 3, 0, 1));
  most = i8x16.max_u(most, i32x4.shuffle(most, most, 2, 3, 0, 1));
  const low = min(i32(i8x16.extract_lane_u(least, 3)), i32(i8x16.extract_lane_u(least, 7)));
  return low | (max(i32(i8x16.extract_lane_u(most, 3)), i32(i8x16.extract_lane_u(most, 7))) << 8);
}
