import { hasArea } from '../fit.js';
import type { PlacedMesh } from './place.js';
import { rowAxisOf, spanAxisOf } from './projection.js';

/** Whoever follows the edges of triangles. */
export interface EdgeVisitor {
  /** Where the walk is, in the units of the placed mesh. */
  readonly point: Float64Array;
  visit(triangle: number): void;
}

/**
 * Visits each place where a triangle's edges pass a plane of cell centres. A triangle too small to pass any is visited
 * once, at a corner, and one without area never.
 */
export function walkEdges({ positions, triangles, points }: PlacedMesh, triangle: number, visitor: EdgeVisitor): void {
  const { point } = visitor;
  if (!hasArea(positions, triangles, triangle)) return;
  let isTiny = true;
  for (let corner = 0; corner < 3; corner++) {
    const from = 3 * triangles[3 * triangle + corner];
    const to = 3 * triangles[3 * triangle + (corner === 2 ? 0 : corner + 1)];
    for (let axis = 0; axis < 3; axis++) {
      const start = points[from + axis];
      const end = points[to + axis];
      const last = (start < end ? end + 1 : start + 1) | 0;
      const u = rowAxisOf(axis);
      const v = spanAxisOf(axis);
      for (let plane = (start < end ? start + 1 : end + 1) | 0; plane < last; plane++) {
        const along = (plane - start) / (end - start);
        point[axis] = plane;
        point[u] = points[from + u] + along * (points[to + u] - points[from + u]);
        point[v] = points[from + v] + along * (points[to + v] - points[from + v]);
        visitor.visit(triangle);
        isTiny = false;
      }
    }
  }
  if (!isTiny) return;
  for (let axis = 0; axis < 3; axis++) point[axis] = points[3 * triangles[3 * triangle] + axis];
  visitor.visit(triangle);
}

/** The cell nearest to a place on one axis, where the grid has `side` cells. */
export function nearestCell(place: number, side: number): number {
  return Math.min((place + 0.5) | 0, side - 1);
}
