import { type BuildMap, WALL_BITS, type Wall, wallsOf } from '../../core/build-map.js';
import { normalize } from '../../core/vec.js';
import type { Face, FaceSource, SectorVolume, WallPart, Winding } from '../level.js';
import { flip, type Plane, type PlaneTable, planeThrough } from '../planes.js';
import { clip } from '../winding.js';
import { heightOn, isSky, MAP_EPSILON, SIGHT, type SurfaceName } from './volumes.js';

/** A map on its way to becoming faces. */
export interface MapGeometry {
  map: BuildMap;
  volumes: SectorVolume[];
  table: PlaneTable;
}

/** The part of a wall's strip that lies in front of `within`. It is opaque, solid and no detail unless it says so. */
type Part = { within: Plane[]; source: FaceSource } & Partial<Pick<Face, 'opaque' | 'solid' | 'detail'>>;

/** The faces of one wall. Each is cut from one tall strip by planes, so slopes may cross anywhere along it. */
export function wallFaces(geometry: MapGeometry, sector: number, wall: number): Face[] {
  const { map, volumes, table } = geometry;
  const at = 4 * (wall - map.sectors[sector].firstWall);
  const [x0, z0, x1, z1] = volumes[sector].edges.slice(at, at + 4);
  if (x0 === x1 && z0 === z1) return [];
  const sight = [table.get(volumes[sector].sightFloor), table.get(volumes[sector].sightCeiling)];
  const heights = sight.flatMap((plane) => [heightOn(plane, x0, z0), heightOn(plane, x1, z1)]);
  const [low, high] = [Math.min(...heights) - 1, Math.max(...heights) + 1];
  const strip: Winding | undefined = clip([x0, low, z0, x1, low, z1, x1, high, z1, x0, high, z0], sight, MAP_EPSILON);
  return partsOf(geometry, sector, wall).flatMap(({ within, source, opaque = true, solid = true, detail = false }) => {
    const points = clip(strip, within, MAP_EPSILON);
    if (!points) return [];
    const plane = table.add(planeThrough([x0, 0, z0], normalize([z0 - z1, 0, x1 - x0])));
    return [{ points, plane, source, opaque, solid, detail }];
  });
}

function partsOf({ map, volumes, table }: MapGeometry, sector: number, wall: number): Part[] {
  const { nextSector: next, cstat } = map.walls[wall];
  const sharesSky = (name: SurfaceName): boolean => next >= 0 && isSky(map, sector, name) && isSky(map, next, name);
  const limitOf = (of: number, name: SurfaceName): Plane =>
    table.get(volumes[of][sharesSky(name) ? SIGHT[name] : name]);
  const airOf = (of: number): Plane[] => [table.get(volumes[of].floor), table.get(volumes[of].ceiling)];
  const drawn = (part: WallPart): FaceSource => ({ kind: 'wall', sector, wall, part });
  const seal: FaceSource = { kind: 'seal', sector };

  const [floor, ceiling] = [limitOf(sector, 'floor'), limitOf(sector, 'ceiling')];
  const parts: Part[] = [];
  if (isSky(map, sector, 'ceiling')) {
    parts.push({ within: [flip(ceiling)], source: { kind: 'sky', sector, surface: 'ceiling' } });
  }
  if (isSky(map, sector, 'floor')) {
    parts.push({ within: [ceiling, flip(floor)], source: { kind: 'sky', sector, surface: 'floor' } });
  }
  if (next < 0) return [...parts, { within: [floor, ceiling], source: drawn('solid') }];

  const [nextFloor, nextCeiling] = [limitOf(next, 'floor'), limitOf(next, 'ceiling')];
  parts.push({ within: [floor, ceiling, flip(nextCeiling)], source: drawn('upper') });
  parts.push({ within: [floor, ceiling, nextCeiling, flip(nextFloor)], source: drawn('lower') });
  for (const name of (['floor', 'ceiling'] as const).filter(sharesSky)) {
    const step = [...airOf(sector), nextFloor, nextCeiling, flip(table.get(volumes[next][name]))];
    parts.push({ within: step, source: seal, opaque: false });
  }

  const filling = {
    within: [...airOf(sector), ...airOf(next)],
    solid: (cstat & WALL_BITS.blocking) !== 0,
    detail: true,
  };
  if (cstat & WALL_BITS.oneWay) parts.push({ ...filling, source: drawn('one-way') });
  else if (cstat & WALL_BITS.masked) parts.push({ ...filling, source: drawn('masked'), opaque: false });
  else if (filling.solid) parts.push({ ...filling, source: seal, opaque: false });
  // The air may end here although the wall says that it goes on, so the tree must split here.
  if (!isBackedByNeighbour(map, map.walls[wall])) {
    parts.push({ within: [floor, ceiling, nextFloor, nextCeiling], source: seal, opaque: false, solid: false });
  }
  return parts;
}

function isBackedByNeighbour({ sectors, walls }: BuildMap, wall: Wall): boolean {
  const meet = (a: Wall, b: Wall): boolean => a.x === b.x && a.y === b.y;
  const backs = (other: Wall): boolean => meet(other, walls[wall.point2]) && meet(walls[other.point2], wall);
  const { firstWall, wallCount } = sectors[wall.nextSector];
  if (wall.nextWall >= firstWall && wall.nextWall < firstWall + wallCount && backs(walls[wall.nextWall])) return true;
  return wallsOf(sectors[wall.nextSector]).some((other) => backs(walls[other]));
}
