import type { VoxelModel } from '../../core/voxel-model.js';
import { type WriteOptions, writeModel } from '../../mod/model-files.js';
import { defineTask } from '../task.js';

/** Makes the mips and the bytes of one frame or part. */
export default defineTask('write-model', (model: VoxelModel, options: WriteOptions) => writeModel(model, options));
