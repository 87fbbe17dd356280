import { extensionFor } from '../../formats/voxel/index.js';
import { TASKS } from '../../node/workers/tasks.js';
import { SCULPT_OPTIONS, SPRITE_NAME } from '../../operations/sculpt/options.js';
import { targetNeedsPalette } from '../../ports/index.js';
import { chosenPalette } from '../arguments/chosen-palette.js';
import { defineCommand } from '../arguments/command.js';
import { modelFormat } from '../arguments/model-format.js';
import { JOBS_OPTION, OUTPUT_OPTIONS, PALETTE_OPTIONS } from '../arguments/options.js';
import { plainLook } from '../arguments/plain-look.js';
import { runBatch } from '../batch/batch.js';
import { TILES_OPTION } from './art/shared.js';
import { describeConversion, PARTS } from './convert/report.js';
import { findSubjects, PICTURES } from './sculpt/inputs.js';

const PICTURE_PALETTE_ADVICE =
  "the model has its picture's palette; unless that is the game's, give --palette or --game-dir";

/** `voxtool sculpt`. */
export default defineCommand({
  operands: '[PICTURE...]',
  about: `A model has one voxel to the pixel, and stands where its sprite stood. Use extrude for signs and switches, inflate for bones and bushes, lathe for bottles and barrels, and carve for figures that are drawn from several sides.

With --tile the pictures come from the ART files that are named, and with --sprite from the WAD or PK3. If none is named, they come from --game-dir.`,
  options: {
    ...SCULPT_OPTIONS,
    tile: { ...TILES_OPTION.tile, describe: 'Sculpt these tiles' },
    sprite: { describe: 'Sculpt all frames of a Doom sprite, or one', type: SPRITE_NAME, many: true },
    ...PALETTE_OPTIONS,
    ...OUTPUT_OPTIONS,
    ...JOBS_OPTION,
  },
  examples: [
    ['sculpt bottle.png --shape lathe', 'Write bottle.kvx, turned about its axis'],
    ['sculpt signs --shape extrude --depth 3 -o voxels', 'Make a slab of every picture in a folder'],
    ['sculpt front.png side.png --views front,side -o car.kvx', 'Carve one model from two views'],
    ['sculpt --game-dir C:/Duke3D --tile 1680-1699 --shape carve', 'Carve four frames of five views each'],
    ['sculpt DOOM2.WAD --sprite TROO -o voxels', "Sculpt all the imp's frames"],
  ],
  async run(call) {
    const format = modelFormat(call.options);
    const palette = await chosenPalette(call);
    const { tile: _tiles, sprite: _sprites, ...chosen } = call.options;
    const options = { ...chosen, ...(await plainLook(call, palette)), format, palette };
    const { subjects, ...found } = await findSubjects(call, options);
    await runBatch(call, {
      takes: PICTURES,
      found,
      writes: { extension: extensionFor(format), several: options.split, series: options.split ? PARTS : undefined },
      task: TASKS.sculpt,
      present(files, { output }) {
        const result = describeConversion(files, output, files.target);
        const isInDoubt = files.hasPicturePalette && format === 'kvx' && targetNeedsPalette(files.target);
        const advice = isInDoubt ? [PICTURE_PALETTE_ADVICE] : result.advice;
        return {
          ...result,
          advice,
          data: { shape: files.shape, ...result.data },
          text: `${files.shape}, ${result.text}`,
        };
      },
      options: { ...options, subjects },
      done: 'sculpted',
      msEach: 4,
    });
  },
});
