import { LIMITS } from '../core/limits.js';
import { formatSize, type Vec3 } from '../core/vec.js';
import type { Target } from './target.js';

/** The largest model that all of today's ports draw, in voxels. */
export const PORTABLE_MODEL_SIZE: Vec3 = [256, 256, 255];

/** The loader of Raze and GZDoom bounds neither x nor y, so only voxtool's own limit does. */
const ANY_WIDTH: Vec3 = [LIMITS.gridSide, LIMITS.gridSide, 255];

/** The largest model that each target draws, in voxels. */
export const MAX_MODEL_SIZE: Readonly<Record<Target, Vec3>> = {
  eduke32: PORTABLE_MODEL_SIZE,
  raze: ANY_WIDTH,
  dos: [128, 128, 200],
  gzdoom: ANY_WIDTH,
};

/** Says in words that `size` is over `most`, the largest that `owner` takes, if it is. */
export function oversize(size: Vec3, most: Vec3, owner: string): string | undefined {
  if (size.every((side, axis) => side <= most[axis])) return undefined;
  const isTooTall = most === ANY_WIDTH && size[2] > most[2];
  const limit = isTooTall ? `${most[2]} in height` : formatSize(most);
  const limiter = most === ANY_WIDTH && !isTooTall ? 'voxtool' : owner;
  return `the model is ${formatSize(size)} voxels, and ${limiter} takes at most ${limit}`;
}
