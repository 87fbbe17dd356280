// A direction is x, y and z as floats, with a fourth of 0.

import { withFourth } from '../colour';
import { lanesAt, plusTimes } from '../lanes';
import { Doubles, Floats } from '../numbers';
import { PlacedMesh } from './place';

export function dot(a: v128, b: v128): f32 {
  const parts = f32x4.mul(a, b);
  return f32x4.extract_lane(parts, 0) + f32x4.extract_lane(parts, 1) + f32x4.extract_lane(parts, 2);
}

export function cross(a: v128, b: v128): v128 {
  return rolled(f32x4.sub(f32x4.mul(a, rolled(b)), f32x4.mul(rolled(a), b)));
}

export function times(factor: f32, a: v128): v128 {
  return f32x4.mul(f32x4.splat(factor), a);
}

/** `a` at length 1, or zero if it has no length that is a finite number. */
export function unit(a: v128): v128 {
  const square = dot(a, a);
  return square > 1e-30 && square < 1e30 ? times(1 / sqrt(square), a) : f32x4.splat(0);
}

function rolled(a: v128): v128 {
  return f32x4.shuffle(a, a, 1, 2, 0, 3);
}

/** A placed mesh as the game draws it: in the grid's axes, but without the stretch of cells that are no cubes. */
export class DrawnMesh {
  /** The sides of a cell. */
  private readonly cell: v128;
  /** Where the mesh's own axes point. */
  private readonly x: v128;
  private readonly y: v128;
  private readonly z: v128;

  /** `transform` is the one that placed it. */
  constructor(
    readonly placed: PlacedMesh,
    transform: Doubles,
  ) {
    const a = rowLength(transform, 0);
    const b = rowLength(transform, 4);
    const c = rowLength(transform, 8);
    this.cell = f32x4(f32(c / a), f32(c / b), 1, 0);
    this.x = f32x4(f32(transform[0] / a), f32(transform[4] / b), f32(transform[8] / c), 0);
    this.y = f32x4(f32(transform[1] / a), f32(transform[5] / b), f32(transform[9] / c), 0);
    this.z = f32x4(f32(transform[2] / a), f32(transform[6] / b), f32(transform[10] / c), 0);
  }

  /** The step from one corner of a triangle to another. */
  edge(triangle: i32, from: i32, to: i32): v128 {
    const mesh = this.placed;
    const start = lanesAt(mesh.points, mesh.corner(triangle, from));
    return withFourth(f32x4.mul(f32x4.sub(lanesAt(mesh.points, mesh.corner(triangle, to)), start), this.cell), 0);
  }

  /** The direction that starts at `at` and is in the mesh's own axes, at length 1. */
  turn(directions: Floats, at: i32): v128 {
    const alongX = times(directions[at], this.x);
    return unit(plusTimes(plusTimes(alongX, directions[at + 1], this.y), directions[at + 2], this.z));
  }
}

function rowLength(transform: Doubles, row: i32): f64 {
  let square: f64 = 0;
  for (let at = row; at < row + 3; at++) square += transform[at] * transform[at];
  return sqrt(square);
}
