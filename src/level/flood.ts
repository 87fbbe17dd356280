import { add, scale, type Vec3 } from '../core/vec.js';
import { type GapFinder, isWide, type NearbyFaces } from './gaps.js';
import { type Face, type Level, leafOfChild } from './level.js';
import type { Contents } from './map/volumes.js';
import { distanceTo, normalOf, planeAt } from './planes.js';
import { type Border, centreOfCell, pushDown } from './portals.js';
import { descend } from './queries.js';
import { crossingOf } from './trace.js';
import { shortestTrail, type Way } from './trail.js';
import { OUTSIDE, type Tree } from './tree.js';
import { areaOf, boundsOf, boxesMeet, centreOf } from './winding.js';

/** A tree with the borders of each cell. */
export interface Cells {
  tree: Tree;
  /** In the order of their nodes. */
  allBorders: Border[];
  borders: Border[][];
  nearby(): NearbyFaces;
  gapsOf: GapFinder;
}

/** What is known of the cells once they have been told apart. */
export interface Flood {
  contents: Contents[];
  start: Vec3;
  leak?: Vec3[];
}

/**
 * Finds the air of a mesh. Whatever can be reached from the outside is rock, unless the start can: that is a leak, and
 * then it all counts as air, so that the level can still be drawn.
 */
export function flood(level: Level, cells: Cells): Flood {
  const ways = waysOf(level, cells);
  const regions = regionsOf(ways);
  const cellAt = (point: Vec3): number => leafOfChild(descend(cells.tree, ...point));
  const isSealed = (point: Vec3): boolean => regions[cellAt(point)] !== OUTSIDE;
  const start = level.start ? offTheFaces(level.start, level.epsilon, isSealed) : likeliestStart(cells, ways);
  const startCell = cellAt(start);
  const home = regions[startCell];
  const leak = home === OUTSIDE ? shortestTrail(ways, startCell, start) : undefined;

  // A pocket that cannot be reached is a room, and not the inside of a pillar, if its faces turn to it as the start's do.
  const turned = facingOfRegions(level, cells.tree, regions);
  const isRoom = (region: number): boolean => region !== OUTSIDE && turned[region] * (leak ? 1 : turned[home]) > 0;
  const isAir = (region: number, cell: number): boolean =>
    cell !== OUTSIDE && cells.borders[cell].length > 0 && (region === home || isRoom(region));
  return { contents: regions.map((region, cell) => (isAir(region, cell) ? 'air' : 'rock')), start, leak };
}

/** For each cell, the gaps that lead out of it. */
function waysOf(level: Level, { allBorders, borders, nearby, gapsOf }: Cells): Way[][] {
  const { planes, epsilon } = level;
  const { ofCells } = nearby();
  const centres = borders.map((around) => (around.length > 0 ? centreOfCell(around) : undefined));
  // A face splits no cell where that is thinner than rounding, so a cell's sharp edge may stick through a face.
  const isCutOff = (point: Vec3, cell: number): boolean => {
    const centre = centres[cell] as Vec3;
    const isAlong = ({ plane }: Face): boolean =>
      [point, centre].every((end) => Math.abs(distanceTo(planes, plane, ...end)) <= 2 * epsilon);
    return ofCells[cell].some((face) => crossingOf(level, face, point, centre, 1) < 1 && !isAlong(face));
  };
  const ways = borders.map((): Way[] => []);
  for (const border of allBorders) {
    const { front, back } = border;
    for (const gap of gapsOf(border, () => true)) {
      if (!isWide(gap, epsilon)) continue;
      const middle = centreOf(gap);
      if (isCutOff(middle, front) || isCutOff(middle, back)) continue;
      ways[front].push({ to: back, gap });
      ways[back].push({ to: front, gap });
    }
  }
  return ways;
}

/** For each cell, the first cell that it can be reached from. The flood from the outside goes first. */
function regionsOf(ways: Way[][]): number[] {
  const regions = ways.map(() => -1);
  for (let first = OUTSIDE; first < ways.length; first++) {
    if (regions[first] >= 0) continue;
    regions[first] = first;
    const reached = [first];
    for (const cell of reached) {
      for (const { to } of ways[cell]) {
        if (regions[to] < 0) reached.push(to);
        regions[to] = first;
      }
    }
  }
  return regions;
}

/** For each region, the area of the faces whose fronts it sees, less that of those whose backs it sees. */
function facingOfRegions({ epsilon }: Level, tree: Tree, regions: number[]): Float64Array {
  const areas = new Float64Array(regions.length);
  for (const face of tree.faces) {
    for (const side of [1, -1]) {
      pushDown(tree, 0, face.points, scale(normalOf(planeAt(tree.planes, face.plane)), side), epsilon, (cell, part) => {
        areas[regions[cell]] += side * areaOf(part);
      });
    }
  }
  return areas;
}

/** A start that lies on a face, as one on the floor does, is taken to the nearest side that is sealed. */
function offTheFaces(start: Vec3, epsilon: number, isSealed: (point: Vec3) => boolean): Vec3 {
  const near = [start];
  for (const y of [1, -1]) {
    for (const x of [1, -1]) for (const z of [1, -1]) near.push(add(start, scale([x, y, z], 2 * epsilon)));
  }
  return near.find(isSealed) ?? start;
}

/** The middle of the cell that is most like a room: large, and walled in on most sides. */
function likeliestStart({ tree, borders }: Cells, ways: Way[][]): Vec3 {
  const ofFaces = boundsOf(tree.faces.map(({ points }) => points));
  let best = { score: -1, centre: scale(add(tree.bounds.min, tree.bounds.max), 0.5) };
  for (const [cell, around] of borders.entries()) {
    if (cell === OUTSIDE || around.length === 0) continue;
    const centre = centreOfCell(around);
    // The space above a ceiling is one wide cell, and would beat the small ones over rough ground.
    if (!boxesMeet(ofFaces, { min: centre, max: centre })) continue;
    let [volume, area] = [0, 0];
    for (const border of around) {
      area += areaOf(border.points);
      volume += (areaOf(border.points) * Math.abs(distanceTo(tree.planes, border.plane, ...centre))) / 3;
    }
    const open = ways[cell].reduce((sum, { gap }) => sum + areaOf(gap), 0);
    const score = volume * (1 - open / area) ** 8;
    if (score > best.score) best = { score, centre };
  }
  return best.centre;
}
