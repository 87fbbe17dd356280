// Loading models. A worker fetches and meshes them, so that the page never stalls.

import { type Outcome, unwrap } from '../../core/errors.js';
import type { IndexedModel } from '../../core/voxel-model.js';
import type { ModelQuery, Preview } from '../shared/protocol.js';
import type { VoxelBuffers } from './draw/voxel-buffers.js';

/** One mip: its voxels, and what draws them. */
export interface MeshedMip {
  model: IndexedModel;
  buffers: VoxelBuffers;
}

/** A model with every mip of every frame meshed. */
export type LoadedModel = Preview<MeshedMip>;

let worker: Worker | undefined;

/** Loads a model as it is on disk now. Nothing is kept, so hold on to the result. */
export async function loadModel(query: ModelQuery): Promise<LoadedModel> {
  worker ??= new Worker('/models.worker.js', { type: 'module' });
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(query, [port2]);
  const { data } = await new Promise<MessageEvent<Outcome<LoadedModel>>>((resolve) => {
    port1.onmessage = resolve;
  });
  port1.close();
  return unwrap(data);
}
