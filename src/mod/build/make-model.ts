// One model's share of a build: from its source to KVX files and their pictures. This is the slow step.

import { sizeExceeded, writeModel } from '../../assets/model-files.js';
import { VoxtoolError } from '../../core/errors.js';
import { findFormat, readWithinLimits } from '../../core/format.js';
import type { FileLookup } from '../../core/lookup.js';
import { option } from '../../core/option-names.js';
import type { Palette } from '../../core/palette.js';
import { scale } from '../../core/vec.js';
import { readVoxelFile, VOXEL_FORMATS } from '../../formats/voxel/index.js';
import { readKvx } from '../../formats/voxel/kvx.js';
import { modelFromKvx } from '../../formats/voxel/kvx-model.js';
import { type Conversion, convert } from '../../operations/convert/index.js';
import { type ConvertOptions, changesVoxels } from '../../operations/convert/options.js';
import { inputFormats } from '../../operations/convert/voxel-input.js';
import { changedPivot, setPivot } from '../../operations/pivot.js';
import { remapFile } from '../../operations/remap.js';
import { PORT_FACTS, scaleIn, type Target } from '../../ports/index.js';
import { pivotOnSprite, standsAs, type TileBox, tileAboveFloor } from '../../ports/placement.js';
import { DEFAULT_SIZE } from '../../voxel/fit.js';
import { renderSprites, renderViews, type Sprite } from '../../voxel/sprite.js';
import type { ModelOptions } from '../project/project.js';
import type { MadeModel, Piece } from '../targets/made-model.js';
import { sculptModel, subjectOf } from './sculpt-model.js';

/** All that decides a model's files, apart from the palette and the content of its sources. */
export interface ModelJob {
  source: string;
  target: Target;
  options: ModelOptions;
  drawScale: number;
  fallback: boolean;
  /** The sides from which the fallback is drawn too, in degrees from the front. */
  yaws?: number[];
  /** The same, if it turns out to be a clip. */
  clipYaws?: number[];
  /** Whether the game centres its sprites. */
  centred?: boolean;
  /** For `pivot = "tile"`: the game's tile, and whether the game centres its sprites. */
  standAs?: { tile: TileBox; centred: boolean };
}

type Options = ConvertOptions & Pick<ModelOptions, 'keepIndices'>;
type Files = Omit<MadeModel, 'pieces' | 'isMesh'> & { files: Pick<Piece, 'kvx' | 'place'>[] };

/** Converts or loads a model. Without a palette it gets, or keeps, its own. A caller that keeps voxels passes its `converter`. */
export async function makeModel(
  job: ModelJob,
  palette: Palette | undefined,
  lookup: FileLookup,
  converter = convert,
): Promise<MadeModel> {
  const { source, target } = job;
  if (job.options.asIs) return takenAsIs(readVoxelFile(source, lookup), job);
  const bytes = lookup.isFolder(source) ? undefined : readWithinLimits(inputFormats(job.options), source, lookup);
  const subject = subjectOf(job);
  const format = bytes && !subject ? findFormat(VOXEL_FORMATS, bytes, source)?.id : undefined;
  const options = { ...optionsOfJob(job, format), palette };
  const drawScale = scaleIn(target, job.drawScale);
  const kept = bytes && format === 'kvx' ? keptKvx(bytes, options) : undefined;
  const made = (): Promise<Conversion> =>
    subject ? sculptModel(subject, lookup, options) : converter(source, lookup, options);
  const { files, notes, clip, voxelsPerUnit } = kept ?? written(await made(), options);
  const pieces = files.map((file) => (clip ? clipPieceOf : pieceOf)(file, job, drawScale));
  return {
    pieces,
    isMesh: !format,
    notes: clip && job.standAs ? [...notes, CLIP_ON_TILE] : notes,
    ...(clip && { clip, voxelsPerUnit }),
  };
}

const CLIP_ON_TILE = `a clip stands on its figure's feet, so ${option('pivot', 'tile')} does not move it`;

