import { type BuildMap, SURFACE_BITS, wallsOf } from '../core/build-map.js';
import { VoxtoolError } from '../core/errors.js';
import type { Vec3 } from '../core/vec.js';
import { MAP_FRAME, toLevelSpace } from './frame.js';
import type { Face, FaceSource, Level, Winding } from './level.js';
import { convexPieces } from './map/outline.js';
import { findOverlaps } from './map/overlaps.js';
import {
  contentsFinder,
  isSky,
  isStacked,
  MAP_EPSILON,
  raise,
  SIGHT,
  type SurfaceName,
  sectorVolumes,
} from './map/volumes.js';
import { type MapGeometry, wallFaces } from './map/walls.js';
import { PlaneTable } from './planes.js';
import { clip, reverse } from './winding.js';

/**
 * The faces of a Build map, with its doors as the file has them. `start`, in the map's own coordinates, must lie in a
 * sector. Without it the map's own start serves, if that does.
 */
export function levelFromMap(map: BuildMap, options: { start?: Vec3 } = {}): Level {
  const table = new PlaneTable();
  const volumes = sectorVolumes(map, table);
  const geometry = { map, volumes, table };
  const plans = volumes.map(({ edges }, sector) => convexPieces(edges, sector));
  const faces = map.sectors.flatMap((sector, number) => [
    ...surfaceFaces(geometry, number, 'floor', plans[number]),
    ...surfaceFaces(geometry, number, 'ceiling', plans[number]),
    ...wallsOf(sector).flatMap((wall) => wallFaces(geometry, number, wall)),
  ]);
  const planes = table.finish();

  const start = toLevelSpace(MAP_FRAME, options.start ?? [map.start.x, map.start.y, map.start.z]);
  const startsInAir = contentsFinder(volumes, planes)(start) === 'air';
  if (options.start && !startsInAir) {
    throw new VoxtoolError('missing', `the start ${options.start.join(',')} lies in no sector`, {
      hint: "Give it in the map's own units, between a floor and a ceiling. z grows downwards.",
    });
  }
  return {
    frame: MAP_FRAME,
    planes,
    faces,
    epsilon: MAP_EPSILON,
    twoSided: false,
    start: startsInAir ? start : undefined,
    sectors: volumes,
    overlaps: findOverlaps(volumes, plans, table),
  };
}

/** A floor or ceiling, wherever there is room between it and the other. A closed door has neither. */
function surfaceFaces(
  { map, volumes, table }: MapGeometry,
  sector: number,
  name: SurfaceName,
  plan: Winding[],
): Face[] {
  const volume = volumes[sector];
  const opposite = name === 'floor' ? 'ceiling' : 'floor';
  const facesOn = (plane: number, limit: number, source: FaceSource, opaque: boolean, solid: boolean): Face[] =>
    plan.flatMap((piece) => {
      const raised = raise(name === 'floor' ? piece : reverse(piece), table.get(plane));
      const points = clip(raised, [table.get(limit)], MAP_EPSILON);
      return points ? [{ points, plane, source, opaque, solid, detail: false }] : [];
    });
  const [plane, sight, limit] = [volume[name], volume[SIGHT[name]], volume[SIGHT[opposite]]];
  const seal: FaceSource = { kind: 'seal', sector };
  const { stat } = map.sectors[sector][name];

  if (isStacked(map, sector, name)) {
    const shows = stat & (SURFACE_BITS.masked | SURFACE_BITS.translucent);
    return facesOn(plane, limit, shows ? { kind: name, sector } : seal, false, (stat & SURFACE_BITS.blocking) !== 0);
  }
  if (!isSky(map, sector, name)) return facesOn(plane, limit, { kind: name, sector }, true, true);
  const sky = facesOn(sight, limit, { kind: 'sky', sector, surface: name }, true, true);
  return sight === plane ? sky : [...sky, ...facesOn(plane, volume[opposite], seal, false, true)];
}
