// What the edits from bytes to bytes share. Each repairs a KVX on the way.

import { checkContent, lossesInWriting, type ModelFile, readModel, writeModel } from '../assets/model-files.js';
import { type Palette, samePalette } from '../core/palette.js';
import type { VoxelModel } from '../core/voxel-model.js';
import type { ModelFormat } from '../formats/voxel/index.js';
import { PIVOT_STEPS } from '../formats/voxel/kvx.js';
import { DEFAULT_TARGET, type Target } from '../ports/index.js';
import { type ModelBox, modelAnchor, riseInWords } from '../ports/placement.js';

/** What every edit takes. */
export interface EditOptions {
  /** The format to write, if not the file's own. */
  format?: ModelFormat;
  target?: Target;
  /** Lets an averaged colour become one that glows. */
  fullbrights?: boolean;
  /** The game's palette. If it is also the model's, its shade table tells which colours glow. */
  palette?: Palette;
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

/** Reads a model that is worth editing, and gives its palette the shade table that says which colours glow. */
export function openForEdit(
  bytes: Uint8Array,
  path: string,
  { format, palette: game, fullbrights }: EditOptions,
): ModelFile {
  const file = { ...readModel(bytes, path), ...(format && { format }) };
  checkContent(file.model, file.notes);
  const { indexed } = file.model;
  if (!indexed) return file;
  const isGames = game !== undefined && samePalette(indexed.palette, game);
  if (game && !isGames) file.notes.push('it keeps its own palette, which is another; "voxtool palette" changes that');
  const shades = fullbrights ? NOTHING_GLOWS : isGames ? game.shades : undefined;
  return { ...file, model: { ...file.model, indexed: { ...indexed, palette: { ...indexed.palette, shades } } } };
}

/** Writes the edited model in the format that was asked for, or else its own. */
export function finishEdit(
  { format, model, notes }: ModelFile,
  edited: VoxelModel,
  { target }: EditOptions,
): EditedFile {
  return {
    bytes: writeModel(edited, { format, target }),
    before: { size: model.size, pivot: model.pivot },
    after: { size: edited.size, pivot: edited.pivot },
    notes: [...notes, ...lossesInWriting({ ...edited, indexed: model.indexed }, { format })],
  };
}

/**
 * Build goes by the box as well as the pivot, so another box moves a model whose pivot stays on the same point of it.
 * This tells the user how far.
 */
export function standingNotes(
  cause: string,
  before: ModelBox,
  after: ModelBox,
  { target = DEFAULT_TARGET }: Pick<EditOptions, 'target'>,
): string[] {
  const pivotHeight = (model: ModelBox): number => modelAnchor(model, target)[2] - model.pivot[2];
  const rise = pivotHeight(after) - pivotHeight(before);
  if (Math.abs(rise) < 1 / PIVOT_STEPS) return [];
  return [`${cause} made it stand ${riseInWords(rise)} in ${target}; "voxtool pivot" shows where`];
}
