// Carves a figure from views of it. docs/sculpting.md describes the method.

import { inKernel } from '../../../core/kernel.js';
import type { Palette } from '../../../core/palette.js';
import { takeSolid } from '../../../core/surface.js';
import { subtract } from '../../../core/vec.js';
import { type IndexedModel, modelFromVoxels } from '../../../core/voxel-model.js';
import { cropTogether } from '../../crop.js';
import { glowsOf } from '../drawing.js';
import { areaOf } from '../pixels.js';
import { fitTogether } from './freehand.js';
import { hullOf } from './hull.js';
import { putViews } from './outlines.js';
import type { Sight } from './sights.js';
import type { CarveView } from './views.js';

export { type CarveView, rotationViews, type Side } from './views.js';

/** Views that are further apart than this, in degrees, show too little of the same surface to be compared. */
const WIDEST_NEIGHBOURS = 60;
/** An outline that fills this much of its box is that of a box. */
const BOX_SHARE = 0.9;

/**
 * The figure that two or more views show, none of them empty. Its pivot is at their origins, or without any under the
 * middle of its box.
 */
export function carve(views: readonly CarveView[], palette: Palette): IndexedModel {
  const { sights, frame: wide, origin, isFreehand } = fitTogether(views, palette);
  const { hull, frame } = hullOf(sights, wide);
  const carved = inKernel((kernel) => {
    const { call } = kernel;
    const [colours, outer, drawn] = [
      kernel.put(palette.colours),
      kernel.putGrid(hull),
      putViews(kernel, sights, frame),
    ];
    const shape = call.cutHull(
      outer,
      drawn,
      kernel.put(neighboursOf(sights)),
      colours,
      needsRounding(sights),
      isFreehand,
    );
    call.tidy(shape, outer, drawn, isFreehand);
    const { solid, cells, surface } = takeSolid(kernel, call.fillEnclosed(shape), frame.size);
    const painted = call.paintViews(surface, drawn, colours, kernel.put(glowsOf(palette)), isFreehand);
    return { solid, cells, colours: { palette, indices: kernel.take(painted, Uint8Array) } };
  });
  const pivot = origin && subtract(origin, frame.corner);
  const [model] = cropTogether([modelFromVoxels({ ...carved, size: frame.size, pivot })]);
  return origin ? model : { ...model, pivot: [model.size[0] / 2, model.size[1] / 2, model.size[2]] };
}

/** For each view the nearest on either side of it. With one such it is listed twice, and with none -1 is. */
function neighboursOf(sights: readonly Sight[]): Int32Array {
  const yaws = sights.flatMap(({ yaw, members, isFromTop }) =>
    members.map(({ isMirrored }) => (isFromTop ? Number.NaN : yaw + (isMirrored ? 180 : 0))),
  );
  const nearest = (yaw: number, way: number): number => {
    const turns = yaws.map((other) => (way * (other - yaw) + 360) % 360 || 360);
    return Math.min(...turns) > WIDEST_NEIGHBOURS ? -1 : turns.indexOf(Math.min(...turns));
  };
  return Int32Array.from(
    yaws.flatMap((yaw) => {
      const [left, right] = [nearest(yaw, -1), nearest(yaw, 1)];
      return [left < 0 ? right : left, right < 0 ? left : right];
    }),
  );
}

/** Without slanting views the corners stay square, which is right only for what is a box from the top, or all round. */
function needsRounding(sights: readonly Sight[]): boolean {
  if (sights.filter(({ isFromTop }) => !isFromTop).length > 2) return false;
  const isBox = (sight: Sight): boolean => areaOf(sight) >= BOX_SHARE * sight.indices.length;
  const top = sights.find(({ isFromTop }) => isFromTop);
  return top ? !isBox(top) : !sights.every(isBox);
}
