import { type HalveOptions, halveFile } from '../../mod/edit-files.js';
import { otherFormat, resultOfEdit } from '../editing.js';
import type { BatchInput, FileResult } from '../file-task.js';
import { defineTask } from '../task.js';

/** Halves one voxel file. */
export default defineTask('halve', (input: BatchInput, options: HalveOptions, lookup): FileResult => {
  return resultOfEdit(halveFile(lookup.read(input.path), input.path, { ...options, format: otherFormat(input) }));
});
