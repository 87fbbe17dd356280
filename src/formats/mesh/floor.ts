// Where the floor of a rigged figure is. It must not depend on the clip that is converted, or clips would disagree.

import { unlessBadInput } from '../../core/errors.js';
import type { Mesh } from '../../core/mesh.js';
import { scale, type Vec3 } from '../../core/vec.js';
import type { PosableClip } from './load.js';

/** A pose stands on a plane if its bottom is within this share of the figure's height. */
const ON_THE_PLANE = 0.02;

/** So many clips tell how a figure was animated. */
const CLIPS_ASKED = 8;

/**
 * The step that brings the bottom of the `saved` pose onto the floor, if it is not there. It is not if most clips start
 * on the origin's plane and the saved pose does not, as when it is centred on the hips or a sword hangs below the feet.
 */
export function liftOntoFloor(saved: Mesh, clips: readonly PosableClip[], up: Vec3): Vec3 | undefined {
  const [bottom, top] = heightsOf(saved.positions, saved.triangles, up);
  const isOnOrigin = (height: number): boolean => Math.abs(height) <= ON_THE_PLANE * (top - bottom);
  if (isOnOrigin(bottom)) return undefined;
  const starts = clips.slice(0, CLIPS_ASKED).flatMap(firstPositions);
  const standing = starts.filter((positions) => isOnOrigin(heightsOf(positions, saved.triangles, up)[0]));
  return 2 * standing.length > starts.length ? scale(up, -bottom) : undefined;
}

/** A damaged clip has no say. */
const firstPositions = (clip: PosableClip): Float32Array[] =>
  unlessBadInput(() => [clip.positions(clip.span().start)]) ?? [];

function heightsOf(positions: Float32Array, triangles: Uint32Array, [x, y, z]: Vec3): [number, number] {
  let [bottom, top] = [Infinity, -Infinity];
  for (let corner = 0; corner < triangles.length; corner++) {
    const at = 3 * triangles[corner];
    const height = x * positions[at] + y * positions[at + 1] + z * positions[at + 2];
    bottom = Math.min(bottom, height);
    top = Math.max(top, height);
  }
  return [bottom, top];
}
