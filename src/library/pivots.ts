// Where a model stands.

import { usageError } from '../core/errors.js';
import type { OptionsOf } from '../core/options.js';
import { valueThat, xyz } from '../core/values.js';
import type { Vec3 } from '../core/vec.js';
import type { VoxelModel } from '../core/voxel-model.js';
import * as pivots from '../operations/pivot.js';
import { TARGET_OPTION } from '../operations/shared-options.js';
import { DEFAULT_TARGET, type Target } from '../ports/index.js';
import type { TileBox } from '../ports/placement.js';
import { checkAllOptions, checkArgument } from './arguments.js';
import { acceptModel } from './model-arguments.js';

/** Where a pivot goes: to `set` or to where `tile` stands in `target`, and then on by `move`. */
export interface PivotOptions extends OptionsOf<typeof pivots.PIVOT_OPTIONS> {
  tile?: TileBox;
  target?: Target;
}

/** The sprite that a model stands in for. */
export interface StandingOptions {
  target?: Target;
  tile?: TileBox;
  centred?: boolean;
}

const TILE = valueThat('a tile or a sprite, with a width, a height and an offset', (value) => {
  const { width, height, offset }: Partial<TileBox> = value ?? {};
  return Array.isArray(offset) && offset.length === 2 && [width, height, ...offset].every(Number.isInteger);
});
const STANDING = { tile: { type: TILE }, ...TARGET_OPTION };

/** A pivot for a model, to 1/256 voxel. */
export function pivotFor(model: VoxelModel, options: PivotOptions = {}): Vec3 {
  checkAllOptions(options, { ...pivots.PIVOT_OPTIONS, ...STANDING });
  checkArgument('pivot', model?.pivot, xyz);
  const { set, tile, target = DEFAULT_TARGET, move } = options;
  if (set && tile) throw usageError('set and tile do not go together', 'Give only one of them.');
  return pivots.changedPivot(model, { set, match: tile && { tile, port: target }, move });
}

/** How far a model's lowest voxel is above the floor, in voxels. Below the floor is negative. */
export function heightAboveFloor(model: VoxelModel, options: StandingOptions = {}): number {
  checkAllOptions(options, { ...STANDING, centred: {} });
  checkArgument('pivot', model?.pivot, xyz);
  const { target = DEFAULT_TARGET, ...sprite } = options;
  return pivots.heightsAboveFloor(acceptModel(model), sprite)[target];
}
