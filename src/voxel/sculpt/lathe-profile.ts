// What a picture tells of a turned body: its axis, its radius at each height, and from how far above it was drawn.

import { isDrawn } from './drawing.js';
import type { Pixels } from './pixels.js';

/** The part of a row that belongs to the turned body, in pixels to each side of the axis. */
export interface Span {
  left: number;
  right: number;
}

/** The turned body as it is drawn. */
export interface Outline {
  /** In pixels from the left edge: a whole or a half. */
  axis: number;
  /** For each row. Both sides are 0 where the axis is not drawn. */
  spans: Span[];
}

/** Sides that differ by no more than this many pixels are one shape, unevenly drawn. */
const UNEVENNESS = 2;
/** The sine of the steepest view that is looked for. A rounder bottom is a flask's own. */
const STEEPEST = 0.4;

/** The axis that has the most of the figure evenly around it, and the rows about it without what sticks out. */
export function outlineOf(picture: Pixels): Outline {
  const axis = findAxis(picture);
  const whole = Array.from({ length: picture.height }, (_, z) => spanAt(picture, axis, z));
  const spans = whole.map(({ left, right }) =>
    Math.abs(left - right) <= UNEVENNESS ? { left, right } : evenSpan(Math.min(left, right)),
  );
  for (const step of [1, -1]) cutHandleJoints(picture, { axis, spans }, step);
  return { axis, spans };
}

/** The radius of a row. */
export const radiusOf = ({ left, right }: Span): number => (left + right) / 2;

const evenSpan = (radius: number): Span => ({ left: radius, right: radius });

function findAxis(picture: Pixels): number {
  const scores = new Float64Array(2 * picture.width + 1);
  for (let z = 0; z < picture.height; z++) {
    for (let start = 0, x = 0; x <= picture.width; x++) {
      if (isDrawn(picture, x, z)) continue;
      for (let half = 2 * start; half <= 2 * x; half++) scores[half] += Math.min(half - 2 * start, 2 * x - half);
      start = x + 1;
    }
  }
  return scores.reduce((best, score, half) => (score > scores[best] ? half : best), 0) / 2;
}

function spanAt(picture: Pixels, axis: number, z: number): Span {
  let [start, end] = [Math.ceil(axis), Math.floor(axis)];
  while (isDrawn(picture, start - 1, z)) start--;
  while (isDrawn(picture, end, z)) end++;
  return start < axis && end > axis ? { left: axis - start, right: end - axis } : evenSpan(0);
}

/** Where a pair of handles joins the body, a few rows are wide on both sides. Turned, they would be a flange. */
function cutHandleJoints(picture: Pixels, { axis, spans }: Outline, step: number): void {
  const longest = Math.max(4, picture.height / 6);
  for (let z = 0; z < spans.length; z++) {
    const body = radiusOf(spans[z]);
    const isWider = (row: number): boolean => row in spans && radiusOf(spans[row]) > body + UNEVENNESS;
    if (body === 0 || !isWider(z + step) || !hasPartBeside(picture, axis, z, spans[z], spans[z + step])) continue;
    let rows = 1;
    while (isWider(z + step * (rows + 1))) rows++;
    if (rows <= longest) for (let row = 1; row <= rows; row++) spans[z + step * row] = spans[z];
  }
}

/** Whether a row has pixels apart from its `own` span, and under or over the `wider` one. */
function hasPartBeside(picture: Pixels, axis: number, z: number, own: Span, wider: Span): boolean {
  for (let x = Math.ceil(axis + own.right) + 1; x < axis + wider.right; x++) if (isDrawn(picture, x, z)) return true;
  return false;
}

/** The sine of the angle from which the body was drawn. Seen from above, a flat bottom is half an ellipse. */
export function tiltOf(radii: readonly number[]): number {
  const upwards = radii.slice(0, radii.findLastIndex(Boolean) + 1).reverse();
  // Seen from above, a wide top would be round too.
  const [top, ...belowTop] = radii.slice(radii.findIndex(Boolean)).slice(0, 3);
  if (top >= 4 && top >= 0.9 * Math.max(...belowTop)) return 0;
  let best = { tilt: 0, error: 1 };
  for (let rows = 2; 2 * rows < upwards.length; rows++) {
    const radius = upwards[rows];
    const goesOnWidening = upwards[2 * rows] > radius + Math.max(0.5, radius / 10);
    if (rows > STEEPEST * radius || upwards[0] > 0.8 * radius || goesOnWidening) continue;
    const wanted = (row: number): number => radius * Math.sqrt(1 - (Math.max(0, rows - row - 0.5) / rows) ** 2);
    const misses = upwards.slice(0, rows + 2).map((drawn, row) => Math.abs(drawn - wanted(row)));
    const error = misses.reduce((sum, miss) => sum + miss) / misses.length;
    if (error < best.error) best = { tilt: rows / radius, error };
  }
  return best.tilt;
}

/** The radius at each height of a body that was drawn with `tilt`: that of the largest ellipse that fits there. */
export function trueRadii(drawn: readonly number[], tilt: number): number[] {
  if (tilt === 0) return [...drawn];
  const radii = drawn.map((own, z) => {
    let radius = own;
    for (let step = 1; step < radius * tilt; step++) {
      const narrower = Math.min(drawn[z - step] ?? 0, drawn[z + step] ?? 0);
      radius = Math.min(radius, Math.sqrt((narrower && narrower + 0.5) ** 2 + (step / tilt) ** 2));
    }
    return radius;
  });
  // Smaller ellipses also fit beyond a flat top or bottom, where they would make a cone.
  const widens = (z: number, step: number): boolean => radii[z + step] - radii[z] > 0.5 / tilt;
  let [top, bottom] = [radii.findIndex(Boolean), radii.findLastIndex(Boolean)];
  while (top < bottom && widens(top, 1)) top++;
  while (bottom > top && widens(bottom, -1)) bottom--;
  return radii.map((radius, z) => (z >= top && z <= bottom ? radius : 0));
}
