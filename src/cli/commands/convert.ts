import { oneOf } from '../../core/values.js';
import { extensionFor, MODEL_FORMATS } from '../../formats/voxel/index.js';
import { TASKS } from '../../node/workers/tasks.js';
import { CONVERT_OPTIONS, framesOf } from '../../operations/convert/options.js';
import { EXPORT_FORMATS } from '../../operations/shared-options.js';
import { chosenPalette } from '../arguments/chosen-palette.js';
import { defineCommand } from '../arguments/command.js';
import { isMeshFormat, modelOrMeshFormat } from '../arguments/model-format.js';
import { BATCH_OPTIONS, PALETTE_OPTIONS } from '../arguments/options.js';
import { plainLook } from '../arguments/plain-look.js';
import { runBatch } from '../batch/batch.js';
import { CONVERTIBLE, skinPath } from './convert/inputs.js';
import { describeConversion, FRAMES, PARTS } from './convert/report.js';
import { sequenceInput } from './convert/sequence.js';

/** `voxtool convert`. */
export default defineCommand({
  operands: 'FILE...',
  about: `Reads 3DS, ASC, MD2, MD3, OBJ, STL, PLY, FBX, glTF and GLB meshes, MD3 player folders, and KVX, KV6, VOX and VXL models. A voxel file keeps its size, pivot and colours unless told otherwise, and comes out repaired.

Build draws an ordinary sprite's voxels 4/5 as wide as tall. "--aspect build" samples such cells, so that the model keeps its proportions at equal repeats.`,
  options: {
    ...CONVERT_OPTIONS,
    format: { ...CONVERT_OPTIONS.format, type: oneOf([...MODEL_FORMATS, ...EXPORT_FORMATS]) },
    ...PALETTE_OPTIONS,
    ...BATCH_OPTIONS,
  },
  examples: [
    ['convert crate.3ds --palette BLOOD.PAL', "Write crate.kvx in the game's colours"],
    ['convert crate.3ds --light soft', 'Bake light in, as the games draw voxels unlit'],
    ['convert meshes --like blood-voxels.zip', 'Take the tone and grain of a pack too'],
    ['convert meshes -o voxels --size 96', 'Convert a whole folder'],
    ['convert pak0.pk3/models/players/sarge --frames run', 'Convert one animation of a player, straight from a PK3'],
    ['convert knight.glb --frames walk --hide "*Shield"', 'Convert 8 poses of a clip, without some parts'],
    ['convert "flag_*.obj" --sequence', 'Convert frames that were exported one to a file'],
    ['convert chair.vox -o chair.kvx', 'Make a MagicaVoxel model ready for the game'],
    ['convert chair.kvx -o chair.glb', 'Export a model as a mesh, for Blender or another engine'],
  ],
  async run(call) {
    const { options } = call;
    const format = modelOrMeshFormat(options);
    const skin = skinPath(call);
    const series = framesOf(options) !== undefined ? FRAMES : options.split ? PARTS : undefined;
    if (options.samples !== undefined && series !== FRAMES)
      call.terminal.note('--samples does nothing without --frames');
    const palette = await chosenPalette(call);
    const { found, sequenceFiles } = options.sequence ? sequenceInput(call) : {};
    const plain = { ...options, ...(await plainLook(call, palette)), skin, palette, sequenceFiles };
    const batch = { takes: CONVERTIBLE, found, done: 'converted', msEach: 40 };
    const writes = { several: series !== undefined, series };
    if (isMeshFormat(format)) {
      const { checkExportOptions, describeExport, isForeignMesh } = await import('./convert/export.js');
      checkExportOptions(options);
      await runBatch(call, {
        ...batch,
        writes: { ...writes, extension: format, isForeign: isForeignMesh },
        task: TASKS.exportMesh,
        present: describeExport,
        options: { ...plain, format },
      });
      return;
    }
    await runBatch(call, {
      ...batch,
      writes: { ...writes, extension: extensionFor(format) },
      task: TASKS.convert,
      present: (files, { output }) => describeConversion(files, output, options.target),
      options: { ...plain, format },
    });
  },
});
