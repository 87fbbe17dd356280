import { lanesAt, plusTimes, withLane } from '../lanes';
import { cellAfter } from './cells';
import { PlacedMesh } from './place';

/** Whoever follows the edges of triangles. A point is x, y and z as floats. */
export interface EdgeVisitor {
  /** Whether to leave out the edge between the points that start at `from` and at `to`, which is greater. */
  skips(triangle: i32, from: i32, to: i32): bool;
  visit(triangle: i32, point: v128): void;
}

/**
 * Visits each place where a triangle's edges pass a plane of cell centres. A triangle too small to pass any is visited
 * once, at a corner.
 */
export function walkEdges<Visitor extends EdgeVisitor>(mesh: PlacedMesh, triangle: i32, visitor: Visitor): void {
  const points = mesh.points;
  const spans = i32x4.lt_s(cellAfter(mesh.lowCornerOf(triangle)), cellAfter(mesh.highCornerOf(triangle)));
  if ((i32x4.bitmask(spans) & 0b111) === 0) {
    visitor.visit(triangle, lanesAt(points, mesh.corner(triangle, 0)));
    return;
  }
  for (let corner = 0; corner < 3; corner++) {
    const one = mesh.corner(triangle, corner);
    const other = mesh.corner(triangle, corner === 2 ? 0 : corner + 1);
    // Both triangles of an edge walk it the same way, and so meet the very same points.
    const from = min(one, other);
    const to = max(one, other);
    if (visitor.skips(triangle, from, to)) continue;
    const edge = f32x4.sub(lanesAt(points, to), lanesAt(points, from));
    for (let axis = 0; axis < 3; axis++) {
      const start = points[from + axis];
      const end = points[to + axis];
      for (let plane = ceil(min(start, end)), last = max(start, end); plane < last; plane++) {
        const point = plusTimes(lanesAt(points, from), (plane - start) / (end - start), edge);
        visitor.visit(triangle, withLane(point, axis, f32x4.splat(plane)));
      }
    }
  }
}
