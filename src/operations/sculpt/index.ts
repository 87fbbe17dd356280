// From pictures to a model at its final size and in its place. `convert` gives it its light, palette and parts.

import { limitExceeded, sizeExceeded } from '../../assets/model-files.js';
import { inFile, usageError, VoxtoolError } from '../../core/errors.js';
import type { FileLookup } from '../../core/lookup.js';
import { option } from '../../core/option-names.js';
import { conflictIn, optionsIn } from '../../core/options.js';
import { TRANSPARENT_INDEX } from '../../core/palette.js';
import { plural } from '../../core/text.js';
import { type Vec3, vec3 } from '../../core/vec.js';
import type { IndexedModel } from '../../core/voxel-model.js';
import { DEFAULT_TARGET, type Target } from '../../ports/index.js';
import { standsOnPivot, VISIBLE_PIXELS } from '../../ports/placement.js';
import { cropTogether } from '../../voxel/crop.js';
import { voxelsPerUnit } from '../../voxel/fit.js';
import { figureSize } from '../../voxel/sculpt/pixels.js';
import { type Conversion, type ConvertedModel, finishConversion } from '../convert/index.js';
import { withoutLike } from '../convert/like.js';
import { type Settings, settingsOf } from '../convert/options.js';
import { tooLarge } from '../convert/too-large.js';
import {
  HEEDED_BY,
  SCULPT_OPTIONS,
  type SculptOptions,
  SHAPE_OPTIONS,
  type Shape,
  type ShapeOptions,
  SPRITE_TARGET,
} from './options.js';
import { isDoomSprite, loadPictures, type Pictures } from './pictures.js';
import { placed, type ShapePlan, shaped } from './shapes.js';
import type { PictureSource, Subject } from './subjects.js';

/** What pictures became. */
export interface Sculpture extends Conversion {
  /** That of the first model. */
  shape: Shape;
  /** Each has the name that the command gives its file, such as `tile0123` or `TROOA`. */
  models: (ConvertedModel & { name: string })[];
}

/** The target that a subject is sculpted for. */
export function targetFor({ isSprite, pictures }: Subject, lookup: FileLookup, target?: Target): Target {
  const isDoom = ({ path, tile }: PictureSource): boolean =>
    tile === undefined && inFile(path, () => isDoomSprite(path, lookup));
  return target ?? (isSprite || pictures.some(isDoom) ? SPRITE_TARGET : DEFAULT_TARGET);
}

/** Sculpts a model of each subject. Their pivots are for the target, unless they are to be right in `standsIn`. */
export async function sculpt(
  subjects: readonly Subject[],
  lookup: FileLookup,
  options: SculptOptions = {},
  standsIn?: Target,
): Promise<Sculpture> {
  const conflict = conflictIn(SHAPE_OPTIONS, options);
  if (conflict) throw usageError(`${option(conflict[0])} and ${option(conflict[1])} do not go together`, 'Give one.');
  const target = targetFor(subjects[0], lookup, options.target);
  const own = { ...optionsIn(SCULPT_OPTIONS, options), palette: options.palette, target };
  const settings = settingsOf(await withoutLike(own, lookup));
  const shapes = subjects.map((subject) => shapeOf(subject, options));
  const notes = unheededNotes(shapes, options);
  const models = [];
  for (const [at, subject] of subjects.entries()) {
    const loaded = await loadPictures(subject, lookup, settings.colour);
    const { order = subject.order } = options;
    const plan = { ...options, shape: shapes[at], order, isCentred: subject.isCentred, port: standsIn ?? target };
    const model = fitted(loaded, plan, settings);
    if (at === 0) notes.push(...backgroundNotes(loaded, plan.shape), ...sinkingNotes(model, settings));
    // True colours get their palette after their light.
    models.push(loaded.hasOwnPalette ? { ...model, indexed: undefined } : model);
  }
  const frames = models.length > 1 ? [...models.keys()] : undefined;
  const output = frames ? { ...settings.output, split: undefined } : settings.output;
  const source = {
    models,
    frames,
    notes,
    pivot: settings.fit.pivot === 'feet' ? 'origin' : settings.fit.pivot,
  } as const;
  const finished = finishConversion(source, { ...settings, output });
  const named = finished.models.map((one) => ({ ...one, name: subjects[one.frame ?? 0].name }));
  return { ...finished, models: named, shape: shapes[0] };
}

/** The shape that is asked for, or that suits the number of pictures. A number that does not suit it is refused. */
function shapeOf({ pictures: { length }, order }: Subject, { shape, views }: ShapeOptions): Shape {
  const refuse = (cause: string, hint: string): never => {
    throw new VoxtoolError('conflict', cause, { hint });
  };
  const count = plural(length, 'picture');
  if (shape && shape !== 'carve') {
    return length === 1 ? shape : refuse(`${shape} takes one picture, and not ${length}`, 'Name the front view alone.');
  }
  if (views && views.length !== length) {
    refuse(
      `${option('views')} names ${views.length} views for ${count}`,
      'Name one view for each picture, in their order.',
    );
  }
  // A monster's dying frames have no rotations.
  if (length === 1 && (!shape || order === 'doom')) return 'inflate';
  if (views || length === 5 || length === 8) return 'carve';
  return refuse(
    `a rotation set has 5 or 8 views, and this has ${count}`,
    `Say what each shows, as in ${option('views', 'front,side,top')}, or make a model of each with ${option('shape', 'inflate')}.`,
  );
}

