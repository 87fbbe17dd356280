import { above, below, clamp, Doubles, leastOf, mostOf } from '../numbers';
import { blank } from '../stack';
import { PlacedMesh } from './place';

/** Looking along an axis, the axis of the rows. */
export function rowAxisOf(axis: i32): i32 {
  return axis === 0 ? 1 : 0;
}

/** Looking along an axis, the axis within a row. It is z wherever it can be, as that is how cells lie in memory. */
export function spanAxisOf(axis: i32): i32 {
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
  firstRow: i32 = 0;
  lastRow: i32 = 0;
  /** The last sample of the open row. */
  last: i32 = 0;
  depthPerRow: f64 = 0;
  depthPerSample: f64 = 0;

  private first: i32 = 0;
  private lastOfAll: i32 = 0;
  /** Each edge as a, b, c, where `a * row + b * sample + c >= 0` on its inner side. */
  private readonly edges: Doubles = blank<f64>(9);
  private depthAtZero: f64 = 0;
  private nearest: f64 = 0;
  private farthest: f64 = 0;

  /** There are `density` samples to a voxel each way. Triangles count as wider by `margin` samples on every side. */
  constructor(
    private readonly mesh: PlacedMesh,
    private readonly density: i32,
    private readonly margin: f64 = 0,
  ) {}

  /** Turns to a triangle, and tells whether it may cover any sample. */
  look(triangle: i32, axis: i32): bool {
    const mesh = this.mesh;
    const margin = this.margin + TOLERANCE;
    const a = mesh.corner(triangle, 0);
    const b = mesh.corner(triangle, 1);
    const c = mesh.corner(triangle, 2);

    const rowAxis = rowAxisOf(axis);
    const ua = this.inSamples(a + rowAxis);
    const ub = this.inSamples(b + rowAxis);
    const uc = this.inSamples(c + rowAxis);
    this.firstRow = max(above(leastOf(ua, ub, uc) - margin), 0);
    this.lastRow = min(below(mostOf(ua, ub, uc) + margin), mesh.side(rowAxis) * this.density - 1);
    if (this.firstRow > this.lastRow) return false;

    const spanAxis = spanAxisOf(axis);
    const va = this.inSamples(a + spanAxis);
    const vb = this.inSamples(b + spanAxis);
    const vc = this.inSamples(c + spanAxis);
    this.first = max(above(leastOf(va, vb, vc) - margin), 0);
    this.lastOfAll = min(below(mostOf(va, vb, vc) + margin), mesh.side(spanAxis) * this.density - 1);
    const area = (ub - ua) * (vc - va) - (vb - va) * (uc - ua);
    if (this.first > this.lastOfAll || area === 0) return false;

    const side: f64 = area > 0 ? 1 : -1;
    this.setEdge(0, ua, va, side * (va - vb), side * (ub - ua));
    this.setEdge(3, ub, vb, side * (vb - vc), side * (uc - ub));
    this.setEdge(6, uc, vc, side * (vc - va), side * (ua - uc));

    const da: f64 = mesh.points[a + axis];
    const db: f64 = mesh.points[b + axis];
    const dc: f64 = mesh.points[c + axis];
    this.depthPerRow = ((db - da) * (vc - va) - (dc - da) * (vb - va)) / area;
    this.depthPerSample = ((dc - da) * (ub - ua) - (db - da) * (uc - ua)) / area;
    this.depthAtZero = da - this.depthPerRow * ua - this.depthPerSample * va;
    this.nearest = leastOf(da, db, dc);
    this.farthest = mostOf(da, db, dc);
    return true;
  }

  /** Opens a row, and returns its first sample. An empty row starts after every other and ends before them. */
  openRow(row: i32): i32 {
    const edges = this.edges;
    let from = this.first;
    let to = this.lastOfAll;
    for (let at = 0; at < 9 && from <= to; at += 3) {
      const inside = edges[at] * row + edges[at + 2];
      const perSample = edges[at + 1];
      if (inside + perSample * from < 0) {
        if (inside + perSample * to < 0) to = -1;
        else from = above(-inside / perSample);
      } else if (inside + perSample * to < 0) to = below(-inside / perSample);
    }
    const isEmpty = from > to || row < this.firstRow || row > this.lastRow;
    this.last = isEmpty ? -1 : to;
    return isEmpty ? this.lastOfAll + 1 : from;
  }

  /** Where along the axis the triangle is at a sample, in the units of `points`. */
  depthAt(row: f64, sample: f64): f64 {
    return clamp(this.planeAt(row, sample), this.nearest, this.farthest);
  }

  /** The same for the triangle's plane, which beside the triangle may be far off. */
  planeAt(row: f64, sample: f64): f64 {
    return this.depthAtZero + this.depthPerRow * row + this.depthPerSample * sample;
  }

  /** The cosine of the angle between the axis and the triangle's normal. */
  cosine(): f64 {
    const slope = this.depthPerRow * this.depthPerRow + this.depthPerSample * this.depthPerSample;
    return 1 / sqrt(1 + slope * (this.density * this.density));
  }

  private inSamples(at: i32): f64 {
    const density: f64 = this.density;
    return density * this.mesh.points[at] + (density - 1) / 2;
  }

  private setEdge(at: i32, u: f64, v: f64, perRow: f64, perSample: f64): void {
    this.edges[at] = perRow;
    this.edges[at + 1] = perSample;
    this.edges[at + 2] = (this.margin + TOLERANCE) * (abs(perRow) + abs(perSample)) - perRow * u - perSample * v;
  }
}
