import { limitExceeded, type WriteOptions } from '../../assets/model-files.js';
import type { Vec3 } from '../../core/vec.js';
import type { VoxelModel } from '../../core/voxel-model.js';
import { largestPart } from '../../ports/capacity.js';
import { DEFAULT_TARGET } from '../../ports/index.js';
import { partDrop, partPivot } from '../../ports/placement.js';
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
  const isWide = output.format === 'kvx' && model.size.some((side, axis) => side > largestPart(output.target)[axis]);
  return isWide || limitExceeded(model, output) !== undefined;
}

/** Cuts a model into the fewest parts that can be written, and works out where each one stands. */
export function partsOf(whole: VoxelModel, output: WriteOptions): { model: VoxelModel; place: PartPlace }[] {
  const { target = DEFAULT_TARGET } = output;
  const largest = largestPart(output.format === 'kvx' ? target : undefined);
  return split(whole, largest, (part) => !limitExceeded(part, output)).map(({ model: cut, corner }) => {
    const model = { ...cut, pivot: partPivot(cut, target) };
    const [drop, centredDrop] = [false, true].map((centred) => partDrop(whole, model, corner[2], target, { centred }));
    return { model, place: { corner, drop, centredDrop } };
  });
}
