import { srgbToLinear } from '../../src/core/colour.js';

const TO_CONES = [
  [0.4122214708, 0.5363325363, 0.0514459929],
  [0.2119034982, 0.6806995451, 0.1073969566],
  [0.0883024619, 0.2817188376, 0.6299787005],
];
const TO_LAB = [
  [0.2104542553, 0.793617785, -0.0040720468],
  [1.9779984951, -2.428592205, 0.4505937099],
  [0.0259040371, 0.7827717662, -0.808675766],
];
const times = (matrix, vector) => matrix.map((row) => row.reduce((sum, factor, i) => sum + factor * vector[i], 0));

/** An 8-bit sRGB colour in OKLab, by Björn Ottosson's definition and at full precision. */
export function oklabOf(rgb) {
  const light = Array.from(rgb, (byte) => srgbToLinear(byte / 255));
  return times(TO_LAB, times(TO_CONES, light).map(Math.cbrt));
}
