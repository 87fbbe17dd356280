import { usageError } from '../../core/errors.js';
import type { Palette } from '../../core/palette.js';
import { plural } from '../../core/text.js';
import { text } from '../../core/values.js';
import type { OutputFile } from '../../node/disk/write-files.js';
import { TASKS } from '../../node/workers/tasks.js';
import { REMAP_OPTIONS, type RemappedFile } from '../../operations/remap.js';
import { SWAP_OPTION, swapTable } from '../../voxel/swap.js';
import { chosenPalette } from '../arguments/chosen-palette.js';
import { type Call, defineCommand } from '../arguments/command.js';
import { BATCH_OPTIONS, PALETTE_OPTIONS } from '../arguments/options.js';
import { runBatch } from '../batch/batch.js';
import { LIMITS_OPTION, VOXEL_FILES } from '../batch/editing.js';
import type { FileResult } from '../batch/file-task.js';
import { type SaveOptions, saverFor } from '../batch/save.js';

/** `voxtool palette`. */
export default defineCommand({
  operands: '[FILE...]',
  about:
    "Build draws a model's indices in the game's palette, whatever palette the file holds. This gives each voxel the " +
    'entry that looks most like its colour, and reports the error: black to white is 100, and 2 is just visible. ' +
    'The results go into a folder "remapped" beside the inputs.',
  options: {
    ...PALETTE_OPTIONS,
    ...REMAP_OPTIONS,
    ...SWAP_OPTION,
    export: { describe: 'Write the palette as a .pal, .act, .gpl, .dat or .png', type: text('FILE') },
    ...LIMITS_OPTION,
    ...BATCH_OPTIONS,
  },
  examples: [
    ['palette voxels --palette BLOOD.RFF', "Remap every model in a folder to Blood's palette"],
    ['palette crate.kvx --palette DUKE3D.GRP --keep-indices', 'Put the right palette into a file'],
    ['palette key.kvx --swap 16-31:64-79 -o red-key.kvx', 'Make a copy in the colours of another ramp'],
    ['palette --palette DUKE3D.GRP --export duke.gpl', "Save a game's palette for a paint program"],
    ['palette crate.kvx --export crate.png', "Save a model's palette as a swatch"],
  ],
  async run(call) {
    const { operands, options, lookup } = call;
    if (options.export === undefined && operands.length === 0) {
      throw usageError('palette needs FILE... or --export', 'Name the models to remap, or a file to export to.');
    }
    const lender = lendsPalette(call) ? operands[0] : undefined;
    const palette = await chosenPalette(lender === undefined ? call : { lookup, options: { palette: lender } });
    const swaps = options.swap.length > 0;
    const needsPalette =
      !swaps || options.keepIndices || options.dither || (options.avoid ?? options.export) !== undefined;
    if (!palette && needsPalette) {
      const hint = 'Name a palette file, a game folder or archive, or "builtin".';
      throw usageError('palette needs --palette or --game-dir', hint);
    }
    const exported = palette && options.export !== undefined && (await exportOf(palette, options.export));

    const batch = { takes: VOXEL_FILES, writes: { folder: 'remapped' }, done: 'remapped', msEach: 5, present };
    if (swaps) {
      if (operands.length === 0) throw usageError('--swap needs FILE...', 'Name the models whose indices are to move.');
      const table = swapTable(options.swap);
      await runBatch(call, { ...batch, task: TASKS.swap, options: { ...options, palette, table } });
    } else if (palette && operands.length > 0 && lender === undefined) {
      await runBatch(call, { ...batch, task: TASKS.remap, options: { ...options, palette } });
    }
    if (!exported) return;
    await saverFor(call, { inputs: operands, backup: true }).save([exported]);
    const source = lender ?? options.palette ?? options.gameDir;
    call.terminal.result({ file: source, output: exported.path }, `${source} → ${exported.path}: its palette`);
  },
});

/** Whether the one operand is there to have its own palette exported, since nothing asks for it to be remapped. */
function lendsPalette({ operands, options }: Call<SaveOptions & { export?: string; swap: string[] }>): boolean {
  const asksToRemap =
    options.palette !== undefined || options.output !== undefined || options.inPlace || options.swap.length > 0;
  return options.export !== undefined && operands.length === 1 && !asksToRemap;
}

async function exportOf(palette: Palette, path: string): Promise<OutputFile> {
  const { exportPalette } = await import('../../operations/palette-export.js');
  return { path, bytes: await exportPalette(palette, path) };
}

function present({ bytes, error, notes, swapped }: RemappedFile & { swapped?: number }): FileResult {
  const rounded = (value?: number): number | null => (value === undefined ? null : Number(value.toFixed(2)));
  const facts = [
    error && `colour error ${error.mean.toFixed(1)} mean, ${error.worst.toFixed(1)} worst`,
    swapped !== undefined && `${plural(swapped, 'voxel')} swapped`,
  ];
  return {
    outputs: [{ bytes }],
    data: { meanError: rounded(error?.mean), worstError: rounded(error?.worst), swapped },
    text: facts.filter(Boolean).join('; '),
    notes,
  };
}
