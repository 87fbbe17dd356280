import { type TransformOptions, transformFile } from '../../mod/edit-files.js';
import { otherFormat, resultOfEdit } from '../editing.js';
import type { BatchInput, FileResult } from '../file-task.js';
import { defineTask } from '../task.js';

/** Transforms one voxel file. */
export default defineTask('transform', (input: BatchInput, options: TransformOptions, lookup): FileResult => {
  return resultOfEdit(transformFile(lookup.read(input.path), input.path, { ...options, format: otherFormat(input) }));
});
