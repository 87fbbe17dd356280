/*
 * Turns spaces into Build's sectors and walls. Spaces that touch are joined. A space has:
 *
 *   outline                       see plan.js
 *   floor, ceiling                heights
 *   ground, roof, walls           tiles; a roof of 'sky' is open
 *   shade, visibility, lotag      as in Build; `roofShade` is the ceiling's, if that differs
 *   sides, stretch                the tile that its neighbours see on it; `stretch` fits it once to each face
 *   opensTo                       the height of a closed door
 *   screen                        a masked tile towards a neighbour that has the same one
 *   solid                         no sector, only a hole
 *   parts                         spaces cut out of it, which inherit its heights, tiles and light
 */
import { SURFACE_BITS } from '../../src/core/build-map.js';
import { directionOf, edgesOf, heightOf, loopsOf, XY, Z } from './plan.js';
import { picnumOf } from './tiles.js';
import { lookOf } from './walls.js';

/** Tags that mean nothing to a game. */
export const NO_TAGS = { lotag: 0, hitag: 0, extra: -1 };

/** The sectors and walls of `rooms`, and the space of each sector. Parts come after what they are cut from. */
export function buildSectors(rooms) {
  const all = rooms.flatMap(withParts);
  const corners = [...new Map(all.flatMap(({ outline }) => outline).map((corner) => [`${corner}`, corner])).values()];
  const spaces = all.filter(({ solid }) => !solid);
  const edges = [];
  const sectors = spaces.map((space, sector) => {
    const firstWall = edges.length;
    const holes = space.parts.map(({ outline }) => outline);
    const loops = hingeFirst(space, loopsOf(space.outline, holes, corners));
    const [[hinge]] = loops;
    const top = heightOf(space.ceiling, hinge[0]);
    for (const loop of loops) {
      const first = edges.length;
      edges.push(...loop.map((ends, i) => ({ ends, space, sector, top, point2: first + ((i + 1) % loop.length) })));
    }
    return sectorOf(space, hinge, firstWall, edges.length - firstWall);
  });
  const solidEdges = all
    .filter(({ solid }) => solid)
    .flatMap((space) => edgesOf(space.outline, corners).map((ends) => ({ ends, space })));
  const edgeFrom = new Map([...solidEdges, ...edges].map((edge) => [`${edge.ends}`, edge]));
  const walls = edges.map((edge) => {
    const other = edgeFrom.get(`${edge.ends.toReversed()}`);
    const [x, y] = edge.ends[0].map((part) => part * XY);
    const links = { point2: edge.point2, nextWall: edges.indexOf(other), nextSector: other?.sector ?? -1 };
    return { x, y, ...links, pal: 0, overPicnum: 0, ...lookOf(edge, other?.space), ...NO_TAGS };
  });
  return { sectors, walls, spaces };
}

function withParts({ parts = [], ...space }) {
  const { sides, stretch, screen, ...inherited } = space;
  return [{ ...space, parts }, ...parts.flatMap((part) => withParts({ ...inherited, ...part }))];
}

/** Build tilts a floor or ceiling about the sector's first wall, so that must be a level one. */
function hingeFirst({ floor, ceiling }, [outer, ...inner]) {
  const isLevel = ([from, to]) => [floor, ceiling].every((height) => heightOf(height, from) === heightOf(height, to));
  const hinge = outer.findIndex(isLevel);
  if (hinge < 0) throw new Error(`The slope at ${outer[0][0]} has no level wall.`);
  return [[...outer.slice(hinge), ...outer.slice(0, hinge)], ...inner];
}

function sectorOf(space, hinge, firstWall, wallCount) {
  const { floor, ceiling, ground, roof, shade, roofShade = shade + 3, visibility, lotag = 0 } = space;
  return {
    firstWall,
    wallCount,
    floor: surfaceOf(floor, ground, shade, hinge),
    ceiling: surfaceOf(ceiling, roof, roof === 'sky' ? 0 : roofShade, hinge),
    visibility,
    ...NO_TAGS,
    lotag,
  };
}

function surfaceOf(height, tile, shade, [from, to]) {
  const [dx, dy] = directionOf(from, to);
  const slope = Math.round(4096 * (heightOf(height, from) - heightOf(height, [from[0] - dy, from[1] + dx])));
  const stat = (tile === 'sky' ? SURFACE_BITS.sky : SURFACE_BITS.doubleDensity) | (slope ? SURFACE_BITS.sloped : 0);
  const z = Math.round(heightOf(height, from) * Z);
  // Half a tile of panning centres floors and ceilings on the museum's axis.
  return { z, stat, picnum: picnumOf(tile), slope, shade, pal: 0, xPanning: tile === 'sky' ? 0 : 128, yPanning: 0 };
}
