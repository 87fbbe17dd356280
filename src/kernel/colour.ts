import { Bytes, Floats } from './numbers';
import { blank } from './stack';

/** The tables of `core/colour.ts`, which the host fills in. */
export const LIGHT_OF_BYTE = memory.data(4 * 256, 16);
export const BYTE_OF_ROOT = memory.data(2049);

/** The light of an 8-bit sRGB value. */
export function lightOf(byte: i32): f32 {
  return load<f32>(4 * usize(byte), LIGHT_OF_BYTE);
}

/** The 8-bit sRGB value of an amount of light. */
export function byteOf(light: f64): i32 {
  return light > 0 ? i32(load<u8>(light < 1 ? usize(sqrt(light) * 2048 + 0.5) : 2048, BYTE_OF_ROOT)) : 0;
}

/** Writes a linear colour into `out` at `at` as OKLab, in which equal distances look about equally different. */
export function writeOklab(red: f64, green: f64, blue: f64, out: Floats, at: i32): void {
  const long = Math.cbrt(0.4122214708 * red + 0.5363325363 * green + 0.0514459929 * blue);
  const medium = Math.cbrt(0.2119034982 * red + 0.6806995451 * green + 0.1073969566 * blue);
  const short = Math.cbrt(0.0883024619 * red + 0.2817188376 * green + 0.6299787005 * blue);
  out[at] = f32(0.2104542553 * long + 0.793617785 * medium - 0.0040720468 * short);
  out[at + 1] = f32(1.9779984951 * long - 2.428592205 * medium + 0.4505937099 * short);
  out[at + 2] = f32(0.0259040371 * long + 0.7827717662 * medium - 0.808675766 * short);
}

/** Linear colours as OKLab. */
export function oklabOf(colours: Floats): Floats {
  const lab = blank<f32>(colours.length);
  for (let at = 0; at < colours.length; at += 3) writeOklab(colours[at], colours[at + 1], colours[at + 2], lab, at);
  return lab;
}

/** 8-bit sRGB triples as OKLab. */
export function oklabOfBytes(rgb: Bytes): Floats {
  const lab = blank<f32>(rgb.length);
  for (let at = 0; at < rgb.length; at += 3) {
    writeOklab(lightOf(rgb[at]), lightOf(rgb[at + 1]), lightOf(rgb[at + 2]), lab, at);
  }
  return lab;
}

/** Whether the colour at `at` is the same as the one before it. */
export function isSameAsPrevious(colours: Floats, at: i32): bool {
  return (
    at > 0 &&
    colours[at] === colours[at - 3] &&
    colours[at + 1] === colours[at - 2] &&
    colours[at + 2] === colours[at - 1]
  );
}
