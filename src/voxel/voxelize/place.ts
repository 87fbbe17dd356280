import type { Mesh } from '../../core/mesh.js';
import type { Vec3 } from '../../core/vec.js';
import { type GridFit, hasArea } from '../fit.js';

/** A mesh in its grid. */
export interface PlacedMesh {
  mesh: Mesh;
  size: Vec3;
  /** Each vertex in voxels, with cell centres at whole numbers. */
  points: Float32Array;
  /** The numbers of the triangles that have an area. */
  faces: Uint32Array;
}

/** Vertices snap to this fraction of a voxel, so that a wall meant to be flat is not a hair off at one corner. */
const SNAP = 1024;

/** They then move off that lattice, a little differently on each axis, so that no face passes through a centre. */
const NUDGE = [1 / 4096, 1 / 8192, 3 / 8192];

/** Moves a mesh into the grid of `fit`. */
export function placeMesh(mesh: Mesh, { size, rows, origin }: GridFit): PlacedMesh {
  const { positions, triangles } = mesh;
  const points = new Float32Array(positions.length);
  for (let axis = 0; axis < 3; axis++) {
    const source = rows[axis].findIndex((part) => part !== 0);
    placeAxis(positions.subarray(source), points.subarray(axis), rows[axis][source], origin[axis], NUDGE[axis]);
  }
  const faces = new Uint32Array(triangles.length / 3);
  let count = 0;
  for (let triangle = 0; triangle < faces.length; triangle++) {
    if (hasArea(positions, triangles, triangle)) faces[count++] = triangle;
  }
  return { mesh, size, points, faces: faces.subarray(0, count) };
}

function placeAxis(from: Float32Array, to: Float32Array, factor: number, origin: number, nudge: number): void {
  for (let at = 0; at < from.length; at += 3) {
    to[at] = Math.floor((from[at] * factor + origin - 0.5) * SNAP + 0.5) / SNAP + nudge;
  }
}
