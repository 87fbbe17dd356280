import { clampPair, lanesAt, pairPlusTimes, setLanes, wholeParts } from '../lanes';
import { above, below, clamp, Doubles, Ints, leastOf, mostOf } from '../numbers';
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

/** The x, y and z of the point at `depth` on a line along `axis`. */
export function pointOnLine(axis: i32, row: f64, sample: f64, depth: f64): v128 {
  if (axis === 0) return f32x4(f32(depth), f32(row), f32(sample), 0);
  return axis === 1 ? f32x4(f32(row), f32(depth), f32(sample), 0) : f32x4(f32(row), f32(sample), f32(depth), 0);
}

/** Keeps rounding from losing a sample that lies on the edge between two triangles. */
const TOLERANCE = 1e-6;

/**
 * One triangle at a time, seen along an axis, as rows of samples:
 *
 *     if (view.look(triangle, axis))
 *       for (let row = view.firstRow; row <= view.lastRow; row++)
 *         for (let i = view.openSpan(row); i <= view.last; i++) use(row, i, view.depthAt(row, i));
 */
export class Projection {
  firstRow: i32 = 0;
  lastRow: i32 = 0;
  /** The last sample of the open row. */
  last: i32 = 0;
  depthPerRow: f64 = 0;
  depthPerSample: f64 = 0;
  /** Whether the triangle reaches past the depths of `limitDepth`. */
  isLimited: bool = false;

  private first: i32 = 0;
  private lastOfAll: i32 = 0;
  /**
   * Two edges at most bound a row on each side, at `perRow * row + atZero`. They come as two pairs of a start
   * and a negated end, so that the greater of the pairs has both.
   */
  private readonly perRow: Doubles = blank<f64>(4);
  private readonly atZero: Doubles = blank<f64>(4);
  private starts: i32 = 0;
  private ends: i32 = 0;
  private depthAtZero: f64 = 0;
  private nearest: f64 = 0;
  private farthest: f64 = 0;
  private depthLimits: v128 = f64x2.splat(0);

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
    this.starts = 0;
    this.ends = 1;
    this.setEdge(ua, va, side * (va - vb), side * (ub - ua));
    this.setEdge(ub, vb, side * (vb - vc), side * (uc - ub));
    this.setEdge(uc, vc, side * (vc - va), side * (ua - uc));

    const da: f64 = mesh.points[a + axis];
    const db: f64 = mesh.points[b + axis];
    const dc: f64 = mesh.points[c + axis];
    this.depthPerRow = ((db - da) * (vc - va) - (dc - da) * (vb - va)) / area;
    this.depthPerSample = ((dc - da) * (ub - ua) - (db - da) * (uc - ua)) / area;
    this.depthAtZero = da - this.depthPerRow * ua - this.depthPerSample * va;
    this.nearest = leastOf(da, db, dc);
    this.farthest = mostOf(da, db, dc);
    this.isLimited = false;
    return true;
  }

  /** Sets the depths for `limitsOf`. */
  limitDepth(least: f64, most: f64): void {
    this.isLimited = this.nearest < least || this.farthest > most;
    this.depthLimits = f64x2(this.nearest < least ? least : -Infinity, this.farthest > most ? most : Infinity);
  }

  /** Two samples of a row, outside which `depthAt` is not between the limits. */
  limitsOf(row: f64): v128 {
    const toGo = f64x2.sub(this.depthLimits, f64x2.splat(this.planeAt(row, 0)));
    const samples = f64x2.div(toGo, f64x2.splat(this.depthPerSample));
    const one = f64x2.extract_lane(samples, 0);
    const other = f64x2.extract_lane(samples, 1);
    return i32x4(below(min(one, other)), above(max(one, other)), 0, 0);
  }

  /** Opens a row, and returns its first sample. An empty row starts after every other and ends before them. */
  openSpan(row: i32): i32 {
    const first = pairPlusTimes(lanesAt(this.atZero, 0), row, lanesAt(this.perRow, 0));
    const second = pairPlusTimes(lanesAt(this.atZero, 2), row, lanesAt(this.perRow, 2));
    const bounds = i32x4.trunc_sat_f64x2_s_zero(f64x2.ceil(f64x2.pmax(first, second)));
    const from = max(i32x4.extract_lane(bounds, 0), this.first);
    const to = min(-max(i32x4.extract_lane(bounds, 1), -i32.MAX_VALUE), this.lastOfAll);
    const isEmpty = from > to || row < this.firstRow || row > this.lastRow;
    this.last = isEmpty ? -1 : to;
    return isEmpty ? this.lastOfAll + 1 : from;
  }

  /** Where along the axis the triangle is at a sample, in the units of `points`. */
  depthAt(row: f64, sample: f64): f64 {
    return clamp(this.planeAt(row, sample), this.nearest, this.farthest);
  }

  /**
   * Writes, for `count` samples of a row that are `step` apart, the half cell in which the triangle lies there. Those are
   * counted from cell -1, from its middle if `offset` is 2, or from its start if it is 3.
   */
  findHalves(row: f64, first: f64, step: f64, count: i32, offset: f64, halves: Ints): void {
    const atZero = f64x2.splat(this.depthAtZero + this.depthPerRow * row);
    const perSample = this.depthPerSample;
    const nearest = f64x2.splat(this.nearest);
    const farthest = f64x2.splat(this.farthest);
    let samples = f64x2(first, first + step);
    let at = 0;
    do {
      const depths = clampPair(pairPlusTimes(atZero, perSample, samples), nearest, farthest);
      setLanes(halves, at, wholeParts(f64x2.add(f64x2.add(depths, depths), f64x2.splat(offset))));
      samples = f64x2.add(samples, f64x2.splat(2 * step));
      at += 2;
    } while (at < count);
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

  /** Sets an edge through (u, v), from which the steps of a row and of a sample lead inwards by so much. */
  private setEdge(u: f64, v: f64, perRow: f64, perSample: f64): void {
    // An edge along a row is the triangle's first row or its last.
    if (perSample === 0) return;
    const inside = (this.margin + TOLERANCE) * (abs(perRow) + abs(perSample)) - perRow * u - perSample * v;
    const share = -1 / abs(perSample);
    // The first edge of a side fills both pairs.
    for (let at = perSample > 0 ? this.starts : this.ends; at < 4; at += 2) {
      this.perRow[at] = perRow * share;
      this.atZero[at] = inside * share;
    }
    if (perSample > 0) this.starts += 2;
    else this.ends += 2;
  }
}
