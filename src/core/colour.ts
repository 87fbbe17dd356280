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
export const BYTE_OF_ROOT: Uint8Array = new Uint8Array(2049);
for (let byte = 1; byte < 256; byte++) {
  BYTE_OF_ROOT.fill(byte, Math.ceil(2048 * Math.sqrt(srgbToLinear((byte - 0.5) / 255))));
}

/** The 8-bit sRGB value of an amount of light. It undoes {@link LIGHT_OF_BYTE} exactly. */
export function lightToByte(light: number): number {
  return light > 0 ? BYTE_OF_ROOT[light < 1 ? (Math.sqrt(light) * 2048 + 0.5) | 0 : 2048] : 0;
}

/** The light of each of some 8-bit sRGB values. */
export function lightOfBytes(bytes: Uint8Array): Float32Array {
  return new Float32Array(bytes).map((byte) => LIGHT_OF_BYTE[byte]);
}

/** The colours of `count` voxels that all have one. */
export function repeatColour(colour: ArrayLike<number>, count: number): Float32Array {
  const colours = new Float32Array(3 * count);
  if (count > 0) colours.set(colour);
  for (let filled = 3; filled < colours.length; filled *= 2) colours.copyWithin(filled, 0, filled);
  return colours;
}

/** How bright the colour at `place` in a list of linear ones looks, from 0 to 1. */
export function luminanceAt(colours: Float32Array, place: number): number {
  return 0.2126 * colours[3 * place] + 0.7152 * colours[3 * place + 1] + 0.0722 * colours[3 * place + 2];
}

/** The colour at `place` in a list of linear ones, in sRGB as `0xRRGGBB`. */
export function packedColourAt(colours: Float32Array, place: number): number {
  const at = 3 * place;
  return (lightToByte(colours[at]) << 16) | (lightToByte(colours[at + 1]) << 8) | lightToByte(colours[at + 2]);
}
