// The brackets that mark a thing. They lie over the picture, so they hide none of it and are in no screenshot.

import { type Camera, Vector3 } from 'three';
import type { Box } from '../../../core/vec.js';
import { box } from '../shell/dom.js';

/** How many points of a circle stand for it. */
const STEPS = 8;

/** A mark, which is hidden until it is put round something. */
export class Mark {
  readonly element = Object.assign(box('level-mark'), { hidden: true });

  /** Frames the upright cylinder in `bounds` as `camera` sees it. Nothing shows unless all of that is ahead. */
  putRound(bounds: Box | undefined, camera: Camera): void {
    const points = bounds ? rimsOf(bounds).map((point) => point.project(camera)) : [];
    this.element.hidden = points.length === 0 || points.some(({ z }) => Math.abs(z) > 1);
    if (this.element.hidden) return;
    const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
    const margins = [1 - Math.max(...ys), 1 - Math.max(...xs), 1 + Math.min(...ys), 1 + Math.min(...xs)];
    this.element.style.inset = margins.map((margin) => `${50 * margin}%`).join(' ');
  }
}

function rimsOf({ min, max }: Box): Vector3[] {
  const across = (axis: number, way: number): number => (min[axis] + max[axis] + way * (max[axis] - min[axis])) / 2;
  const angles = Array.from({ length: STEPS }, (_, step) => (2 * Math.PI * step) / STEPS);
  return [min[1], max[1]].flatMap((y) =>
    angles.map((angle) => new Vector3(across(0, Math.cos(angle)), y, across(2, Math.sin(angle)))),
  );
}
