import { countBits } from '../../core/bit-grid.js';
import type { Surface } from '../../core/surface.js';
import type { ColourSums } from '../colour-sums.js';
import type { PlacedMesh } from './place.js';
import { Projection, rowAxisOf, spanAxisOf } from './projection.js';
import type { Shader } from './shader.js';

/**
 * What is seen by looking straight into each exposed face of each voxel, at 2×2 places. Faces come in the order of
 * their voxels and then of their bits, and place `2 * row + sample` of face `f` is at `4 * f` plus that.
 */
export interface Sight {
  /** The nearest triangle plus one, or 0 where none is in reach. */
  triangles: Uint32Array;
  /** Where along the face's axis it was met. */
  depths: Float32Array;
}

/** How many cells out in the air a surface may lie and still be seen. On a slope it can be over one. */
const REACH = 2;

/** Of two surfaces this close together the first stays, so that they do not speckle. */
const SAME_DEPTH = 1e-3;

/** Draws the mesh into a small depth buffer on each exposed face, so that only its outermost layer gives colour. */
export function lookAtSurface(placed: PlacedMesh, surface: Surface, voxels: ColourSums, shader: Shader): Sight {
  const exposed = surface.faces;
  const firstFace = new Uint32Array(exposed.length + 1);
  for (let voxel = 0; voxel < exposed.length; voxel++)
    firstFace[voxel + 1] = firstFace[voxel] + countBits(exposed[voxel]);
  const triangles = new Uint32Array(4 * firstFace[exposed.length]);
  const depths = new Float32Array(triangles.length);
  const view = new Projection(placed, 2);

  const voxelAt = (axis: number, along: number, row: number, sample: number): number =>
    axis === 2
      ? voxels.voxelAt(row >> 1, sample >> 1, along)
      : voxels.voxelAt(axis === 0 ? along : row >> 1, axis === 0 ? row >> 1 : along, sample >> 1);

  /** Shows a triangle to one place of a voxel's face, if that is exposed. `way` is -1 for the axis's low face. */
  function show(voxel: number, axis: number, way: number, place: number, triangle: number, depth: number): void {
    const face = (way < 0 ? 1 : 2) << (2 * axis);
    if ((exposed[voxel] & face) === 0) return;
    const at = 4 * (firstFace[voxel] + countBits(exposed[voxel] & (face - 1))) + place;
    if (triangles[at] !== 0 && way * (depth - depths[at]) <= SAME_DEPTH) return;
    triangles[at] = triangle + 1;
    depths[at] = depth;
  }

  function draw(triangle: number, axis: number, hasHoles: boolean): void {
    for (let row = view.firstRow; row <= view.lastRow; row++) {
      for (let sample = view.openRow(row); sample <= view.last; sample++) {
        const depth = view.depthAt(sample);
        if (hasHoles) {
          aim(shader.point, axis, row, sample, depth);
          if (!shader.isOpaque()) continue;
        }
        const place = 2 * (row & 1) + (sample & 1);
        const cell = ((depth + 1.5) | 0) - 1;
        const voxel = voxelAt(axis, cell, row, sample);
        if (voxel >= 0) {
          show(voxel, axis, -1, place, triangle, depth);
          show(voxel, axis, 1, place, triangle, depth);
          continue;
        }
        // In the air, a surface belongs to the nearest voxel on its line, and not to the one across a narrow gap.
        for (let tried = 0, way = depth > cell ? 1 : -1; tried < 2 * REACH; tried++, way = -way) {
          const nearest = voxelAt(axis, cell + way * ((tried >> 1) + 1), row, sample);
          if (nearest < 0) continue;
          show(nearest, axis, -way, place, triangle, depth);
          break;
        }
      }
    }
  }

  for (const triangle of placed.faces) {
    const hasHoles = shader.hasHoles(triangle);
    if (hasHoles) shader.select(triangle);
    for (let axis = 0; axis < 3; axis++) if (view.look(triangle, axis)) draw(triangle, axis, hasHoles);
  }
  return { triangles, depths };
}

/** Sets `point` to a sample of a face on `axis`. Rows and samples are two to a voxel, and may be fractional. */
export function aim(point: Float64Array, axis: number, row: number, sample: number, depth: number): void {
  point[axis] = depth;
  point[rowAxisOf(axis)] = row / 2 - 0.25;
  point[spanAxisOf(axis)] = sample / 2 - 0.25;
}
