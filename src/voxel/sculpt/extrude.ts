import type { IndexedModel } from '../../core/voxel-model.js';
import type { Drawing } from './drawing.js';
import { type Back, relief } from './relief.js';

/** A slab's thickness when none is given. It is the same for every picture, so that a switch's states match. */
export const DEFAULT_DEPTH = 4;

/** A slab of `depth` voxels. Both faces fall away at 45° over the last `bevel` pixels before the edge. */
export function extrude(drawing: Drawing, options: { depth?: number; bevel?: number; back?: Back } = {}): IndexedModel {
  const { depth = DEFAULT_DEPTH, bevel = 0, back } = options;
  const thicknessAt = (inset: number): number => Math.max(1, depth - 2 * Math.max(0, bevel + 1 - Math.round(inset)));
  const thicknesses = drawing.insets.map((inset) => inset && thicknessAt(inset));
  return relief(drawing, thicknesses, back);
}
