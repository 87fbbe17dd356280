import { KVX_MIPS } from '../core/limits.js';
import { visibleSurface } from '../core/surface.js';
import { vec3 } from '../core/vec.js';
import type { IndexedModel } from '../core/voxel-model.js';
import { shrink } from './shrink.js';

/**
 * The visible surface of `model` and its four halvings. The halvings use only indices that the model has, because
 * EDuke32 recolours any other.
 */
export function makeMips(model: IndexedModel): IndexedModel[] {
  const mips = [visibleSurface(model).model];
  while (mips.length < KVX_MIPS) {
    const above = mips[mips.length - 1];
    const size = vec3((axis) => Math.ceil(above.size[axis] / 2));
    mips.push(shrink(above, size, [2, 2, 2], 'used'));
  }
  return mips;
}
