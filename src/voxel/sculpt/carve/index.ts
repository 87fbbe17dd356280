import { emptyGrid, setBit } from '../../../core/bit-grid.js';
import { fillEnclosed } from '../../../core/flood.js';
import { type Palette, TRANSPARENT_INDEX } from '../../../core/palette.js';
import { surfaceOf } from '../../../core/surface.js';
import type { Vec3 } from '../../../core/vec.js';
import { cellPosition, type IndexedModel, modelFromVoxels } from '../../../core/voxel-model.js';
import { cropTogether } from '../../crop.js';
import { type CarveView, yawOf } from './views.js';

export { type CarvePicture, type CarveView, mirrored, rotationViews, type Side } from './views.js';

/**
 * The figure that two or more views show, none of them empty. Its pivot is at their origins, or without any under the
 * middle of its feet.
 */
export function carve(views: readonly CarveView[], palette: Palette): IndexedModel {
  const side = Math.max(...views.map(({ width }) => width));
  const upright = views.filter(({ from }) => from !== 'top');
  const size: Vec3 = [side, side, Math.max(...upright.map(({ height }) => height))];
  const pivot: Vec3 = [side >> 1, side >> 1, upright[0].origin?.[1] ?? size[2]];
  const readers = views.map((view) => pixelReader(view, pivot));
  const hull = emptyGrid(size);
  for (let cell = 0; cell < side * side * size[2]; cell++) {
    const place = cellPosition(size, cell);
    if (readers.every((read) => read(place) !== TRANSPARENT_INDEX)) setBit(hull, ...place);
  }
  const solid = fillEnclosed(hull);
  const { cells } = surfaceOf(solid);
  const indices = Uint8Array.from(cells, (cell) => readers[0](cellPosition(size, cell)));
  return cropTogether([modelFromVoxels({ size, pivot, cells, solid, colours: { palette, indices } })])[0];
}

function pixelReader(view: CarveView, pivot: Vec3): (place: Vec3) => number {
  const { width, height, indices, from } = view;
  const [across, down] = view.origin ?? [width / 2, from === 'top' ? height / 2 : height];
  const angle = (yawOf(view) * Math.PI) / 180;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return (place) => {
    const [x, y, z] = [place[0] + 0.5 - pivot[0], place[1] + 0.5 - pivot[1], place[2] + 0.5 - pivot[2]];
    const [column, row] = [Math.floor(across + x * cos - y * sin), Math.floor(down + (from === 'top' ? y : z))];
    return column < 0 || row < 0 || column >= width || row >= height
      ? TRANSPARENT_INDEX
      : indices[row * width + column];
  };
}
