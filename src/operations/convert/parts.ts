import { limitExceeded, type WriteOptions } from '../../assets/model-files.js';
import { type Vec3, vec3 } from '../../core/vec.js';
import type { VoxelModel } from '../../core/voxel-model.js';
import { MAX_MODEL_SIZE, PORTABLE_MODEL_SIZE } from '../../ports/model-size.js';
import { modelAnchor, type SpriteSetup } from '../../ports/placement.js';
import { DEFAULT_TARGET } from '../../ports/target.js';
import { split } from '../../voxel/split.js';

/**
 * Where a part's sprite goes. All parts take the x, y, angle and repeats that the whole would have had, since their
 * pivots lie on one upright line. Only z differs, because Build places a model by its own height.
 */
export interface PartPlace {
  /** Where the part's grid starts in the whole's, in voxels. */
  corner: Vec3;
  /** How many voxels below the whole's sprite it goes. A voxel is 4 × yrepeat z units. */
  drop: number;
  /** The same when the sprites are centred (cstat bit 7), as Blood makes them. */
  centredDrop: number;
}

/** Whether a model is too large to be one part. */
export function needsParts(model: VoxelModel, output: WriteOptions): boolean {
  const isWide = output.format === 'kvx' && model.size.some((side, axis) => side > largestPart(output)[axis]);
  return isWide || limitExceeded(model, output) !== undefined;
}

/** Maps are made around the parts, so all of today's ports get the same ones, though some would take wider. */
function largestPart({ format, target = DEFAULT_TARGET }: WriteOptions): Vec3 {
  if (format !== 'kvx') return PORTABLE_MODEL_SIZE;
  return vec3((axis) => Math.min(MAX_MODEL_SIZE[target][axis], PORTABLE_MODEL_SIZE[axis]));
}

/** Cuts a model into the fewest parts that can be written, and works out where each one stands. */
export function partsOf(whole: VoxelModel, output: WriteOptions): { model: VoxelModel; place: PartPlace }[] {
  const { target = DEFAULT_TARGET } = output;
  return split(whole, largestPart(output), (part) => !limitExceeded(part, output)).map(({ model: cut, corner }) => {
    // The Build ports agree on a model's height only when its pivot is half way up.
    const pivot: Vec3 = target === 'gzdoom' ? cut.pivot : [cut.pivot[0], cut.pivot[1], cut.size[2] / 2];
    const model = { ...cut, pivot };
    const dropFor = (sprite: SpriteSetup): number =>
      corner[2] + modelAnchor(model, target, sprite)[2] - modelAnchor(whole, target, sprite)[2];
    return { model, place: { corner, drop: dropFor({}), centredDrop: dropFor({ centred: true }) } };
  });
}
