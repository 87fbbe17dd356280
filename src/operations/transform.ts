import { resampleAny, sizeExceeded } from '../assets/model-files.js';
import { VoxtoolError } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import type { OptionsOf } from '../core/options.js';
import { either, threeOf, wholeNumber } from '../core/values.js';
import type { Axis } from '../core/vec.js';
import { cropTogether } from '../voxel/crop.js';
import { fill } from '../voxel/fill.js';
import { flip, rotate } from '../voxel/rearrange.js';
import { resizeTo } from '../voxel/resample.js';
import { resizedModel } from './convert/from-voxels.js';
import { settingsOf } from './convert/options.js';
import { type EditedFile, type EditOptions, finishEdit, openForEdit, standingNotes } from './edit-file.js';

const SIDE = wholeNumber(1, LIMITS.gridSide);

/** The steps of a transform that follow its turns and flips, in the order in which they are made. */
export const TRANSFORM_OPTIONS = {
  crop: { describe: 'Cut away empty layers' },
  double: { describe: 'Double each side', conflicts: ['size'] },
  size: {
    describe: 'Resize so that the longest side is N, or stretch to a size for each axis',
    type: either(SIDE, threeOf(SIDE, 'three of them, such as 32,16,64')),
  },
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
    if (format === 'kvx') notes.push(...standingNotes('cropping', model, cropped, options));
    model = cropped;
  }
  const size = options.size ?? (options.double ? 2 * Math.max(...model.size) : undefined);
  const output = { format, target: options.target };
  if (typeof size === 'number') model = resizedModel(model, settingsOf({ size, ...output }));
  else if (size) {
    const exceeded = sizeExceeded(size, output);
    if (exceeded) throw new VoxtoolError('limit', exceeded, { hint: 'Ask for a smaller size.' });
    model = resampleAny(model, (indexed) => resizeTo(indexed, size));
  }
  // The other formats store no hidden voxels, and count whatever is sealed as solid.
  if (options.fill && (format === 'vox' || format === 'slab6-vox')) model = fill(model);
  return finishEdit(file, model, options);
}
