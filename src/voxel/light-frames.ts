import type { VoxelModel } from '../core/voxel-model.js';

/**
 * The light that `lightOf` gives to each voxel of each frame. A voxel that is the same in all frames gets its mean, so
 * that what stands still does not flicker in the shadows of what moves.
 */
export function steadyStillVoxels(
  frames: readonly VoxelModel[],
  lightOf: (frame: VoxelModel) => Float32Array,
): Float32Array[] {
  const lights = frames.map(lightOf);
  const [first] = frames;
  if (frames.length === 1 || frames.some(({ size }) => String(size) !== String(first.size))) return lights;
  const places = new Uint32Array(frames.length);
  const isStillIn = (frame: VoxelModel, i: number): boolean => {
    while (frame.cells[places[i]] < first.cells[places[0]]) places[i]++;
    return isSameVoxel(first, places[0], frame, places[i]);
  };
  for (; places[0] < first.cells.length; places[0]++) {
    if (!frames.every(isStillIn)) continue;
    const mean = lights.reduce((sum, light, i) => sum + light[places[i]], 0) / frames.length;
    for (let i = 0; i < frames.length; i++) lights[i][places[i]] = mean;
  }
  return lights;
}

/** Rounding moves a colour or a normal by less than this. */
const ROUNDING = 1e-3;

function isSameVoxel(a: VoxelModel, inA: number, b: VoxelModel, inB: number): boolean {
  if (a.cells[inA] !== b.cells[inB] || !isSameTriple(a.colours, inA, b.colours, inB)) return false;
  return !a.surface?.normals || !b.surface?.normals || isSameTriple(a.surface.normals, inA, b.surface.normals, inB);
}

function isSameTriple(a: Float32Array, inA: number, b: Float32Array, inB: number): boolean {
  for (let part = 0; part < 3; part++) if (Math.abs(a[3 * inA + part] - b[3 * inB + part]) > ROUNDING) return false;
  return true;
}
