// Fetches and meshes a model for `loadModel`.

import { modelFromVoxels } from '../../core/voxel-model.js';
import { greedyMesh } from '../../voxel/greedy.js';
import type { ModelQuery, Preview, PreviewMip } from '../shared/protocol.js';
import { get } from './api.js';
import { voxelBuffers } from './draw/voxel-buffers.js';
import type { LoadedModel, MeshedMip } from './models.js';
import { expose, transfer } from './worker-calls.js';

async function load(query: ModelQuery): Promise<LoadedModel> {
  const preview = await get<Preview>('model', query);
  const mesh = ({ indices, ...shape }: PreviewMip): MeshedMip => {
    const model = modelFromVoxels({ ...shape, colours: { palette: preview.palette, indices } });
    return { model, buffers: voxelBuffers(greedyMesh(model)) };
  };
  return { ...preview, frames: preview.frames.map((frame) => ({ ...frame, mips: frame.mips.map(mesh) })) };
}

/** The memory of all typed arrays in `value`, to hand over instead of copying. */
function memoryOf(value: unknown): ArrayBuffer[] {
  if (ArrayBuffer.isView(value)) return [value.buffer as ArrayBuffer];
  return value instanceof Object ? Object.values(value).flatMap(memoryOf) : [];
}

expose(async (query: ModelQuery) => {
  const model = await load(query);
  return transfer(model, [...new Set(memoryOf(model))]);
});
