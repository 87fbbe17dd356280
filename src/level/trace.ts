import { add, dot, normalize, scale, subtract, type Vec3 } from '../core/vec.js';
import { type CompiledLevel, type Face, type Level, leafOfChild, SOLID } from './level.js';
import { distanceTo, normalOf, planeAt } from './planes.js';

/** Where a ray ends. */
export interface Hit {
  /** The share of the way that was free, from 0 to 1. */
  fraction: number;
  point: Vec3;
  /** It faces the ray. */
  normal: Vec3;
  /** -1 where the ray starts in rock, or gets there without meeting a face that stops it. */
  face: number;
}

const isOpaque = (face: Face): boolean => face.opaque;

/** The first face between two points that `stops` the ray, or else the first rock. It passes the back of a Build face. */
export function traceRay(level: CompiledLevel, from: Vec3, to: Vec3, stops = isOpaque): Hit | undefined {
  const { nodes, planes, faces } = level;
  let nearest = -1;
  let fraction = 1;
  // The far parts of the ray, which wait while the near ones are tried: a child, and where the part starts and ends.
  const waiting = [0, 0, 1];
  while (waiting.length > 0) {
    let end = waiting.pop() as number;
    const start = waiting.pop() as number;
    let child = waiting.pop() as number;
    if (start >= fraction) break;
    while (child >= 0) {
      const here = distanceTo(planes, nodes[3 * child], from[0], from[1], from[2]);
      const change = distanceTo(planes, nodes[3 * child], to[0], to[1], to[2]) - here;
      const crossing = -here / change;
      if (crossing > start && crossing < end) {
        waiting.push(nodes[3 * child + (change > 0 ? 1 : 2)], crossing, end);
        end = crossing;
      }
      child = nodes[3 * child + (here + (change * (start + end)) / 2 >= 0 ? 1 : 2)];
    }
    if (child === SOLID) {
      // The face that was found may lie a hair beyond the plane at which the rock begins.
      const gap = nearest < 0 ? Infinity : distanceTo(planes, faces[nearest].plane, ...along(from, to, start));
      return Math.abs(gap) <= 2 * level.epsilon
        ? hitOn(level, nearest, from, to, fraction)
        : hitOn(level, -1, from, to, start);
    }
    for (const face of level.leaves[leafOfChild(child)].faces) {
      const at = crossingOf(level, faces[face], from, to, fraction);
      if (at < fraction && stops(faces[face])) [nearest, fraction] = [face, at];
    }
  }
  return nearest < 0 ? undefined : hitOn(level, nearest, from, to, fraction);
}

const along = (from: Vec3, to: Vec3, fraction: number): Vec3 => add(from, scale(subtract(to, from), fraction));

function hitOn({ planes, faces }: CompiledLevel, face: number, from: Vec3, to: Vec3, fraction: number): Hit {
  const back = subtract(from, to);
  const normal = face < 0 ? normalize(back) : normalOf(planeAt(planes, faces[face].plane));
  return {
    fraction,
    point: along(from, to, fraction),
    normal: dot(normal, back) < 0 ? scale(normal, -1) : normal,
    face,
  };
}

/** How far along the ray it goes through a face, if it does so before `limit`. Otherwise `limit`. */
export function crossingOf(
  level: Level | CompiledLevel,
  { plane, points }: Face,
  from: Vec3,
  to: Vec3,
  limit: number,
): number {
  const { planes, epsilon } = level;
  const here = distanceTo(planes, plane, from[0], from[1], from[2]);
  const there = distanceTo(planes, plane, to[0], to[1], to[2]);
  const fraction = here / (here - there);
  if (!(fraction >= 0 && fraction < limit) || (there > here && !level.twoSided)) return limit;
  for (let i = 0, last = points.length - 3; i < points.length; last = i, i += 3) {
    const ex = points[i] - points[last];
    const ey = points[i + 1] - points[last + 1];
    const ez = points[i + 2] - points[last + 2];
    const x = from[0] + fraction * (to[0] - from[0]) - points[i];
    const y = from[1] + fraction * (to[1] - from[1]) - points[i + 1];
    const z = from[2] + fraction * (to[2] - from[2]) - points[i + 2];
    const inward =
      planes[4 * plane] * (ey * z - ez * y) +
      planes[4 * plane + 1] * (ez * x - ex * z) +
      planes[4 * plane + 2] * (ex * y - ey * x);
    if (inward < 0 && inward * inward > epsilon * epsilon * (ex * ex + ey * ey + ez * ez)) return limit;
  }
  return fraction;
}
