import { emptyGrid, getBit, setBit } from '../core/bit-grid.js';
import { surfaceOf, visibleSurface } from '../core/surface.js';
import { type Vec3, vec3 } from '../core/vec.js';
import { type IndexedModel, pickVoxels, voxelAt } from '../core/voxel-model.js';
import { shrink } from './shrink.js';

/**
 * Halves each side `times` times, rounding up, in one resampling. The pivot halves exactly. Thin parts survive,
 * closed shells stay closed, and no colour that glows appears where there was none.
 */
export function halve(model: IndexedModel, times = 1): IndexedModel {
  if (times === 0) return model;
  const factor = 2 ** times;
  const size = vec3((axis) => Math.ceil(model.size[axis] / factor));
  return shrink(visibleSurface(model).model, size, [factor, factor, factor], 'any');
}

/** Scales a model so that its longest side has `longestSide` voxels. The pivot follows. */
export function resize(model: IndexedModel, longestSide: number): IndexedModel {
  const factor = longestSide / Math.max(...model.size);
  return resizeTo(
    model,
    vec3((axis) => Math.max(1, Math.round(model.size[axis] * factor))),
  );
}

/** Stretches a model to `size`. Sides that grow repeat their voxels, and sides that shrink average them. */
export function resizeTo(model: IndexedModel, size: Vec3): IndexedModel {
  const grown = vec3((axis) => Math.max(size[axis], model.size[axis]));
  let result = model;
  if (grown.some((side, axis) => side > model.size[axis])) result = enlarge(visibleSurface(result).model, grown);
  if (grown.every((side, axis) => side === size[axis])) return result;
  const factors = vec3((axis) => grown[axis] / size[axis]);
  return shrink(visibleSurface(result).model, size, factors, 'any');
}

function enlarge(model: IndexedModel, size: Vec3): IndexedModel {
  const solid = emptyGrid(size);
  const [fromX, fromY, fromZ] = [0, 1, 2].map((axis) =>
    Int32Array.from({ length: size[axis] }, (_, cell) => Math.floor(((cell + 0.5) * model.size[axis]) / size[axis])),
  );
  for (let x = 0; x < size[0]; x++) {
    for (let y = 0; y < size[1]; y++) {
      for (let z = 0; z < size[2]; z++) if (getBit(model.solid, fromX[x], fromY[y], fromZ[z])) setBit(solid, x, y, z);
    }
  }
  const { cells } = surfaceOf(solid);
  const picked = cells.map((cell) => {
    const column = (cell / size[2]) | 0;
    return voxelAt(model, fromX[(column / size[1]) | 0], fromY[column % size[1]], fromZ[cell % size[2]]);
  });
  const pivot = vec3((axis) => (model.pivot[axis] * size[axis]) / model.size[axis]);
  return { ...pickVoxels(model, picked), size, pivot, solid, cells };
}
