import { defineTask } from '../../node/workers/task.js';
import { type TransformOptions, transformFile } from '../../operations/edit-files.js';
import { otherFormat, resultOfEdit } from '../batch/editing.js';
import type { BatchInput, FileResult } from '../batch/file-task.js';

/** Transforms one voxel file. */
export default defineTask('transform', (input: BatchInput, options: TransformOptions, lookup): FileResult => {
  return resultOfEdit(transformFile(lookup.read(input.path), input.path, { ...options, format: otherFormat(input) }));
});
