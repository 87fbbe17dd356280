import { add, dot, scale, type Vec3 } from '../core/vec.js';
import { leafOfChild, type Portal, type Winding } from './level.js';
import { normalOf, type Plane, planeAt } from './planes.js';
import { BOX_NODES, boxPlanes, type Tree } from './tree.js';
import { ACROSS, BACK, centreOf, clip, FRONT, ON, sideOf, split, windingOver } from './winding.js';

/** The border between two cells of a tree, whether or not a face covers it. */
export interface Border extends Portal {
  node: number;
}

/** Cells are cut from exact planes, so their borders need no more room than the rounding of doubles. */
export const BORDER_EPSILON = 1e-6;

/** Every border between cells: each node's plane, clipped to its cell and pushed down both its subtrees. */
export function findBorders(tree: Tree): Border[] {
  const { nodes, planes } = tree;
  const borders: Border[] = [];
  const box = boxPlanes(tree.bounds);
  // For each node, its parent and the plane that the parent bounds it with.
  const parents = new Int32Array(nodes.length / 3);
  const limits: Plane[] = new Array(parents.length);

  for (let node = 0; node < parents.length; node++) {
    const plane = nodes[3 * node];
    for (const side of [0, 1]) {
      const child = nodes[3 * node + 1 + side];
      if (child >= 0) [parents[child], limits[child]] = [node, planeAt(planes, plane ^ side)];
    }
    const cell: Plane[] = [];
    for (let at = node; at > BOX_NODES; at = parents[at]) cell.push(limits[at]);
    cell.push(...box.filter((_, side) => side !== node));
    const whole = clip(windingOver(planeAt(planes, plane), tree.bounds), cell, BORDER_EPSILON);
    if (!whole) continue;

    // A side of the box skips the other sides, which it has been clipped to.
    const inFront = nodes[3 * Math.max(node, BOX_NODES - 1) + 1];
    const normal = normalOf(planeAt(planes, plane));
    pushDown(tree, inFront, whole, normal, BORDER_EPSILON, (front, part) => {
      pushDown(tree, nodes[3 * node + 2], part, scale(normal, -1), BORDER_EPSILON, (back, points) => {
        borders.push({ points, plane, front, back, node });
      });
    });
  }
  return borders;
}

/**
 * Cuts a winding along the subtree at `child`, and calls `arrive` with each cell and the part that lands in it. A part
 * that lies in a node's plane goes the way of `facing`.
 */
export function pushDown(
  { nodes, planes }: Pick<Tree, 'nodes' | 'planes'>,
  child: number,
  points: Winding,
  facing: Vec3,
  epsilon: number,
  arrive: (cell: number, part: Winding) => void,
): void {
  const waiting: [number, Winding][] = [[child, points]];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    let [node, part] = next;
    while (node >= 0) {
      const plane = planeAt(planes, nodes[3 * node]);
      let side = sideOf(part, plane, epsilon);
      if (side === ON) side = dot(normalOf(plane), facing) > 0 ? FRONT : BACK;
      if (side === ACROSS) {
        const halves = split(part, plane, epsilon) as Winding[];
        waiting.push([nodes[3 * node + 1], halves[0]]);
        part = halves[1];
      }
      node = nodes[3 * node + (side === FRONT ? 1 : 2)];
    }
    arrive(leafOfChild(node), part);
  }
}

/** The borders of each cell. */
export function bordersOfCells({ cellCount }: Tree, borders: Border[]): Border[][] {
  const cells: Border[][] = Array.from({ length: cellCount }, () => []);
  for (const border of borders) for (const cell of [border.front, border.back]) cells[cell].push(border);
  return cells;
}

/** A point inside the cell that has these borders. */
export function centreOfCell(borders: Border[]): Vec3 {
  return scale(borders.map(({ points }) => centreOf(points)).reduce(add), 1 / borders.length);
}
