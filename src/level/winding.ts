import { add, type Box, cross, dot, magnitude, normalize, scale, subtract, type Vec3, vec3 } from '../core/vec.js';
import type { Winding } from './level.js';
import { normalOf, type Plane } from './planes.js';

/** Where a winding lies against a plane. `ACROSS` is `FRONT | BACK`. */
export const [ON, FRONT, BACK, ACROSS] = [0, 1, 2, 3];

/** Which sides of a plane a winding reaches by more than `epsilon`. */
export function sideOf(points: Winding, plane: Plane, epsilon: number): number {
  let side = ON;
  for (let i = 0; i < points.length; i += 3) {
    const distance = plane[0] * points[i] + plane[1] * points[i + 1] + plane[2] * points[i + 2] - plane[3];
    if (distance > epsilon) side |= FRONT;
    else if (distance < -epsilon) side |= BACK;
  }
  return side;
}

/** The parts in front of a plane and behind it. A winding that lies on the plane has neither. */
export function split(points: Winding, plane: Plane, epsilon: number): [Winding | undefined, Winding | undefined] {
  const side = sideOf(points, plane, epsilon);
  if (side !== ACROSS) return [side === FRONT ? points : undefined, side === BACK ? points : undefined];
  const front: Winding = [];
  const back: Winding = [];
  for (let i = 0; i < points.length; i += 3) {
    const next = (i + 3) % points.length;
    const here = plane[0] * points[i] + plane[1] * points[i + 1] + plane[2] * points[i + 2] - plane[3];
    const there = plane[0] * points[next] + plane[1] * points[next + 1] + plane[2] * points[next + 2] - plane[3];
    if (here >= -epsilon) front.push(points[i], points[i + 1], points[i + 2]);
    if (here <= epsilon) back.push(points[i], points[i + 1], points[i + 2]);
    if (Math.min(here, there) >= -epsilon || Math.max(here, there) <= epsilon) continue;
    for (let axis = 0; axis < 3; axis++) {
      const between = points[i + axis] + ((points[next + axis] - points[i + axis]) * here) / (here - there);
      // A cut along an axis lands exactly on the plane.
      const cut = Math.abs(plane[axis]) === 1 ? plane[axis] * plane[3] : between;
      front.push(cut);
      back.push(cut);
    }
  }
  // An array that has grown keeps room to spare, which would double the memory of a large level.
  return [front.slice(), back.slice()];
}

/** The part in front of all the planes, if there is one. */
export function clip(points: Winding | undefined, planes: readonly Plane[], epsilon: number): Winding | undefined {
  let rest = points;
  for (let i = 0; rest && i < planes.length; i++) rest = split(rest, planes[i], epsilon)[0];
  return rest;
}

/** The corners, as vectors. */
export function cornersOf(points: Winding): Vec3[] {
  const corners: Vec3[] = [];
  for (let i = 0; i < points.length; i += 3) corners.push([points[i], points[i + 1], points[i + 2]]);
  return corners;
}

/** The same polygon, seen from its other side. */
export const reverse = (points: Winding): Winding => cornersOf(points).reverse().flat();

/** The normal, at the length of the area. */
export function areaVector(points: Winding): Vec3 {
  let [x, y, z] = [0, 0, 0];
  for (let i = 6; i < points.length; i += 3) {
    const ax = points[i - 3] - points[0];
    const ay = points[i - 2] - points[1];
    const az = points[i - 1] - points[2];
    const bx = points[i] - points[0];
    const by = points[i + 1] - points[1];
    const bz = points[i + 2] - points[2];
    x += ay * bz - az * by;
    y += az * bx - ax * bz;
    z += ax * by - ay * bx;
  }
  return [x / 2, y / 2, z / 2];
}

/** The area. */
export const areaOf = (points: Winding): number => magnitude(areaVector(points));

