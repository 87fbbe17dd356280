// The camera of the World tab. All is in the world's axes and voxels: x to the right, y to the front and z down.

import { add, clamp, magnitude, normalize, scale, subtract, type Vec3 } from '../../../core/vec.js';
import type { WorldSummary } from '../../shared/world.js';
import type { Intent } from '../shell/first-person.js';

/** In degrees, from top to bottom. */
export const FIELD_OF_VIEW = 55;

const [HASTE, RADIANS_A_SECOND, STEEPEST] = [4, 2, 1.55];

/** Where the camera is. At a yaw of 0 it faces -y, and the yaw grows to the right. Both angles are in radians. */
export interface Pose {
  eye: Vec3;
  yaw: number;
  pitch: number;
}

/** The way that a pose faces. */
export function forwardOf({ yaw, pitch }: Omit<Pose, 'eye'>): Vec3 {
  return [Math.sin(yaw) * Math.cos(pitch), -Math.cos(yaw) * Math.cos(pitch), -Math.sin(pitch)];
}

/** Where the file says, or else the overview. */
export function startPose(world: WorldSummary): Pose {
  return world.camera ? facing(world.camera.eye, world.camera.forward) : overviewPose(world);
}

/** From above the front right, with all of the world in the picture. */
export function overviewPose({ size }: Pick<WorldSummary, 'size'>): Pose {
  const forward = normalize([-0.45, -0.8, 0.5]);
  return facing(subtract(scale(size, 0.5), scale(forward, 1.05 * magnitude(size))), forward);
}

/** Turned to the right and upwards. */
export function turned({ eye, yaw, pitch }: Pose, right: number, up: number): Pose {
  return { eye, yaw: yaw + right, pitch: clamp(pitch + up, -STEEPEST, STEEPEST) };
}

/** After some seconds with keys held, at `speed` voxels a second. */
export function flown(pose: Pose, { forward, right, up, turn, isFast }: Intent, speed: number, seconds: number): Pose {
  const aside = forwardOf({ yaw: pose.yaw + Math.PI / 2, pitch: 0 });
  const heading = normalize(add(add(scale(forwardOf(pose), forward), scale(aside, right)), [0, 0, -up]));
  const eye = add(pose.eye, scale(heading, speed * seconds * (isFast ? HASTE : 1)));
  return turned({ ...pose, eye }, turn * RADIANS_A_SECOND * seconds, 0);
}

function facing(eye: Vec3, [x, y, z]: Vec3): Pose {
  return turned({ eye, yaw: Math.atan2(x, -y), pitch: 0 }, 0, Math.atan2(-z, Math.hypot(x, y)));
}
