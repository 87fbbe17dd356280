import { BitGrid } from '../bit-grid';
import { Walls } from '../flood';
import { copyOf, Ints, PIECE } from '../numbers';
import { blank } from '../stack';
import { AxisWalls } from './axis-walls';
import { cellAfter, xOf, yOf, zOf } from './cells';
import { PlacedMesh } from './place';
import { Projection, pointOnLine, rowAxisOf, spanAxisOf } from './projection';
import { Shader } from './shader';

/** A triangle whose box holds at most this many lines of centres is tried against each, and not scanned. */
const FEW_LINES = 4;

/** Where the mesh passes between neighbouring cell centres. */
export class Crossings {
  readonly axes: StaticArray<AxisWalls>;
  readonly walls: Walls;
  /** How many times a line met a triangle. */
  count: i32 = 0;

  private readonly view: Projection;
  /** For the samples of one row. */
  private readonly halves: Ints;

  /** Finds where lines through the cell centres meet the triangles. The walls are laid out like `grid`. */
  constructor(
    private readonly mesh: PlacedMesh,
    private readonly shader: Shader,
    grid: BitGrid,
  ) {
    const axes = blank<AxisWalls>(3);
    for (let axis = 0; axis < 3; axis++) axes[axis] = new AxisWalls(grid, axis);
    this.axes = axes;
    this.walls = new Walls(axes[0].bits, axes[1].bits, axes[2].bits);
    this.view = new Projection(mesh, 1);
    this.halves = blank<i32>(max(grid.depth, grid.height));
    for (let first = 0; first < mesh.count; first += PIECE) this.addPiece(first, min(first + PIECE, mesh.count));
    for (let axis = 0; axis < 3; axis++) {
      axes[axis].storePiece();
      this.count += axes[axis].count;
    }
  }

  /** The walls that there would be if each triangle were wider by `margin` voxels. */
  widened(margin: f64): Walls {
    const wider = new Walls(copyOf(this.walls.x), copyOf(this.walls.y), copyOf(this.walls.z));
    const wide = new Projection(this.mesh, 1, margin);
    for (let triangle = 0; triangle < this.mesh.count; triangle++) {
      for (let axis = 0; axis < 3; axis++) this.addMargin(triangle, axis, wide, wider.along(axis));
    }
    return wider;
  }

  private addMargin(triangle: i32, axis: i32, wide: Projection, walls: Ints): void {
    const view = this.view;
    if (!wide.look(triangle, axis)) return;
    const hasInside = view.look(triangle, axis);
    const hasHoles = this.shader.hasHoles(triangle);
    for (let row = wide.firstRow; row <= wide.lastRow; row++) {
      const inside = hasInside ? view.openSpan(row) : -1;
      for (let sample = wide.openSpan(row); sample <= wide.last; sample++) {
        if (sample === inside && view.last >= sample) {
          sample = view.last;
          continue;
        }
        const depth = wide.depthAt(row, sample);
        if (hasHoles && !this.shader.isOpaque(triangle, pointOnLine(axis, row, sample, depth))) continue;
        const bit = this.axes[axis].bitOf(row, sample, i32(depth + 1));
        walls[bit >>> 5] |= 1 << bit;
      }
    }
  }

  private addPiece(first: i32, end: i32): void {
    for (let triangle = first; triangle < end; triangle++) this.add(triangle);
  }

  private add(triangle: i32): void {
    if (this.shader.hasHoles(triangle)) {
      for (let axis = 0; axis < 3; axis++) this.scan(triangle, axis);
      return;
    }
    // The triangle spans the centres from `low` up to, but not including, `high`.
    const low = cellAfter(this.mesh.lowCornerOf(triangle));
    const high = cellAfter(this.mesh.highCornerOf(triangle));
    const spans = i32x4.bitmask(i32x4.lt_s(low, high));
    if ((spans & 0b110) === 0b110) this.addLines(triangle, 0, yOf(low), yOf(high), zOf(low), zOf(high));
    if ((spans & 0b101) === 0b101) this.addLines(triangle, 1, xOf(low), xOf(high), zOf(low), zOf(high));
    if ((spans & 0b011) === 0b011) this.addLines(triangle, 2, xOf(low), xOf(high), yOf(low), yOf(high));
  }

  private addLines(triangle: i32, axis: i32, lowRow: i32, highRow: i32, low: i32, high: i32): void {
    if ((highRow - lowRow) * (high - low) > FEW_LINES) this.scan(triangle, axis);
    else {
      for (let row = lowRow; row < highRow; row++) {
        for (let sample = low; sample < high; sample++) this.tryLine(triangle, axis, row, sample);
      }
    }
  }

  private tryLine(triangle: i32, axis: i32, row: i32, sample: i32): void {
    const points = this.mesh.points;
    const a = this.mesh.corner(triangle, 0);
    const b = this.mesh.corner(triangle, 1);
    const c = this.mesh.corner(triangle, 2);
    const u = rowAxisOf(axis);
    const v = spanAxisOf(axis);
    const ua = f64(points[a + u]) - row;
    const va = f64(points[a + v]) - sample;
    const ub = f64(points[b + u]) - row;
    const vb = f64(points[b + v]) - sample;
    const uc = f64(points[c + u]) - row;
    const vc = f64(points[c + v]) - sample;
    // The weight of each corner is the area between the line and the opposite edge. Inside, all have one sign.
    const weightA = ub * vc - uc * vb;
    const weightB = uc * va - ua * vc;
    const weightC = ua * vb - ub * va;
    const total = weightA + weightB + weightC;
    if (abs(weightA) + abs(weightB) + abs(weightC) !== abs(total) || total === 0) return;
    const depth = (weightA * points[a + axis] + weightB * points[b + axis] + weightC * points[c + axis]) / total;
    this.axes[axis].add(row, sample, i32(2 * depth + 2));
  }

  private scan(triangle: i32, axis: i32): void {
    const view = this.view;
    if (!view.look(triangle, axis)) return;
    for (let row = view.firstRow; row <= view.lastRow; row++) this.scanRow(triangle, axis, row);
  }

  private scanRow(triangle: i32, axis: i32, row: i32): void {
    const view = this.view;
    const first = view.openSpan(row);
    const count = view.last + 1 - first;
    if (count <= 0) return;
    const walls = this.axes[axis];
    const hasHoles = this.shader.hasHoles(triangle);
    view.findHalves(row, first, 1, count, 2, this.halves);
    for (let at = 0; at < count; at++) {
      if (!hasHoles || this.isOpaque(triangle, axis, row, first + at)) walls.add(row, first + at, this.halves[at]);
    }
  }

  private isOpaque(triangle: i32, axis: i32, row: i32, sample: i32): bool {
    return this.shader.isOpaque(triangle, pointOnLine(axis, row, sample, this.view.depthAt(row, sample)));
  }
}
