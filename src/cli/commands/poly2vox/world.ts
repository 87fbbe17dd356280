// How POLY2VOX makes a world of a mesh.

import { cropGrid, emptyGrid, setBit } from '../../../core/bit-grid.js';
import { fillEnclosed } from '../../../core/flood.js';
import type { Mesh, MeshAxes } from '../../../core/mesh.js';
import type { Vec3 } from '../../../core/vec.js';
import type { VoxelModel } from '../../../core/voxel-model.js';
import { VXL_SIZE } from '../../../formats/voxel/vxl.js';
import { fitGrid } from '../../../voxel/fit.js';

const HEIGHT = VXL_SIZE[2];

/** So fine a grid that rounding its sides does not show in their proportions. */
const MEASURING_SIDE = 2 ** 24;

/** The largest scale at which a mesh fits into a VXL. */
export function scaleForWorld(mesh: Mesh, axes?: MeshAxes): number {
  const { size, scale } = fitGrid([mesh], { ...axes, size: MEASURING_SIDE });
  return scale * Math.min(...size.map((side, axis) => VXL_SIZE[axis] / side));
}

/** The model halfway up a world. All that cannot be reached from above is solid, so a sheet of landscape becomes ground. */
export function asGround(model: VoxelModel): VoxelModel {
  const [width, depth, height] = model.size;
  const top = (HEIGHT - height) >> 1;
  const walled = emptyGrid([width + 2, depth + 2, HEIGHT]);
  for (let x = 0; x < width + 2; x++) {
    for (let y = 0; y < depth + 2; y++) {
      const isWall = x === 0 || y === 0 || x > width || y > depth;
      for (let z = isWall ? 0 : HEIGHT - 1; z < HEIGHT; z++) setBit(walled, x, y, z);
    }
  }
  const cells = model.cells.map((cell) => {
    const [column, z] = [Math.floor(cell / height), top + (cell % height)];
    setBit(walled, 1 + Math.floor(column / depth), 1 + (column % depth), z);
    return column * HEIGHT + z;
  });
  const size: Vec3 = [width, depth, HEIGHT];
  return { ...model, size, cells, solid: cropGrid(fillEnclosed(walled), [1, 1, 0], size) };
}
