/** A point, a direction or a size. */
export type Vec3 = readonly [number, number, number];

/** An axis by name. */
export type Axis = 'x' | 'y' | 'z';

/** An axis and the way along it. */
export type SignedAxis = Axis | `-${Axis}`;

/** The axes, in the order of a `Vec3`. */
export const AXES: readonly Axis[] = ['x', 'y', 'z'];

/** Each axis, in both of its directions. */
export const SIGNED_AXES: readonly SignedAxis[] = [...AXES, '-x', '-y', '-z'];

/** A box along the axes. */
export interface Box {
  min: Vec3;
  max: Vec3;
}

/** The nearest number to `value` from `least` to `most`. */
export function clamp(value: number, least: number, most: number): number {
  // Hot loops use this, and Math.min and Math.max would make them wait on NaN and -0.
  if (value > most || least > most) return most;
  if (value < least) return least;
  return value;
}

/** The vector whose part along each axis (0, 1 and 2) is `part(axis)`. */
export const vec3 = (part: (axis: number) => number): Vec3 => [part(0), part(1), part(2)];

/** The sum of two vectors. */
export const add = (a: Vec3, b: Vec3): Vec3 => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];

/** The step from `b` to `a`. */
export const subtract = (a: Vec3, b: Vec3): Vec3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];

/** `a` times a number. */
export const scale = (a: Vec3, factor: number): Vec3 => [a[0] * factor, a[1] * factor, a[2] * factor];

/** The dot product. */
export const dot = (a: Vec3, b: Vec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** The right-handed cross product. */
export const cross = (a: Vec3, b: Vec3): Vec3 => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** The length of a vector. */
export const magnitude = (a: Vec3): number => Math.sqrt(dot(a, a));

/** `a` at length 1. The zero vector stays as it is. */
export const normalize = (a: Vec3): Vec3 => scale(a, 1 / (magnitude(a) || 1));

/** The unit vector along a signed axis. */
export function direction(axis: SignedAxis): Vec3 {
  const sign = axis.startsWith('-') ? -1 : 1;
  return vec3((i) => (axis.endsWith(AXES[i]) ? sign : 0));
}

/** A size as people write it: `64×32×16`. */
export const formatSize = (size: readonly number[]): string => size.join('×');
