import { emptyGrid } from '../../core/bit-grid.js';
import type { Walls } from '../../core/flood.js';
import { claimed } from '../../core/memory.js';
import { inPieces } from '../../core/pieces.js';
import { add, type Vec3 } from '../../core/vec.js';
import { hasArea } from '../fit.js';
import { type PlacedMesh, Reach } from './place.js';
import { Projection, rowAxisOf, spanAxisOf } from './projection.js';
import type { Shader } from './shader.js';

/** A triangle whose box holds at most this many lines of centres is tried against each, and not scanned. */
const FEW_LINES = 4;

/** Snapping cannot give so small a triangle this much area, doubled, if it had none. */
const SURE_AREA = 0.05;

/**
 * Where the mesh passes between neighbouring cell centres, for each axis. A bit stands for the gap between its cell
 * and the one before, so these grids are one cell larger each way than the model's.
 */
export class Crossings {
  readonly size: Vec3;
  readonly walls: Walls;
  /** The walls that lie in the cell before, and not in the bit's own. */
  readonly earlier: Walls;
  /** How many times a line met a triangle. */
  count = 0;

  private readonly placed: PlacedMesh;
  private readonly shader: Shader;
  private readonly view: Projection;
  private readonly reach: Reach;
  /** The bits from one cell to the next, along each axis. */
  private readonly steps: Int32Array;

  /** Finds where lines through the cell centres meet the triangles. */
  constructor(placed: PlacedMesh, shader: Shader) {
    const { size, words, bits } = emptyGrid(add(placed.size, [1, 1, 1]));
    const none = (): Int32Array => claimed(new Int32Array(bits.length));
    this.size = size;
    this.walls = [claimed(bits), none(), none()];
    this.earlier = [none(), none(), none()];
    this.steps = Int32Array.of(32 * words * size[1], 32 * words, 1);
    this.placed = placed;
    this.shader = shader;
    this.view = new Projection(placed, 1);
    this.reach = new Reach(placed);
    inPieces(placed.triangles.length / 3, (from, to) => this.addSome(from, to));
  }

  /** The walls that there would be if each triangle were wider by `margin` voxels. */
  widened(margin: number): Walls {
    const { placed, walls } = this;
    const wider: Walls = [walls[0].slice(), walls[1].slice(), walls[2].slice()];
    const wide = new Projection(placed, 1, margin);
    for (let triangle = 0; 3 * triangle < placed.triangles.length; triangle++) {
      if (!hasArea(placed.positions, placed.triangles, triangle)) continue;
      for (let axis = 0; axis < 3; axis++) this.addMargin(triangle, axis, wide, wider[axis]);
    }
    return wider;
  }

  private addMargin(triangle: number, axis: number, wide: Projection, walls: Int32Array): void {
    const { view, shader } = this;
    if (!wide.look(triangle, axis)) return;
    const hasInside = view.look(triangle, axis);
    const hasHoles = shader.hasHoles(triangle);
    for (let row = wide.firstRow; row <= wide.lastRow; row++) {
      const inside = hasInside ? view.openRow(row) : -1;
      for (let sample = wide.openRow(row); sample <= wide.last; sample++) {
        if (sample === inside && view.last >= sample) {
          sample = view.last;
          continue;
        }
        const depth = wide.depthAt(row, sample);
        if (hasHoles && !shader.isOpaqueAt(triangle, axis, row, sample, depth)) continue;
        const bit = this.bitOf(axis, row, sample, (depth + 1) | 0);
        walls[bit >>> 5] |= 1 << bit;
      }
    }
  }

  private addSome(from: number, to: number): void {
    for (let triangle = from; triangle < to; triangle++) {
      if (this.shader.hasHoles(triangle)) for (let axis = 0; axis < 3; axis++) this.scan(triangle, axis);
      else this.addPlain(triangle);
    }
  }

  private addPlain(triangle: number): void {
    this.reach.measure(triangle);
    const { lowX, lowY, lowZ, highX, highY, highZ } = this.reach;
    if (lowY < highY && lowZ < highZ) this.addLines(triangle, 0, lowY, highY, lowZ, highZ);
    if (lowX < highX && lowZ < highZ) this.addLines(triangle, 1, lowX, highX, lowZ, highZ);
    if (lowX < highX && lowY < highY) this.addLines(triangle, 2, lowX, highX, lowY, highY);
  }

  private addLines(triangle: number, axis: number, lowRow: number, highRow: number, low: number, high: number): void {
    if ((highRow - lowRow) * (high - low) > FEW_LINES) this.scan(triangle, axis);
    else {
      for (let row = lowRow; row < highRow; row++) {
        for (let sample = low; sample < high; sample++) this.tryLine(triangle, axis, row, sample);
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
    if (Math.abs(total) < SURE_AREA && !hasArea(positions, triangles, triangle)) return;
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
    const gap = half >> 1;
    const bit = this.bitOf(axis, row, sample, gap);
    this.walls[axis][bit >>> 5] |= 1 << bit;
    // The first and last gaps have a cell on one side only. In the others it is a coin toss, and so no branch.
    const isEarlier = gap === this.size[axis] - 1 ? 1 : gap === 0 ? 0 : ~half & 1;
    this.earlier[axis][bit >>> 5] |= isEarlier << bit;
    this.count++;
  }

  private bitOf(axis: number, row: number, sample: number, gap: number): number {
    const { steps } = this;
    return (gap * steps[axis] + row * steps[rowAxisOf(axis)] + sample * steps[spanAxisOf(axis)]) | 0;
  }
}
