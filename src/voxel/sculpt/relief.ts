// A shape that has a thickness at each pixel, half of it before the picture's plane and half behind.

import { type BitGrid, emptyGrid, getBit, setBit } from '../../core/bit-grid.js';
import type { Palette } from '../../core/palette.js';
import { surfaceOf } from '../../core/surface.js';
import { forEachCell, type IndexedModel, modelFromVoxels } from '../../core/voxel-model.js';
import { colourNear, type Drawing, isDrawn } from './drawing.js';
import { figureBox } from './pixels.js';

/** How far from its pixel a voxel of a side looks for its colour. */
const SIDE_REACH = 2;

/** What the back shows: the front as it would shine through, or as it reads. */
export const BACKS = ['mirror', 'copy'] as const;

/** One of {@link BACKS}. */
export type Back = (typeof BACKS)[number];

/** The model that is about `thicknesses` deep, and whose front view is the picture. */
export function relief(drawing: Drawing, thicknesses: Float32Array, back?: Back): IndexedModel {
  const depth = Math.max(1, Math.round(thicknesses.reduce((most, one) => Math.max(most, one), 0)));
  const solid = emptyGrid([drawing.width, depth, drawing.height]);
  addRelief(solid, thicknesses);
  const behind = back === 'copy' ? turnedRound(drawing) : drawing.inner;
  return painted(solid, drawing.palette, (x, y, z) => reliefColour(drawing, solid, x, y, z, behind));
}

/** The inner colours, reversed about the figure's middle. The edge stays, since it meets the sides. */
function turnedRound(drawing: Drawing): Uint8Array {
  const { width, inner, insets } = drawing;
  const { left, right } = figureBox(drawing);
  return inner.map((index, at) => {
    const [x, z] = [left + right - 1 - (at % width), Math.floor(at / width)];
    return insets[at] > 1 && isDrawn(drawing, x, z) ? inner[z * width + x] : index;
  });
}

/** Sets the cells of a relief in the middle of `solid`. A pixel with any thickness gets a voxel at least. */
export function addRelief(solid: BitGrid, thicknesses: Float32Array): void {
  const [width, depth, height] = solid.size;
  for (let z = 0, at = 0; z < height; z++) {
    for (let x = 0; x < width; x++, at++) {
      if (thicknesses[at] === 0) continue;
      const gap = Math.max(0, Math.min(Math.round((depth - thicknesses[at]) / 2), (depth - 1) >> 1));
      for (let y = gap; y < depth - gap; y++) setBit(solid, x, y, z);
    }
  }
}

/** The front has the picture itself, the back has it without the outline, and what lies between has its grain. */
export function reliefColour(
  drawing: Drawing,
  solid: BitGrid,
  x: number,
  y: number,
  z: number,
  behind = drawing.inner,
): number {
  const at = z * drawing.width + x;
  if (!getBit(solid, x, y + 1, z)) return drawing.indices[at];
  if (!getBit(solid, x, y - 1, z)) return behind[at];
  return colourNear(drawing, x, z, SIDE_REACH, (at << 11) + y);
}

/** The model of a shape, each of whose voxels has the index that `indexAt` gives. */
export function painted(
  solid: BitGrid,
  palette: Palette,
  indexAt: (x: number, y: number, z: number) => number,
): IndexedModel {
  const { size } = solid;
  const { cells } = surfaceOf(solid);
  const indices = new Uint8Array(cells.length);
  forEachCell({ size, cells }, (x, y, z, voxel) => {
    indices[voxel] = indexAt(x, y, z);
  });
  return modelFromVoxels({ size, cells, colours: { palette, indices }, solid });
}
