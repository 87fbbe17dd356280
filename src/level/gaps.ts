import { type Box, dot, magnitude, subtract, type Vec3 } from '../core/vec.js';
import { type Face, type Level, leafOfChild, type Winding } from './level.js';
import { flip, normalOf, type Plane, planeAt } from './planes.js';
import { BORDER_EPSILON, type Border } from './portals.js';
import type { Tree } from './tree.js';
import { areaOf, BACK, boundsOf, boxesMeet, clip, edgePlanes, grow, sideOf, split } from './winding.js';

/** The convex pieces of a border that the faces which pass `blocks` leave uncovered. */
export type GapFinder = (border: Border, blocks: (face: Face) => boolean) => Winding[];

/** The faces that lie within rounding of the parts of a tree. */
export interface NearbyFaces {
  /**
   * Those that lie in a node's plane or graze it. Where the facets of a mesh nearly line up, a plane stands in for its
   * neighbour's face over a strip far wider than `epsilon`, which would otherwise be taken for a leak.
   */
  ofNodes: Face[][];
  ofCells: Face[][];
}

/** A face, made a little larger so that it meets its neighbours. */
interface Cover {
  face: Face;
  box: Box;
  edges: Plane[];
}

/** The cosine of the steepest angle at which a face counts as grazing a plane. */
const SHALLOW = 0.8;

/** Makes a {@link GapFinder}. Where faces have no back, a border is open unless it is covered from both sides. */
export function gapFinder({ epsilon, twoSided }: Level, tree: Tree, nearby: () => NearbyFaces): GapFinder {
  const { planes } = tree;
  const facing = (plane: number): Vec3 => normalOf(planeAt(planes, plane));
  const coverOf = (face: Face, slab: Plane[]): Cover[] => {
    const points = clip(face.points, slab, 0);
    if (!points) return [];
    return [
      { face, box: grow(boundsOf([points]), 3 * epsilon), edges: edgePlanes(points, facing(face.plane), epsilon) },
    ];
  };
  // Borders come node by node, and the covers of all nodes would take as much memory as all else.
  let current = { node: -1, covers: [] as Cover[] };
  const find: GapFinder = (border, blocks) => {
    const { node, plane } = border;
    if (current.node !== node) {
      const slab = slabOf(planeAt(planes, plane), epsilon);
      current = { node, covers: nearby().ofNodes[node].flatMap((face) => coverOf(face, slab)) };
    }
    const box = boundsOf([border.points]);
    const covers = current.covers.filter((cover) => boxesMeet(cover.box, box) && blocks(cover.face));
    const uncovered = (by: Cover[]): Winding[] => by.reduce(subtractCover, [border.points]);
    if (twoSided || covers.length === 0) return uncovered(covers);
    return [1, -1].flatMap((side) =>
      uncovered(covers.filter(({ face }) => side * dot(facing(face.plane), facing(border.plane)) > 0)),
    );
  };
  // The flood and the portals both ask, and mostly about the same faces.
  const known = new Map<Border, Winding[]>();
  return (border, blocks) => {
    const faces = nearby().ofNodes[border.node];
    if (faces.length === 0) return [border.points];
    if (!faces.every(blocks)) return find(border, blocks);
    const gaps = known.get(border) ?? find(border, blocks);
    known.set(border, gaps);
    return gaps;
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

/** Finds the faces within rounding of each node and each cell. */
export function nearbyFaces({ nodes, planes, faces, cellCount }: Tree, epsilon: number): NearbyFaces {
  const [ofNodes, ofCells] = [nodes.length / 3, cellCount].map((length) => Array.from({ length }, (): Face[] => []));
  const slabs = ofNodes.map((_, node) => slabOf(planeAt(planes, nodes[3 * node]), epsilon));
  for (const face of faces) {
    const normal = normalOf(planeAt(planes, face.plane));
    const waiting: [number, Winding][] = [[0, face.points]];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const [node, points] = next;
      if (node < 0) {
        ofCells[leafOfChild(node)].push(face);
        continue;
      }
      const front = split(points, slabs[node][0], 0)[0];
      const back = split(points, slabs[node][1], 0)[0];
      if (front && back && Math.abs(dot(normal, normalOf(slabs[node][0]))) > SHALLOW) ofNodes[node].push(face);
      if (front) waiting.push([nodes[3 * node + 1], front]);
      if (back) waiting.push([nodes[3 * node + 2], back]);
    }
  }
  return { ofNodes, ofCells };
}

function subtractCover(gaps: Winding[], { edges }: Cover): Winding[] {
  if (edges.length < 3) return gaps;
  const left: Winding[] = [];
  for (const gap of gaps) {
    const outside: Winding[] = [];
    let rest = edges.some((edge) => sideOf(gap, edge, BORDER_EPSILON) === BACK) ? undefined : gap;
    for (let i = 0; rest && i < edges.length; i++) {
      const [front, back]: (Winding | undefined)[] = split(rest, edges[i], BORDER_EPSILON);
      if (back) outside.push(back);
      rest = front;
    }
    // A gap that the cover misses stays in one piece.
    if (rest) left.push(...outside);
    else left.push(gap);
  }
  return left;
}
