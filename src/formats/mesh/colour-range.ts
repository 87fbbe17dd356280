import { type LinearRgb, srgbToLinear } from '../../core/colour.js';
import { clamp, vec3 } from '../../core/vec.js';
import type { SourceMaterial } from './source.js';

/** A colour that is meant to be brighter than white stays below this. */
const BRIGHTEST = 10;

/**
 * A material's colour from red, green and blue that ought to run from 0 to 1, where `toLight` makes them linear. Some
 * exporters write sRGB from 0 to 255 there.
 */
export function materialColour(
  values: readonly number[],
  toLight = (value: number): number => value,
): Pick<SourceMaterial, 'colour' | 'hadByteColour'> {
  const most = Math.max(...values);
  const hadByteColour = most > BRIGHTEST || (most >= 2 && values.every(Number.isInteger));
  const colour: LinearRgb = vec3((channel) =>
    hadByteColour ? srgbToLinear(clamp(values[channel] / 255, 0, 1)) : toLight(clamp(values[channel], 0, 1)),
  );
  return { colour, hadByteColour };
}