/** The mean of the corners. */
export function centreOf(points: Winding): Vec3 {
  const sum: [number, number, number] = [points[0], points[1], points[2]];
  for (let i = 3; i < points.length; i++) sum[i % 3] += points[i];
  return scale(sum, 3 / points.length);
}

/** The least box round some windings. */
export function boundsOf(windings: readonly Winding[]): Box {
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  for (const points of windings) {
    for (let axis = 0; axis < 3; axis++) {
      for (let i = axis; i < points.length; i += 3) {
        if (points[i] < min[axis]) min[axis] = points[i];
        if (points[i] > max[axis]) max[axis] = points[i];
      }
    }
  }
  return { min, max };
}

/** A box made larger by `margin` on every side. */
export function grow({ min, max }: Box, margin: number): Box {
  return { min: vec3((axis) => min[axis] - margin), max: vec3((axis) => max[axis] + margin) };
}

/** Whether two boxes share a point. */
export function boxesMeet(a: Box, b: Box): boolean {
  for (let axis = 0; axis < 3; axis++) if (a.min[axis] > b.max[axis] || b.min[axis] > a.max[axis]) return false;
  return true;
}

/** Two unit vectors across `normal`, such that the first turns anticlockwise to the second. On a wall they lie level and upright. */
export function tangentsOf(normal: Vec3): [Vec3, Vec3] {
  const across = normalize(cross(Math.abs(normal[1]) < 0.9 ? [0, 1, 0] : [0, 0, 1], normal));
  return [across, cross(normal, across)];
}

/** A square on `plane` that covers all of it that lies in `bounds`. */
export function windingOver(plane: Plane, { min, max }: Box): Winding {
  const normal = normalOf(plane);
  const middle = scale(add(min, max), 0.5);
  const centre = add(middle, scale(normal, plane[3] - dot(normal, middle)));
  const [u, v] = tangentsOf(normal).map((tangent) => scale(tangent, magnitude(subtract(max, min))));
  return [...subtract(centre, u), ...subtract(centre, v), ...add(centre, u), ...add(centre, v)];
}

/** The planes that stand on a winding's edges, facing in and moved out by `margin`. */
export function edgePlanes(points: Winding, normal: Vec3, margin: number): Plane[] {
  const corners = cornersOf(points);
  const planes: Plane[] = [];
  for (let i = 0; i < corners.length; i++) {
    const edge = subtract(corners[(i + 1) % corners.length], corners[i]);
    const inward = normalize(cross(normal, edge));
    // A very short edge has no direction that could be trusted.
    if (magnitude(edge) > 1e-6) planes.push([inward[0], inward[1], inward[2], dot(inward, corners[i]) - margin]);
  }
  return planes;
}

/** The convex hull of windings that lie in one plane, anticlockwise about `normal`, with no corners in a line. */
export function hullOf(windings: readonly Winding[], normal: Vec3): Winding {
  const [across, up] = tangentsOf(normal);
  const sorted: { point: Vec3; u: number; v: number }[] = [];
  for (const points of windings) {
    for (const point of cornersOf(points)) {
      sorted.push({ point, u: Math.round(dot(point, across) * 1e6) / 1e6, v: dot(point, up) });
    }
  }
  sorted.sort((a, b) => a.u - b.u || a.v - b.v);
  const halfOf = (corners: typeof sorted): Vec3[] => {
    const chain: typeof sorted = [];
    for (const c of corners) {
      while (chain.length > 1) {
        const a = chain[chain.length - 2];
        const b = chain[chain.length - 1];
        if (
          (b.u - a.u) * (c.v - a.v) - (b.v - a.v) * (c.u - a.u) >
          1e-5 * Math.sqrt((c.u - a.u) ** 2 + (c.v - a.v) ** 2)
        )
          break;
        chain.pop();
      }
      chain.push(c);
    }
    return chain.slice(0, -1).map(({ point }) => point);
  };
  return ([] as Winding).concat(...halfOf(sorted), ...halfOf(sorted.toReversed()));
}
