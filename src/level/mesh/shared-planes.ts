import { add, dot, magnitude, normalize, scale, subtract, type Vec3 } from '../../core/vec.js';
import type { Winding } from '../level.js';
import { flip, normalOf, type Plane, type PlaneTable, planeThrough } from '../planes.js';
import { areaVector, centreOf, cornersOf, ON, sideOf, tangentsOf } from '../winding.js';

/** Triangles that lie in one plane. */
interface Sheet {
  plane: Plane;
  points: number[];
}

/** Sheets are filed by their normals, in cells of this side, and under every cell within half of it. */
const CELL = 1 / 64;

/** A sheet is fitted anew for a triangle that misses it by no more than this many tolerances. */
const WORTH_A_FIT = 32;

/**
 * The plane of each triangle. Rounding tilts every triangle of a wall its own way, and a tree built from those planes
 * is all slivers, so triangles share a plane wherever one fits all their corners within `tolerance`.
 */
export function sharedPlanes(triangles: Winding[], tolerance: number, table: PlaneTable): number[] {
  const areas = triangles.map(areaVector);
  const sizes = areas.map(magnitude);
  const filed = new Map<number, Sheet[]>();
  const sheets: Sheet[] = new Array(triangles.length);
  for (const triangle of [...triangles.keys()].sort((a, b) => sizes[b] - sizes[a])) {
    const [points, normal] = [triangles[triangle], normalize(areas[triangle])];
    let sheet = filed.get(cellOf(normal))?.find((candidate) => takesIn(candidate, points, tolerance));
    if (!sheet) {
      sheet = { plane: planeThrough(centreOf(points), normal), points: [...points] };
      for (const cell of cellsNear(normal)) filed.get(cell)?.push(sheet) ?? filed.set(cell, [sheet]);
    }
    sheets[triangle] = sheet;
  }
  return sheets.map(({ plane }, i) => table.add(dot(normalOf(plane), areas[i]) < 0 ? flip(plane) : plane));
}

function cellOf(normal: Vec3): number {
  return normal.reduce((cell, part) => cell * 256 + Math.round(part / CELL) + 128, 0);
}

function cellsNear(normal: Vec3): Set<number> {
  const cells = new Set<number>();
  for (let corner = 0; corner < 8; corner++) {
    const near = add(normal, scale([(corner & 1) - 0.5, ((corner >> 1) & 1) - 0.5, (corner >> 2) - 0.5], CELL));
    cells.add(cellOf(near)).add(cellOf(scale(near, -1)));
  }
  return cells;
}

/** Adds a triangle to a sheet if it fits. */
function takesIn(sheet: Sheet, triangle: Winding, tolerance: number): boolean {
  if (sideOf(triangle, sheet.plane, WORTH_A_FIT * tolerance) !== ON) return false;
  if (sideOf(triangle, sheet.plane, tolerance) !== ON) {
    const points = sheet.points.concat(triangle);
    const plane = fitPlane(points, normalOf(sheet.plane));
    if (!plane.every(Number.isFinite) || sideOf(points, plane, tolerance) !== ON) return false;
    sheet.plane = plane;
  }
  sheet.points.push(...triangle);
  return true;
}

/** The plane of least squares through points that lie nearly across `normal`. */
function fitPlane(points: number[], normal: Vec3): Plane {
  const centre = centreOf(points);
  const [across, up] = tangentsOf(normal);
  let [uu, uv, vv, uh, vh] = [0, 0, 0, 0, 0];
  for (const corner of cornersOf(points)) {
    const offset = subtract(corner, centre);
    const [u, v, height] = [dot(offset, across), dot(offset, up), dot(offset, normal)];
    uu += u * u;
    uv += u * v;
    vv += v * v;
    uh += u * height;
    vh += v * height;
  }
  const tilt = add(scale(across, uh * vv - vh * uv), scale(up, vh * uu - uh * uv));
  return planeThrough(centre, normalize(subtract(normal, scale(tilt, 1 / (uu * vv - uv * uv)))));
}
