// Vectors four at a time, with a lane for each, so that one instruction does the same to all of them.

import { Floats, zeros } from '../numbers';

/** Four vectors in a `Fours`. */
@unmanaged
export class Four {
  x!: v128;
  y!: v128;
  z!: v128;

  /** The dot product of each with the vector in the same lane. */
  @inline dot(x: v128, y: v128, z: v128): v128 {
    return f32x4.add(f32x4.add(f32x4.mul(this.x, x), f32x4.mul(this.y, y)), f32x4.mul(this.z, z));
  }

  /** Makes all four the vector that starts at `at`, times `factor`. */
  fill(numbers: Floats, at: i32, factor: f32): void {
    this.x = f32x4.splat(numbers[at] * factor);
    this.y = f32x4.splat(numbers[at + 1] * factor);
    this.z = f32x4.splat(numbers[at + 2] * factor);
  }
}

/** A list of vectors, which is filled up with zeros to a multiple of four. */
export type Fours = Floats;

export function newFours(vectors: i32): Fours {
  return zeros<f32>(3 * ((vectors + 3) & ~3));
}

/** The vectors from `at` on, which is a multiple of four. */
export function fourAt(list: Fours, at: i32): Four {
  if (!ASC_NO_ASSERT) assert(u32(3 * at) < u32(list.length));
  return changetype<Four>(changetype<usize>(list) + 12 * usize(at));
}

export function setInFours(list: Fours, at: i32, vector: v128): void {
  const x = 3 * (at & ~3) + (at & 3);
  list[x] = f32x4.extract_lane(vector, 0);
  list[x + 4] = f32x4.extract_lane(vector, 1);
  list[x + 8] = f32x4.extract_lane(vector, 2);
}
