/*
 * A Build map as its file has it. x runs east, y south and z down, and 16 units of z equal one of x or y. A turn is
 * 2,048 angle units: 0 faces +x and 512 faces +y.
 */

/** The bits of {@link Surface.stat}. `stacked` counts only in version 9, where it joins two sectors. */
export const SURFACE_BITS = {
  sky: 1,
  sloped: 2,
  swapAxes: 4,
  doubleDensity: 8,
  flipU: 16,
  flipV: 32,
  alignToFirstWall: 64,
  masked: 128,
  translucent: 256,
  blocking: 512,
  stacked: 1024,
} as const;

/** The bits of {@link Wall.cstat}. */
export const WALL_BITS = {
  blocking: 1,
  swapBottom: 2,
  otherAnchor: 4,
  flipX: 8,
  masked: 16,
  oneWay: 32,
  translucent: 128,
  flipY: 256,
  otherTranslucency: 512,
} as const;

/** The bits of {@link MapSprite.cstat}. With neither `wall` nor `floor`, a sprite faces the viewer. */
export const SPRITE_BITS = {
  blocking: 1,
  translucent: 2,
  flipX: 4,
  flipY: 8,
  wall: 16,
  floor: 32,
  oneSided: 64,
  centred: 128,
  otherTranslucency: 512,
  invisible: 32768,
} as const;

/** Numbers whose meaning is up to the game. */
export interface Tags {
  lotag: number;
  hitag: number;
  extra: number;
}

/** A sector's floor or ceiling. */
export interface Surface {
  /** The height along the sector's first wall. */
  z: number;
  stat: number;
  picnum: number;
  /** 4,096 is 45°, down and away from the first wall. It counts only with the `sloped` bit. */
  slope: number;
  shade: number;
  pal: number;
  xPanning: number;
  yPanning: number;
}

/** The air between a floor and a ceiling, inside one or more loops of walls. */
export interface Sector extends Tags {
  firstWall: number;
  wallCount: number;
  ceiling: Surface;
  floor: Surface;
  visibility: number;
}

/** A wall runs from x, y to the wall `point2`, with its sector on the right as seen from above. */
export interface Wall extends Tags {
  x: number;
  y: number;
  point2: number;
  /** The same wall as the neighbour has it, or -1. */
  nextWall: number;
  /** The neighbour, or -1 for a solid wall. */
  nextSector: number;
  cstat: number;
  picnum: number;
  overPicnum: number;
  shade: number;
  pal: number;
  xRepeat: number;
  yRepeat: number;
  xPanning: number;
  yPanning: number;
}

/** Where something stands and which way it faces. In real maps `sector` may be wrong, or name no sector at all. */
export interface MapPlace {
  x: number;
  y: number;
  z: number;
  angle: number;
  sector: number;
}

/** A thing in a map. */
export interface MapSprite extends MapPlace, Tags {
  cstat: number;
  picnum: number;
  shade: number;
  pal: number;
  clipDistance: number;
  xRepeat: number;
  yRepeat: number;
  xOffset: number;
  yOffset: number;
  status: number;
  owner: number;
  xVelocity: number;
  yVelocity: number;
  zVelocity: number;
}

/** A level of a Build game. */
export interface BuildMap {
  /** 7, 8 or 9. Blood's maps count as 7. */
  version: number;
  start: MapPlace;
  sectors: Sector[];
  walls: Wall[];
  sprites: MapSprite[];
  /** What only Blood's maps hold. Panel k of the sky shows the surface's tile plus `skyOffsets[k]`. */
  blood?: { visibility: number; skyOffsets: number[] };
}

/** The numbers of a sector's walls. */
export function wallsOf({ firstWall, wallCount }: Sector): number[] {
  return Array.from({ length: wallCount }, (_, i) => firstWall + i);
}

/** How much z grows with each unit of x and of y on a floor or ceiling of `sector`. */
export function gradientOf({ walls }: BuildMap, sector: Sector, surface: Surface): [number, number] {
  if (!(surface.stat & SURFACE_BITS.sloped) || sector.wallCount === 0) return [0, 0];
  const from = walls[sector.firstWall];
  const [dx, dy] = [walls[from.point2].x - from.x, walls[from.point2].y - from.y];
  const rise = surface.slope / 256 / (Math.hypot(dx, dy) || 1);
  return [-dy * rise, dx * rise];
}

/** The z of a floor or ceiling of `sector` at x, y. */
export function heightAt(map: BuildMap, sector: Sector, surface: Surface, x: number, y: number): number {
  if (sector.wallCount === 0) return surface.z;
  const [alongX, alongY] = gradientOf(map, sector, surface);
  const hinge = map.walls[sector.firstWall];
  return surface.z + alongX * (x - hinge.x) + alongY * (y - hinge.y);
}
