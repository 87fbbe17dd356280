import type { Target } from './target.js';
import type { Vec3 } from './vec.js';

/** The largest model that each target draws, in voxels. */
export const MAX_MODEL_SIZE: Readonly<Record<Target, Vec3>> = {
  eduke32: [256, 256, 255],
  raze: [256, 256, 255],
  dos: [128, 128, 200],
  gzdoom: [256, 256, 255],
};
