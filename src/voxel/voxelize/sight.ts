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

/** How far before its voxel's centre a face starts looking. It stops short of the wall across a gap of one voxel. */
const REACH_OUT = 1.25;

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

  /** The face of the cell at `along` on the axis that has the bit `face`, or -1 if it is not exposed. */
  function faceAt(axis: number, along: number, row: number, sample: number, face: number): number {
    const voxel =
      axis === 2
        ? voxels.voxelAt(row, sample, along)
        : voxels.voxelAt(axis === 0 ? along : row, axis === 0 ? row : along, sample);
    return voxel < 0 || (exposed[voxel] & face) === 0 ? -1 : firstFace[voxel] + countBits(exposed[voxel] & (face - 1));
  }

  function draw(triangle: number, axis: number, hasHoles: boolean): void {
    const lowFace = 1 << (2 * axis);
    for (let row = view.firstRow; row <= view.lastRow; row++) {
      // Samples come in pairs to a voxel, and most often the second meets the same faces as the first.
      let knownSample = -1;
      let knownCell = -1;
      let low = -1;
      let high = -1;
      let lowCell = 0;
      let highCell = 0;
      for (let sample = view.openRow(row); sample <= view.last; sample++) {
        const depth = view.depthAt(sample);
        const cell = ((depth + 1.5) | 0) - 1;
        if (sample >> 1 !== knownSample || cell !== knownCell) {
          knownSample = sample >> 1;
          knownCell = lowCell = highCell = cell;
          low = faceAt(axis, cell, row >> 1, knownSample, lowFace);
          if (low < 0) low = faceAt(axis, ++lowCell, row >> 1, knownSample, lowFace);
          high = faceAt(axis, cell, row >> 1, knownSample, 2 * lowFace);
          if (high < 0) high = faceAt(axis, --highCell, row >> 1, knownSample, 2 * lowFace);
        }
        if (hasHoles) {
          aim(shader.point, axis, row, sample, depth);
          if (!shader.isOpaque()) continue;
        }
        const place = 2 * (row & 1) + (sample & 1);
        if (low >= 0 && depth > lowCell - REACH_OUT) {
          const at = 4 * low + place;
          if (triangles[at] === 0 || depth < depths[at] - SAME_DEPTH) {
            triangles[at] = triangle + 1;
            depths[at] = depth;
          }
        }
        if (high >= 0 && depth < highCell + REACH_OUT) {
          const at = 4 * high + place;
          if (triangles[at] === 0 || depth > depths[at] + SAME_DEPTH) {
            triangles[at] = triangle + 1;
            depths[at] = depth;
          }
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
