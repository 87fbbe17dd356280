import { lanesAt, plusTimes, withLane } from '../lanes';
import { PlacedMesh } from './place';

/** Whoever follows the edges of triangles. A point is x, y and z as floats. */
export interface EdgeVisitor {
  visit(triangle: i32, point: v128): void;
}

/**
 * Visits each place where a triangle's edges pass a plane of cell centres. A triangle too small to pass any is visited
 * once, at a corner.
 */
export function walkEdges<Visitor extends EdgeVisitor>(mesh: PlacedMesh, triangle: i32, visitor: Visitor): void {
  const points = mesh.points;
  let isTiny = true;
  for (let corner = 0; corner < 3; corner++) {
    const from = mesh.corner(triangle, corner);
    const to = mesh.corner(triangle, corner === 2 ? 0 : corner + 1);
    const edge = f32x4.sub(lanesAt(points, to), lanesAt(points, from));
    for (let axis = 0; axis < 3; axis++) {
      const start = points[from + axis];
      const end = points[to + axis];
      for (let plane = ceil(min(start, end)), last = max(start, end); plane < last; plane++) {
        const point = plusTimes(lanesAt(points, from), (plane - start) / (end - start), edge);
        visitor.visit(triangle, withLane(point, axis, f32x4.splat(plane)));
        isTiny = false;
      }
    }
  }
  if (isTiny) visitor.visit(triangle, lanesAt(points, mesh.corner(triangle, 0)));
}
