import { LIMITS } from '../core/limits.js';
import type { OptionsOf } from '../core/options.js';
import { plural } from '../core/text.js';
import { wholeNumber } from '../core/values.js';
import type { Axis } from '../core/vec.js';
import type { VoxelModel } from '../core/voxel-model.js';
import { PIVOT_STEPS } from '../formats/voxel/kvx.js';
import { DEFAULT_TARGET } from '../ports/index.js';
import { cropTogether } from '../voxel/crop.js';
import { fill } from '../voxel/fill.js';
import { flip, rotate } from '../voxel/rearrange.js';
import { resizedModel } from './convert/from-voxels.js';
import { settingsOf } from './convert/options.js';
import { type EditedFile, type EditOptions, finishEdit, openForEdit } from './edit-file.js';
import { heightsAboveFloor } from './pivot.js';

/** The steps of a transform that follow its turns and flips, in the order in which they are made. */
export const TRANSFORM_OPTIONS = {
  crop: { describe: 'Cut away empty layers' },
  double: { describe: 'Double each side', conflicts: ['size'] },
  size: { describe: 'Resize so that the longest side is N', type: wholeNumber(1, LIMITS.gridSide) },
  fill: { describe: 'Make sealed cavities solid' },
} as const;

/** All steps of a transform. */
export interface TransformOptions extends EditOptions, OptionsOf<typeof TRANSFORM_OPTIONS> {
  turns?: readonly { axis: Axis; quarters: number }[];
  flips?: readonly Axis[];
}

/** Turns, flips, crops, resizes or fills a voxel file. The pivot stays on the same point of the model. */
export function transformFile(bytes: Uint8Array, path: string, options: TransformOptions): EditedFile {
  const file = openForEdit(bytes, path, options);
  const { format, notes } = file;
  let { model } = file;
  for (const { axis, quarters } of options.turns ?? []) model = rotate(model, axis, quarters);
  for (const axis of options.flips ?? []) model = flip(model, axis);
  if (options.crop) {
    const [cropped] = cropTogether([model]);
    if (format === 'kvx') notes.push(...sinkingOf(model, cropped, options));
    model = cropped;
  }
  const size = options.size ?? (options.double ? 2 * Math.max(...model.size) : undefined);
  if (size !== undefined) model = resizedModel(model, settingsOf({ size, format, target: options.target }));
  // The other formats store no hidden voxels, and count whatever is sealed as solid.
  if (options.fill && (format === 'vox' || format === 'slab6-vox')) model = fill(model);
  return finishEdit(file, model, options);
}

/** Build goes by the box as well as the pivot, so cropping empty rows can move a model. This tells the user how far. */
function sinkingOf(whole: VoxelModel, cropped: VoxelModel, { target = DEFAULT_TARGET }: EditOptions): string[] {
  const sunk = heightsAboveFloor(whole)[target] - heightsAboveFloor(cropped)[target];
  if (Math.abs(sunk) < 1 / PIVOT_STEPS) return [];
  const change = `${plural(Math.abs(sunk), 'voxel')} ${sunk > 0 ? 'lower' : 'higher'}`;
  return [`cropping made it stand ${change} in ${target}; "voxtool pivot" shows where`];
}
