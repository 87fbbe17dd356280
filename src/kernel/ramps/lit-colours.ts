import { toOklab } from '../colour';
import { lanesAt, setLanes } from '../lanes';
import { Floats } from '../numbers';
import { blank } from '../stack';

/** Triples of linear red, green and blue, each brought to an OKLab lightness. */
export function litColours(colours: Floats, lightness: Floats): Floats {
  const lit = blank<f32>(colours.length);
  for (let voxel = 0; voxel < lightness.length; voxel++) {
    const colour = aboveBlack(lanesAt(colours, 3 * voxel));
    setLanes(lit, 3 * voxel, brightened(colour, lightness[voxel] / f32x4.extract_lane(toOklab(colour), 0)));
  }
  return lit;
}

/** A colour that light can be multiplied into. */
export function aboveBlack(colour: v128): v128 {
  return f32x4.add(colour, f32x4.splat(1e-6));
}

/** A colour with its OKLab lightness multiplied by `factor`. */
export function brightened(colour: v128, factor: f32): v128 {
  return f32x4.pmin(f32x4.mul(colour, f32x4.splat(factor * factor * factor)), f32x4.splat(1));
}
