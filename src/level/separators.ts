import { VIS_EPSILON } from './passages.js';
import type { PolygonBuffer } from './polygon-buffer.js';

/** The planes that bound what can be seen from one polygon through another. */
export class Separators {
  private planes = new Float64Array(256);
  private length = 0;

  /**
   * Finds the planes through an edge of one polygon and a corner of the other that have `source` wholly behind and
   * `pass` wholly in front. A line through both stays in front of them all once it is past `pass`.
   */
  find(source: PolygonBuffer, pass: PolygonBuffer): void {
    this.length = 0;
    const most = (4 * (source.length + pass.length)) / 3;
    if (this.planes.length < most) this.planes = new Float64Array(2 * most);
    this.addFromEdges(source, pass, 1);
    this.addFromEdges(pass, source, -1);
  }

  /** Clips `target` to what can be seen. Returns false if that is nothing. */
  clip(target: PolygonBuffer): boolean {
    for (let at = 0; at < this.length; at += 4) if (!target.clip(this.planes, at, VIS_EPSILON)) return false;
    return true;
  }

  /** Adds at most one plane for each edge of `hinged`. With a `sign` of 1 they face `other`. */
  private addFromEdges(hinged: PolygonBuffer, other: PolygonBuffer, sign: number): void {
    const own = hinged.points;
    const far = other.points;
    for (let i = 0, last = hinged.length - 3; i < hinged.length; last = i, i += 3) {
      const x = own[i];
      const y = own[i + 1];
      const z = own[i + 2];
      const ex = own[last] - x;
      const ey = own[last + 1] - y;
      const ez = own[last + 2] - z;
      for (let j = 0; j < other.length; j += 3) {
        let a = ey * (far[j + 2] - z) - ez * (far[j + 1] - y);
        let b = ez * (far[j] - x) - ex * (far[j + 2] - z);
        let c = ex * (far[j + 1] - y) - ey * (far[j] - x);
        const size = Math.sqrt(a * a + b * b + c * c);
        if (size < VIS_EPSILON) continue;
        a /= size;
        b /= size;
        c /= size;
        const d = a * x + b * y + c * z;
        const side = sideOf(other, a, b, c, d);
        if (side === 0 || sideOf(hinged, a, b, c, d) !== -side) continue;
        this.planes[this.length++] = sign * side * a;
        this.planes[this.length++] = sign * side * b;
        this.planes[this.length++] = sign * side * c;
        this.planes[this.length++] = sign * side * d;
        break;
      }
    }
  }
}

/** Far finer than `VIS_EPSILON`, as an error here grows with the distance beyond the polygons. */
const TOUCHING = 1e-7;

/** 1 if a polygon lies in front of a plane, -1 if behind, and 0 if across it or in it. */
function sideOf({ points, length }: PolygonBuffer, a: number, b: number, c: number, d: number): number {
  let side = 0;
  for (let i = 0; i < length; i += 3) {
    const distance = a * points[i] + b * points[i + 1] + c * points[i + 2] - d;
    if (distance * side < -TOUCHING) return 0;
    if (Math.abs(distance) > TOUCHING) side = distance > 0 ? 1 : -1;
  }
  return side;
}
