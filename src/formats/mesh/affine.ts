import { add, cross, dot, magnitude, normalize, scale, subtract, type Vec3, vec3 } from '../../core/vec.js';

/** A change of coordinates: where the x, y and z axes go, and then where the origin goes. */
export type Affine = readonly [Vec3, Vec3, Vec3, Vec3];

/** Stretches along the axes, and then moves. */
export function scaling([x, y, z]: Vec3, origin: Vec3 = [0, 0, 0]): Affine {
  return [[x, 0, 0], [0, y, 0], [0, 0, z], origin];
}

/** Moves by `step`. */
export const translation = (step: Vec3): Affine => scaling([1, 1, 1], step);

/** Changes nothing. */
export const IDENTITY: Affine = translation([0, 0, 0]);

/** The change of coordinates that sixteen numbers give, column by column. */
export function affineOf(matrix: ArrayLike<number>): Affine {
  const column = (start: number): Vec3 => vec3((row) => matrix[start + row]);
  return [column(0), column(4), column(8), column(12)];
}

/** Turns by `angle` radians about `axis`, anticlockwise as seen from its tip. */
export function rotation(axis: Vec3, angle: number): Affine {
  const unit = normalize(axis);
  if (dot(unit, unit) === 0) return IDENTITY;
  const turn = (point: Vec3): Vec3 => {
    const along = scale(unit, dot(unit, point));
    return add(along, add(scale(subtract(point, along), Math.cos(angle)), scale(cross(unit, point), Math.sin(angle))));
  };
  return [turn(IDENTITY[0]), turn(IDENTITY[1]), turn(IDENTITY[2]), IDENTITY[3]];
}

/** The product of `steps`, of which the last acts first. */
export function compose(...steps: Affine[]): Affine {
  return steps.reduce((outer, [x, y, z, origin]) => [
    steer(outer, x),
    steer(outer, y),
    steer(outer, z),
    add(steer(outer, origin), outer[3]),
  ]);
}

/** How much volumes grow. It is negative for a mirror image. */
export const determinant = ([x, y, z]: Affine): number => dot(x, cross(y, z));

/** The opposite change. One that flattens space has none, and gives the identity. */
export function invert(affine: Affine): Affine {
  const volume = determinant(affine);
  if (volume === 0) return IDENTITY;
  const [x, y, z, origin] = affine;
  const rows = [cross(y, z), cross(z, x), cross(x, y)];
  const undo = (point: Vec3): Vec3 => vec3((axis) => dot(rows[axis], point) / volume);
  return [undo(IDENTITY[0]), undo(IDENTITY[1]), undo(IDENTITY[2]), undo(scale(origin, -1))];
}

/** What `affine` does to directions that lie in a surface. */
export const forTangents = ([x, y, z]: Affine): Affine => [x, y, z, [0, 0, 0]];

/** What it does to normals, apart from their length. */
export function forNormals(affine: Affine): Affine {
  const [x, y, z] = affine;
  const columns = [cross(y, z), cross(z, x), cross(x, y)];
  const factor = (determinant(affine) < 0 ? -1 : 1) / (Math.max(...columns.map(magnitude)) || 1);
  return [scale(columns[0], factor), scale(columns[1], factor), scale(columns[2], factor), [0, 0, 0]];
}

/** A copy of `points`, three numbers each, in the new coordinates. */
export function transformPoints(affine: Affine, points: Float32Array): Float32Array {
  return new Float32Array(transformPrecisely(affine, points));
}

/** Like {@link transformPoints}, for points that may land far from the origin. */
export function transformPrecisely([x, y, z, origin]: Affine, points: Float32Array): Float64Array {
  const moved = new Float64Array(points.length);
  for (let at = 0; at < points.length; at += 3) {
    for (let k = 0; k < 3; k++) {
      moved[at + k] = origin[k] + points[at] * x[k] + points[at + 1] * y[k] + points[at + 2] * z[k];
    }
  }
  return moved;
}

/** Maps texture coordinates through the x and y of `affine`, in place. */
export function transformUvs([x, y, , origin]: Affine, uvs: Float32Array): Float32Array {
  for (let at = 0; at < uvs.length; at += 2) {
    const u = uvs[at];
    const v = uvs[at + 1];
    uvs[at] = origin[0] + u * x[0] + v * y[0];
    uvs[at + 1] = origin[1] + u * x[1] + v * y[1];
  }
  return uvs;
}

/** Posing a rig calls this thousands of times before V8 compiles it, and destructuring would take most of that time. */
function steer(affine: Affine, to: Vec3): Vec3 {
  return [
    to[0] * affine[0][0] + to[1] * affine[1][0] + to[2] * affine[2][0],
    to[0] * affine[0][1] + to[1] * affine[1][1] + to[2] * affine[2][1],
    to[0] * affine[0][2] + to[1] * affine[1][2] + to[2] * affine[2][2],
  ];
}
