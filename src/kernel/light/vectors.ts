// A vector is four floats, of which the last is 0. A list of them has four floats for each voxel.

import { Floats } from '../numbers';

export function vectorAt(list: Floats, voxel: i32): v128 {
  return changetype<StaticArray<v128>>(list)[voxel];
}

export function setVector(list: Floats, voxel: i32, vector: v128): void {
  changetype<StaticArray<v128>>(list)[voxel] = vector;
}

export function times(vector: v128, factor: f32): v128 {
  return f32x4.mul(vector, f32x4.splat(factor));
}

/** The sum of the four lanes. */
export function sumOf(lanes: v128): f32 {
  const pairs = f32x4.add(lanes, v128.shuffle<f32>(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

export function dot(a: v128, b: v128): f32 {
  return sumOf(f32x4.mul(a, b));
}

/** `vector` at length 1. One shorter than `least` has no sure direction, and stays short in proportion. */
export function unit(vector: v128, least: f32): v128 {
  const length = sqrt(dot(vector, vector));
  return times(vector, 1 / (length > least ? length : least));
}
