import { CellCursor } from '../bit-grid';
import { toOklab } from '../colour';
import { lanesAt, setLanes } from '../lanes';
import { Bytes, Floats, Ints } from '../numbers';
import { blank } from '../stack';
import { Ramps } from './ramps';
import { Survey } from './swatches';

/** The standard deviation of lightness that a grain of 1 gives to a plain surface of middle lightness. */
const FULL_GRAIN: f32 = 0.06;
/** A skin that steps by this much from voxel to voxel gets half of the grain that it can do without. */
const DETAILED: f32 = 0.03;
/** How far the edges of the bands on a slope are frayed, at most. */
const MOST_FRAYING: f32 = 0.008;

/** The index of each voxel: that of its swatch's ramp for its lightness. The grain is anchored at the cell `origin`. */
export function shadeAlongRamps(survey: Survey, ramps: Ramps, chosen: Ints, grain: f32, origin: Ints): Bytes {
  const indices = blank<u8>(survey.cells.length);
  const cursor = new CellCursor(survey.grid);
  for (let voxel = 0; voxel < indices.length; voxel++) {
    cursor.moveTo(survey.cells[voxel]);
    const noise = noiseAt(cursor.x - origin[0], cursor.y - origin[1], cursor.z - origin[2]);
    indices[voxel] = u8(indexOf(survey, voxel, ramps, chosen[survey.swatches[voxel]], grain, noise));
  }
  return indices;
}

function indexOf(survey: Survey, voxel: i32, ramps: Ramps, ramp: i32, grain: f32, noise: f32): i32 {
  if (ramp >= ramps.firstGlowing) return ramps.indexAt(ramp, survey.lightness[voxel]);
  const lightness = ramps.withinReach(ramp, survey.lightness[voxel]);
  const detail = survey.detail[voxel] / DETAILED;
  const plainness: f32 = 0.35 + 0.65 / (1 + detail * detail);
  const strength = grain * FULL_GRAIN * plainness * min<f32>(0.4 + 1.5 * lightness, 1);
  const fraying = min<f32>(0.6 * survey.slope[voxel], MOST_FRAYING);
  return ramps.indexAt(ramp, lightness + noise * max(strength, fraying));
}

/**
 * A number about 0 with a standard deviation of 1, which depends on position alone. It is the sum of flecks of one
 * voxel and dabs of three sizes, which lie askew so that no grid shows.
 */
function noiseAt(x: i32, y: i32, z: i32): f32 {
  const across = i32x4(x, (x + (z >> 1)) >> 1, (2 * x + y + 1) >> 2, (3 * x + z - y) >> 4);
  const deep = i32x4(y, (y + (x >> 1)) >> 1, (2 * y + x + 3) >> 2, (3 * y + x - z) >> 4);
  const down = i32x4(z, (z + (y >> 1) + (x >> 2)) >> 1, (3 * z + x - y) >> 3, (3 * z + y - x) >> 4);
  let hash = i32x4.add(times(across, 0x2c1b3c6d), times(deep, 0x297a2d39));
  hash = i32x4.add(i32x4.add(hash, times(down, 0x61c88647)), i32x4(0x1234567, 0x3c6ef372, 0x5be0cd19, 0x510e527f));
  hash = times(v128.xor(hash, i32x4.shr_u(hash, 15)), 0x7feb352d);
  hash = times(v128.xor(hash, i32x4.shr_u(hash, 13)), 0x45d9f3b3);
  const parts = f32x4.mul(f32x4.convert_i32x4_s(hash), f32x4(1.05, 0.9, 0.8, 0.66));
  const sum = f32x4.extract_lane(parts, 0) + f32x4.extract_lane(parts, 1) + f32x4.extract_lane(parts, 2);
  return (sum + f32x4.extract_lane(parts, 3)) / 2147483648.0;
}

function times(lanes: v128, factor: i32): v128 {
  return i32x4.mul(lanes, i32x4.splat(factor));
}

/** Triples of linear red, green and blue, each brought to an OKLab lightness. Black becomes grey. */
export function litColours(colours: Floats, lightness: Floats): Floats {
  const lit = blank<f32>(colours.length);
  for (let voxel = 0; voxel < lightness.length; voxel++) {
    setLanes(lit, 3 * voxel, atLightness(lanesAt(colours, 3 * voxel), lightness[voxel]));
  }
  return lit;
}

function atLightness(unlit: v128, lightness: f32): v128 {
  const colour = f32x4.add(unlit, f32x4.splat(1e-6));
  const ratio = lightness / f32x4.extract_lane(toOklab(colour), 0);
  return f32x4.pmin(f32x4.mul(colour, f32x4.splat(ratio * ratio * ratio)), f32x4.splat(1));
}
