// Fetches and meshes a model for `loadModel`.

import { type IndexedModel, modelFromVoxels } from '../../core/voxel-model.js';
import { greedyMesh } from '../../voxel/greedy.js';
import { makeMips } from '../../voxel/mips.js';
import { renderSprites } from '../../voxel/sprite.js';
import { modelOfEdit } from '../shared/edited-model.js';
import type { ModelQuery, Preview, PreviewMip } from '../shared/protocol.js';
import { get } from './api.js';
import { voxelBuffers } from './draw/voxel-buffers.js';
import type { FrameEdit, LoadedModel, MeshedMip } from './models.js';
import { expose, transfer } from './worker-calls.js';

async function load(query: ModelQuery, edit?: FrameEdit): Promise<LoadedModel> {
  const preview = await get<Preview>('model', query);
  const mesh = ({ indices, ...shape }: PreviewMip): MeshedMip =>
    meshed(modelFromVoxels({ ...shape, colours: { palette: preview.palette, indices } }));
  const frames = preview.frames.map((frame) => ({ ...frame, mips: frame.mips.map(mesh) }));
  // The level's frames may be those of another animation, or its edit may have left nothing to draw.
  if (!edit || !frames[edit.frame] || edit.cells.length === 0) return { ...preview, frames };

  const model = modelOfEdit(edit);
  const { sprite, fileBytes } = frames[edit.frame];
  frames[edit.frame] = {
    mips: makeMips(model).map(meshed),
    sprite: sprite.followsPivot ? { ...sprite, ...renderSprites(model, { scale: preview.scale })[0] } : sprite,
    fileBytes,
  };
  return { ...preview, frames, palette: edit.palette };
}

const meshed = (model: IndexedModel): MeshedMip => ({ model, buffers: voxelBuffers(greedyMesh(model)) });

/** The memory of all typed arrays in `value`, to hand over instead of copying. */
function memoryOf(value: unknown): ArrayBuffer[] {
  if (ArrayBuffer.isView(value)) return [value.buffer as ArrayBuffer];
  return value instanceof Object ? Object.values(value).flatMap(memoryOf) : [];
}

expose(async (query: ModelQuery, edit?: FrameEdit) => {
  const model = await load(query, edit);
  return transfer(model, [...new Set(memoryOf(model))]);
});
