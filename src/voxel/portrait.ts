import type { Bitmap } from '../core/bitmap.js';
import { lightToByte } from '../core/colour.js';
import { shownColours, type VoxelModel } from '../core/voxel-model.js';
import { canvasAround, extentOf, renderModel } from './render.js';

const ANGLE = { yaw: 25, pitch: 20 };

/** The light on faces along x, y and z. A game lights them all alike, but a still picture needs the depth. */
const FACE_LIGHT = [0.62, 1, 1.2];

/** Where and how a portrait is drawn. It is as large as fits `room`, about the point `middle` of a picture. */
interface PortraitOptions {
  middle: [number, number];
  room: [number, number];
  largestScale: number;
  /** Lights all faces alike, as a game does. */
  flat?: boolean;
}

/** Draws a model by which to know it. */
export function drawPortrait(
  onto: Bitmap,
  model: VoxelModel,
  { middle, room, largestScale, flat }: PortraitOptions,
): void {
  if (model.cells.length === 0) return;
  const natural = extentOf(model, [{ ...ANGLE, scale: 1 }]);
  const fits = [room[0] / (natural.right - natural.left), room[1] / (natural.bottom - natural.top)];
  const view = { ...ANGLE, scale: Math.min(largestScale, ...fits) };
  const canvas = canvasAround(extentOf(model, [view]));
  const { voxels, faces } = renderModel(model, view, canvas);
  const colours = shownColours(model);
  const [left, top] = [Math.floor(middle[0] - canvas.width / 2), Math.floor(middle[1] - canvas.height / 2)];
  for (let at = 0; at < voxels.length; at++) {
    if (voxels[at] < 0) continue;
    const to = 4 * ((top + Math.floor(at / canvas.width)) * onto.width + left + (at % canvas.width));
    for (let part = 0; part < 3; part++) {
      onto.rgba[to + part] = lightToByte(colours[3 * voxels[at] + part] * (flat ? 1 : FACE_LIGHT[faces[at]]));
    }
    onto.rgba[to + 3] = 255;
  }
}
