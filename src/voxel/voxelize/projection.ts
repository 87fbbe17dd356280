import { clamp } from '../../core/vec.js';
import type { PlacedMesh } from './place.js';

/** Looking along an axis, the axis of the rows. */
export function rowAxisOf(axis: number): number {
  return axis === 0 ? 1 : 0;
}

/** Looking along an axis, the axis within a row. It is z wherever it can be, as that is how cells lie in memory. */
export function spanAxisOf(axis: number): number {
  return axis === 2 ? 1 : 2;
}

/** Keeps rounding from losing a sample that lies on the edge between two triangles. */
const TOLERANCE = 1e-6;

/**
 * One triangle at a time, seen along an axis, as rows of samples:
 *
 *     if (view.look(triangle, axis))
 *       for (let row = view.firstRow; row <= view.lastRow; row++)
 *         for (let i = view.openRow(row); i <= view.last; i++) use(row, i, view.depthAt(row, i));
 */
export class Projection {
  firstRow = 0;
  lastRow = 0;
  /** The last sample of the open row. */
  last = 0;
  /** The steps in depth. Like the other fractions here they start as one, so that V8 never stores them as integers. */
  depthPerRow = 0.5;
  depthPerSample = 0.5;

  private readonly points: Float32Array;
  private readonly triangles: Uint32Array;
  private readonly counts: Int32Array;
  private readonly density: number;
  private readonly margin: number;
  private first = 0;
  private lastOfAll = 0;
  /** Each edge as a, b, c, where `a * row + b * sample + c >= 0` on its inner side. */
  private readonly edges = new Float64Array(9);
  private depthAtZero = 0.5;
  private nearest = 0.5;
  private farthest = 0.5;

  /** There are `density` samples to a voxel each way. Triangles count as wider by `margin` samples on every side. */
  constructor({ triangles, points, size }: PlacedMesh, density: number, margin = 0) {
    this.points = points;
    this.triangles = triangles;
    this.counts = Int32Array.from(size, (side) => side * density);
    this.density = density;
    this.margin = margin + TOLERANCE;
  }

  /** Turns to a triangle, and tells whether it may cover any sample. */
  look(triangle: number, axis: number): boolean {
    const { points, triangles, density, margin } = this;
    const a = 3 * triangles[3 * triangle];
    const b = 3 * triangles[3 * triangle + 1];
    const c = 3 * triangles[3 * triangle + 2];
    const shift = (density - 1) / 2;

    const rowAxis = rowAxisOf(axis);
    const ua = points[a + rowAxis] * density + shift;
    const ub = points[b + rowAxis] * density + shift;
    const uc = points[c + rowAxis] * density + shift;
    this.firstRow = Math.max(Math.ceil(Math.min(ua, ub, uc) - margin) | 0, 0);
    this.lastRow = Math.min(Math.floor(Math.max(ua, ub, uc) + margin) | 0, this.counts[rowAxis] - 1);
    if (this.firstRow > this.lastRow) return false;

    const spanAxis = spanAxisOf(axis);
    const va = points[a + spanAxis] * density + shift;
    const vb = points[b + spanAxis] * density + shift;
    const vc = points[c + spanAxis] * density + shift;
    this.first = Math.max(Math.ceil(Math.min(va, vb, vc) - margin) | 0, 0);
    this.lastOfAll = Math.min(Math.floor(Math.max(va, vb, vc) + margin) | 0, this.counts[spanAxis] - 1);
    const area = (ub - ua) * (vc - va) - (vb - va) * (uc - ua);
    if (this.first > this.lastOfAll || area === 0) return false;

    const side = area > 0 ? 1 : -1;
    this.setEdge(0, ua, va, side * (va - vb), side * (ub - ua));
    this.setEdge(3, ub, vb, side * (vb - vc), side * (uc - ub));
    this.setEdge(6, uc, vc, side * (vc - va), side * (ua - uc));

    const da = points[a + axis];
    const db = points[b + axis];
    const dc = points[c + axis];
    this.depthPerRow = ((db - da) * (vc - va) - (dc - da) * (vb - va)) / area;
    this.depthPerSample = ((dc - da) * (ub - ua) - (db - da) * (uc - ua)) / area;
    this.depthAtZero = da - this.depthPerRow * ua - this.depthPerSample * va;
    this.nearest = Math.min(da, db, dc);
    this.farthest = Math.max(da, db, dc);
    return true;
  }

  /** Opens a row, and returns its first sample. An empty row starts after every other and ends before them. */
  openRow(row: number): number {
    const { edges } = this;
    let from = this.first;
    let to = this.lastOfAll;
    for (let at = 0; at < 9; at += 3) {
      const inside = edges[at] * row + edges[at + 2];
      const perSample = edges[at + 1];
      if (inside + perSample * from < 0) {
        if (inside + perSample * to < 0) to = -1;
        else from = Math.ceil(-inside / perSample) | 0;
      } else if (inside + perSample * to < 0) to = Math.floor(-inside / perSample) | 0;
      if (from > to) break;
    }
    const isEmpty = from > to || row < this.firstRow || row > this.lastRow;
    this.last = isEmpty ? -1 : to;
    return isEmpty ? this.lastOfAll + 1 : from;
  }

  /** Where along the axis the triangle is at a sample, in the units of `points`. */
  depthAt(row: number, sample: number): number {
    return clamp(this.planeAt(row, sample), this.nearest, this.farthest);
  }

  /** The same for the triangle's plane, which beside the triangle may be far off. */
  planeAt(row: number, sample: number): number {
    return this.depthAtZero + this.depthPerRow * row + this.depthPerSample * sample;
  }

  /** The cosine of the angle between the axis and the triangle's normal. */
  cosine(): number {
    const { depthPerRow, depthPerSample, density } = this;
    return 1 / Math.sqrt(1 + density * density * (depthPerRow * depthPerRow + depthPerSample * depthPerSample));
  }

  private setEdge(at: number, u: number, v: number, perRow: number, perSample: number): void {
    this.edges[at] = perRow;
    this.edges[at + 1] = perSample;
    this.edges[at + 2] = this.margin * (Math.abs(perRow) + Math.abs(perSample)) - perRow * u - perSample * v;
  }
}
