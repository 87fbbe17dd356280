import { BitGrid } from '../bit-grid';
import { Walls } from '../flood';
import { copyOf, Ints, PIECE, piecesOf, zeros } from '../numbers';
import { Lock, SharedLoop, share } from '../second-thread';
import { blank } from '../stack';
import { AxisWalls } from './axis-walls';
import { cellAfter, xOf, yOf } from './cells';
import { PlacedMesh } from './place';
import { Projection, pointOnLine, rowAxisOf, spanAxisOf } from './projection';
import { Shader } from './shader';

/** A triangle whose box holds at most this many lines of centres is tried against each, and not scanned. */
const FEW_LINES = 4;

/** Finds where lines through the cell centres meet the triangles. The walls are laid out like `grid`. */
export function crossingsOf(mesh: PlacedMesh, shader: Shader, grid: BitGrid): Crossings {
  const axes = blank<AxisWalls>(3);
  const words = grid.bits.length;
  for (let axis = 0; axis < 3; axis++)
    axes[axis] = new AxisWalls(grid, axis, zeros<i32>(words), zeros<i32>(words), new Lock());
  const own = new Crossings(mesh, shader, axes);
  const other = share(own, piecesOf(mesh.count));
  own.count = own.storeRest() + (other === own ? 0 : other.storeRest());
  return own;
}

/** Where the mesh passes between neighbouring cell centres. */
export class Crossings implements SharedLoop {
  readonly walls: Walls;
  /** How many times a line met a triangle. */
  count: i32 = 0;

  private readonly view: Projection;
  /** For each axis, the swizzle that turns x, y and z into row, sample and depth. */
  private readonly orders: StaticArray<v128>;
  /** For the samples of one row. */
  private readonly halves: Ints;

  constructor(
    private readonly mesh: PlacedMesh,
    private readonly shader: Shader,
    readonly axes: StaticArray<AxisWalls>,
  ) {
    const orders = blank<v128>(3);
    for (let axis = 0; axis < 3; axis++) {
      const lanes = i32x4(rowAxisOf(axis), spanAxisOf(axis), axis, 0);
      orders[axis] = i32x4.add(i32x4.mul(lanes, i32x4.splat(0x04040404)), i32x4.splat(0x03020100));
    }
    this.orders = orders;
    this.walls = new Walls(axes[0].bits, axes[1].bits, axes[2].bits);
    this.view = new Projection(mesh, 1);
    this.halves = blank<i32>(max(mesh.depth, mesh.height));
  }

  twin(): SharedLoop {
    const axes = blank<AxisWalls>(3);
    for (let axis = 0; axis < 3; axis++) axes[axis] = this.axes[axis].twin();
    return new Crossings(this.mesh, this.shader, axes);
  }

  /** Stores the walls that wait, and returns how many it has stored in all. */
  storeRest(): i32 {
    let count = 0;
    for (let axis = 0; axis < 3; axis++) {
      this.axes[axis].storePiece();
      count += this.axes[axis].count;
    }
    return count;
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
        if (hasHoles && !this.isOpaque(triangle, axis, row, sample, wide)) continue;
        const bit = this.axes[axis].bitOf(row, sample, i32(depth + 1));
        walls[bit >>> 5] |= 1 << bit;
      }
    }
  }

  doPiece(piece: i32): void {
    const mesh = this.mesh;
    for (let triangle = piece * PIECE, end = min(triangle + PIECE, mesh.count); triangle < end; triangle++) {
      const a = mesh.pointOf(triangle, 0);
      const b = mesh.pointOf(triangle, 1);
      const c = mesh.pointOf(triangle, 2);
      // The triangle spans the centres from `low` up to, but not including, `high`.
      const low = cellAfter(f32x4.pmin(f32x4.pmin(a, b), c));
      const high = cellAfter(f32x4.pmax(f32x4.pmax(a, b), c));
      const spans = i32x4.bitmask(i32x4.lt_s(low, high)) & 0b111;
      const axes = this.shader.hasHoles(triangle) ? 0b111 : axesAcross(spans);
      for (let rest = axes; rest !== 0; rest &= rest - 1) this.add(triangle, ctz(rest), a, b, c, low, high);
    }
  }

  /** Each v128 is x, y and z: of the corners as floats, and of the box of centres as integers. */
  private add(triangle: i32, axis: i32, a: v128, b: v128, c: v128, low: v128, high: v128): void {
    const order = this.orders[axis];
    const first = i8x16.swizzle(low, order);
    const end = i8x16.swizzle(high, order);
    const sides = i32x4.sub(end, first);
    if (xOf(sides) * yOf(sides) > FEW_LINES || this.shader.hasHoles(triangle)) {
      this.scan(triangle, axis);
      return;
    }
    const walls = this.axes[axis];
    let row = xOf(first);
    do {
      let sample = yOf(first);
      do {
        const depth = depthOnLine(
          f64x2(row, sample),
          i8x16.swizzle(a, order),
          i8x16.swizzle(b, order),
          i8x16.swizzle(c, order),
        );
        if (depth > -Infinity) walls.add(row, sample, i32(2 * depth + 2));
      } while (++sample < yOf(end));
    } while (++row < xOf(end));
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
    view.findHalves(row, first, 1, count, 2, this.halves);
    if (!this.shader.hasHoles(triangle)) {
      walls.addRow(row, first, count, this.halves);
      return;
    }
    for (let at = 0; at < count; at++) {
      if (this.isOpaque(triangle, axis, row, first + at, view)) walls.add(row, first + at, this.halves[at]);
    }
  }

  private isOpaque(triangle: i32, axis: i32, row: i32, sample: i32, view: Projection): bool {
    return this.shader.isOpaque(triangle, pointOnLine(axis, row, sample, view.depthAt(row, sample)));
  }
}

/** From a bit for each axis along which a triangle spans a centre, one for each whose lines it may meet: both others must span. */
function axesAcross(spans: i32): i32 {
  const twice = spans | (spans << 3);
  return (twice >> 1) & (twice >> 2) & 0b111;
}

/** Where a line meets a triangle whose corners are row, sample and depth, or -Infinity if it misses. */
function depthOnLine(line: v128, a: v128, b: v128, c: v128): f64 {
  const toA = f64x2.sub(f64x2.promote_low_f32x4(a), line);
  const toB = f64x2.sub(f64x2.promote_low_f32x4(b), line);
  const toC = f64x2.sub(f64x2.promote_low_f32x4(c), line);
  // The weight of each corner is the area between the line and the opposite edge. Inside, all have one sign.
  const weightA = cross(toB, toC);
  const weightB = cross(toC, toA);
  const weightC = cross(toA, toB);
  const total = weightA + weightB + weightC;
  if (abs(weightA) + abs(weightB) + abs(weightC) !== abs(total) || total === 0) return -Infinity;
  const depthA: f64 = f32x4.extract_lane(a, 2);
  return (weightA * depthA + weightB * f32x4.extract_lane(b, 2) + weightC * f32x4.extract_lane(c, 2)) / total;
}

function cross(one: v128, other: v128): f64 {
  const products = f64x2.mul(one, f64x2.shuffle(other, other, 1, 0));
  return f64x2.extract_lane(products, 0) - f64x2.extract_lane(products, 1);
}
