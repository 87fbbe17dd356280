import { limitExceeded, sizeExceeded } from '../../assets/model-files.js';
import { type BitGrid, checkGridSize } from '../../core/bit-grid.js';
import { VoxtoolError } from '../../core/errors.js';
import type { Mesh } from '../../core/mesh.js';
import { option } from '../../core/option-names.js';
import type { Vec3 } from '../../core/vec.js';
import type { VoxelModel } from '../../core/voxel-model.js';
import type { Poses } from '../../formats/mesh/index.js';
import { cropTogether } from '../../voxel/crop.js';
import { type FigureFit, type FitOptions, fitFigure, fitGrid, type GridFit } from '../../voxel/fit.js';
import { type Filter, voxelize, voxelizeShape } from '../../voxel/voxelize.js';
import { isToned, type Settings } from './options.js';
import { type Resizable, tooLarge } from './too-large.js';

/** Voxelizes poses in their order. A caller with workers passes its own, to share them out. */
export type PoseVoxelizer = (poses: Mesh[], fit: GridFit, filter?: Filter) => VoxelModel[] | Promise<VoxelModel[]>;

const voxelizeInTurn: PoseVoxelizer = (poses, fit, filter) => poses.map((pose) => voxelize(pose, fit, filter));

/**
 * The poses of one mesh as models on one grid, each with its pivot at the mesh's origin. A clip's also have `feet` and,
 * if they are to be lit, the `figure` in its saved pose.
 */
export async function modelsOfPoses(
  { poses, rest }: Pick<Poses, 'poses' | 'rest'>,
  { fit: options, look, output }: Settings,
  voxelizeAll: PoseVoxelizer = voxelizeInTurn,
): Promise<{ models: VoxelModel[]; scale: number; feet?: Vec3; figure?: VoxelModel }> {
  const fitWith = (wanted: FitOptions): GridFit & Partial<FigureFit> =>
    rest ? fitFigure(rest, poses, wanted) : fitGrid(poses, wanted);
  const fit = fitWith(options);
  const refuse = (cause: string | undefined): void => {
    if (cause && !output.split) throw tooLarge(cause, fit.size, resizable(poses, fitWith, options), output);
  };

  refuse(sizeExceeded(fit.size, output));
  checkGridSize(fit.size);
  let models = (await voxelizeAll(poses, fit, options.filter)).map((model) => ({ ...model, pivot: fit.origin }));
  if (models.some(({ cells }) => cells.length === 0)) throw nothingLeft(poses[0]);
  // Only holes can leave a border empty, as the grid fits the triangles. A clip keeps the air above its floor.
  if (hasHoles(poses[0]) && !rest) models = cropTogether(models);
  for (const model of models) refuse(limitExceeded(model, output));
  const figure = rest && (isToned(look) || look.glow) ? figureOf(rest, options) : undefined;
  return { models, scale: fit.scale, feet: fit.feet, figure };
}

function figureOf(rest: Mesh, options: Settings['fit']): VoxelModel {
  const fit = fitGrid([rest], options);
  checkGridSize(fit.size);
  return { ...voxelize(rest, fit, options.filter), pivot: fit.origin };
}

function resizable(poses: Mesh[], fitWith: (options: FitOptions) => GridFit, options: Settings['fit']): Resizable {
  const fitAt = (size: number): GridFit => fitWith({ ...options, size, height: undefined, scale: undefined });
  return {
    sizeAt: (size) => fitAt(size).size,
    *shapesAt(size: number): Generator<BitGrid> {
      const fit = fitAt(size);
      for (const pose of poses) yield voxelizeShape(pose, fit, options.filter);
    },
  };
}

const hasHoles = ({ materials }: Mesh): boolean => materials.some(({ alphaCutoff }) => alphaCutoff !== undefined);

function nothingLeft(pose: Mesh): VoxtoolError {
  return hasHoles(pose)
    ? new VoxtoolError('unsupported', 'no voxel is left, as the skin is transparent all over at this size', {
        hint: `Use ${option('alpha', 'ignore')}, or a larger ${option('size')}.`,
      })
    : new VoxtoolError('unsupported', 'one of the frames has no faces with any area', {
        hint: `Leave that frame out of ${option('frames')}, or take a clip at other times with ${option('samples')} or ${option('time')}.`,
      });
}
