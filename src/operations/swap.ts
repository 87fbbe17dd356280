import { VoxtoolError } from '../core/errors.js';
import { option } from '../core/option-names.js';
import type { Palette } from '../core/palette.js';
import { swapIndices } from '../voxel/swap.js';
import { finishEdit, openForEdit } from './edit-file.js';
import { type RemapOptions, type RemappedFile, remapFile } from './remap.js';

/** Which indices to move, and in which palette. */
export interface SwapOptions extends RemapOptions {
  /** From `swapTable`. */
  table: Uint8Array;
  /** The model is matched to this first, so that the ranges are this palette's. */
  palette?: Palette;
}

/** Moves the indices of a voxel file, and counts the voxels that were `swapped`. */
export function swapFile(bytes: Uint8Array, path: string, options: SwapOptions): RemappedFile & { swapped: number } {
  const { table, palette, format, target } = options;
  const remapped = palette && remapFile(bytes, path, palette, options);
  const file = openForEdit(remapped?.bytes ?? bytes, path, { format });
  const { indexed } = file.model;
  if (!indexed) {
    throw new VoxtoolError('unsupported', 'the model has true colours, and no indices to swap', {
      hint: `Give it a palette with ${option('palette')}.`,
    });
  }
  const model = swapIndices({ ...file.model, indexed }, table);
  const swapped = indexed.indices.filter((index) => table[index] !== index).length;
  const edited = finishEdit({ ...file, model }, model, { target });
  return { bytes: edited.bytes, error: remapped?.error, notes: [...(remapped?.notes ?? []), ...edited.notes], swapped };
}
