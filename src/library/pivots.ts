// Where a model stands.

import { usageError } from '../core/errors.js';
import type { Vec3 } from '../core/vec.js';
import type { VoxelModel } from '../core/voxel-model.js';
import * as pivots from '../operations/pivot.js';
import type { NamedPivot, TileBox } from '../ports/placement.js';
import { DEFAULT_TARGET, type Target } from '../ports/target.js';
import { checkAllOptions, checkArgument, RULES } from './arguments.js';
import { acceptModel } from './model-arguments.js';

/** Where a pivot goes: to `set` or to where `tile` stands in `target`, and then on by `move`. */
export interface PivotOptions {
  set?: Vec3 | NamedPivot;
  tile?: TileBox;
  target?: Target;
  move?: Vec3;
}

/** The sprite that a model stands in for. */
export interface StandingOptions {
  target?: Target;
  tile?: TileBox;
  centred?: boolean;
}

/** A pivot for a model, to 1/256 voxel. */
export function pivotFor(model: VoxelModel, options: PivotOptions = {}): Vec3 {
  checkAllOptions(options, { set: RULES.namedPivot, tile: RULES.tile, target: RULES.target, move: RULES.point });
  checkArgument('pivot', model.pivot, RULES.point);
  const { set, tile, target = DEFAULT_TARGET, move } = options;
  if (set && tile) throw usageError('set and tile do not go together', 'Give only one of them.');
  return pivots.changedPivot(model, { set, match: tile && { tile, port: target }, move });
}

/** How far a model's lowest voxel is above the floor, in voxels. Below the floor is negative. */
export function heightAboveFloor(model: VoxelModel, options: StandingOptions = {}): number {
  checkAllOptions(options, { target: RULES.target, tile: RULES.tile, centred: RULES.flag });
  checkArgument('pivot', model.pivot, RULES.point);
  const { target = DEFAULT_TARGET, ...sprite } = options;
  return pivots.heightsAboveFloor(acceptModel(model), sprite)[target];
}
