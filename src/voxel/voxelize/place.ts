import type { Mesh } from '../../core/mesh.js';
import type { Vec3 } from '../../core/vec.js';
import type { GridFit } from '../fit.js';

/** A mesh in its grid. */
export interface PlacedMesh {
  mesh: Mesh;
  size: Vec3;
  /** Each vertex in voxels, with cell centres at whole numbers. */
  points: Float32Array;
}

/** Vertices snap to this fraction of a voxel, so that a wall meant to be flat is not a hair off at one corner. */
const SNAP = 1024;

/** They then move off that lattice, a little differently on each axis, so that no face passes through a centre. */
const [NUDGE_X, NUDGE_Y, NUDGE_Z] = [1 / 4096, 1 / 8192, 3 / 8192];

/** Moves a mesh into the grid of `fit`. Its triangles without area may end up outside. */
export function placeMesh(mesh: Mesh, { size, rows, origin }: GridFit): PlacedMesh {
  const { positions } = mesh;
  const points = new Float32Array(positions.length);
  const [fromX, fromY, fromZ] = rows.map((row) => row.findIndex((part) => part !== 0));
  const [factorX, factorY, factorZ] = [rows[0][fromX] * SNAP, rows[1][fromY] * SNAP, rows[2][fromZ] * SNAP];
  // Adding a whole voxel keeps the sum above zero, where `| 0` rounds down.
  const [startX, startY, startZ] = origin.map((part) => (part + 0.5) * SNAP + 0.5);
  for (let at = 0; at < positions.length; at += 3) {
    points[at] = ((positions[at + fromX] * factorX + startX) | 0) / SNAP - 1 + NUDGE_X;
    points[at + 1] = ((positions[at + fromY] * factorY + startY) | 0) / SNAP - 1 + NUDGE_Y;
    points[at + 2] = ((positions[at + fromZ] * factorZ + startZ) | 0) / SNAP - 1 + NUDGE_Z;
  }
  return { mesh, size, points };
}

/**
 * Which gaps between cell centres one triangle at a time reaches into, on each axis. Gap `n` lies between the centres
 * of cells `n - 1` and `n`, so the triangle spans the centres from `low` up to, but not including, `high`.
 */
export class Reach {
  readonly low = new Int32Array(3);
  readonly high = new Int32Array(3);
  private readonly points: Float32Array;
  private readonly triangles: Uint32Array;

  constructor({ mesh, points }: PlacedMesh) {
    this.points = points;
    this.triangles = mesh.triangles;
  }

  measure(triangle: number): void {
    const { points, triangles, low, high } = this;
    const a = 3 * triangles[3 * triangle];
    const b = 3 * triangles[3 * triangle + 1];
    const c = 3 * triangles[3 * triangle + 2];
    for (let axis = 0; axis < 3; axis++) {
      const gapA = (points[a + axis] + 1) | 0;
      const gapB = (points[b + axis] + 1) | 0;
      const gapC = (points[c + axis] + 1) | 0;
      low[axis] = lesser(gapA, lesser(gapB, gapC));
      high[axis] = greater(gapA, greater(gapB, gapC));
    }
  }
}

// Without a branch, which a dense mesh would make unpredictable.
const lesser = (a: number, b: number): number => b + ((a - b) & ((a - b) >> 31));
const greater = (a: number, b: number): number => a - ((a - b) & ((a - b) >> 31));
