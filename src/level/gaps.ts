import { type Box, dot, magnitude, subtract, type Vec3 } from '../core/vec.js';
import type { Face, Level, Winding } from './level.js';
import { flip, normalOf, type Plane, planeAt } from './planes.js';
import { BORDER_EPSILON, type Border } from './portals.js';
import type { Tree } from './tree.js';
import { areaOf, boundsOf, boxesMeet, clip, edgePlanes, grow, split } from './winding.js';

/** The convex pieces of a border that the faces which pass `blocks` leave uncovered. */
export type GapFinder = (border: Border, blocks: (face: Face) => boolean) => Winding[];

/** A face, made a little larger so that it meets its neighbours. */
interface Cover {
  face: Face;
  box: Box;
  edges: Plane[];
}

/** The cosine of the steepest angle at which a face counts as grazing a plane. */
const SHALLOW = 0.8;

/** Makes a {@link GapFinder}. Where faces have no back, a border is open unless it is covered from both sides. */
export function gapFinder({ epsilon, twoSided }: Level, tree: Tree): GapFinder {
  const { planes } = tree;
  // A Build map's rough tree is never asked.
  let nodeFaces: Face[][] | undefined;
  const facing = (plane: number): Vec3 => normalOf(planeAt(planes, plane));
  const coverOf = (face: Face, slab: Plane[]): Cover[] => {
    const points = clip(face.points, slab, 0);
    if (!points) return [];
    return [
      { face, box: grow(boundsOf([points]), 3 * epsilon), edges: edgePlanes(points, facing(face.plane), epsilon) },
    ];
  };
  const coversOfNodes = new Array<Cover[]>(tree.nodes.length / 3);
  return (border, blocks) => {
    nodeFaces ??= facesAlongNodes(tree, epsilon);
    if (!coversOfNodes[border.node]) {
      const slab = slabOf(planeAt(planes, border.plane), epsilon);
      coversOfNodes[border.node] = nodeFaces[border.node].flatMap((face) => coverOf(face, slab));
    }
    const box = boundsOf([border.points]);
    const covers = coversOfNodes[border.node].filter((cover) => boxesMeet(cover.box, box) && blocks(cover.face));
    const uncovered = (by: Cover[]): Winding[] => by.reduce(subtractCover, [border.points]);
    if (twoSided || covers.length === 0) return uncovered(covers);
    return [1, -1].flatMap((side) =>
      uncovered(covers.filter(({ face }) => side * dot(facing(face.plane), facing(border.plane)) > 0)),
    );
  };
}

/** Whether a gap is wider than the cracks that rounding leaves where faces meet. */
export function isWide(gap: Winding, epsilon: number): boolean {
  const { min, max } = boundsOf([gap]);
  return areaOf(gap) > 2 * epsilon * magnitude(subtract(max, min));
}

/** Two planes that face each other, and hold all that is within rounding of `plane`. */
function slabOf(plane: Plane, epsilon: number): Plane[] {
  return [plane, flip(plane)].map((side) => [side[0], side[1], side[2], side[3] - 2 * epsilon]);
}

/**
 * For each node, the faces that lie in its plane or graze it. Where the facets of a mesh nearly line up, a plane stands
 * in for its neighbour's face over a strip far wider than `epsilon`, which would otherwise be taken for a leak.
 */
function facesAlongNodes({ nodes, planes, faces }: Tree, epsilon: number): Face[][] {
  const found: Face[][] = Array.from({ length: nodes.length / 3 }, () => []);
  const slabs = found.map((_, node) => slabOf(planeAt(planes, nodes[3 * node]), epsilon));
  for (const face of faces) {
    const normal = normalOf(planeAt(planes, face.plane));
    const waiting: [number, Winding][] = [[0, face.points]];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const [node, points] = next;
      const front = split(points, slabs[node][0], 0)[0];
      const back = split(points, slabs[node][1], 0)[0];
      if (front && back && Math.abs(dot(normal, normalOf(slabs[node][0]))) > SHALLOW) found[node].push(face);
      if (front && nodes[3 * node + 1] >= 0) waiting.push([nodes[3 * node + 1], front]);
      if (back && nodes[3 * node + 2] >= 0) waiting.push([nodes[3 * node + 2], back]);
    }
  }
  return found;
}

function subtractCover(gaps: Winding[], { edges }: Cover): Winding[] {
  if (edges.length < 3) return gaps;
  const left: Winding[] = [];
  for (const gap of gaps) {
    const outside: Winding[] = [];
    let rest: Winding | undefined = gap;
    for (let i = 0; rest && i < edges.length; i++) {
      const [front, back] = split(rest, edges[i], BORDER_EPSILON);
      if (back) outside.push(back);
      rest = front;
    }
    // A gap that the cover misses stays in one piece.
    if (rest) left.push(...outside);
    else left.push(gap);
  }
  return left;
}
