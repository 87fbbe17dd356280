import { type BuildMap, gradientOf, type Sector, SURFACE_BITS, wallsOf } from '../../core/build-map.js';
import { normalize, scale, type Vec3 } from '../../core/vec.js';
import { MAP_FRAME, toLevelSpace } from '../frame.js';
import type { Planes, SectorVolume, Winding } from '../level.js';
import { distanceTo, type Plane, type PlaneTable, planeThrough } from '../planes.js';
import { boundsOf } from '../winding.js';
import { encloses } from './outline.js';

/** A floor or a ceiling. */
export type SurfaceName = 'floor' | 'ceiling';

/** A map's corners are whole numbers, so only the rounding of doubles needs room. */
export const MAP_EPSILON = 1e-4;

/** The key of the plane that ends sight at a floor or ceiling. */
export const SIGHT = { floor: 'sightFloor', ceiling: 'sightCeiling' } as const;

/** What a point of a Build map lies in. */
export type Contents = 'air' | 'sky' | 'rock';

/** Whether a floor or ceiling is the way into another sector, as version 9 allows. */
export const isStacked = (map: BuildMap, sector: number, name: SurfaceName): boolean =>
  map.version === 9 && (map.sectors[sector][name].stat & SURFACE_BITS.stacked) !== 0;

/** Whether a floor or ceiling shows the sky. */
export const isSky = (map: BuildMap, sector: number, name: SurfaceName): boolean =>
  (map.sectors[sector][name].stat & SURFACE_BITS.sky) !== 0 && !isStacked(map, sector, name);

/** The height of a floor's or ceiling's plane at x, z. */
export const heightOn = (plane: Plane, x: number, z: number): number =>
  (plane[3] - plane[0] * x - plane[2] * z) / plane[1];

/** A piece of the plan, raised on to a floor's or ceiling's plane. */
export function raise(piece: Winding, plane: Plane): Winding {
  return piece.map((value, i) => (i % 3 === 1 ? heightOn(plane, piece[i - 1], piece[i + 1]) : value));
}

/** The volume of each sector, in level space. */
export function sectorVolumes(map: BuildMap, table: PlaneTable): SectorVolume[] {
  const volumes = map.sectors.map((sector): SectorVolume => {
    const ends = wallsOf(sector).flatMap((wall) => [map.walls[wall], map.walls[map.walls[wall].point2]]);
    const [floor, ceiling] = (['floor', 'ceiling'] as const).map((name) => table.add(planeOf(map, sector, name)));
    const edges = ends.flatMap(({ x, y }) => [x / 16, y / 16]);
    return { edges, floor, ceiling, sightFloor: floor, sightCeiling: ceiling };
  });
  liftSkies(map, volumes, table, 'floor');
  liftSkies(map, volumes, table, 'ceiling');
  return volumes;
}

/** Makes a function that tells what a point lies in, by asking the sectors. */
export function contentsFinder(volumes: SectorVolume[], planes: Planes): (point: Vec3) => Contents {
  const boxes = volumes.map(({ edges }) => boundsOf([edges.flatMap((value, i) => (i % 2 ? [0, value] : [value]))]));
  return ([x, y, z]) => {
    const isBefore = (plane: number): boolean => distanceTo(planes, plane, x, y, z) > 0;
    let contents: Contents = 'rock';
    for (let i = 0; i < volumes.length; i++) {
      const { min, max } = boxes[i];
      if (x < min[0] || x > max[0] || z < min[2] || z > max[2]) continue;
      const { edges, floor, ceiling, sightFloor, sightCeiling } = volumes[i];
      if (!isBefore(sightFloor) || !isBefore(sightCeiling) || !encloses(edges, x, z)) continue;
      if (isBefore(floor) && isBefore(ceiling)) return 'air';
      contents = 'sky';
    }
    return contents;
  };
}

/** The plane of a floor or ceiling, facing the air. It comes from the slope itself, and not from rounded corners. */
function planeOf(map: BuildMap, sector: Sector, name: SurfaceName): Plane {
  const [alongX, alongY] = gradientOf(map, sector, sector[name]);
  const { x, y } = sector.wallCount > 0 ? map.walls[sector.firstWall] : { x: 0, y: 0 };
  const up = normalize([alongX / 16, 1, alongY / 16]);
  return planeThrough(toLevelSpace(MAP_FRAME, [x, y, sector[name].z]), scale(up, name === 'floor' ? 1 : -1));
}

/**
 * Build draws no step between two skies, so a tower shows over a low sky beside it. Sight therefore ends, in all the
 * skies that join, at the furthest of them.
 */
function liftSkies(map: BuildMap, volumes: SectorVolume[], table: PlaneTable, name: SurfaceName): void {
  const outward = name === 'floor' ? -1 : 1;
  for (const group of joinedSectors(map, (sector) => isSky(map, sector, name))) {
    if (group.every((sector) => volumes[sector][name] === volumes[group[0]][name])) continue;
    let furthest = -Infinity;
    for (const sector of group) {
      const { edges, [name]: plane } = volumes[sector];
      for (let i = 0; i < edges.length; i += 2) {
        furthest = Math.max(furthest, outward * heightOn(table.get(plane), edges[i], edges[i + 1]));
      }
    }
    const lid = table.add([0, -outward, 0, -furthest]);
    for (const sector of group) volumes[sector][SIGHT[name]] = lid;
  }
}

/** The sectors that a sector's walls open into. */
export function neighboursOf({ sectors, walls }: BuildMap, sector: number): number[] {
  return [...new Set(wallsOf(sectors[sector]).map((wall) => walls[wall].nextSector))].filter((next) => next >= 0);
}

/** The sectors that pass `test`, in groups that are joined wall to wall. */
export function joinedSectors(map: BuildMap, test: (sector: number) => boolean): number[][] {
  const left = new Set(map.sectors.flatMap((sector, number) => (sector.wallCount > 0 && test(number) ? [number] : [])));
  const groups: number[][] = [];
  for (const first of left) {
    const group = [first];
    left.delete(first);
    for (const sector of group) group.push(...neighboursOf(map, sector).filter((next) => left.delete(next)));
    groups.push(group);
  }
  return groups;
}
