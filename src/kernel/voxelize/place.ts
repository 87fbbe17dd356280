import { lanesAt } from '../lanes';
import { Doubles, Floats, Ints, PIECE } from '../numbers';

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
    let count = 0;
    for (let first = 0; first < materials.length; first += PIECE)
      count = keepInPiece(points, triangles, materials, first, count);
    this.count = count;
    for (let at = 0; at < points.length; at += 3 * PIECE) placePiece(points, at, transform);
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

/** Moves those triangles of a piece that have an area down to follow the `kept` ones. Returns how many are kept then. */
function keepInPiece(points: Floats, triangles: Ints, materials: StaticArray<u16>, first: i32, kept: i32): i32 {
  for (let triangle = first, end = min(first + PIECE, materials.length); triangle < end; triangle++) {
    if (!inline.always(hasArea(points, triangles, triangle))) continue;
    triangles[3 * kept] = triangles[3 * triangle];
    triangles[3 * kept + 1] = triangles[3 * triangle + 1];
    triangles[3 * kept + 2] = triangles[3 * triangle + 2];
    materials[kept++] = materials[triangle];
  }
  return kept;
}

function placePiece(points: Floats, first: i32, transform: Doubles): void {
  for (let at = first, end = min(first + 3 * PIECE, points.length); at < end; at += 3) {
    const x: f64 = points[at];
    const y: f64 = points[at + 1];
    const z: f64 = points[at + 2];
    points[at] = f32(inline.always(snapped(x, y, z, transform, 0)) + NUDGE_X);
    points[at + 1] = f32(inline.always(snapped(x, y, z, transform, 4)) + NUDGE_Y);
    points[at + 2] = f32(inline.always(snapped(x, y, z, transform, 8)) + NUDGE_Z);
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
