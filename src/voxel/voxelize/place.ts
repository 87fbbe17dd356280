import type { Mesh } from '../../core/mesh.js';
import { inPieces } from '../../core/pieces.js';
import type { Vec3 } from '../../core/vec.js';
import type { GridFit } from '../fit.js';

/** A mesh in its grid. */
export interface PlacedMesh {
  size: Vec3;
  triangles: Uint32Array;
  /** Each vertex as the mesh has it, which tells whether a triangle has an area. */
  positions: Float32Array;
  /** Each vertex in voxels, with cell centres at whole numbers. */
  points: Float32Array;
}

/** Vertices snap to this fraction of a voxel, so that a wall meant to be flat is not a hair off at one corner. */
const SNAP = 1024;

/** They then move off that lattice, a little differently on each axis, so that no face passes through a centre. */
const NUDGES = [1 / 4096, 1 / 8192, 3 / 8192];

/** Moves a mesh into the grid of `fit`. Its triangles without area may end up outside. */
export function placeMesh({ positions, triangles }: Mesh, { size, rows, origin }: GridFit): PlacedMesh {
  const points = new Float32Array(positions.length);
  const steps = rows.map((row, to): AxisStep => {
    const from = row.findIndex((part) => part !== 0);
    // Adding a whole voxel keeps the sum above zero, where `| 0` rounds down.
    return { from, to, factor: row[from] * SNAP, start: (origin[to] + 0.5) * SNAP + 0.5, end: NUDGES[to] - 1 };
  });
  inPieces(points.length / 3, (first, last) => {
    for (let axis = 0; axis < 3; axis++) placeAxis(positions, points, 3 * first, 3 * last, steps[axis]);
  });
  return { size, triangles, positions, points };
}

/** How one axis of the mesh becomes one of the grid. */
interface AxisStep {
  from: number;
  to: number;
  factor: number;
  start: number;
  end: number;
}

function placeAxis(positions: Float32Array, points: Float32Array, first: number, last: number, step: AxisStep): void {
  const { from, to, factor, start, end } = step;
  for (let at = first; at < last; at += 3) points[at + to] = ((positions[at + from] * factor + start) | 0) / SNAP + end;
}

/**
 * Which gaps between cell centres one triangle at a time reaches into, on each axis. Gap `n` lies between the centres
 * of cells `n - 1` and `n`, so the triangle spans the centres from `low` up to, but not including, `high`.
 */
export class Reach {
  lowX = 0;
  lowY = 0;
  lowZ = 0;
  highX = 0;
  highY = 0;
  highZ = 0;
  private readonly points: Float32Array;
  private readonly triangles: Uint32Array;

  constructor({ triangles, points }: PlacedMesh) {
    this.points = points;
    this.triangles = triangles;
  }

  /** A dense mesh spends much of its time here, so the axes are written out. */
  measure(triangle: number): void {
    const { points, triangles } = this;
    const a = Math.imul(3, triangles[3 * triangle]);
    const b = Math.imul(3, triangles[3 * triangle + 1]);
    const c = Math.imul(3, triangles[3 * triangle + 2]);
    let gapA = (points[a] + 1) | 0;
    let gapB = (points[b] + 1) | 0;
    let gapC = (points[c] + 1) | 0;
    this.lowX = lesser(gapA, lesser(gapB, gapC));
    this.highX = greater(gapA, greater(gapB, gapC));
    gapA = (points[a + 1] + 1) | 0;
    gapB = (points[b + 1] + 1) | 0;
    gapC = (points[c + 1] + 1) | 0;
    this.lowY = lesser(gapA, lesser(gapB, gapC));
    this.highY = greater(gapA, greater(gapB, gapC));
    gapA = (points[a + 2] + 1) | 0;
    gapB = (points[b + 2] + 1) | 0;
    gapC = (points[c + 2] + 1) | 0;
    this.lowZ = lesser(gapA, lesser(gapB, gapC));
    this.highZ = greater(gapA, greater(gapB, gapC));
  }
}

/** The lesser of two integers, without a branch, which a dense mesh would make unpredictable. */
export function lesser(a: number, b: number): number {
  return (b + ((a - b) & ((a - b) >> 31))) | 0;
}

/** The greater of two integers, likewise. */
export function greater(a: number, b: number): number {
  return (a - ((a - b) & ((a - b) >> 31))) | 0;
}