function unheededNotes(shapes: readonly Shape[], options: ShapeOptions): string[] {
  return Object.entries(HEEDED_BY)
    .filter(([key, heeding]) => Reflect.get(options, key) !== undefined && !shapes.some((one) => heeding.includes(one)))
    .map(([key, heeding]) => `${option(key)} is for ${heeding.join(' and ')}, so it does not change this model`);
}

/** The model at the size that is asked for. It keeps the picture's margins, which some ports count, unless they do not fit. */
function fitted(loaded: Pictures, plan: ShapePlan, { fit, output }: Settings): IndexedModel {
  const extent = extentOf(loaded, plan);
  const factor = (fit.size ?? fit.height ?? fit.scale) === undefined ? 1 : voxelsPerUnit(extent, fit);
  const sizeBy = (times: number): Vec3 => vec3((axis) => extent[axis] && Math.max(1, Math.round(times * extent[axis])));
  const modelBy = (times: number): IndexedModel => {
    const model = shaped(loaded, times, plan);
    return sizeExceeded(model.size, output) ? cropTogether([model])[0] : model;
  };
  const resizable = {
    sizeAt: (longest: number) => sizeBy(longest / Math.max(...extent)),
    shapesAt: (longest: number) => (plan.shape === 'carve' ? [] : [modelBy(longest / Math.max(...extent)).solid]),
  };
  const refuse = (cause: string | undefined): void => {
    if (cause && !output.split) throw tooLarge(cause, sizeBy(factor), resizable, output);
  };

  refuse(sizeExceeded(sizeBy(factor), output));
  const model = modelBy(factor);
  if (!output.split && plan.depth && sizeExceeded([1, model.size[1], 1], output)) {
    throw new VoxtoolError('limit', `${sizeExceeded(model.size, output)}`, {
      hint: `Give a smaller ${option('depth')}.`,
    });
  }
  refuse(limitExceeded(model, output));
  return fit.pivot === 'feet' ? onLowestRow(model) : placed(model, loaded.pictures[0], factor, plan);
}

/** Only the height changes. Frames differ in width, so the middle of each one's box would make a figure jitter as it walks. */
function onLowestRow(model: IndexedModel): IndexedModel {
  const { size, pivot, cells } = model;
  const lowest = cells.reduce((most, cell) => Math.max(most, cell % size[2]), 0);
  return { ...model, pivot: [pivot[0], pivot[1], lowest + 1] };
}

/** The size of the figure, without its margins. Its depth is 0 unless a view from the top tells it. */
function extentOf({ pictures }: Pictures, { views }: ShapeOptions): Vec3 {
  const sizes = pictures.map(figureSize);
  if (sizes.some(([width]) => width === 0)) {
    throw new VoxtoolError('unsupported', 'the picture is empty: every pixel is transparent', {
      hint: 'Name a tile that shows something.',
    });
  }
  const top = views?.indexOf('top') ?? -1;
  const heights = sizes.filter((_, at) => at !== top).map(([, height]) => height);
  return [Math.max(...sizes.map(([width]) => width)), sizes[top]?.[1] ?? 0, heights[0]];
}

/** A slab may well be a whole rectangle. In any other shape, one colour in all corners is a background that was saved opaque. */
function backgroundNotes({ pictures }: Pictures, shape: Shape): string[] {
  if (pictures.some(({ hasFringe }) => hasFringe)) {
    return ['its background is blurred into the figure, so some of it is solid; erase it, and save a PNG'];
  }
  const [{ width, indices }] = pictures;
  const corners = new Set([0, width - 1, -width, -1].map((at) => indices.at(at)));
  const hasFigure = indices.some((index) => !corners.has(index));
  if (shape === 'extrude' || corners.size > 1 || !hasFigure || indices.includes(TRANSPARENT_INDEX)) return [];
  return ['no pixel is transparent, so the background is solid too; erase it, or paint it magenta'];
}

/** Doom draws a sprite over the floor that its offsets sink it into, but the floor cuts a model off. */
function sinkingNotes({ size, pivot }: IndexedModel, { fit, output }: Settings): string[] {
  const rows = Math.round(size[2] - pivot[2]);
  if (fit.pivot || !standsOnPivot(output.target) || rows < VISIBLE_PIXELS || rows > size[2] / 3) return [];
  return [`its offsets put ${plural(rows, 'row')} below the floor; ${option('pivot', 'feet')} stands it on it`];
}
