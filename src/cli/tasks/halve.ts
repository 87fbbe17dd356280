import { defineTask } from '../../node/workers/task.js';
import { type HalveOptions, halveFile } from '../../operations/edit-files.js';
import { otherFormat, resultOfEdit } from '../batch/editing.js';
import type { BatchInput, FileResult } from '../batch/file-task.js';

/** Halves one voxel file. */
export default defineTask('halve', (input: BatchInput, options: HalveOptions, lookup): FileResult => {
  return resultOfEdit(halveFile(lookup.read(input.path), input.path, { ...options, format: otherFormat(input) }));
});
