// A voxel's axes are x to the right, y to the front and z down. In three.js the point (x, y, z) is at (x, -z, y).

import { type Object3D, type Ray, Vector3 } from 'three';
import type { Vec3 } from '../../../core/vec.js';

/** A point in voxels, in three.js's axes. */
export const inScene = ([x, y, z]: Vec3): Vector3 => new Vector3(x, -z, y);

/** A ray of the scene, in the voxels of the grid that `object` draws. */
export function rayInGrid(ray: Ray, object: Object3D): Record<'origin' | 'direction', Vec3> {
  const { origin, direction } = ray.clone().applyMatrix4(object.matrixWorld.clone().invert());
  return { origin: [origin.x, origin.z, -origin.y], direction: [direction.x, direction.z, -direction.y] };
}
