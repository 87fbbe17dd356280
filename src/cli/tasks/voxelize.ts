import type { Mesh } from '../../core/mesh.js';
import { defineTask } from '../../node/workers/task.js';
import type { GridFit } from '../../voxel/fit.js';
import { type Filter, voxelize } from '../../voxel/voxelize.js';

/** What the frames of one mesh share. It crosses to each worker once, skins and all. */
interface Shared {
  mesh: Mesh;
  fit: GridFit;
  filter?: Filter;
}

/** Voxelizes one frame of an animation. */
export default defineTask('voxelize', (frame: Pick<Mesh, 'positions' | 'normals'>, { mesh, fit, filter }: Shared) =>
  voxelize({ ...mesh, ...frame }, fit, filter),
);