/** The options of `convert` that a job comes to. `format` is that of its source, unless that is a mesh. */
export function optionsOfJob(job: ModelJob, format: string | undefined = subjectOf(job) && 'picture'): Options {
  const { options, target, drawScale } = job;
  const { pivot, keepIndices, asIs, ...rest } = options;
  // A build starts from the way in which another port stands a model, and moves the pivot for the target itself.
  const usual = format || standsAs(target) === target ? undefined : 'center';
  const asked: Options = {
    ...rest,
    pivot: (pivot === 'tile' ? undefined : pivot) ?? usual,
    keepIndices: (asIs || keepIndices) && format === 'kvx',
    target,
  };
  return PORT_FACTS[target].needsResizing && !asIs ? resized(asked, drawScale, !format) : asked;
}

function takenAsIs(kvx: Uint8Array, job: ModelJob): MadeModel {
  const piece = pieceOf({ kvx }, job, job.drawScale);
  const excess = sizeExceeded(piece.size, { format: 'kvx', target: job.target });
  if (excess)
    throw new VoxtoolError('limit', excess, { hint: `Give it a smaller ${option('size')}, or skip it there.` });
  return { pieces: [{ ...piece, isQuick: true }], isMesh: false, notes: [] };
}

function resized(options: Options, factor: number, isMesh: boolean): Options {
  if (factor === 1) return options;
  const { size, height, pivot } = options;
  const side = (voxels: number): number => Math.max(1, Math.round(factor * voxels));
  const moved = { ...options, pivot: typeof pivot === 'object' ? scale(pivot, factor) : pivot };
  if (height !== undefined) return { ...moved, height: side(height) };
  if (size !== undefined || (isMesh && !options.scale)) return { ...moved, size: side(size ?? DEFAULT_SIZE) };
  return { ...moved, scale: factor * (options.scale ?? 1) };
}

/** A KVX that keeps its size keeps its own mips as well, since an artist may have drawn them. */
function keptKvx(bytes: Uint8Array, options: Options): Files | undefined {
  const { palette, pivot = 'origin', target } = options;
  const [top] = readKvx(bytes).mips;
  if (!palette || changesVoxels(options) || sizeExceeded(top.size, { format: 'kvx', target })) return undefined;
  const { bytes: kvx, notes } = remapFile(bytes, '.kvx', palette, options);
  return {
    files: [{ kvx: pivot === 'origin' ? kvx : setPivot(kvx, changedPivot(top, { set: pivot })) }],
    notes,
  };
}

function written({ models, notes, clip, scale: voxelsPerUnit }: Conversion, options: Options): Files {
  const output = { ...options, format: 'kvx' } as const;
  const files = models.map(({ model, place }) => ({ kvx: writeModel(model, output), place }));
  return { files, notes, clip, voxelsPerUnit };
}

function pieceOf(file: Files['files'][number], job: ModelJob, drawScale: number): Piece {
  const { target, standAs, fallback, yaws } = job;
  const onTile =
    standAs && pivotOnSprite(readKvx(file.kvx).mips[0], standsAs(target), { ...standAs, scale: drawScale });
  const kvx = onTile ? setPivot(file.kvx, onTile) : file.kvx;
  const stored = readKvx(kvx);
  const { size, pivot } = stored.mips[0];
  const model = fallback ? modelFromKvx(stored) : undefined;
  const picture = model && renderSprites(model, { scale: drawScale })[0];
  return { ...file, kvx, size, pivot, picture, ...(model && yaws && { views: renderViews(model, yaws, drawScale) }) };
}

/** A game that centres its sprites sets one down by its tile's bottom, so a clip's picture must end at the floor. */
function clipPieceOf(file: Files['files'][number], job: ModelJob, drawScale: number): Piece {
  const piece = pieceOf(file, { ...job, standAs: undefined, yaws: job.yaws ?? job.clipYaws }, drawScale);
  const { picture, views } = piece;
  const standsOnFeet = [undefined, 'center', 'tile'].some((choice) => choice === job.options.pivot);
  if (!picture || !job.centred || !standsOnFeet) return piece;
  const cut = (whole: Sprite): Sprite => {
    const box = tileAboveFloor(piece, whole, drawScale);
    return { ...box, indices: whole.indices.slice(0, box.width * box.height) };
  };
  return { ...piece, picture: cut(picture), views: views?.map(cut) };
}
