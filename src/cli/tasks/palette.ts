import type { Palette } from '../../core/palette.js';
import { type RemapOptions, remapFile } from '../../mod/remap.js';
import { otherFormat } from '../editing.js';
import type { BatchInput, FileResult } from '../file-task.js';
import { defineTask } from '../task.js';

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
