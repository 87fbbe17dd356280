import { magnitude, subtract, type Vec3 } from '../core/vec.js';
import type { Winding } from './level.js';
import { OUTSIDE } from './tree.js';
import { centreOf } from './winding.js';

/** A gap that leads from one cell into another. */
export interface Way {
  to: number;
  gap: Winding;
}

/** A trail so far, by its last point. */
interface Step {
  cell: number;
  point: Vec3;
  length: number;
  before?: Step;
}

/**
 * The shortest trail from `start` to the outside that goes through the middles of gaps, by Dijkstra's method. Cells are
 * convex, so no leg of it meets a face.
 */
export function shortestTrail(ways: Way[][], startCell: number, start: Vec3): Vec3[] {
  const waiting: Step[] = [];
  const shortest = new Map<Way, number>();
  let step: Step = { cell: startCell, point: start, length: 0 };
  while (step.cell !== OUTSIDE) {
    for (const way of ways[step.cell]) {
      const point = centreOf(way.gap);
      const length = step.length + magnitude(subtract(point, step.point));
      if (way.to === step.before?.cell || length >= (shortest.get(way) ?? Infinity)) continue;
      shortest.set(way, length);
      insert(waiting, { cell: way.to, point, length, before: step });
    }
    step = waiting.pop() as Step;
  }
  const trail: Vec3[] = [];
  for (let at: Step | undefined = step; at; at = at.before) trail.push(at.point);
  return trail.reverse();
}

/** Keeps the steps sorted, with the shortest last. */
function insert(steps: Step[], step: Step): void {
  let [low, high] = [0, steps.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (steps[middle].length > step.length) low = middle + 1;
    else high = middle;
  }
  steps.splice(low, 0, step);
}
