// Loading models. A worker fetches and meshes them, so that the page never stalls.

import type { IndexedModel } from '../../core/voxel-model.js';
import type { EditedModel } from '../shared/edit.js';
import type { ModelQuery, Preview } from '../shared/protocol.js';
import type { VoxelBuffers } from './draw/voxel-buffers.js';
import { type Remote, wrap } from './worker-calls.js';

/** One mip: its voxels, and what draws them. */
export interface MeshedMip {
  model: IndexedModel;
  buffers: VoxelBuffers;
}

/** A model with every mip of every frame meshed. */
export type LoadedModel = Preview<MeshedMip>;

let loadInWorker: Remote<typeof loadModel> | undefined;

/** An unsaved model, and the frame that it stands for. */
export type FrameEdit = EditedModel & { frame: number };

/** Loads a model as it is on disk now, but for an `edit`. Nothing is kept, so hold on to the result. */
export function loadModel(query: ModelQuery, edit?: FrameEdit): Promise<LoadedModel> {
  loadInWorker ??= wrap<typeof loadModel>(new Worker('/models.worker.js', { type: 'module' }));
  return loadInWorker(query, edit);
}
