// Where the frames of a clip stand. Their grid differs from clip to clip, so their pivot comes from the figure.

import { plural } from '../../core/text.js';
import type { Vec3 } from '../../core/vec.js';
import { DEFAULT_TARGET, type Target } from '../../ports/index.js';
import { type ModelBox, pivotForAnchor } from '../../ports/placement.js';
import type { PivotChoice } from './options.js';

/**
 * The pivot that puts `feet`, a point of the grid, on the sprite. `feet` and `center` do that as Doom and Build place a
 * model, and with no choice it is done as the target does.
 */
export function pivotOnFeet(
  size: Vec3,
  feet: Vec3,
  choice: PivotChoice | undefined,
  target: Target = DEFAULT_TARGET,
): PivotChoice {
  if (choice === 'feet') return feet;
  if (choice !== undefined && choice !== 'center') return choice;
  const box: ModelBox = { size, pivot: feet };
  return pivotForAnchor(box, feet[2], choice === 'center' ? DEFAULT_TARGET : target);
}

/** Feet that sink in by less than this share of the grid's height do not show. */
const VISIBLE_DIP = 1 / 10;

/** What to tell the user of a clip that reaches below the floor. */
export function floorNotes([, , height]: Vec3, feet: Vec3): string[] {
  const dip = height - feet[2];
  return dip > VISIBLE_DIP * height ? [`it reaches ${plural(dip, 'voxel')} below the floor on which it was saved`] : [];
}
