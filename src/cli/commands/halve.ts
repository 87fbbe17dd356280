import { TASKS } from '../../node/workers/tasks.js';
import { HALVE_OPTIONS } from '../../operations/halve.js';
import { namedPalette } from '../arguments/chosen-palette.js';
import { defineCommand } from '../arguments/command.js';
import { runBatch } from '../batch/batch.js';
import { RESAMPLING_OPTIONS, resultOfEdit, VOXEL_FILES } from '../batch/editing.js';

/** `voxtool halve`. */
export default defineCommand({
  operands: 'FILE...',
  about:
    'Each side becomes half, rounded up, and the pivot halves exactly. Thin parts survive, and colours are averaged ' +
    'and matched to the palette that the model has. The results go into a folder "halved" beside the inputs.',
  options: { ...HALVE_OPTIONS, ...RESAMPLING_OPTIONS },
  examples: [
    ['halve crate.kvx', 'Write halved/crate.kvx'],
    ['halve voxels --times 2 -o small', 'Quarter every model in a folder'],
    ['halve voxels --fit 128', 'Halve just the models that have a side over 128, and keep the size of the rest'],
  ],
  async run(call) {
    await runBatch(call, {
      takes: VOXEL_FILES,
      writes: { folder: 'halved' },
      task: TASKS.halve,
      present: resultOfEdit,
      options: { ...call.options, palette: await namedPalette(call) },
      done: 'halved',
      msEach: 4,
    });
  },
});
