import { type Box, dot, magnitude, subtract } from '../core/vec.js';
import type { Face, Level, Winding } from './level.js';
import { normalOf, type Plane, planeAt } from './planes.js';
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

/** Makes a {@link GapFinder}. Where faces have no back, a border is open unless it is covered from both sides. */
export function gapFinder({ epsilon, twoSided }: Level, { planes, nodeFaces }: Tree): GapFinder {
  const facing = (plane: number): ReturnType<typeof normalOf> => normalOf(planeAt(planes, plane));
  const coverOf = (face: Face): Cover => ({
    face,
    box: grow(boundsOf([face.points]), 2 * epsilon),
    edges: edgePlanes(face.points, facing(face.plane), epsilon),
  });
  const coversOfNodes: Cover[][] = [];
  return (border, blocks) => {
    coversOfNodes[border.node] ??= nodeFaces[border.node].map(coverOf);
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

function subtractCover(gaps: Winding[], { edges }: Cover): Winding[] {
  return gaps.flatMap((gap) => {
    if (edges.length < 3 || !clip(gap, edges, BORDER_EPSILON)) return [gap];
    const outside: Winding[] = [];
    let rest: Winding | undefined = gap;
    for (let i = 0; rest && i < edges.length; i++) {
      const [front, back] = split(rest, edges[i], BORDER_EPSILON);
      if (back) outside.push(back);
      rest = front;
    }
    return outside;
  });
}
