import { resampleAny } from '../assets/model-files.js';
import { LIMITS } from '../core/limits.js';
import type { OptionsOf } from '../core/options.js';
import { wholeNumber } from '../core/values.js';
import { halve } from '../voxel/resample.js';
import { type EditedFile, type EditOptions, finishEdit, openForEdit } from './edit-file.js';

/** How often to halve. Without either, once. */
export const HALVE_OPTIONS = {
  times: { describe: 'Halve this many times, in one step', type: wholeNumber(1, LIMITS.halvings), conflicts: ['fit'] },
  fit: { describe: 'Halve until the longest side is at most N', type: wholeNumber(1) },
} as const;

/** The values of {@link HALVE_OPTIONS}. */
export type HalveOptions = EditOptions & OptionsOf<typeof HALVE_OPTIONS>;

/** Halves a voxel file, in one resampling however many times that is. */
export function halveFile(bytes: Uint8Array, path: string, options: HalveOptions = {}): EditedFile {
  const file = openForEdit(bytes, path, options);
  const { model } = file;
  const { fit, times = fit ? Math.ceil(Math.log2(Math.max(...model.size) / fit)) : 1 } = options;
  if (times <= 0) return finishEdit(file, model, options);
  const halved = resampleAny(model, (indexed) => halve(indexed, times));
  return finishEdit(file, halved, options);
}
