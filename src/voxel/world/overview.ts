import { lightOfBytes } from '../../core/colour.js';
import { vec3 } from '../../core/vec.js';
import { cellPosition, modelFromVoxels, type VoxelModel } from '../../core/voxel-model.js';
import type { World } from '../../core/world.js';
import { ChunkCells, placeOfCell } from './cells.js';
import { rootChunk } from './chunks.js';

/** All of a world as a small model: the cells of its coarsest chunk. */
export function overviewOf(world: World): VoxelModel {
  const root = rootChunk(world.size);
  const cells = new ChunkCells();
  cells.read(world, root);
  const size = vec3((axis) => Math.ceil(world.size[axis] / 2 ** root.level));
  const placeOf = (cell: number): number => placeOfCell(...cellPosition(size, cell));
  const all = Uint32Array.from({ length: size[0] * size[1] * size[2] }, (_, cell) => cell);
  const solid = all.filter((cell) => cells.filled[placeOf(cell)] > 0);
  const colours = new Uint8Array(3 * solid.length);
  for (const [i, cell] of solid.entries()) cells.copyColour(placeOf(cell), colours, 3 * i);
  return modelFromVoxels({ size, cells: solid, colours: lightOfBytes(colours) });
}
