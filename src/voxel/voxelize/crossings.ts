import { type BitGrid, emptyGrid } from '../../core/bit-grid.js';
import { inPieces } from '../../core/pieces.js';
import { add } from '../../core/vec.js';
import { hasArea } from '../fit.js';
import { type PlacedMesh, Reach } from './place.js';
import { Projection, rowAxisOf, spanAxisOf } from './projection.js';
import type { Shader } from './shader.js';

/** A triangle whose box holds at most this many lines of centres is tried against each, and not scanned. */
const FEW_LINES = 4;

/**
 * Where the mesh passes between neighbouring cell centres, for each axis. A bit stands for the gap between its cell
 * and the one before, so these grids are one cell larger each way than the model's.
 */
export class Crossings {
  readonly walls: BitGrid[];
  /** The walls that lie in the cell before, and not in the bit's own. */
  readonly earlier: BitGrid[];
  /** How many times a line met a triangle. */
  count = 0;

  private readonly placed: PlacedMesh;
  private readonly shader: Shader;
  private readonly view: Projection;
  private readonly reach: Reach;

  /** Finds where lines through the cell centres meet the triangles, which count as wider by `margin` voxels. */
  constructor(placed: PlacedMesh, shader: Shader, margin = 0) {
    const padded = add(placed.size, [1, 1, 1]);
    this.walls = padded.map(() => emptyGrid(padded));
    this.earlier = padded.map(() => emptyGrid(padded));
    this.placed = placed;
    this.shader = shader;
    this.view = new Projection(placed, 1, margin);
    this.reach = new Reach(placed);
    inPieces(placed.triangles.length / 3, (from, to) => this.addSome(from, to, margin > 0));
  }

  private addSome(from: number, to: number, isWidened: boolean): void {
    for (let triangle = from; triangle < to; triangle++) {
      if (isWidened || this.shader.hasHoles(triangle)) for (let axis = 0; axis < 3; axis++) this.scan(triangle, axis);
      else this.addPlain(triangle);
    }
  }

  private addPlain(triangle: number): void {
    const { reach } = this;
    const { low, high } = reach;
    reach.measure(triangle);
    for (let axis = 0; axis < 3; axis++) {
      const u = rowAxisOf(axis);
      const v = spanAxisOf(axis);
      const lines = (high[u] - low[u]) * (high[v] - low[v]);
      if (lines === 0) continue;
      if (lines > FEW_LINES) {
        this.scan(triangle, axis);
        continue;
      }
      for (let row = low[u]; row < high[u]; row++) {
        for (let sample = low[v]; sample < high[v]; sample++) this.tryLine(triangle, axis, row, sample);
      }
    }
  }

  private tryLine(triangle: number, axis: number, row: number, sample: number): void {
    const { points, positions, triangles } = this.placed;
    const a = 3 * triangles[3 * triangle];
    const b = 3 * triangles[3 * triangle + 1];
    const c = 3 * triangles[3 * triangle + 2];
    const u = rowAxisOf(axis);
    const v = spanAxisOf(axis);
    const ua = points[a + u] - row;
    const va = points[a + v] - sample;
    const ub = points[b + u] - row;
    const vb = points[b + v] - sample;
    const uc = points[c + u] - row;
    const vc = points[c + v] - sample;
    // The weight of each corner is the area between the line and the opposite edge. Inside, all have one sign.
    const weightA = ub * vc - uc * vb;
    const weightB = uc * va - ua * vc;
    const weightC = ua * vb - ub * va;
    const total = weightA + weightB + weightC;
    if (Math.abs(weightA) + Math.abs(weightB) + Math.abs(weightC) !== Math.abs(total) || total === 0) return;
    if (!hasArea(positions, triangles, triangle)) return;
    const depth = (weightA * points[a + axis] + weightB * points[b + axis] + weightC * points[c + axis]) / total;
    this.mark(axis, row, sample, (2 * depth + 2) | 0);
  }

  private scan(triangle: number, axis: number): void {
    const { view, shader } = this;
    const { positions, triangles } = this.placed;
    if (!view.look(triangle, axis) || !hasArea(positions, triangles, triangle)) return;
    const hasHoles = shader.hasHoles(triangle);
    for (let row = view.firstRow; row <= view.lastRow; row++) this.scanRow(hasHoles ? triangle : -1, axis, row);
  }

  /** `holed` is the triangle, if its skin must be asked for holes, and -1 if not. */
  private scanRow(holed: number, axis: number, row: number): void {
    const { view, shader } = this;
    for (let sample = view.openRow(row); sample <= view.last; sample++) {
      const depth = view.depthAt(row, sample);
      if (holed >= 0 && !shader.isOpaqueAt(holed, axis, row, sample, depth)) continue;
      this.mark(axis, row, sample, (2 * depth + 2) | 0);
    }
  }

  /** Sets a wall. `half` counts the halves of the gaps along the axis. */
  private mark(axis: number, row: number, sample: number, half: number): void {
    const { size, words, bits } = this.walls[axis];
    const gap = half >> 1;
    const column = axis === 0 ? gap * size[1] + row : row * size[1] + (axis === 1 ? gap : sample);
    const z = axis === 2 ? gap : sample;
    const at = column * words + (z >> 5);
    bits[at] |= 1 << z;
    if (gap === size[axis] - 1 || (gap > 0 && (half & 1) === 0)) this.earlier[axis].bits[at] |= 1 << z;
    this.count++;
  }
}
