// From a face of a Build map to its tile, texture coordinates and shade. All points are in the map's own units.

import { type BuildMap, SURFACE_BITS, WALL_BITS, type Wall } from '../../../../core/build-map.js';
import type { Vec3 } from '../../../../core/vec.js';
import type { FaceSource, WallPart } from '../../../../level/level.js';
import { type Layout, type Picture, periodOf } from './pictures.js';
import { fadeIn, opacityOf, skyHaze, type Tone } from './shade.js';

/** How a face is drawn. */
export interface FaceLook extends Tone {
  tile: number;
  layout: Layout | 'sky';
  /** Whether index 255 is clear. On other faces it is a colour like any other. */
  hasHoles: boolean;
  /** The column and row at a point, not yet wrapped. For a sky they are its panning and the row at the horizon. */
  texelAt(point: Vec3): [number, number];
}

type TileOf = (tile: number) => Picture;
type SurfaceName = 'floor' | 'ceiling';

/** How a face of a Build map is drawn, if it is. */
export function lookOf(map: BuildMap, source: FaceSource, tileOf: TileOf): FaceLook | undefined {
  switch (source.kind) {
    case 'floor':
    case 'ceiling':
      return surfaceLook(map, source.sector, source.kind, tileOf);
    case 'wall':
      return wallLook(map, source, tileOf);
    case 'sky':
      return skyLook(map, source.sector, source.surface, tileOf);
    default:
      return undefined;
  }
}

function surfaceLook(map: BuildMap, sector: number, name: SurfaceName, tileOf: TileOf): FaceLook {
  const { picnum: tile, stat, shade, pal, slope, xPanning, yPanning } = map.sectors[sector][name];
  const has = (bit: keyof typeof SURFACE_BITS): boolean => (stat & SURFACE_BITS[bit]) !== 0;
  const [width, height] = periodOf(tileOf(tile), 'flat');
  const first = map.walls[map.sectors[sector].firstWall];
  const stretch = has('sloped') ? Math.hypot(1, slope / 4096) : 1;
  const unit = has('doubleDensity') ? 8 : 16;
  const isLink = map.version === 9 && has('stacked');

  const texelAt = (point: Vec3): [number, number] => {
    const { along, across } = placeBeside(map, first, point);
    const plain = has('alignToFirstWall') ? [along, across * stretch] : [point[0], -point[1]];
    const [u, v] = has('swapAxes') ? plain.reverse() : plain;
    // On a link between stacked sectors, the x panning holds the number of their group.
    const shift = isLink ? 0 : xPanning;
    return [
      (has('flipU') ? -u : u) / unit + (shift * width) / 256,
      (has('flipV') ? -v : v) / unit + (yPanning * height) / 256,
    ];
  };
  const opacity = opacityOf(isLink && has('translucent'), has('masked'), map);
  return { tile, layout: 'flat', hasHoles: isLink, shade, pal, fade: fadeIn(map, sector), opacity, texelAt };
}

function wallLook(map: BuildMap, source: Extract<FaceSource, { kind: 'wall' }>, tileOf: TileOf): FaceLook {
  const { sector, part } = source;
  const wall = map.walls[source.wall];
  // A swapped lower step takes all from the wall behind it, but for its repeats and its x flip.
  const painted = (part === 'lower' && wall.cstat & WALL_BITS.swapBottom && map.walls[wall.nextWall]) || wall;
  const has = (bit: keyof typeof WALL_BITS): boolean => (painted.cstat & WALL_BITS[bit]) !== 0;
  const tile = part === 'masked' || part === 'one-way' ? wall.overPicnum : painted.picnum;
  const [, height] = periodOf(tileOf(tile), 'wall');
  const anchor = anchorsOf(map, sector, wall, part)[has('otherAnchor') ? 1 : 0];

  const texelAt = (point: Vec3): [number, number] => {
    const { along, length } = placeBeside(map, wall, point);
    const share = wall.cstat & WALL_BITS.flipX ? 1 - along / length : along / length;
    const v = ((point[2] - anchor) * wall.yRepeat) / 2048 + (painted.yPanning * height) / 256;
    return [8 * wall.xRepeat * share + painted.xPanning, has('flipY') ? -v : v];
  };
  const hasHoles = part === 'masked';
  const opacity = opacityOf(hasHoles && has('translucent'), has('otherTranslucency'), map);
  const { shade, pal } = painted;
  return { tile, layout: 'wall', hasHoles, shade, pal, fade: fadeIn(map, sector), opacity, texelAt };
}

/** The z of the tile's top row, and the z with the `otherAnchor` bit. Slopes do not count. */
function anchorsOf({ sectors }: BuildMap, sector: number, wall: Wall, part: WallPart): [number, number] {
  const [own, next] = [sectors[sector], sectors[wall.nextSector]];
  switch (part) {
    case 'solid':
      return [own.ceiling.z, own.floor.z];
    case 'lower':
      return [next.floor.z, own.ceiling.z];
    case 'masked':
      return [Math.max(own.ceiling.z, next.ceiling.z), Math.min(own.floor.z, next.floor.z)];
    default:
      return [next.ceiling.z, own.ceiling.z];
  }
}

function skyLook(map: BuildMap, sector: number, name: SurfaceName, tileOf: TileOf): FaceLook {
  const { picnum: tile, shade, pal, xPanning, yPanning } = map.sectors[sector][name];
  const horizon = (tileOf(tile).height >> 1) + (yPanning * periodOf(tileOf(tile), 'wall')[1]) / 256;
  const tone = { shade: shade + skyHaze(map, sector), fade: 0, pal, opacity: 1 };
  return { ...tone, tile, layout: 'sky', hasHoles: false, texelAt: () => [xPanning, horizon] };
}

/** How far a point lies along a wall, and how far from it on the side of its sector. */
function placeBeside({ walls }: BuildMap, wall: Wall, [x, y]: Vec3): Record<'along' | 'across' | 'length', number> {
  const [dx, dy] = [walls[wall.point2].x - wall.x, walls[wall.point2].y - wall.y];
  const length = Math.hypot(dx, dy) || 1;
  const [east, south] = [x - wall.x, y - wall.y];
  return { along: (east * dx + south * dy) / length, across: (south * dx - east * dy) / length, length };
}
