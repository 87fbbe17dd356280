// Doors that slide or swing. Their leaves are part of the map's plan, as thin sectors or as thin spurs of wall.

import { type BuildMap, type Sector, type Wall, wallsOf } from '../../core/build-map.js';
import { clamp } from '../../core/vec.js';

/** The sector tags of such doors, from each game's source. Where games share a tag, `wallTag` tells the door. */
const DOOR_TAGS: { lotag: number; wallTag?: number }[] = [
  // Ken-Build: sliding (Duke's too), swinging, revolving, double sliding.
  { lotag: 9 },
  { lotag: 13, wallTag: 4 },
  { lotag: 14 },
  { lotag: 16, wallTag: 6 },
  // Duke: swinging, sliding.
  { lotag: 23 },
  { lotag: 25 },
  // Blood: sliding and rotating, by the marked walls or by all.
  { lotag: 614 },
  { lotag: 615 },
  { lotag: 616 },
  { lotag: 617 },
];

/** Shadow Warrior marks them with an ST1 sprite, whose hitag is that of a rotator or a slidor. */
const SW_MARKER = { picnum: 2307, hitags: [143, 145] };

/** In the map's units. */
const THICKEST_LEAF = 384;
const MOST_WALLS_OF_A_LEAF = 6;

/** This share of a leaf's length stays in sight, so that its walls keep their directions for slopes and textures. */
const STUB = 1 / 16;

type Point = Pick<Wall, 'x' | 'y'>;

/** The sectors that a game slides or swings. */
export function sidewaysDoors({ sectors, walls, sprites }: BuildMap): Set<number> {
  const isTagged = (sector: Sector): boolean =>
    DOOR_TAGS.some(
      ({ lotag, wallTag }) =>
        sector.lotag === lotag && (!wallTag || wallsOf(sector).some((wall) => walls[wall].lotag === wallTag)),
    );
  const markers = sprites.filter(
    ({ picnum, hitag }) => picnum === SW_MARKER.picnum && SW_MARKER.hitags.includes(hitag),
  );
  const marked = new Set(markers.map(({ sector }) => sector));
  return new Set([...sectors.keys()].filter((sector) => marked.has(sector) || isTagged(sectors[sector])));
}

/** Whether a sector is as thin as a door's leaf. */
export function isThin({ walls }: BuildMap, sector: Sector): boolean {
  const edges = wallsOf(sector).map((wall): [Point, Point] => [walls[wall], walls[walls[wall].point2]]);
  return thicknessOf(edges) <= THICKEST_LEAF;
}

/** The map with each thin spur of solid wall in the sectors `doors` drawn back to a stub. */
export function retractLeaves(map: BuildMap, doors: Set<number>): BuildMap {
  const walls = [...map.walls];
  for (const door of doors) {
    const moved = new Set<number>();
    for (const spur of spursOf(map, map.sectors[door])) {
      if (spur.slice(0, -1).some((wall) => moved.has(wall))) continue;
      for (const wall of spur.slice(0, -1)) moved.add(wall);
      const [from, to] = [walls[spur[0]], walls[spur[spur.length - 1]]];
      for (const wall of spur.slice(1, -1)) walls[wall] = { ...walls[wall], ...drawnBack(walls[wall], from, to) };
    }
  }
  return { ...map, walls };
}

/** The corners of each run of solid walls that goes round thin rock and comes back, the longest for its width first. */
function spursOf({ walls }: BuildMap, sector: Sector): number[][] {
  const found: { corners: number[]; slenderness: number }[] = [];
  for (const first of wallsOf(sector)) {
    const corners = [first];
    for (let wall = first; walls[wall].nextSector < 0 && corners.length <= MOST_WALLS_OF_A_LEAF; ) {
      wall = walls[wall].point2;
      corners.push(wall);
      const edges = corners.map((corner, i): [Point, Point] => [walls[corner], walls[corners[i + 1] ?? first]]);
      const [rock, width] = [-areaOf(edges), distance(walls[first], walls[wall])];
      if (rock > 0 && width <= THICKEST_LEAF && thicknessOf(edges) <= THICKEST_LEAF) {
        found.push({ corners: [...corners], slenderness: rock / (width + 1) });
      }
      if (wall === first) break;
    }
  }
  return found.sort((a, b) => b.slenderness - a.slenderness).map(({ corners }) => corners);
}

/** A corner of a spur, moved towards its base, which runs between `from` and `to`. */
function drawnBack({ x, y }: Point, from: Point, to: Point): Point {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const share = clamp(((x - from.x) * dx + (y - from.y) * dy) / (dx * dx + dy * dy || 1), 0, 1);
  const [baseX, baseY] = [from.x + share * dx, from.y + share * dy];
  return { x: Math.round(baseX + STUB * (x - baseX)), y: Math.round(baseY + STUB * (y - baseY)) };
}

const distance = (a: Point, b: Point): number => Math.hypot(b.x - a.x, b.y - a.y);

/** Positive round air, and negative round rock. */
const areaOf = (edges: [Point, Point][]): number => edges.reduce((sum, [a, b]) => sum + (a.x * b.y - b.x * a.y) / 2, 0);

/** The width of a long strip that has this area and this perimeter. */
const thicknessOf = (edges: [Point, Point][]): number =>
  (2 * Math.abs(areaOf(edges))) / edges.reduce((sum, [a, b]) => sum + distance(a, b), 0);
