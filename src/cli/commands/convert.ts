import { usageError } from '../../core/errors.js';
import { extensionsOf } from '../../core/format.js';
import { SIGNED_AXES } from '../../core/vec.js';
import { isPlayerFolder, MESH_FORMATS } from '../../formats/mesh/index.js';
import { extensionFor, MODEL_FORMATS, type ModelFormat, VOXEL_FORMATS } from '../../formats/voxel/index.js';
import { absolutePath } from '../../node/disk/user-paths.js';
import { chosenPalette } from '../arguments/chosen-palette.js';
import { defineCommand } from '../arguments/command.js';
import { BATCH_OPTIONS, PALETTE_OPTIONS, TARGET_OPTION } from '../arguments/options.js';
import { outputExtension } from '../arguments/output-option.js';
import { either, oneOf, positiveNumber, text, wholeNumber, xyz } from '../arguments/values.js';
import { runBatch } from '../batch/batch.js';
import convertTask, { FRAMES, PARTS } from '../tasks/convert.js';

const signedAxis = { ...oneOf(SIGNED_AXES), placeholder: 'AXIS' };
const axis = { ...signedAxis, parse: (value: string) => signedAxis.parse(value.replace(/^\+/, '')) };

/** `voxtool convert`. */
export default defineCommand({
  operands: 'FILE...',
  about: `Reads 3DS, ASC, MD2, MD3, OBJ, STL, glTF and GLB meshes, MD3 player folders, and KVX, KV6 and VOX models. A voxel file keeps its size, pivot and colours unless told otherwise, and comes out repaired.

Build draws an ordinary sprite's voxels 4/5 as wide as tall. "--aspect build" samples such cells, so that the model keeps its proportions at equal repeats.`,
  options: {
    size: {
      describe: 'Voxels along the longest side (64 for a mesh)',
      type: wholeNumber(1),
      conflicts: ['height', 'scale'],
    },
    height: { describe: 'Voxels from top to bottom', type: wholeNumber(1), conflicts: ['scale'] },
    scale: { describe: 'Voxels for each unit of the mesh', type: positiveNumber },
    aspect: {
      describe: 'Sample cubes (the default), or cells shaped as Build draws them',
      type: oneOf(['cube', 'build']),
    },
    up: { describe: "The mesh's axis that points up, such as y or -z", type: axis },
    front: { describe: "The mesh's axis that its front faces", type: axis },
    pivot: {
      describe: 'Where the pivot goes (center, or feet for gzdoom)',
      type: either(oneOf(['center', 'feet', 'origin']), xyz),
    },
    skin: { describe: 'An image, a .skin file, or the name of a skin set', type: text('FILE|NAME') },
    allowMissingSkins: { describe: "Use a material's colour when its skin cannot be found" },
    filter: {
      describe: 'Average the skin under a voxel (the default), or keep pixel art crisp',
      type: oneOf(['area', 'nearest']),
    },
    alpha: {
      describe: 'Whether transparent texels are holes (auto: as the format says)',
      type: oneOf(['auto', 'cutout', 'ignore']),
    },
    frame: { describe: 'The pose to take', type: text('N|NAME'), conflicts: ['frames'] },
    frames: {
      describe: 'Write these poses as NAME000.kvx and so on',
      type: text('A-B|NAME|all'),
      conflicts: ['split'],
    },
    split: { describe: 'Cut a model that is too large into parts, and say where they go' },
    format: { describe: 'The format to write, if not that of -o or KVX', type: oneOf(MODEL_FORMATS) },
    ...PALETTE_OPTIONS,
    ...TARGET_OPTION,
    ...BATCH_OPTIONS,
  },
  examples: [
    ['convert crate.3ds --palette BLOOD.PAL', "Write crate.kvx in the game's colours"],
    ['convert meshes -o voxels --size 96', 'Convert a whole folder'],
    ['convert pak0.pk3/models/players/sarge --frames run', 'Convert one animation of a player, straight from a PK3'],
    ['convert chair.vox -o chair.kvx', 'Make a MagicaVoxel model ready for the game'],
  ],
  async run(call) {
    const { options } = call;
    const format = formatOf(options.format, options.output);
    const skin = options.skin && (call.lookup.find(absolutePath(options.skin)) ?? options.skin);
    const series = options.frames !== undefined ? FRAMES : options.split ? PARTS : undefined;
    await runBatch(call, {
      takes: {
        what: 'meshes or voxel files',
        extensions: extensionsOf([...MESH_FORMATS, ...VOXEL_FORMATS]),
        isOneInput: isPlayerFolder,
      },
      writes: { extension: extensionFor(format), several: series !== undefined, series },
      task: convertTask,
      options: { ...options, format, skin, palette: await chosenPalette(call) },
      done: 'converted',
      msEach: 40,
    });
  },
});

function formatOf(format: ModelFormat | undefined, output: string | undefined): ModelFormat {
  const extension = outputExtension(output);
  const named = MODEL_FORMATS.find((known) => known === extension);
  if (format && named && extensionFor(format) !== named) {
    throw usageError(`--format ${format} does not go with the name ${output}`, `Name it .${extensionFor(format)}.`);
  }
  return format ?? named ?? 'kvx';
}
