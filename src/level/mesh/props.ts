import { type Box, magnitude, subtract } from '../../core/vec.js';
import type { Winding } from '../level.js';
import { boundsOf } from '../winding.js';

/** A prop has more triangles than a box, and spans less than this share of the level. */
const [BOX_TRIANGLES, LARGEST_SHARE] = [12, 1 / 3];

const diagonalOf = ({ min, max }: Box): number => magnitude(subtract(max, min));

/** For each triangle, whether it belongs to a prop: a small, intricate object that shares no corner with the rest. */
export function findProps(triangles: Winding[]): boolean[] {
  const parents = [...triangles.keys()];
  const rootOf = (triangle: number): number => {
    let at = triangle;
    while (parents[at] !== at) at = parents[at] = parents[parents[at]];
    return at;
  };
  const firstAt = new Map<string, number>();
  triangles.forEach((points, triangle) => {
    for (let i = 0; i < points.length; i += 3) {
      const corner = `${points[i]} ${points[i + 1]} ${points[i + 2]}`;
      const first = firstAt.get(corner);
      if (first === undefined) firstAt.set(corner, triangle);
      else parents[rootOf(triangle)] = rootOf(first);
    }
  });

  const objects: Winding[][] = triangles.map(() => []);
  for (const [triangle, points] of triangles.entries()) objects[rootOf(triangle)].push(points);
  const largest = LARGEST_SHARE * diagonalOf(boundsOf(triangles));
  const isProp = objects.map((object) => object.length > BOX_TRIANGLES && diagonalOf(boundsOf(object)) < largest);
  return triangles.map((_, triangle) => isProp[rootOf(triangle)]);
}
