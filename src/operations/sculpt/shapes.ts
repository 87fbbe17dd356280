// Gives pictures a shape, and stands it where their sprite stood.

import type { IndexedModel } from '../../core/voxel-model.js';
import type { Target } from '../../ports/index.js';
import { hasCentredSprites, pivotForAnchor, tileAnchor } from '../../ports/placement.js';
import { carve, rotationViews } from '../../voxel/sculpt/carve/index.js';
import { drawingOf } from '../../voxel/sculpt/drawing.js';
import { extrude } from '../../voxel/sculpt/extrude.js';
import { inflate } from '../../voxel/sculpt/inflate.js';
import { lathe } from '../../voxel/sculpt/lathe.js';
import { mirrored, type Pixels } from '../../voxel/sculpt/pixels.js';
import { resizePicture } from '../../voxel/sculpt/resize.js';
import type { Shape, ShapeOptions } from './options.js';
import type { Picture, Pictures } from './pictures.js';
import type { Subject } from './subjects.js';

/** How one model is shaped, and for which port it is placed. */
export interface ShapePlan extends ShapeOptions, Pick<Subject, 'isCentred'> {
  shape: Shape;
  port: Target;
}

const FROM_ONE_PICTURE = { extrude, inflate, lathe };

/** The model of pictures at `factor` voxels to the pixel. Its pivot is the point that lands on the sprite's position. */
export function shaped({ pictures, palette }: Pictures, factor: number, plan: ShapePlan): IndexedModel {
  const { shape, views, order } = plan;
  const centred = isCentred(plan, pictures[0]);
  const ready = pictures.map((picture): Pixels => {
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
  const model = FROM_ONE_PICTURE[shape](drawingOf(ready[0], palette), plan);
  return { ...model, pivot: [origin[0], model.pivot[1], origin[1]] };
}

/** A model from {@link shaped}, with the pivot at which the port puts that point on the sprite. */
export function placed(model: IndexedModel, front: Picture, factor: number, plan: ShapePlan): IndexedModel {
  const { width, height, offset = [0, 0] } = front;
  const sprite = { tile: { width, height, offset }, scale: 1 / factor, centred: isCentred(plan, front) };
  return { ...model, pivot: pivotForAnchor(model, model.pivot[2], plan.port, sprite) };
}

/** A model as tall as its tile is right on both kinds of sprite. One that is carved has a height of its own. */
function isCentred(plan: ShapePlan, { offset }: Picture): boolean {
  return Boolean(plan.isCentred && offset) && plan.shape === 'carve' && hasCentredSprites(plan.port);
}
