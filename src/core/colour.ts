/** A colour in linear light, each part from 0 to 1. Colours are mixed in this form only. */
export type LinearRgb = readonly [number, number, number];

/** The light of an sRGB value. Both run from 0 to 1. */
export function srgbToLinear(value: number): number {
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
}

/** The sRGB value of an amount of light. Both run from 0 to 1. */
export function linearToSrgb(light: number): number {
  return light <= 0.0031308 ? light * 12.92 : 1.055 * light ** (1 / 2.4) - 0.055;
}

/** The light of each 8-bit sRGB value. */
export const LIGHT_OF_BYTE: Float32Array = Float32Array.from({ length: 256 }, (_, byte) => srgbToLinear(byte / 255));

/** An 8-bit sRGB colour in linear light. */
export function rgbToLinear(red: number, green: number, blue: number): LinearRgb {
  return [LIGHT_OF_BYTE[red], LIGHT_OF_BYTE[green], LIGHT_OF_BYTE[blue]];
}

/** Indexed by the square root of the light, which spaces the steps about evenly in sRGB. */
const BYTE_OF_ROOT = Uint8Array.from({ length: 2049 }, (_, root) => Math.round(255 * linearToSrgb((root / 2048) ** 2)));

/** The 8-bit sRGB value of an amount of light. It undoes {@link LIGHT_OF_BYTE} exactly. */
export function lightToByte(light: number): number {
  return light > 0 ? BYTE_OF_ROOT[light < 1 ? (Math.sqrt(light) * 2048 + 0.5) | 0 : 2048] : 0;
}

/** Writes a linear colour into `out` at `at` as OKLab, in which equal distances look about equally different. */
export function linearToOklab(red: number, green: number, blue: number, out: Float32Array, at: number): void {
  const long = Math.cbrt(0.4122214708 * red + 0.5363325363 * green + 0.0514459929 * blue);
  const medium = Math.cbrt(0.2119034982 * red + 0.6806995451 * green + 0.1073969566 * blue);
  const short = Math.cbrt(0.0883024619 * red + 0.2817188376 * green + 0.6299787005 * blue);
  out[at] = 0.2104542553 * long + 0.793617785 * medium - 0.0040720468 * short;
  out[at + 1] = 1.9779984951 * long - 2.428592205 * medium + 0.4505937099 * short;
  out[at + 2] = 0.0259040371 * long + 0.7827717662 * medium - 0.808675766 * short;
}

/** 8-bit sRGB triples as OKLab. */
export function oklabOfBytes(rgb: Uint8Array): Float32Array {
  const lab = new Float32Array(rgb.length);
  for (let at = 0; at < rgb.length; at += 3) {
    linearToOklab(LIGHT_OF_BYTE[rgb[at]], LIGHT_OF_BYTE[rgb[at + 1]], LIGHT_OF_BYTE[rgb[at + 2]], lab, at);
  }
  return lab;
}

/** The colours of `count` voxels that all have one. */
export function repeatColour(colour: ArrayLike<number>, count: number): Float32Array {
  const colours = new Float32Array(3 * count);
  if (count > 0) colours.set(colour);
  for (let filled = 3; filled < colours.length; filled *= 2) colours.copyWithin(filled, 0, filled);
  return colours;
}

/** Whether the colour at `at` is the same as the one before it. */
export function isSameAsPrevious(colours: Float32Array, at: number): boolean {
  return (
    at > 0 &&
    colours[at] === colours[at - 3] &&
    colours[at + 1] === colours[at - 2] &&
    colours[at + 2] === colours[at - 1]
  );
}
