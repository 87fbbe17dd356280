import { add, dot, scale, subtract, type Vec3, vec3 } from '../core/vec.js';
import type { Frame } from './level.js';

/** Build's x, y, z become x / 16, -z / 256, y / 16. */
export const MAP_FRAME: Frame = {
  origin: [0, 0, 0],
  axes: [
    [1 / 16, 0, 0],
    [0, 0, -1 / 256],
    [0, 1 / 16, 0],
  ],
};

/** A point of the level's file, in level space. */
export function toLevelSpace({ origin, axes }: Frame, point: Vec3): Vec3 {
  return vec3((axis) => dot(axes[axis], subtract(point, origin)));
}

/** A point of level space, in the file's own coordinates. */
export function toFileSpace({ origin, axes }: Frame, point: Vec3): Vec3 {
  return axes.reduce((sum, along, axis) => add(sum, scale(along, point[axis] / dot(along, along))), origin);
}
