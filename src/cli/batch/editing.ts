// What the commands that edit voxel files share.

import { formatSize, type Vec3 } from '../../core/vec.js';
import { MODEL_EXTENSIONS } from '../../formats/voxel/index.js';
import type { EditedFile } from '../../operations/edit-file.js';
import { TARGET_OPTION } from '../../operations/shared-options.js';
import { BATCH_OPTIONS, PALETTE_OPTIONS } from '../arguments/options.js';
import type { FileResult } from './file-task.js';

/** What a search of a folder finds for them. */
export const VOXEL_FILES = { what: 'voxel files', extensions: MODEL_EXTENSIONS };

/** `--target`, for an edit that keeps the pivot. */
export const LIMITS_OPTION = {
  target: { ...TARGET_OPTION.target, describe: 'The port whose size limits a KVX must keep to' },
} as const;

/** For an edit that may average colours, and keeps the model's own palette. */
export const RESAMPLING_OPTIONS = {
  ...PALETTE_OPTIONS,
  palette: { ...PALETTE_OPTIONS.palette, describe: "The game's palette, to learn which of the model's colours glow" },
  ...LIMITS_OPTION,
  ...BATCH_OPTIONS,
} as const;

/** What to write and print for an edited file. */
export function resultOfEdit({ bytes, before, after, notes }: EditedFile): FileResult {
  const text = `${formatSize(before.size)} to ${formatSize(after.size)}, pivot ${formatPoint(after.pivot)}`;
  return { outputs: [{ bytes }], data: after, text, notes };
}

/** A point as an option takes it. Three decimals tell each 1/256 from the next. */
export function formatPoint(point: Vec3): string {
  return point.map((part) => Number(part.toFixed(3))).join(',');
}
