import { lanesAt, nextBit } from '../lanes';
import { Doubles, Floats, Ints, PIECE, piecesOf, zeros } from '../numbers';
import { SharedLoop, share } from '../second-thread';

/** Vertices snap to this fraction of a voxel, so that a wall meant to be flat is not a hair off at one corner. */
const SNAP: f64 = 1024;

/** They then move off that lattice, a little differently on each axis, so that no face passes through a centre. */
const NUDGE_X: f64 = 1.0 / 4096;
const NUDGE_Y: f64 = 1.0 / 8192;
const NUDGE_Z: f64 = 3.0 / 8192;

/** A mesh in its grid. Every triangle has an area, or had one before its corners snapped. */
export class PlacedMesh {
  /** The number of triangles. */
  readonly count: i32;

  /**
   * It takes the arrays of a mesh over. `points` comes as its positions, and ends up in voxels, with cell centres at
   * whole numbers. For each axis of the grid, `transform` has the factors of x, y and z, and then the origin.
   */
  constructor(
    readonly points: Floats,
    readonly triangles: Ints,
    readonly materials: StaticArray<u16>,
    transform: Doubles,
    readonly width: i32,
    readonly depth: i32,
    readonly height: i32,
  ) {
    const flat = new FlatTriangles(points, triangles);
    share(flat, piecesOf(materials.length));
    this.count = dropFlat(triangles, materials, flat.bits);
    share(new Placing(points, transform), piecesOf(points.length / 3));
  }

  /** The number of cells along an axis. */
  side(axis: i32): i32 {
    return axis === 0 ? this.width : axis === 1 ? this.depth : this.height;
  }

  /** Where in `points` a corner of a triangle starts. */
  corner(triangle: i32, corner: i32): i32 {
    return 3 * this.triangles[3 * triangle + corner];
  }

  /** The least x, y and z of a triangle. */
  lowCornerOf(triangle: i32): v128 {
    return f32x4.pmin(f32x4.pmin(this.pointOf(triangle, 0), this.pointOf(triangle, 1)), this.pointOf(triangle, 2));
  }

  /** The greatest x, y and z of a triangle. */
  highCornerOf(triangle: i32): v128 {
    return f32x4.pmax(f32x4.pmax(this.pointOf(triangle, 0), this.pointOf(triangle, 1)), this.pointOf(triangle, 2));
  }

  /** The x, y and z of one of a triangle's corners. */
  pointOf(triangle: i32, corner: i32): v128 {
    return lanesAt(this.points, this.corner(triangle, corner));
  }
}

/** Sets a bit for each triangle that has no area. */
class FlatTriangles implements SharedLoop {
  readonly bits: Ints;

  constructor(
    private readonly positions: Floats,
    private readonly triangles: Ints,
  ) {
    this.bits = zeros<i32>(triangles.length / 96 + 1);
  }

  doPiece(piece: i32): void {
    const positions = this.positions;
    const triangles = this.triangles;
    for (let triangle = piece * PIECE, end = min(triangle + PIECE, triangles.length / 3); triangle < end; triangle++) {
      if (!inline.always(hasArea(positions, triangles, triangle))) this.bits[triangle >> 5] |= 1 << triangle;
    }
  }

  twin(): SharedLoop {
    return this;
  }
}

/** Moves each run of the other triangles down to follow the one before. Returns how many are kept. */
function dropFlat(triangles: Ints, materials: StaticArray<u16>, flat: Ints): i32 {
  let kept = 0;
  for (let first = 0; first < materials.length; ) {
    const end = min(nextBit(flat, first), materials.length);
    if (kept < first && first < end) {
      triangles.copyWithin(3 * kept, 3 * first, 3 * end);
      materials.copyWithin(kept, first, end);
    }
    kept += end - first;
    first = end + 1;
  }
  return kept;
}

class Placing implements SharedLoop {
  constructor(
    private readonly points: Floats,
    private readonly transform: Doubles,
  ) {}

  doPiece(piece: i32): void {
    const points = this.points;
    const transform = this.transform;
    for (let at = 3 * PIECE * piece, end = min(at + 3 * PIECE, points.length); at < end; at += 3) {
      const x: f64 = points[at];
      const y: f64 = points[at + 1];
      const z: f64 = points[at + 2];
      points[at] = f32(inline.always(snapped(x, y, z, transform, 0)) + NUDGE_X);
      points[at + 1] = f32(inline.always(snapped(x, y, z, transform, 4)) + NUDGE_Y);
      points[at + 2] = f32(inline.always(snapped(x, y, z, transform, 8)) + NUDGE_Z);
    }
  }

  twin(): SharedLoop {
    return this;
  }
}

function snapped(x: f64, y: f64, z: f64, transform: Doubles, row: i32): f64 {
  const turned = x * transform[row] + y * transform[row + 1] + z * transform[row + 2];
  return floor(turned * SNAP + ((transform[row + 3] + 0.5) * SNAP + 0.5)) * (1 / SNAP) - 1;
}

/** Whether a triangle is more than a point or a line. */
export function hasArea(positions: Floats, triangles: Ints, triangle: i32): bool {
  const a = 3 * triangles[3 * triangle];
  const b = 3 * triangles[3 * triangle + 1];
  const c = 3 * triangles[3 * triangle + 2];
  const ux = f64(positions[b]) - positions[a];
  const uy = f64(positions[b + 1]) - positions[a + 1];
  const uz = f64(positions[b + 2]) - positions[a + 2];
  const vx = f64(positions[c]) - positions[a];
  const vy = f64(positions[c + 1]) - positions[a + 1];
  const vz = f64(positions[c + 2]) - positions[a + 2];
  return uy * vz !== uz * vy || uz * vx !== ux * vz || ux * vy !== uy * vx;
}
