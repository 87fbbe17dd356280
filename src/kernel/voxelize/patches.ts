import { Floats, Ints, PIECE } from '../numbers';
import { blank } from '../stack';
import { Texture } from './texture';

/** A piece ends with a whole voxel, which has at most six faces of four places. */
export const MOST_PATCHES = PIECE + 24;

/**
 * What some voxels see of the mesh: for each voxel, a patch of each triangle. They go through one short loop after another,
 * in which the processor can work on several at once.
 */
export class Patches {
  count: i32 = 0;
  readonly voxels: Ints = blank<i32>(MOST_PATCHES);
  readonly triangles: Ints = blank<i32>(MOST_PATCHES);
  readonly middles: StaticArray<v128> = blank<v128>(MOST_PATCHES);
  /** In halves of a voxel. */
  readonly widths: Floats = blank<f32>(MOST_PATCHES);
  /** In quarters of a voxel's face. Each place counts by its cosine, which over three axes adds up to the true area. */
  readonly areas: Floats = blank<f32>(MOST_PATCHES);
  /** The directions of the faces that see a patch, times the areas that they see; and then how many of them it fills. */
  readonly outwards: StaticArray<v128> = blank<v128>(MOST_PATCHES);

  // A shader fills these in: the level of the skin, two corners of a box in it, and at last the colour.
  readonly levels: StaticArray<Texture> = blank<Texture>(MOST_PATCHES);
  readonly boxes: StaticArray<v128> = blank<v128>(2 * MOST_PATCHES);
  readonly colours: StaticArray<v128> = blank<v128>(MOST_PATCHES);

  /** For each axis, the share of a patch that the high face sees less the share that the low one sees. */
  outwardOf(patch: i32): v128 {
    return f32x4.div(f32x4.replace_lane(this.outwards[patch], 3, 0), f32x4.splat(this.areas[patch]));
  }
}
