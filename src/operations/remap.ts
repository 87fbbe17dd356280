import { checkContent, checkWritable, isBlank, lossesInWriting, readModel, writeModel } from '../assets/model-files.js';
import { ByteWriter } from '../core/byte-writer.js';
import { unlessBadInput, VoxtoolError } from '../core/errors.js';
import { KVX_MIPS } from '../core/limits.js';
import { option } from '../core/option-names.js';
import type { OptionsOf } from '../core/options.js';
import { narrowColours, PALETTE_BYTES, type Palette, samePalette, widenColours } from '../core/palette.js';
import { coloursOfIndices, type IndexedModel, type VoxelModel } from '../core/voxel-model.js';
import type { ModelFormat } from '../formats/voxel/index.js';
import { isKvx, type KvxFile, readKvx, writeKvx } from '../formats/voxel/kvx.js';
import { kvxFromModels, modelFromKvx } from '../formats/voxel/kvx-model.js';
import type { Target } from '../ports/index.js';
import { type ColourError, colourError } from '../voxel/colour-error.js';
import { MATCH_OPTIONS, type MatchOptions, matchingNotes, matchPalette } from '../voxel/match.js';

/** How a model takes another palette. */
export const REMAP_OPTIONS = {
  keepIndices: { describe: 'Only swap the palette, and leave the indices', conflicts: ['dither'] },
  ...MATCH_OPTIONS,
} as const;

/** The values of {@link REMAP_OPTIONS}, and how the result is written. */
export interface RemapOptions extends MatchOptions, OptionsOf<typeof REMAP_OPTIONS> {
  /** The format to write, if not the file's own. */
  format?: ModelFormat;
  target?: Target;
}

/** A file in its new palette. */
export interface RemappedFile {
  bytes: Uint8Array;
  /** How far the colours moved. There is nothing to measure if its palette was all black. */
  error?: ColourError;
  /** What was lost or changed beside the palette, for the user to read. */
  notes: string[];
}

/** Matches a model to `palette`. It keeps its indices if asked to, or if its own palette is blank or the same. */
export function remapModel(model: VoxelModel, palette: Palette, options: RemapOptions = {}): IndexedModel {
  if (!keepsIndices(model, palette, options)) return matchPalette(model, palette, options);
  if (!model.indexed) {
    throw new VoxtoolError('unsupported', 'the model has true colours, and no indices to keep', {
      hint: `Leave out ${option('keepIndices')}.`,
    });
  }
  const { indexed } = matchPalette({ ...model, indexed: { ...model.indexed, palette } }, palette, options);
  return { ...model, indexed, colours: coloursOfIndices(indexed) };
}

/** Gives a voxel file another palette, and repairs a KVX on the way. */
export function remapFile(file: Uint8Array, path: string, palette: Palette, options: RemapOptions = {}): RemappedFile {
  const bytes = options.keepIndices ? withRoomForPalette(file) : file;
  const { format: source, model, notes } = readModel(bytes, path);
  const { format = source } = options;
  const output = { ...options, format };
  const stored = format === 'vox' ? palette : { ...palette, colours: widenColours(narrowColours(palette.colours)) };
  const remapped = remapModel(model, stored, options);
  checkContent(remapped, notes);
  checkWritable(remapped, output);
  const keeps = keepsIndices(model, stored, options);
  notes.push(...lossesInWriting(keeps ? model : remapped, output), ...(keeps ? [] : matchingNotes(stored)));

  // Drawn mips could get a substitute that the top one lacks, which EDuke32 would recolour.
  const keepsMips = keeps && options.avoid === undefined && source === 'kvx' && format === 'kvx';
  const lowerMips = keepsMips ? soundLowerMips(readKvx(bytes), model) : undefined;
  const mips = lowerMips?.map((mip) => remapModel(mip, stored, options));
  const written = mips ? writeKvx(kvxFromModels([remapped, ...mips])) : writeModel(remapped, output);
  if (model.indexed && isBlank(model.indexed.palette)) {
    return { bytes: written, notes: [...notes, 'its palette was missing or all black, so it kept its indices'] };
  }
  return { bytes: written, error: colourError(model, remapped.indexed), notes };
}

/** A KVX that ends with its last mip gets a blank palette. Any other file stays as it is. */
function withRoomForPalette(bytes: Uint8Array): Uint8Array {
  if (!isKvx(bytes) || readKvx(bytes).palette.length > 0) return bytes;
  return new ByteWriter().bytes(bytes).zeros(PALETTE_BYTES).finish();
}

function keepsIndices({ indexed }: VoxelModel, palette: Palette, { keepIndices = false }: RemapOptions): boolean {
  return keepIndices || (indexed !== undefined && (isBlank(indexed.palette) || samePalette(indexed.palette, palette)));
}

/** The four mips below `top`, if the file has them all and each is a model half the size of the one before. */
function soundLowerMips(kvx: KvxFile, top: VoxelModel): IndexedModel[] | undefined {
  if (kvx.mips.length < KVX_MIPS) return undefined;
  const mips = unlessBadInput(() => Array.from({ length: KVX_MIPS - 1 }, (_, below) => modelFromKvx(kvx, below + 1)));
  const isSound = ({ size, cells }: VoxelModel, i: number): boolean =>
    cells.length > 0 && size.every((side, axis) => Math.abs(2 * side - (mips?.[i - 1] ?? top).size[axis]) <= 1);
  return mips?.every(isSound) ? mips : undefined;
}
