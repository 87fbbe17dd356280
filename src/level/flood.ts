import { add, scale, type Vec3 } from '../core/vec.js';
import { type GapFinder, isWide } from './gaps.js';
import { type Level, leafOfChild, type Winding } from './level.js';
import type { Contents } from './map/volumes.js';
import { distanceTo, normalOf, planeAt } from './planes.js';
import { type Border, centreOfCell, pushDown } from './portals.js';
import { descend } from './queries.js';
import { shortestTrail, type Way } from './trail.js';
import { OUTSIDE, type Tree } from './tree.js';
import { areaOf } from './winding.js';

/** A tree with the borders of each cell. */
export interface Cells {
  tree: Tree;
  borders: Border[][];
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
  const gaps = new Map([...new Set(cells.borders.flat())].map((border) => [border, cells.gapsOf(border, () => true)]));
  const ways = cells.borders.map((borders, cell) =>
    borders.flatMap((border): Way[] => {
      const to = border.front === cell ? border.back : border.front;
      return (gaps.get(border) ?? []).filter((gap) => isWide(gap, level.epsilon)).map((gap) => ({ to, gap }));
    }),
  );
  const regions = regionsOf(ways);
  const cellAt = (point: Vec3): number => leafOfChild(descend(cells.tree, ...point));
  const isSealed = (point: Vec3): boolean => regions[cellAt(point)] !== OUTSIDE;
  const start = level.start ? offTheFaces(level.start, level.epsilon, isSealed) : likeliestStart(cells, gaps);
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
function likeliestStart({ tree, borders }: Cells, gaps: Map<Border, Winding[]>): Vec3 {
  let best = { score: -1, centre: scale(add(tree.bounds.min, tree.bounds.max), 0.5) };
  for (const around of borders.slice(OUTSIDE + 1).filter(({ length }) => length > 0)) {
    const centre = centreOfCell(around);
    let [volume, area, open] = [0, 0, 0];
    for (const border of around) {
      area += areaOf(border.points);
      volume += (areaOf(border.points) * Math.abs(distanceTo(tree.planes, border.plane, ...centre))) / 3;
      for (const gap of gaps.get(border) ?? []) open += areaOf(gap);
    }
    const score = volume * (1 - open / area) ** 8;
    if (score > best.score) best = { score, centre };
  }
  return best.centre;
}
