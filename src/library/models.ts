// The library's operations on models. Each checks its arguments, and shows no more of the inner function than will last.

import { checkContent, resampleAny } from '../assets/model-files.js';
import { usageError } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import type { Palette } from '../core/palette.js';
import { oneOf, wholeNumber } from '../core/values.js';
import { AXES, type Axis, type Vec3 } from '../core/vec.js';
import type { IndexedModel, VoxelModel } from '../core/voxel-model.js';
import { remapModel } from '../operations/remap.js';
import { TRANSFORM_OPTIONS } from '../operations/transform.js';
import { cropTogether } from '../voxel/crop.js';
import * as filling from '../voxel/fill.js';
import * as match from '../voxel/match.js';
import * as rearrange from '../voxel/rearrange.js';
import * as resample from '../voxel/resample.js';
import * as sprite from '../voxel/sprite.js';
import * as swap from '../voxel/swap.js';
import { checkArgument, checkOptions, checkPalette } from './arguments.js';
import { runForScript } from './messages.js';
import { acceptModel } from './model-arguments.js';
import { applyEdits, trackEdits } from './script-edits.js';

/**
 * Gives each voxel the entry of `palette` that looks most like its colour. A model that already has this palette
 * keeps its indices, but for 255.
 */
export function matchPalette(model: VoxelModel, palette: Palette, options: match.MatchOptions = {}): IndexedModel {
  checkPalette(palette);
  checkOptions(options, match.MATCH_OPTIONS);
  return trackEdits(runForScript(() => match.matchPalette(acceptModel(model), palette, options)));
}

/** Gives a model another palette and leaves its indices, but for 255. */
export function swapPalette(model: IndexedModel, palette: Palette): IndexedModel {
  checkPalette(palette);
  const accepted = acceptModel(model);
  checkIndexed(accepted);
  return trackEdits(remapModel(accepted, palette, { keepIndices: true }));
}

/** Moves ranges of indices to others, each given as `'16-31:64-79'`. All are moved at once. */
export function swapIndices(model: IndexedModel, swaps: string | readonly string[]): IndexedModel {
  for (const one of [swaps].flat()) checkArgument('a swap', one, swap.SWAP_OPTION.swap.type);
  const accepted = acceptModel(model);
  checkIndexed(accepted);
  const table = runForScript(() => swap.swapTable([swaps].flat()));
  return trackEdits(swap.swapIndices(accepted, table));
}

/** Halves each side `times` times, rounding up, in one resampling. The pivot halves exactly, and thin parts survive. */
export function halve(model: IndexedModel, times?: number): IndexedModel;
export function halve(model: VoxelModel, times?: number): VoxelModel;
export function halve(model: VoxelModel, times = 1): VoxelModel {
  checkArgument('times', times, wholeNumber(0, LIMITS.halvings));
  return resampled(model, (indexed) => resample.halve(indexed, times));
}

/** Scales a model so that its longest side has `size` voxels, or stretches it to three sides. The pivot follows. */
export function resize(model: IndexedModel, size: number | Vec3): IndexedModel;
export function resize(model: VoxelModel, size: number | Vec3): VoxelModel;
export function resize(model: VoxelModel, size: number | Vec3): VoxelModel {
  checkArgument(Array.isArray(size) ? 'size' : 'longestSide', size, TRANSFORM_OPTIONS.size.type);
  return resampled(model, (indexed) =>
    typeof size === 'number' ? resample.resize(indexed, size) : resample.resizeTo(indexed, [...size]),
  );
}

function resampled(model: VoxelModel, step: (indexed: IndexedModel) => IndexedModel): VoxelModel {
  const accepted = acceptModel(model);
  checkContent(accepted);
  return trackEdits(resampleAny(accepted, step));
}

/** Turns a model by quarters of a turn. One quarter about z is clockwise from above. The pivot follows. */
export function rotate(model: IndexedModel, axis: Axis, quarters: number): IndexedModel;
export function rotate(model: VoxelModel, axis: Axis, quarters: number): VoxelModel;
export function rotate(model: VoxelModel, axis: Axis, quarters: number): VoxelModel {
  checkArgument('axis', axis, oneOf(AXES));
  checkArgument('quarters', quarters, wholeNumber(-4, 4));
  return trackEdits(rearrange.rotate(acceptModel(model), axis, quarters));
}

/** Mirrors a model along an axis. The pivot follows. */
export function flip(model: IndexedModel, axis: Axis): IndexedModel;
export function flip(model: VoxelModel, axis: Axis): VoxelModel;
export function flip(model: VoxelModel, axis: Axis): VoxelModel {
  checkArgument('axis', axis, oneOf(AXES));
  return trackEdits(rearrange.flip(acceptModel(model), axis));
}

/** Cuts away the empty layers around a model. The pivot stays on the same point of it. */
export function crop<M extends VoxelModel>(model: M): M {
  return trackEdits(cropTogether([acceptModel(model)])[0]);
}

/** Makes a model solid through: each sealed or hidden cell becomes a voxel with the colour of the one above it. */
export function fill(model: IndexedModel): IndexedModel;
export function fill(model: VoxelModel): VoxelModel;
export function fill(model: VoxelModel): VoxelModel {
  return trackEdits(filling.fill(acceptModel(model)));
}

/** The front view, or a set of views that share one size and one pair of offsets. */
export function renderSprites(model: IndexedModel, options: sprite.SpriteOptions = {}): sprite.Sprite[] {
  // `models.map(renderSprites)` passes an index.
  if (typeof options !== 'number') checkOptions(options, sprite.SPRITE_OPTIONS);
  checkIndexed(model);
  return sprite.renderSprites(applyEdits(model), options);
}

function checkIndexed(model: VoxelModel): void {
  if (!model?.indexed) throw usageError('the model has no palette', 'Give it one with matchPalette.');
}
