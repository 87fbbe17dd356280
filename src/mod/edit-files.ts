// Edits from bytes to bytes. Each keeps the file's format, and repairs a KVX on the way.

import { checkGridSize } from '../core/bit-grid.js';
import { VoxtoolError } from '../core/errors.js';
import { type Palette, samePalette } from '../core/palette.js';
import type { ModelBox } from '../core/placement.js';
import { DEFAULT_TARGET, type Target } from '../core/target.js';
import { plural } from '../core/text.js';
import { type Axis, scale } from '../core/vec.js';
import type { IndexedModel, VoxelModel } from '../core/voxel-model.js';
import { PIVOT_STEPS } from '../formats/voxel/kvx.js';
import { fill } from '../voxel/fill.js';
import { crop, flip, rotate } from '../voxel/rearrange.js';
import { halve, resize } from '../voxel/resample.js';
import {
  lossesInWriting,
  readModel,
  sizeExceeded,
  type WriteOptions,
  withOpaqueIndices,
  writeModel,
} from './model-files.js';
import { heightsAboveFloor } from './pivot.js';

/** What every edit takes. */
export interface EditOptions {
  target?: Target;
  fullbrights?: boolean;
  /** The game's palette. If it is also the model's, its shade table tells which colours glow. */
  palette?: Palette;
}

/** How often to halve: `times` times, or until the longest side is at most `fit`. Without either, once. */
export interface HalveOptions extends EditOptions {
  times?: number;
  fit?: number;
}

/** The steps of a transform, in the order in which they are made. */
export interface TransformOptions extends EditOptions {
  turns?: readonly { axis: Axis; quarters: number }[];
  flips?: readonly Axis[];
  crop?: boolean;
  double?: boolean;
  /** The new longest side. */
  size?: number;
  fill?: boolean;
}

/** An edited file. */
export interface EditedFile {
  bytes: Uint8Array;
  before: ModelBox;
  after: ModelBox;
  /** What was lost or changed beside the edit, for the user to read. */
  notes: string[];
}

/** Halves a voxel file, in one resampling however many times that is. */
export function halveFile(bytes: Uint8Array, path: string, options: HalveOptions = {}): EditedFile {
  return editFile(bytes, path, options, (model) => {
    const longest = Math.max(...model.size);
    const times = options.fit === undefined ? (options.times ?? 1) : Math.ceil(Math.log2(longest / options.fit));
    return times > 0 ? resample(model, options, (indexed) => halve(indexed, times)) : model;
  });
}

/** Turns, flips, crops, resizes or fills a voxel file. The pivot stays on the same point of the model. */
export function transformFile(bytes: Uint8Array, path: string, options: TransformOptions): EditedFile {
  const notes: string[] = [];
  const edited = editFile(bytes, path, options, (original, output) => {
    let model = original;
    for (const { axis, quarters } of options.turns ?? []) model = rotate(model, axis, quarters);
    for (const axis of options.flips ?? []) model = flip(model, axis);
    if (options.crop) {
      const cropped = crop(model);
      if (output.format === 'kvx') notes.push(...sinkingOf(model, cropped, options));
      model = cropped;
    }
    const longest = options.size ?? (options.double ? 2 * Math.max(...model.size) : undefined);
    if (longest !== undefined) {
      checkResize(model, longest, output);
      model = resample(model, options, (indexed) => resize(indexed, longest));
    }
    // The other formats store no hidden voxels, and count whatever is sealed as solid.
    return options.fill && output.format.endsWith('vox') ? fill(model) : model;
  });
  return { ...edited, notes: [...edited.notes, ...notes] };
}

function editFile(
  bytes: Uint8Array,
  path: string,
  { target, fullbrights, palette }: EditOptions,
  edit: (model: VoxelModel, output: WriteOptions) => VoxelModel,
): EditedFile {
  const { format, model, notes } = readModel(bytes, path);
  const output = { format, target, fullbrights };
  const edited = model.cells.length > 0 ? edit(withShades(model, palette), output) : model;
  return {
    bytes: writeModel(edited, output),
    before: { size: model.size, pivot: model.pivot },
    after: { size: edited.size, pivot: edited.pivot },
    notes: [...notes, ...lossesInWriting(edited, output)],
  };
}

function withShades(model: VoxelModel, game: Palette | undefined): VoxelModel {
  const { indexed } = model;
  if (!indexed || !game || !samePalette(indexed.palette, game)) return model;
  return { ...model, indexed: { ...indexed, palette: { ...indexed.palette, shades: game.shades } } };
}

/** Resampling needs a palette. A true-colour model borrows one, and keeps its averaged colours and not the indices. */
function resample(model: VoxelModel, options: EditOptions, edit: (model: IndexedModel) => IndexedModel): VoxelModel {
  const edited = edit(withOpaqueIndices(model, options));
  return model.indexed ? edited : { ...edited, indexed: undefined };
}

/** Refuses a size that could not be written, before the work of resampling to it. */
function checkResize({ size }: VoxelModel, longest: number, output: WriteOptions): void {
  const [x, y, z] = scale(size, longest / Math.max(...size)).map((side) => Math.max(1, Math.round(side)));
  const exceeded = sizeExceeded([x, y, z], output);
  if (exceeded) throw new VoxtoolError('limit', `once resized, ${exceeded}`, { hint: 'Give a smaller --size.' });
  checkGridSize([x, y, z]);
}

/** Build goes by the box as well as the pivot, so cropping empty rows lowers a model. This tells the user how far. */
function sinkingOf(whole: VoxelModel, cropped: VoxelModel, { target = DEFAULT_TARGET }: EditOptions): string[] {
  const sunk = heightsAboveFloor(whole)[target] - heightsAboveFloor(cropped)[target];
  if (sunk < 1 / PIVOT_STEPS) return [];
  return [`cropping made it stand ${plural(sunk, 'voxel')} lower in ${target}; "voxtool pivot" shows where`];
}
