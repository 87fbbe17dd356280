import type { PlacedMesh } from './place.js';
import { rowAxisOf, spanAxisOf } from './projection.js';

/**
 * Calls `visit` wherever a triangle's edge passes a plane of cell centres, with that place in `point`. A triangle too
 * small to pass any is visited once, at a corner.
 */
export function walkEdges(
  { mesh, points, faces }: PlacedMesh,
  point: Float64Array,
  visit: (triangle: number) => void,
): void {
  const { triangles } = mesh;

  function walk(triangle: number, from: number, to: number, axis: number): void {
    const u = rowAxisOf(axis);
    const v = spanAxisOf(axis);
    const start = points[from + axis];
    const end = points[to + axis];
    for (let plane = Math.ceil(Math.min(start, end)); plane < Math.max(start, end); plane++) {
      const along = (plane - start) / (end - start);
      point[axis] = plane;
      point[u] = points[from + u] + along * (points[to + u] - points[from + u]);
      point[v] = points[from + v] + along * (points[to + v] - points[from + v]);
      visit(triangle);
    }
  }

  for (let i = 0; i < faces.length; i++) {
    const triangle = faces[i];
    const a = 3 * triangles[3 * triangle];
    const b = 3 * triangles[3 * triangle + 1];
    const c = 3 * triangles[3 * triangle + 2];
    let isTiny = true;
    for (let axis = 0; axis < 3; axis++) {
      const gapA = (points[a + axis] + 1) | 0;
      const gapB = (points[b + axis] + 1) | 0;
      const gapC = (points[c + axis] + 1) | 0;
      if (gapA !== gapB) walk(triangle, a, b, axis);
      if (gapB !== gapC) walk(triangle, b, c, axis);
      if (gapC !== gapA) walk(triangle, c, a, axis);
      if (gapA !== gapB || gapB !== gapC) isTiny = false;
    }
    if (!isTiny) continue;
    for (let axis = 0; axis < 3; axis++) point[axis] = points[a + axis];
    visit(triangle);
  }
}
