// Gives pictures a shape, and stands it where their sprite stood.

import type { IndexedModel } from '../../core/voxel-model.js';
import type { Target } from '../../ports/index.js';
import { hasCentredSprites, pivotForAnchor, type TileBox, tileAnchor } from '../../ports/placement.js';
import { type CarvePicture, carve, mirrored, rotationViews } from '../../voxel/sculpt/carve/index.js';
import { drawingOf } from '../../voxel/sculpt/drawing.js';
import { extrude } from '../../voxel/sculpt/extrude.js';
import { inflate } from '../../voxel/sculpt/inflate.js';
import { lathe } from '../../voxel/sculpt/lathe.js';
import { resizePicture } from '../../voxel/sculpt/resize.js';
import type { ShapeOptions } from './options.js';
import type { Picture, Pictures } from './pictures.js';
import type { Subject } from './subjects.js';

const FROM_ONE_PICTURE = { extrude, inflate, lathe };

/** The model of pictures at `factor` voxels to the pixel. Its pivot is the point that lands on the sprite's position. */
export function shaped(
  { pictures, palette }: Pictures,
  factor: number,
  subject: Subject,
  options: ShapeOptions,
  target: Target,
): IndexedModel {
  const { shape = 'inflate', views, order = subject.order } = options;
  const centred = isCentred(subject, options, pictures[0], target);
  const ready = pictures.map((picture): CarvePicture => {
    const { width, height, indices, offset } = picture;
    const whole = { width, height, indices, origin: offset && tileAnchor({ width, height, offset }, { centred }) };
    return resizePicture(picture.isMirrored ? mirrored(whole) : whole, factor, palette);
  });
  if (shape === 'carve') {
    return carve(
      views ? ready.map((view, at) => ({ ...view, from: views[at] })) : rotationViews(ready, order),
      palette,
    );
  }
  const [{ width, height, origin = [width / 2, height] }] = ready;
  const model = FROM_ONE_PICTURE[shape](drawingOf(ready[0], palette), options);
  return { ...model, pivot: [origin[0], model.pivot[1], origin[1]] };
}

/** A model from {@link shaped}, with the pivot at which `target` puts that point on the sprite. */
export function placed(
  model: IndexedModel,
  front: Picture,
  factor: number,
  subject: Subject,
  options: ShapeOptions,
  target: Target,
): IndexedModel {
  const { width, height, offset = [0, 0] } = front;
  const tile: TileBox = { width, height, offset };
  const sprite = { tile, scale: 1 / factor, centred: isCentred(subject, options, front, target) };
  return { ...model, pivot: pivotForAnchor(model, model.pivot[2], target, sprite) };
}

/** A model as tall as its tile is right on both kinds of sprite. One that is carved has a height of its own. */
function isCentred(subject: Subject, { shape }: ShapeOptions, { offset }: Picture, target: Target): boolean {
  return Boolean(subject.isCentred && offset) && shape === 'carve' && hasCentredSprites(target);
}
