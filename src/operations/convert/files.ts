// A conversion as far as the bytes of its files, in steps that threads can share.

import type { WriteOptions } from '../../assets/model-files.js';
import type { FileLookup } from '../../core/lookup.js';
import type { Mesh } from '../../core/mesh.js';
import { extensionOf } from '../../core/paths.js';
import type { VoxelModel } from '../../core/voxel-model.js';
import type { ModelBox } from '../../ports/placement.js';
import type { GridFit } from '../../voxel/fit.js';
import { looksFlat } from '../../voxel/look.js';
import { type Filter, voxelize } from '../../voxel/voxelize.js';
import { type Conversion, type ConvertedModel, convert } from './index.js';
import { type ConvertOptions, settingsOf } from './options.js';

/** One frame or part, written. */
export type ConvertedFile = Omit<ConvertedModel, 'model'> & ModelBox & { voxels: number; bytes: Uint8Array };

/** What a mesh or a voxel file became. */
export type ConvertedFiles = Omit<Conversion, 'models'> &
  Pick<WriteOptions, 'format'> & {
    files: ConvertedFile[];
    /** Whether it needs light, and none was chosen. A KVX is in a game already, and is not judged. */
    isFlat: boolean;
  };

/** What a frame does not share with the first: its vertices, and in a sequence its faces too. */
type Pose = Partial<Mesh>;

/** What the frames of one mesh share. It crosses to each worker once, skins and all. */
interface SharedByPoses {
  mesh: Mesh;
  fit: GridFit;
  filter?: Filter;
}

/** Run {@link voxelizePose} and `writeModel` on each of a list, and give the results in order. */
export interface SharedSteps {
  voxelize(poses: Pose[], shared: SharedByPoses): Promise<VoxelModel[]>;
  write(models: VoxelModel[], options: WriteOptions): Promise<Uint8Array[]>;
}

/** Voxelizes one frame of an animation. */
export function voxelizePose(pose: Pose, { mesh, fit, filter }: SharedByPoses): VoxelModel {
  return voxelize({ ...mesh, ...pose }, fit, filter);
}

function differenceOf(pose: Mesh, first: Mesh): Pose {
  return Object.fromEntries(Object.entries(pose).filter(([key, value]) => value !== Reflect.get(first, key)));
}

/** A frame or part, with its bytes in place of its voxels. */
export function convertedFile(
  { model: { size, pivot, cells }, ...place }: ConvertedModel,
  bytes: Uint8Array,
): ConvertedFile {
  return { ...place, size, pivot, voxels: cells.length, bytes };
}

/** A function that converts one mesh or voxel file, with all its frames or parts. */
export function fileConverter(steps: SharedSteps) {
  return async ({ path }: { path: string }, options: ConvertOptions, lookup: FileLookup): Promise<ConvertedFiles> => {
    const { models, ...rest } = await convert(path, lookup, options, (poses, fit, filter) =>
      steps.voxelize(
        poses.map((pose) => differenceOf(pose, poses[0])),
        { mesh: poses[0], fit, filter },
      ),
    );
    const { output } = settingsOf(options);
    const written = await steps.write(
      models.map(({ model }) => model),
      output,
    );
    const files = models.map((one, at) => convertedFile(one, written[at]));
    const isFlat =
      options.light === undefined &&
      output.format === 'kvx' &&
      extensionOf(path) !== 'kvx' &&
      looksFlat(models[0].model);
    return { ...rest, format: output.format, files, isFlat };
  };
}

/** Whether the mesh at `path` would look flat if it were converted without light. */
export async function needsLight(path: string, lookup: FileLookup): Promise<boolean> {
  // True colour saves the making of a palette.
  const { models } = await convert(path, lookup, { format: 'kv6', allowMissingSkins: true });
  return looksFlat(models[0].model);
}
