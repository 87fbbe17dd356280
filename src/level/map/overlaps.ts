import type { SectorVolume, Winding } from '../level.js';
import type { PlaneTable } from '../planes.js';
import { areaOf, BACK, boundsOf, boxesMeet, clip, edgePlanes, grow, ON, sideOf } from '../winding.js';
import { MAP_EPSILON, raise } from './volumes.js';

/** Less shared ground than this, one square unit of the map, comes from corners that were rounded to the grid. */
const LEAST_AREA = 1 / 256;

/**
 * The pairs of sectors that share a volume, given the convex pieces of each one's plan. Sectors that only lie above
 * one another do not. Where two do, the higher of their floors lies in the other's air.
 */
export function findOverlaps(volumes: SectorVolume[], plans: Winding[][], table: PlaneTable): [number, number][] {
  const floorLiesIn = (sector: number, other: number, ground: Winding): boolean => {
    const floor = raise(ground, table.get(volumes[sector].floor));
    const limits = [table.get(volumes[sector].ceiling), table.get(volumes[other].ceiling)];
    const otherFloor = table.get(volumes[other].floor);
    const side = sideOf(floor, otherFloor, MAP_EPSILON);
    return side !== BACK && clip(floor, side === ON ? limits : [...limits, otherFloor], MAP_EPSILON) !== undefined;
  };
  const pieces = plans
    .flatMap((plan, sector) => plan.map((points) => ({ sector, points, box: boundsOf([points]) })))
    .sort((a, b) => a.box.min[0] - b.box.min[0]);
  const pairs = new Map<number, [number, number]>();
  pieces.forEach((a, i) => {
    const box = grow(a.box, MAP_EPSILON);
    const edges = edgePlanes(a.points, [0, 1, 0], 0);
    for (let j = i + 1; j < pieces.length && pieces[j].box.min[0] < a.box.max[0]; j++) {
      const b = pieces[j];
      if (a.sector === b.sector || !boxesMeet(box, b.box)) continue;
      const ground = clip(b.points, edges, MAP_EPSILON);
      if (!ground || areaOf(ground) < LEAST_AREA) continue;
      if (!floorLiesIn(a.sector, b.sector, ground) && !floorLiesIn(b.sector, a.sector, ground)) continue;
      const [first, second] = [Math.min(a.sector, b.sector), Math.max(a.sector, b.sector)];
      pairs.set(first * volumes.length + second, [first, second]);
    }
  });
  return [...pairs].sort(([a], [b]) => a - b).map(([, pair]) => pair);
}
