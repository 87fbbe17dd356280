import { type WriteOptions, writeModel } from '../../assets/model-files.js';
import type { VoxelModel } from '../../core/voxel-model.js';
import { defineTask } from '../../node/workers/task.js';

/** Makes the mips and the bytes of one frame or part. */
export default defineTask('write-model', (model: VoxelModel, options: WriteOptions) => writeModel(model, options));
