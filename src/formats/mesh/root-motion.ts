// What the vertices of a clip say of it: whether it travels, and whether it ends as it starts. They tell that whichever
// node or morph is behind it.

import { median } from '../../core/lists.js';
import { oncePer } from '../../core/once.js';
import { dot, magnitude, scale, subtract, type Vec3, vec3 } from '../../core/vec.js';

/** A clip as the places of some of its vertices, at a share of its length from 0 to 1. */
export type Trajectory = (share: number) => Vec3[];

/** A few hundred vertices tell as much as all of them. */
const MOST_PROBES = 512;

/** Poses are the same if no vertex differs by this share of the figure's size. */
const SAME_POSE = 0.01;

/** Limbs may end this share of the figure's size from where they began. A fall moves them further. */
const LIKE_POSE = 0.25;

/** Travel is steady if it is never ahead or behind by this share of the whole way. */
const STEADY = 0.1;

/** The same for a clip that ends in its first pose. A limp stays within it, and a leap from a standstill does not. */
const STEADY_IN_LOOP = 0.2;

/** Follows vertices from all over the faces that are shown. */
export function trajectoryOf(triangles: Uint32Array, positionsAt: (share: number) => Float32Array): Trajectory {
  const used = [...new Set(triangles)];
  const probes = used.filter((_, place) => place % Math.ceil(used.length / MOST_PROBES) === 0);
  const probe = (positions: Float32Array): Vec3[] =>
    probes.map((vertex) => vec3((axis) => positions[3 * vertex + axis]));
  return oncePer((share) => probe(positionsAt(share)));
}

/** How far a clip travels steadily at right angles to `up`, or `undefined` if it stays, falls, leaps or is thrown. */
export function steadyTravel(trajectory: Trajectory, up: Vec3): Vec3 | undefined {
  const [first, last] = [trajectory(0), trajectory(1)];
  const travelTo = (points: Vec3[]): Vec3 => {
    const shift = vec3((axis) => median(points.map((point, place) => point[axis] - first[place][axis])));
    return subtract(shift, scale(up, dot(shift, up)));
  };
  const travel = travelTo(last);
  const [way, size] = [magnitude(travel), sizeOf(first)];
  if (way <= SAME_POSE * size) return undefined;
  const gaps = gapsBetween(first, last, travel);
  const endsAsItStarts = Math.max(...gaps) <= SAME_POSE * size;
  const meanGap = gaps.reduce((sum, gap) => sum + gap) / gaps.length;
  if (!endsAsItStarts && meanGap > Math.min(LIKE_POSE * size, way / 3)) return undefined;
  const leeway = (endsAsItStarts ? STEADY_IN_LOOP : STEADY) * way;
  const keepsPace = (share: number): boolean =>
    magnitude(subtract(travelTo(trajectory(share)), scale(travel, share))) <= leeway;
  return [0.25, 0.5, 0.75].every(keepsPace) ? travel : undefined;
}

/** Whether a clip ends as it starts, once `travel` is taken out of it. */
export function isLoop(trajectory: Trajectory, travel: Vec3 = [0, 0, 0]): boolean {
  const first = trajectory(0);
  return Math.max(...gapsBetween(first, trajectory(1), travel)) <= SAME_POSE * sizeOf(first);
}

function gapsBetween(first: Vec3[], last: Vec3[], travel: Vec3): number[] {
  return last.map((point, place) => magnitude(subtract(subtract(point, travel), first[place])));
}

function sizeOf(points: Vec3[]): number {
  const along = (axis: number): number[] => points.map((point) => point[axis]);
  return Math.max(...vec3((axis) => Math.max(...along(axis)) - Math.min(...along(axis))));
}
