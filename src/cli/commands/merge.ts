import { inFile, usageError } from '../../core/errors.js';
import { formatSize } from '../../core/vec.js';
import { MODEL_EXTENSIONS, readVoxelFile } from '../../formats/voxel/index.js';
import { isEditorScene } from '../../formats/voxel/magica-chunks.js';
import { filesOnDisk, findInputs } from '../../node/disk/inputs.js';
import { finishEdit, openForEdit, standingNotes } from '../../operations/edit-file.js';
import { MERGE_OPTIONS, mergeModels } from '../../operations/merge.js';
import { namedPalette } from '../arguments/chosen-palette.js';
import { defineCommand } from '../arguments/command.js';
import { modelFormat } from '../arguments/model-format.js';
import { JOBS_OPTION, OUTPUT_OPTIONS, PALETTE_OPTIONS } from '../arguments/options.js';
import { outputExtension } from '../arguments/output-option.js';
import { formatPoint, LIMITS_OPTION, VOXEL_FILES } from '../batch/editing.js';
import { saverFor } from '../batch/save.js';

/** `voxtool merge`. */
export default defineCommand({
  operands: 'FILE...',
  about:
    'The models are put with their pivots together, and where two meet, the later one wins. The result has the ' +
    "first one's pivot and palette. The axes are x to the right, y towards the viewer and z down.",
  options: {
    ...MERGE_OPTIONS,
    ...PALETTE_OPTIONS,
    ...LIMITS_OPTION,
    ...OUTPUT_OPTIONS,
    output: { ...OUTPUT_OPTIONS.output, describe: 'The KVX, KV6 or VOX to write' },
    ...JOBS_OPTION,
  },
  examples: [
    ['merge table.kvx candle.kvx --at 4,0,-20 -o lit.kvx', 'Put a candle 20 voxels up and 4 to the right'],
    ['merge wall.kvx ball.kvx --subtract -o broken.kvx', 'Knock a hole into a wall'],
  ],
  async run(call) {
    const { operands, options, lookup, terminal } = call;
    const { output, target, fullbrights } = options;
    if (output === undefined || !MODEL_EXTENSIONS.includes(outputExtension(output) ?? '')) {
      throw usageError('merge needs -o and the name of a model', `End it in .${MODEL_EXTENSIONS.join(', .')}.`);
    }
    // Each operand is searched by itself, as one model may be named several times.
    const found = operands.map((operand) => findInputs([operand], VOXEL_FILES, lookup));
    const [inputs, errors] = [found.flatMap((one) => one.inputs), found.flatMap((one) => one.errors)];
    for (const error of errors) terminal.error(error);
    if (errors.length > 0) return;
    if (inputs.length < 2) throw usageError('merge needs two models or more');

    const files = inputs.map(({ path }) =>
      inFile(path, () => openForEdit(readVoxelFile(path, lookup), path, { fullbrights })),
    );
    const models = files.map((file) => file.model);
    const palette = await namedPalette(call);
    const { model, notes } = inFile(output, () => mergeModels(models, { ...options, palette }));
    const format = modelFormat({ output });
    const merged = inFile(output, () => finishEdit({ format, model, mips: 1, notes: [] }, model, { target }));
    const saver = saverFor(call, { inputs: filesOnDisk(inputs), backup: isEditorScene });
    await saver.save([{ path: output, bytes: merged.bytes }]);

    for (const [place, { name }] of inputs.entries()) {
      for (const note of [...files[place].notes, ...notes[place]]) terminal.note(note, name);
    }
    const standing = format === 'kvx' ? standingNotes('the taller box', models[0], model, options) : [];
    for (const note of [...merged.notes, ...standing]) terminal.note(note, output);
    const names = inputs.map(({ name }) => name);
    terminal.result(
      { file: names[0], files: names, output, outputs: [output], ...merged.after },
      `${names.join(options.subtract ? ' - ' : ' + ')} → ${output}: ${formatSize(model.size)}, pivot ${formatPoint(model.pivot)}`,
    );
  },
});
