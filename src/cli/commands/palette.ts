import type { Palette } from '../../core/palette.js';
import { absolutePath } from '../../node/user-paths.js';
import { usageError } from '../arguments.js';
import { runBatch } from '../batch.js';
import { chosenPalette } from '../chosen-palette.js';
import { type Call, defineCommand } from '../command.js';
import { LIMITS_OPTION, VOXEL_FILES } from '../editing.js';
import { BATCH_OPTIONS, PALETTE_OPTIONS } from '../options.js';
import { type SaveOptions, saverFor } from '../save.js';
import remap from '../tasks/palette.js';
import { text } from '../values.js';

/** `voxtool palette`. */
export default defineCommand({
  operands: '[FILE...]',
  about:
    "Build draws a model's indices in the game's palette, whatever palette the file holds. This gives each voxel the " +
    'entry that looks most like its colour, and reports the error: black to white is 100, and 2 is just visible. ' +
    'The results go into a folder "remapped" beside the inputs.',
  options: {
    ...PALETTE_OPTIONS,
    keepIndices: { describe: 'Only swap the palette, and leave the indices', conflicts: ['dither'] },
    dither: { describe: 'Mix entries in a fixed pattern, which is the same in every frame' },
    export: { describe: 'Write the palette as a .pal, .act, .gpl, .dat or .png', type: text('FILE') },
    ...LIMITS_OPTION,
    ...BATCH_OPTIONS,
  },
  examples: [
    ['palette voxels --palette BLOOD.RFF', "Remap every model in a folder to Blood's palette"],
    ['palette crate.kvx --palette DUKE3D.GRP --keep-indices', 'Put the right palette into a file'],
    ['palette --palette DUKE3D.GRP --export duke.gpl', "Save a game's palette for a paint program"],
    ['palette crate.kvx --export crate.png', "Save a model's palette as a swatch"],
  ],
  async run(call) {
    const { operands, lookup } = call;
    const { export: exported, keepIndices, dither, fullbrights, target } = call.options;
    if (exported === undefined && operands.length === 0) {
      throw usageError(
        'palette needs FILE... or --export',
        'Name the models to remap, or a file to export the palette to.',
      );
    }
    const exportsOperand = exported !== undefined && call.options.palette === undefined && operands.length === 1;
    const palette = await chosenPalette(exportsOperand ? { lookup, options: { palette: operands[0] } } : call);
    if (!palette) {
      throw usageError(
        'palette needs --palette or --game-dir',
        'Name a palette file, a game folder or archive, or "builtin".',
      );
    }
    if (exported !== undefined) await saveExport(call, palette, exported);
    if (operands.length === 0 || exportsOperand) return;
    const options = { palette, keepIndices, dither, fullbrights, target };
    await runBatch(call, {
      takes: VOXEL_FILES,
      writes: { folder: 'remapped' },
      task: remap,
      options,
      done: 'remapped',
      msEach: 5,
    });
  },
});

async function saveExport(call: Call<SaveOptions>, palette: Palette, output: string): Promise<void> {
  const { exportPalette } = await import('../../mod/palette-export.js');
  const bytes = await exportPalette(palette, output);
  await saverFor(call, { inputs: call.operands.map((operand) => absolutePath(operand)), backup: true }).save([
    { path: output, bytes },
  ]);
  call.terminal.result({ output }, `palette → ${output}`);
}
