import { Doubles } from '../numbers';
import { PlacedMesh } from './place';
import { rowAxisOf, spanAxisOf } from './projection';

/** Whoever follows the edges of triangles. */
export interface EdgeVisitor {
  visit(triangle: i32): void;
}

/**
 * Visits each place where a triangle's edges pass a plane of cell centres, with that place in `point`. A triangle too
 * small to pass any is visited once, at a corner.
 */
export function walkEdges<V extends EdgeVisitor>(mesh: PlacedMesh, triangle: i32, point: Doubles, visitor: V): void {
  const points = mesh.points;
  let isTiny = true;
  for (let corner = 0; corner < 3; corner++) {
    const from = mesh.corner(triangle, corner);
    const to = mesh.corner(triangle, corner === 2 ? 0 : corner + 1);
    for (let axis = 0; axis < 3; axis++) {
      const start: f64 = points[from + axis];
      const end: f64 = points[to + axis];
      const last = i32(start < end ? end + 1 : start + 1);
      const u = rowAxisOf(axis);
      const v = spanAxisOf(axis);
      for (let plane = i32(start < end ? start + 1 : end + 1); plane < last; plane++) {
        const along = (f64(plane) - start) / (end - start);
        point[axis] = plane;
        point[u] = points[from + u] + along * (f64(points[to + u]) - points[from + u]);
        point[v] = points[from + v] + along * (f64(points[to + v]) - points[from + v]);
        visitor.visit(triangle);
        isTiny = false;
      }
    }
  }
  if (!isTiny) return;
  for (let axis = 0; axis < 3; axis++) point[axis] = points[mesh.corner(triangle, 0) + axis];
  visitor.visit(triangle);
}

/** The cell nearest to a place on one axis, where the grid has `side` cells. */
export function nearestCell(place: f64, side: i32): i32 {
  return min(i32(place + 0.5), side - 1);
}
