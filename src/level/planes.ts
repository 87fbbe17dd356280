import { dot, scale, type Vec3 } from '../core/vec.js';
import type { Planes } from './level.js';

/** A unit normal and a distance from the origin. */
export type Plane = readonly [number, number, number, number];

/** The plane through `point` that faces along the unit vector `normal`. */
export const planeThrough = (point: Vec3, normal: Vec3): Plane => [...normal, dot(normal, point)];

/** One plane of a table. */
export function planeAt(planes: ArrayLike<number>, plane: number): Plane {
  return [planes[4 * plane], planes[4 * plane + 1], planes[4 * plane + 2], planes[4 * plane + 3]];
}

/** The way that a plane faces. */
export const normalOf = (plane: Plane): Vec3 => [plane[0], plane[1], plane[2]];

/** The same plane, facing the other way. */
export const flip = (plane: Plane): Plane => [...scale(normalOf(plane), -1), -plane[3]];

/** How far x, y, z lies in front of a plane of a table. */
export function distanceTo(planes: ArrayLike<number>, plane: number, x: number, y: number, z: number): number {
  return planes[4 * plane] * x + planes[4 * plane + 1] * y + planes[4 * plane + 2] * z - planes[4 * plane + 3];
}

/** Numbers planes in opposite pairs, giving those that differ only by rounding the same number. */
export class PlaneTable {
  private readonly values: number[];
  private readonly numbers = new Map<string, number>();

  /** A table that goes on from `planes`. */
  constructor(planes: Planes = new Float64Array()) {
    this.values = [...planes];
  }

  add(plane: Plane): number {
    const known = this.numbers.get(keyOf(plane));
    if (known !== undefined) return known;
    for (const side of [plane, flip(plane)]) {
      this.numbers.set(keyOf(side), this.values.length / 4);
      this.values.push(...side);
    }
    return this.values.length / 4 - 2;
  }

  get(plane: number): Plane {
    return planeAt(this.values, plane);
  }

  finish(): Planes {
    return Float64Array.from(this.values);
  }
}

function keyOf([x, y, z, distance]: Plane): string {
  return `${Math.round(x * 1e11)} ${Math.round(y * 1e11)} ${Math.round(z * 1e11)} ${Math.round(distance * 1e6)}`;
}
