import type { Palette } from '../../core/palette.js';
import { defineTask } from '../../node/workers/task.js';
import { type RemapOptions, remapFile } from '../../operations/remap.js';
import { otherFormat } from '../batch/editing.js';
import type { BatchInput, FileResult } from '../batch/file-task.js';

type PaletteOptions = RemapOptions & { palette: Palette };

/** Remaps one voxel file. */
export default defineTask('palette', (input: BatchInput, { palette, ...rest }: PaletteOptions, lookup): FileResult => {
  const options = { ...rest, format: otherFormat(input) };
  const { bytes, error, notes } = remapFile(lookup.read(input.path), input.path, palette, options);
  const rounded = (value?: number): number | null => (value === undefined ? null : Number(value.toFixed(2)));
  return {
    outputs: [{ bytes }],
    data: { meanError: rounded(error?.mean), worstError: rounded(error?.worst) },
    text: error && `colour error ${error.mean.toFixed(1)} mean, ${error.worst.toFixed(1)} worst`,
    notes,
  };
});
