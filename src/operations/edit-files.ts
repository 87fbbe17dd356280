// Edits from bytes to bytes. Each repairs a KVX on the way.

import {
  checkContent,
  lossesInWriting,
  type ModelFile,
  readModel,
  resampleAny,
  writeModel,
} from '../assets/model-files.js';
import { LIMITS } from '../core/limits.js';
import type { OptionsOf } from '../core/options.js';
import { type Palette, samePalette } from '../core/palette.js';
import { plural } from '../core/text.js';
import { wholeNumber } from '../core/values.js';
import type { Axis } from '../core/vec.js';
import type { VoxelModel } from '../core/voxel-model.js';
import type { ModelFormat } from '../formats/voxel/index.js';
import { PIVOT_STEPS } from '../formats/voxel/kvx.js';
import { DEFAULT_TARGET, type Target } from '../ports/index.js';
import type { ModelBox } from '../ports/placement.js';
import { cropTogether } from '../voxel/crop.js';
import { fill } from '../voxel/fill.js';
import { flip, rotate } from '../voxel/rearrange.js';
import { halve } from '../voxel/resample.js';
import { resizedModel } from './convert/from-voxels.js';
import { settingsOf } from './convert/options.js';
import { heightsAboveFloor } from './pivot.js';

/** What every edit takes. */
interface EditOptions {
  /** The format to write, if not the file's own. */
  format?: ModelFormat;
  target?: Target;
  /** Lets an averaged colour become one that glows. */
  fullbrights?: boolean;
  /** The game's palette. If it is also the model's, its shade table tells which colours glow. */
  palette?: Palette;
}

/** How often to halve. Without either, once. */
export const HALVE_OPTIONS = {
  times: { describe: 'Halve this many times, in one step', type: wholeNumber(1, LIMITS.halvings), conflicts: ['fit'] },
  fit: { describe: 'Halve until the longest side is at most N', type: wholeNumber(1) },
} as const;

/** The values of {@link HALVE_OPTIONS}. */
export type HalveOptions = EditOptions & OptionsOf<typeof HALVE_OPTIONS>;

/** The steps of a transform that follow its turns and flips, in the order in which they are made. */
export const TRANSFORM_OPTIONS = {
  crop: { describe: 'Cut away empty layers' },
  double: { describe: 'Double each side', conflicts: ['size'] },
  size: { describe: 'Resize so that the longest side is N', type: wholeNumber(1, LIMITS.gridSide) },
  fill: { describe: 'Make sealed cavities solid' },
} as const;

/** All steps of a transform. */
export interface TransformOptions extends EditOptions, OptionsOf<typeof TRANSFORM_OPTIONS> {
  turns?: readonly { axis: Axis; quarters: number }[];
  flips?: readonly Axis[];
}

/** An edited file. */
export interface EditedFile {
  bytes: Uint8Array;
  before: ModelBox;
  after: ModelBox;
  /** What was lost or changed beside the edit, for the user to read. */
  notes: string[];
}

/** A shade table with no rows, by which no colour glows. */
const NOTHING_GLOWS = new Uint8Array(0);

/** Halves a voxel file, in one resampling however many times that is. */
export function halveFile(bytes: Uint8Array, path: string, options: HalveOptions = {}): EditedFile {
  const file = open(bytes, path, options);
  const { model } = file;
  const { fit, times = fit ? Math.ceil(Math.log2(Math.max(...model.size) / fit)) : 1 } = options;
  if (times <= 0) return finish(file, model, options);
  const halved = resampleAny(model, (indexed) => halve(indexed, times));
  return finish(file, halved, options);
}

/** Turns, flips, crops, resizes or fills a voxel file. The pivot stays on the same point of the model. */
export function transformFile(bytes: Uint8Array, path: string, options: TransformOptions): EditedFile {
  const file = open(bytes, path, options);
  const { format, notes } = file;
  let { model } = file;
  for (const { axis, quarters } of options.turns ?? []) model = rotate(model, axis, quarters);
  for (const axis of options.flips ?? []) model = flip(model, axis);
  if (options.crop) {
    const [cropped] = cropTogether([model]);
    if (format === 'kvx') notes.push(...sinkingOf(model, cropped, options));
    model = cropped;
  }
  const size = options.size ?? (options.double ? 2 * Math.max(...model.size) : undefined);
  if (size !== undefined) model = resizedModel(model, settingsOf({ size, format, target: options.target }));
  // The other formats store no hidden voxels, and count whatever is sealed as solid.
  if (options.fill && (format === 'vox' || format === 'slab6-vox')) model = fill(model);
  return finish(file, model, options);
}

/** Reads a model that is worth editing, and gives its palette the shade table that says which colours glow. */
function open(bytes: Uint8Array, path: string, { format, palette: game, fullbrights }: EditOptions): ModelFile {
  const file = { ...readModel(bytes, path), ...(format && { format }) };
  checkContent(file.model, file.notes);
  const { indexed } = file.model;
  if (!indexed) return file;
  const isGames = game !== undefined && samePalette(indexed.palette, game);
  if (game && !isGames) file.notes.push('it keeps its own palette, which is another; "voxtool palette" changes that');
  const shades = fullbrights ? NOTHING_GLOWS : isGames ? game.shades : undefined;
  return { ...file, model: { ...file.model, indexed: { ...indexed, palette: { ...indexed.palette, shades } } } };
}

function finish({ format, model, notes }: ModelFile, edited: VoxelModel, { target }: EditOptions): EditedFile {
  return {
    bytes: writeModel(edited, { format, target }),
    before: { size: model.size, pivot: model.pivot },
    after: { size: edited.size, pivot: edited.pivot },
    notes: [...notes, ...lossesInWriting({ ...edited, indexed: model.indexed }, { format })],
  };
}

/** Build goes by the box as well as the pivot, so cropping empty rows can move a model. This tells the user how far. */
function sinkingOf(whole: VoxelModel, cropped: VoxelModel, { target = DEFAULT_TARGET }: EditOptions): string[] {
  const sunk = heightsAboveFloor(whole)[target] - heightsAboveFloor(cropped)[target];
  if (Math.abs(sunk) < 1 / PIVOT_STEPS) return [];
  const change = `${plural(Math.abs(sunk), 'voxel')} ${sunk > 0 ? 'lower' : 'higher'}`;
  return [`cropping made it stand ${change} in ${target}; "voxtool pivot" shows where`];
}
