/** The standard deviation of lightness that a grain of 1 gives to a plain surface of middle lightness. */
const FULL_GRAIN: f32 = 0.06;
/** A skin that steps by this much from voxel to voxel gets half of the grain that it can do without. */
const DETAILED: f32 = 0.03;
/** How far the edges of the bands on a slope are frayed, at most. */
const MOST_FRAYING: f32 = 0.008;

/**
 * How far to vary a voxel's lightness, as a standard deviation. `detail` is the largest step to a neighbour in unlit
 * lightness, and `slope` in lit.
 */
export function grainStrength(grain: f32, lightness: f32, detail: f32, slope: f32): f32 {
  const plainness: f32 = 0.35 + 0.65 / (1 + (detail * detail) / (DETAILED * DETAILED));
  const strength = grain * FULL_GRAIN * plainness * lesser(0.4 + 1.5 * lightness, 1);
  return greater(strength, lesser(0.6 * slope, MOST_FRAYING));
}

/** The built-in `min` is slowed by its care for NaN, and a comparison by its branch. */
function lesser(a: f32, b: f32): f32 {
  return f32x4.extract_lane(f32x4.pmin(f32x4.splat(a), f32x4.splat(b)), 0);
}

function greater(a: f32, b: f32): f32 {
  return -lesser(-a, -b);
}

/**
 * A number about 0 with a standard deviation of 1, which depends on position alone. It is the sum of flecks of one
 * voxel and dabs of three sizes, which lie askew so that no grid shows.
 */
export function noiseAt(x: i32, y: i32, z: i32): f32 {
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
