import { limitExceeded, resampleAny, sizeExceeded } from '../../assets/model-files.js';
import { checkGridSize } from '../../core/bit-grid.js';
import { option } from '../../core/option-names.js';
import { type Vec3, vec3 } from '../../core/vec.js';
import type { VoxelModel } from '../../core/voxel-model.js';
import { type FitOptions, voxelsPerUnit, widthFactor } from '../../voxel/fit.js';
import { resizeTo } from '../../voxel/resample.js';
import type { Settings } from './options.js';
import { tooLarge } from './too-large.js';

/** The options that mean nothing to a voxel file. */
const MESH_OPTIONS = ['skin', 'up', 'front', 'frame', 'frames', 'samples', 'time', 'hide', 'only'] as const;

/** What to tell the user of options that a voxel file ignores. A folder may hold both kinds, so they are no error. */
export function ignoredOptionNotes({ read, fit }: Settings): string[] {
  const options = { ...read, ...fit };
  return MESH_OPTIONS.filter((name) => [options[name] ?? []].flat().length > 0).map(
    (name) => `${option(name)} is for meshes, so it does not change this voxel file`,
  );
}

/** A model at the size that the settings ask for, which is its own unless they say otherwise. */
export function resizedModel(model: VoxelModel, { fit: options, output }: Settings): VoxelModel {
  const widen = widthFactor(options);
  const extent: Vec3 = [model.size[0] * widen, model.size[1] * widen, model.size[2]];
  const sizeFor = (wanted: FitOptions): Vec3 => {
    const factor = voxelsPerUnit(extent, wanted);
    return vec3((axis) => Math.max(1, Math.round(extent[axis] * factor)));
  };
  const isResized = (options.size ?? options.height ?? options.scale) !== undefined;
  const size = sizeFor(isResized ? options : { scale: 1 });
  const resizable = {
    sizeAt: (longest: number) => sizeFor({ size: longest }),
    shapesAt: (longest: number) => [resampled(model, sizeFor({ size: longest })).solid],
  };
  const refuse = (cause: string | undefined): void => {
    if (cause && !output.split) throw tooLarge(cause, size, resizable, output);
  };

  refuse(sizeExceeded(size, output));
  const resized = resampled(model, size);
  refuse(limitExceeded(resized, output));
  return resized;
}

function resampled(model: VoxelModel, size: Vec3): VoxelModel {
  if (String(size) === String(model.size)) return model;
  checkGridSize(size);
  return resampleAny(model, (indexed) => resizeTo(indexed, size));
}
