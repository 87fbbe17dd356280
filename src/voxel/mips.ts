import { TRANSPARENT_INDEX } from '../core/palette.js';
import { visibleSurface } from '../core/surface.js';
import { KVX_MIPS } from '../core/target.js';
import { vec3 } from '../core/vec.js';
import type { IndexedModel } from '../core/voxel-model.js';
import { shrink, shrinkPlain } from './shrink.js';

/**
 * The visible surface of `model` and its four halvings. The halvings use only indices that the model has, because
 * EDuke32 recolours any other.
 */
export function makeMips(model: IndexedModel): IndexedModel[] {
  const mips = [visibleSurface(model).model];
  const isPlain = hasOneIndex(mips[0].indexed.indices);
  while (mips.length < KVX_MIPS) {
    const above = mips[mips.length - 1];
    const size = vec3((axis) => Math.ceil(above.size[axis] / 2));
    mips.push(isPlain ? shrinkPlain(above, size, [2, 2, 2]) : shrink(above, size, [2, 2, 2], 'used'));
  }
  return mips;
}

/** Whether all voxels have the same index, and it is one that a mip may keep. */
function hasOneIndex(indices: Uint8Array): boolean {
  for (let i = 1; i < indices.length; i++) if (indices[i] !== indices[0]) return false;
  return indices[0] < TRANSPARENT_INDEX;
}
