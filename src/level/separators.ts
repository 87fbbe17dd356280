import { VIS_EPSILON } from './passages.js';
import type { PolygonBuffer } from './polygon-buffer.js';

/** Far finer than `VIS_EPSILON`, as an error here grows with the distance beyond the polygons. */
const TOUCHING = 1e-7;

/**
 * The planes that have one polygon wholly behind them and another wholly in front. A line through the first and then the
 * second stays in front of them all from there on.
 */
export class Separators {
  private planes = new Float64Array(256);
  private length = 0;

  /** Forgets every plane. */
  clear(): void {
    this.length = 0;
  }

  /**
   * Adds a plane through each edge of `hinged`, a part of `passage`, leaning until it touches `other`, which lies beyond
   * that passage. With a `sign` of 1 the planes face `other`, and with -1 they face `hinged`.
   */
  addRound(
    hinged: PolygonBuffer,
    passage: number,
    other: PolygonBuffer,
    passagePlanes: Float64Array,
    sign: number,
  ): void {
    this.reserve((4 * hinged.length) / 3);
    const own = hinged.points;
    const far = other.points;
    const nx = passagePlanes[4 * passage];
    const ny = passagePlanes[4 * passage + 1];
    const nz = passagePlanes[4 * passage + 2];
    // A portal's corners run anticlockwise only as seen from beyond its even passage.
    const turn = passage & 1 ? -1 : 1;
    for (let i = 0, last = hinged.length - 3; i < hinged.length; last = i, i += 3) {
      const ex = own[i] - own[last];
      const ey = own[i + 1] - own[last + 1];
      const ez = own[i + 2] - own[last + 2];
      const edge = turn * Math.sqrt(ex * ex + ey * ey + ez * ez);
      if (Math.abs(edge) < VIS_EPSILON) continue;
      // The unit vector from the edge into `hinged`.
      const ix = (ny * ez - nz * ey) / edge;
      const iy = (nz * ex - nx * ez) / edge;
      const iz = (nx * ey - ny * ex) / edge;

      // How far inwards the plane must lean for each unit that it rises.
      let lean = -Infinity;
      for (let j = 0; j < other.length; j += 3) {
        const x = far[j] - own[i];
        const y = far[j + 1] - own[i + 1];
        const z = far[j + 2] - own[i + 2];
        const inwards = ix * x + iy * y + iz * z;
        const rise = nx * x + ny * y + nz * z;
        if (rise > TOUCHING) lean = Math.max(lean, inwards / rise);
        else if (inwards > TOUCHING) lean = Infinity;
      }
      if (!Number.isFinite(lean)) continue;
      const unit = sign / Math.sqrt(1 + lean * lean);
      const a = unit * (lean * nx - ix);
      const b = unit * (lean * ny - iy);
      const c = unit * (lean * nz - iz);
      this.planes[this.length++] = a;
      this.planes[this.length++] = b;
      this.planes[this.length++] = c;
      this.planes[this.length++] = a * own[i] + b * own[i + 1] + c * own[i + 2];
    }
  }

  /** Clips `target` to what can be seen. Returns false if that is nothing. */
  clip(target: PolygonBuffer): boolean {
    for (let at = 0; at < this.length; at += 4) if (!target.clip(this.planes, at, VIS_EPSILON)) return false;
    return true;
  }

  private reserve(more: number): void {
    if (this.length + more <= this.planes.length) return;
    const larger = new Float64Array(2 * (this.length + more));
    larger.set(this.planes);
    this.planes = larger;
  }
}
