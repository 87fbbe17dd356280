// A colour is four floats: linear red, green and blue, and a fourth that is its opacity or its weight, or unused. A
// pixel is 8-bit sRGB in an integer, with red lowest and alpha highest.

import { lanesAt, plusTimes, setLanes } from './lanes';
import { Bytes, Floats, Ints } from './numbers';
import { blank } from './stack';

/** The tables of `core/colour.ts`, which the host fills in. */
export const LIGHT_OF_BYTE = memory.data(4 * 256, 16);
export const BYTE_OF_ROOT = memory.data(2049);

/** The pixel whose red, green and blue start at `at`. */
export function pixelAt(rgb: Bytes, at: i32): i32 {
  return i32(rgb[at]) | (i32(rgb[at + 1]) << 8) | (i32(rgb[at + 2]) << 16);
}

/** The colour of a pixel, with a weight of 1. */
export function colourOf(pixel: i32): v128 {
  const red = v128.load32_lane(4 * (pixel & 255), f32x4.splat(1), 0, LIGHT_OF_BYTE);
  const green = v128.load32_lane(4 * ((pixel >> 8) & 255), red, 1, LIGHT_OF_BYTE);
  return v128.load32_lane(4 * ((pixel >> 16) & 255), green, 2, LIGHT_OF_BYTE);
}

/** The same for a pixel of an array. Reading its bytes singly is quicker than taking it apart. */
export function colourAt(pixels: Ints, at: i32): v128 {
  if (!ASC_NO_ASSERT) assert(u32(at) < u32(pixels.length));
  const address = changetype<usize>(pixels) + 4 * usize(at);
  const red = v128.load32_lane(4 * usize(load<u8>(address, 0)), f32x4.splat(1), 0, LIGHT_OF_BYTE);
  const green = v128.load32_lane(4 * usize(load<u8>(address, 1)), red, 1, LIGHT_OF_BYTE);
  return v128.load32_lane(4 * usize(load<u8>(address, 2)), green, 2, LIGHT_OF_BYTE);
}

/** The pixel of a colour, without alpha. */
export function pixelOf(colour: v128): i32 {
  const light = f32x4.pmin(f32x4.pmax(f32x4.splat(0), colour), f32x4.splat(1));
  // Adding 2²³ leaves the nearest whole number in a float's low bits.
  const roots = plusTimes(f32x4.splat(8388608), 2048, f32x4.sqrt(light));
  return (
    i32(load<u8>(i16x8.extract_lane_u(roots, 0), BYTE_OF_ROOT)) |
    (i32(load<u8>(i16x8.extract_lane_u(roots, 2), BYTE_OF_ROOT)) << 8) |
    (i32(load<u8>(i16x8.extract_lane_u(roots, 4), BYTE_OF_ROOT)) << 16)
  );
}

/** The four bytes of a pixel as plain numbers, from 0 to 255. */
export function channelsOf(pixel: i32): v128 {
  return f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(i32x4.splat(pixel))));
}

/** The pixel whose bytes are nearest to four such numbers. */
export function pixelOfChannels(channels: v128): i32 {
  const whole = i32x4.trunc_sat_f32x4_s(f32x4.nearest(channels));
  const halves = i16x8.narrow_i32x4_s(whole, whole);
  return i32x4.extract_lane(i8x16.narrow_i16x8_u(halves, halves), 0);
}

/** The same red, green and blue with another fourth part. */
export function withFourth(colour: v128, fourth: f32): v128 {
  return f32x4.replace_lane(colour, 3, fourth);
}

export function fourthOf(colour: v128): f32 {
  return f32x4.extract_lane(colour, 3);
}

/** A sum of weighted colours as their mean, with a weight of 1. */
export function meanOf(sum: v128): v128 {
  return f32x4.div(sum, f32x4.splat(fourthOf(sum)));
}

/** A colour as L, a and b of OKLab, in which equal distances look about equally different. */
export function toOklab(colour: v128): v128 {
  const cones = mix(
    colour,
    f32x4(0.4122214708, 0.2119034982, 0.0883024619, 0),
    f32x4(0.5363325363, 0.6806995451, 0.2817188376, 0),
    f32x4(0.0514459929, 0.1073969566, 0.6299787005, 0),
  );
  return mix(
    cubeRoots(cones),
    f32x4(0.2104542553, 1.9779984951, 0.0259040371, 0),
    f32x4(0.793617785, -2.428592205, 0.7827717662, 0),
    f32x4(-0.0040720468, 0.4505937099, -0.808675766, 0),
  );
}

/** Triples of linear red, green and blue as OKLab. */
export function oklabOf(colours: Floats): Floats {
  const lab = blank<f32>(colours.length);
  for (let at = 0; at < colours.length; at += 3) setLanes(lab, at, toOklab(lanesAt(colours, at)));
  return lab;
}

/** Triples of 8-bit sRGB as OKLab. */
export function oklabOfBytes(rgb: Bytes): Floats {
  const lab = blank<f32>(rgb.length);
  for (let at = 0; at < rgb.length; at += 3) setLanes(lab, at, toOklab(colourOf(pixelAt(rgb, at))));
  return lab;
}

/** The three columns of a matrix, times the first three of `parts`. */
function mix(parts: v128, first: v128, second: v128, third: v128): v128 {
  const start = f32x4.mul(f32x4.splat(f32x4.extract_lane(parts, 0)), first);
  return plusTimes(plusTimes(start, f32x4.extract_lane(parts, 1), second), f32x4.extract_lane(parts, 2), third);
}

/** A third of a float's bits is a third of its logarithm, and so a guess that Newton's method soon makes exact. */
function cubeRoots(values: v128): v128 {
  const third = f32x4.splat(1.0 / 3);
  const thirdOfBits = i32x4.trunc_sat_f32x4_s(f32x4.mul(f32x4.convert_i32x4_s(values), third));
  let roots = i32x4.add(thirdOfBits, i32x4.splat(0x2a510000));
  for (let step = 0; step < 3; step++) {
    roots = f32x4.mul(plusTimes(f32x4.div(values, f32x4.mul(roots, roots)), 2, roots), third);
  }
  return roots;
}
