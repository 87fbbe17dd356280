import { dot, magnitude, scale, subtract, type Vec3 } from '../core/vec.js';
import type { CompiledLevel, Winding } from './level.js';
import { cornersOf } from './winding.js';

/**
 * Gives each face a corner wherever another's corner lies on its edge. A rasterizer rounds corners, so without that it
 * leaves stray pixels open between the two.
 */
export function mendTJunctions(level: CompiledLevel): CompiledLevel {
  const named = level.faces
    .flatMap(({ points }) => cornersOf(points))
    .map((corner) => [String(corner), corner] as const);
  const corners = [...new Map(named).values()].sort((a, b) => a[0] - b[0]);
  const mend = (points: Winding): Winding =>
    cornersOf(points).flatMap((start, i, all) =>
      [start, ...cornersBetween(start, all[(i + 1) % all.length], corners, level.epsilon)].flat(),
    );
  return { ...level, faces: level.faces.map((face) => ({ ...face, points: mend(face.points) })) };
}

/** Those of `corners`, which are sorted by x, that lie along an edge, in order. */
function cornersBetween(start: Vec3, end: Vec3, corners: Vec3[], epsilon: number): Vec3[] {
  const length = magnitude(subtract(end, start));
  const way = scale(subtract(end, start), 1 / length);
  const [west, east] = [Math.min(start[0], end[0]) - epsilon, Math.max(start[0], end[0]) + epsilon];
  const [north, south] = [Math.min(start[2], end[2]) - epsilon, Math.max(start[2], end[2]) + epsilon];
  const found: { corner: Vec3; along: number }[] = [];
  for (let i = firstEastOf(west, corners); i < corners.length && corners[i][0] <= east; i++) {
    const corner = corners[i];
    if (corner[2] < north || corner[2] > south) continue;
    const offset = subtract(corner, start);
    const along = dot(offset, way);
    const isOnLine = magnitude(subtract(offset, scale(way, along))) < epsilon;
    if (isOnLine && along > epsilon && along < length - epsilon) found.push({ corner, along });
  }
  return found
    .sort((a, b) => a.along - b.along)
    .filter(({ along }, i) => i === 0 || along > found[i - 1].along + epsilon)
    .map(({ corner }) => corner);
}

function firstEastOf(x: number, corners: Vec3[]): number {
  let [low, high] = [0, corners.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (corners[middle][0] < x) low = middle + 1;
    else high = middle;
  }
  return low;
}
