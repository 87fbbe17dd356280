import { checkLimit } from '../core/limits.js';
import { add, type Box, cross, magnitude, normalize, scale, subtract, type Vec3, vec3 } from '../core/vec.js';
import { type Face, type Level, leafOfChild, type Planes, type Winding } from './level.js';
import { type Plane, PlaneTable, planeThrough } from './planes.js';
import { ACROSS, areaOf, BACK, boundsOf, centreOf, cornersOf, FRONT, grow, ON, sideOf, split } from './winding.js';

/** A leafy BSP whose cells are not yet known to be air or rock. */
export interface Tree {
  planes: Planes;
  /** Plane, front child and back child for each node. A negative child is a cell, by way of `leafOfChild`. */
  nodes: number[];
  /** The faces that it was built from. */
  faces: Face[];
  cellCount: number;
  /** The box that the first nodes put round the level. */
  bounds: Box;
}

/** The cell beyond the box round the level. */
export const OUTSIDE = 0;

/** The nodes that make that box. */
export const BOX_NODES = 6;

/** What is left of a face in one cell. */
interface Fragment {
  face: Face;
  points: Winding;
}

const UP: Vec3 = [0, 1, 0];
const PADDING = 24;
const CANDIDATES = 32;
const MOST_NODES = 250_000;

/** The cost of cutting a face, against 1 for each face by which the two sides differ. */
const SPLIT_COST = 8;

/** With more faces than this in a cell, a plane through its middle competes with theirs. */
const CROWDED = 256;

/** A plane that cuts no more than this share of the faces is good enough to end the search. */
const FEW_CUTS = 0.02;

/** A face this many times the size of the mean is one of the walls round something intricate. */
const WALL_SIZE = 16;

/** Splits space along the planes of `faces` until no cell has a face inside it. */
export function buildTree({ planes, epsilon, sectors }: Level, faces: Face[]): Tree {
  const table = new PlaneTable(planes);
  const bounds = grow(boundsOf(faces.map(({ points }) => points)), PADDING + 8 * epsilon);
  const nodes = boxPlanes(bounds).flatMap((plane, node) => [table.add(plane), node + 1, leafOfChild(OUTSIDE)]);
  let cellCount = OUTSIDE + 1;
  const isIntricate = !sectors && planesOf(faces).length > CROWDED;

  // `slot` is the place in `nodes` that will point to what the fragments become.
  const waiting = [{ slot: nodes.length - 2, fragments: faces.map((face) => ({ face, points: face.points })) }];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { slot, fragments } = next;
    nodes[slot] = fragments.length === 0 ? leafOfChild(cellCount++) : nodes.length / 3;
    if (fragments.length === 0) continue;
    checkLimit(nodes.length / 3, MOST_NODES, 'BSP nodes', 'Simplify the curved parts of the level, or detach them.');
    const plane =
      (isIntricate ? cleanSplitter(fragments, table, epsilon) : undefined) ??
      chooseSplitter(fragments, table, epsilon, sectors !== undefined);
    const { front, back } = partition(fragments, plane, table.get(plane), epsilon);
    nodes.push(plane, 0, 0);
    waiting.push({ slot: nodes.length - 1, fragments: back }, { slot: nodes.length - 2, fragments: front });
  }
  return { planes: table.finish(), nodes, faces, cellCount, bounds };
}

/** The six sides of a box, facing in. */
export function boxPlanes({ min, max }: Box): Plane[] {
  return [0, 1, 2].flatMap((axis): Plane[] => [
    axialPlane(axis, min[axis]),
    [...vec3((i) => (i === axis ? -1 : 0)), -max[axis]],
  ]);
}

const planesOf = (faces: Face[]): number[] => [...new Set(faces.map(({ plane }) => plane & ~1))];

/** How many fragments lie `ON`, in `FRONT` of, at the `BACK` of and `ACROSS` a plane. */
function countSides(fragments: Fragment[], plane: Plane, epsilon: number): number[] {
  const counts = [0, 0, 0, 0];
  for (let i = 0; i < fragments.length; i++) counts[sideOf(fragments[i].points, plane, epsilon)]++;
  return counts;
}

/**
 * A plane that cuts next to nothing: that of a wall, or one through corners near the middle. Terrain is modelled on a
 * grid, whose lines part it into columns, where the plane of any of its faces would slice through all the hills.
 */
