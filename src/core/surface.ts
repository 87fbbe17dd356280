import type { BitGrid } from './bit-grid.js';
import { fillEnclosed, markFilled } from './flood.js';
import { inKernel, type Kernel } from './kernel.js';
import type { Ref } from './kernel-calls.js';
import type { Vec3 } from './vec.js';
import { pickVoxels, type VoxelModel } from './voxel-model.js';

/** A bit for each face of a cell, as in KVX's cull byte. Bit `2 * axis` faces down the axis, and the next up it. */
export const FACE = { left: 1, right: 2, back: 4, front: 8, top: 16, bottom: 32 } as const;

/** The solid cells that touch air. */
export interface Surface {
  /** Cell numbers, rising. */
  cells: Uint32Array;
  /** For each cell, the {@link FACE} bits of the faces that touch air. */
  faces: Uint8Array;
}

/** Colouring, mips and writing each ask for the same surface. */
const surfaces = new WeakMap<BitGrid, Surface>();

/** The cells of a finished grid that touch air. All is air beyond the box. */
export function surfaceOf(solid: BitGrid): Surface {
  return (
    surfaces.get(solid) ??
    inKernel((kernel) => takeSurface(kernel, kernel.call.newSurface(kernel.putGrid(solid)), solid))
  );
}

/** Copies a grid that encloses no air out of the kernel, with the cells of its surface, which also stays in there. */
export function takeSolid(
  kernel: Kernel,
  grid: Ref<'grid'>,
  size: Vec3,
): { solid: BitGrid; cells: Uint32Array; surface: Ref<'surface'> } {
  const surface = kernel.call.newSurface(grid);
  const solid = markFilled(kernel.takeGrid(grid, size));
  return { solid, cells: takeSurface(kernel, surface, solid).cells, surface };
}

function takeSurface(kernel: Kernel, surface: Ref<'surface'>, solid: BitGrid): Surface {
  const cells = kernel.take(kernel.call.cellsOf(surface), Uint32Array);
  const taken = { cells, faces: kernel.take(kernel.call.facesOf(surface), Uint8Array) };
  surfaces.set(solid, taken);
  return taken;
}

/**
 * What can be seen of a model from outside: its sealed cavities are filled, and its hidden voxels are dropped.
 * `faces` has the {@link FACE} bits of each voxel that remains.
 */
export function visibleSurface<M extends VoxelModel>(model: M): { model: M; faces: Uint8Array } {
  const solid = fillEnclosed(model.solid);
  const { cells, faces } = surfaceOf(solid);
  if (cells.length === model.cells.length) return { model: { ...model, solid }, faces };
  const picked = new Uint32Array(cells.length);
  for (let i = 0, from = 0; i < cells.length; i++, from++) {
    while (model.cells[from] < cells[i]) from++;
    picked[i] = from;
  }
  return { model: pickVoxels({ ...model, solid }, picked), faces };
}
