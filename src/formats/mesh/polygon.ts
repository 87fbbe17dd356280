import { Earcut } from 'three/src/extras/Earcut.js';

/**
 * Cuts a polygon, which may be concave, into triangles. `vertices` picks its corners from `positions`, and the result
 * has three places in `vertices` for each triangle.
 */
export function triangulate(vertices: number[], positions: ArrayLike<number>): number[] {
  const flat = flatten(vertices, positions);
  const triangles = isConvex(flat) ? [] : Earcut.triangulate(flat, [], 2);
  if (triangles.length > 0) return triangles;
  for (let corner = 2; corner < vertices.length; corner++) triangles.push(0, corner - 1, corner);
  return triangles;
}

/** The corners, two numbers each, as seen along the axis from which the polygon looks largest. */
function flatten(vertices: number[], positions: ArrayLike<number>): number[] {
  const areas = [0, 1, 2].map((axis) => {
    const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    let area = 0;
    for (let i = 0; i < vertices.length; i++) {
      const from = vertices[i] * 3;
      const to = vertices[(i + 1) % vertices.length] * 3;
      area += (positions[from + u] - positions[to + u]) * (positions[from + v] + positions[to + v]);
    }
    return Math.abs(area);
  });
  const along = areas.indexOf(Math.max(...areas));
  const flat: number[] = [];
  for (const vertex of vertices)
    flat.push(positions[vertex * 3 + ((along + 1) % 3)], positions[vertex * 3 + ((along + 2) % 3)]);
  return flat;
}

/** Whether the outline turns the same way at every corner. A repeated corner could hide a turn, and so counts against. */
function isConvex(flat: number[]): boolean {
  let turns = 0;
  for (let a = 0; a < flat.length; a += 2) {
    const b = (a + 2) % flat.length;
    const c = (a + 4) % flat.length;
    if (flat[a] === flat[b] && flat[a + 1] === flat[b + 1]) return false;
    const turn = (flat[b] - flat[a]) * (flat[c + 1] - flat[b + 1]) - (flat[b + 1] - flat[a + 1]) * (flat[c] - flat[b]);
    if (turn * turns < 0) return false;
    turns += Math.sign(turn);
  }
  return true;
}