function cleanSplitter(fragments: Fragment[], table: PlaneTable, epsilon: number): number | undefined {
  const count = fragments.length;
  if (count > WALL_SIZE) {
    const areas = fragments.map(({ points }) => areaOf(points));
    const largest = areas.reduce((a, b) => Math.max(a, b));
    const wall = fragments[areas.indexOf(largest)].face.plane & ~1;
    const isWall = largest * count > WALL_SIZE * areas.reduce((a, b) => a + b);
    if (isWall && countSides(fragments, table.get(wall), epsilon)[ACROSS] <= FEW_CUTS * count) return wall;
  }
  for (const plane of seams(fragments)) {
    const counts = countSides(fragments, plane, epsilon);
    if (counts[ACROSS] <= FEW_CUTS * count && 4 * Math.min(counts[FRONT], counts[BACK]) >= count)
      return table.add(plane);
  }
  return undefined;
}

/** Planes across each axis through the middle corner, and then upright ones along the edges of the middle face. */
function* seams(fragments: Fragment[]): Generator<Plane> {
  const { min, max } = boundsOf(fragments.map(({ points }) => points));
  const size = subtract(max, min);
  for (const axis of [0, 1, 2].sort((a, b) => size[b] - size[a])) {
    const starts = new Float64Array(fragments.length).fill(Infinity);
    fragments.forEach(({ points }, at) => {
      for (let i = axis; i < points.length; i += 3) starts[at] = Math.min(starts[at], points[i]);
    });
    yield axialPlane(axis, starts.sort()[fragments.length >> 1]);
  }
  const centres = fragments.map(({ points }) => centreOf(points));
  const [x, , z] = scale(centres.reduce(add), 1 / centres.length);
  const distances = centres.map((centre) => Math.hypot(centre[0] - x, centre[2] - z));
  const { points } = fragments[distances.indexOf(distances.reduce((a, b) => Math.min(a, b)))];
  // Shorter edges go first: a grid's diagonals would leave ragged parts.
  const corners = cornersOf(points);
  const edges = corners.map((corner, i) => ({
    corner,
    across: cross(UP, subtract(corners.at(i - 1) as Vec3, corner)),
  }));
  for (const { corner, across } of edges.sort((a, b) => magnitude(a.across) - magnitude(b.across))) {
    if (magnitude(across) > 1e-6) yield planeThrough(corner, normalize(across));
  }
}

const axialPlane = (axis: number, place: number): Plane => [...vec3((i) => (i === axis ? 1 : 0)), place];

/**
 * Of some planes spread evenly through the fragments, the one that cuts few and parts the rest most evenly. In a level
 * that is drawn on a plan, upright planes go first: a floor's would slice every room into layers, with portals between.
 */
function chooseSplitter(fragments: Fragment[], table: PlaneTable, epsilon: number, hasPlan: boolean): number {
  const planes = planesOf(fragments.map(({ face }) => face));
  const stride = Math.ceil(planes.length / CANDIDATES);
  const candidates = planes.filter((_, i) => i % stride === 0);
  if (planes.length > CROWDED) candidates.push(table.add(middlePlane(fragments)));
  let [best, leastCost] = [candidates[0], Infinity];
  for (const candidate of candidates) {
    const plane = table.get(candidate);
    const counts = countSides(fragments, plane, epsilon);
    const partsNothing = !planes.includes(candidate) && (counts[FRONT] === 0 || counts[BACK] === 0);
    const layering = hasPlan && plane[1] !== 0 ? fragments.length : 0;
    const cost = SPLIT_COST * counts[ACROSS] + Math.abs(counts[FRONT] - counts[BACK]) - counts[ON] + layering;
    if (cost < leastCost && !partsNothing) [best, leastCost] = [candidate, cost];
  }
  return best;
}

/** A plane across the longest side. No face of a dome parts the others, so its tree would otherwise be one long chain. */
function middlePlane(fragments: Fragment[]): Plane {
  const { min, max } = boundsOf(fragments.map(({ points }) => points));
  const size = subtract(max, min);
  const axis = size.indexOf(Math.max(...size));
  const places = Float64Array.from(fragments, ({ points }) => centreOf(points)[axis]).sort();
  return axialPlane(axis, places[places.length >> 1]);
}

/** The fragments on either side of a plane. Those that lie in it are done with. */
function partition(
  fragments: Fragment[],
  number: number,
  plane: Plane,
  epsilon: number,
): { front: Fragment[]; back: Fragment[] } {
  const front: Fragment[] = [];
  const back: Fragment[] = [];
  for (const { face, points } of fragments) {
    const [before, behind] = face.plane >> 1 === number >> 1 ? [] : split(points, plane, epsilon);
    if (before) front.push({ face, points: before });
    if (behind) back.push({ face, points: behind });
  }
  return { front, back };
}
