import { usageError } from '../../core/errors.js';
import { number, oneOf, tuple, where } from '../../core/values.js';
import { AXES } from '../../core/vec.js';
import { TASKS } from '../../node/workers/tasks.js';
import { TRANSFORM_OPTIONS } from '../../operations/transform.js';
import { namedPalette } from '../arguments/chosen-palette.js';
import { defineCommand } from '../arguments/command.js';
import { runBatch } from '../batch/batch.js';
import { RESAMPLING_OPTIONS, resultOfEdit, VOXEL_FILES } from '../batch/editing.js';

const turn = tuple('AXIS:DEGREES', ':', [
  oneOf(AXES),
  where(number, 'a multiple of 90', (degrees) => degrees % 90 === 0),
]);

/** `voxtool transform`. */
export default defineCommand({
  operands: 'FILE...',
  about:
    'The axes are x to the right, y towards the viewer and z down. The steps are made in the order listed here, and ' +
    'the pivot follows the model. The results go into a folder "transformed" beside the inputs.',
  options: {
    rotate: { describe: 'Turn by quarters; z:90 is clockwise from above', type: turn, many: true },
    flip: { describe: 'Mirror along an axis', type: oneOf(AXES), many: true },
    ...TRANSFORM_OPTIONS,
    ...RESAMPLING_OPTIONS,
  },
  examples: [
    ['transform chair.kvx --rotate z:180', 'Turn a model to face the other way'],
    ['transform left.kvx --flip x -o right.kvx', 'Make a mirror image'],
    ['transform voxels --crop --size 64', 'Crop every model in a folder, and make its longest side 64'],
    ['transform door.kvx --size 64,6,128', 'Stretch a model to a width, a depth and a height'],
  ],
  async run(call) {
    const { rotate, flip: flips, crop, double, size, fill } = call.options;
    if (!(rotate.length > 0 || flips.length > 0 || crop || double || size || fill)) {
      throw usageError('transform needs something to do', 'Add --rotate, --flip, --crop, --double, --size or --fill.');
    }
    const turns = rotate.map(([axis, degrees]) => ({ axis, quarters: degrees / 90 }));
    const palette = await namedPalette(call);
    await runBatch(call, {
      takes: VOXEL_FILES,
      writes: { folder: 'transformed' },
      task: TASKS.transform,
      present: resultOfEdit,
      options: { ...call.options, turns, flips, palette },
      done: 'transformed',
      msEach: 5,
    });
  },
});
