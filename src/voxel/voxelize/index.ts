import type { BitGrid } from '../../core/bit-grid.js';
import { type LinearRgb, repeatColour } from '../../core/colour.js';
import type { Mesh } from '../../core/mesh.js';
import { surfaceOf } from '../../core/surface.js';
import { scale } from '../../core/vec.js';
import type { VoxelModel } from '../../core/voxel-model.js';
import type { GridFit } from '../fit.js';
import { paint } from './paint.js';
import { placeMesh } from './place.js';
import { type Filter, Shader } from './shader.js';
import { solidOf } from './shape.js';

export type { Filter };

/** Turns a mesh into voxels in the grid of `fit`, with colours at full precision and the pivot at the centre. */
export function voxelize(mesh: Mesh, fit: GridFit, filter: Filter = 'area'): VoxelModel {
  const placed = placeMesh(mesh, fit);
  const shader = new Shader(mesh, placed, filter);
  const solid = solidOf(placed, shader);
  const surface = surfaceOf(solid);
  const plain = plainColourOf(mesh);
  const colours = plain ? repeatColour(plain, surface.cells.length) : paint(placed, surface, shader, filter);
  return { size: fit.size, pivot: scale(fit.size, 0.5), solid, cells: surface.cells, colours };
}

/** The cells that {@link voxelize} would make solid, without the cost of colouring them. */
export function voxelizeShape(mesh: Mesh, fit: GridFit, filter: Filter = 'area'): BitGrid {
  const placed = placeMesh(mesh, fit);
  return solidOf(placed, new Shader(mesh, placed, filter));
}

/** The colour of a mesh that has only one. */
function plainColourOf({ materials, triangleMaterials, colours }: Mesh): LinearRgb | undefined {
  const first = triangleMaterials[0];
  if (colours || materials[first].skin) return undefined;
  const isOne = materials.length === 1 || triangleMaterials.every((other) => other === first);
  return isOne ? materials[first].colour : undefined;
}
