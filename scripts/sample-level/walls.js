// How tiles lie on walls. An edge has its `ends`, its `space`, and the `top` from which Build hangs its tile.
import { WALL_BITS } from '../../src/core/build-map.js';
import { wrap } from './brushes.js';
import { DENSITY, directionOf } from './plan.js';
import { picnumOf, TILES } from './tiles.js';

/** The tile of a wall with its repeats, panning and light. `beyond` is the space behind it, if any. */
export function lookOf(edge, beyond) {
  const { ends, space } = edge;
  const [dx, dy] = directionOf(...ends);
  // The light comes from the south-west.
  const shade = (beyond?.stretch ? Math.min(space.shade, beyond.shade) : space.shade) + Math.round(2 - dx - 1.5 * dy);
  if (space.screen && space.screen === beyond?.screen) return { ...screenOf(edge), shade };
  const tile = beyond?.sides ?? space.walls;
  const layout = beyond?.stretch ? stretched(tile, space, beyond) : tiled(tile, edge, beyond);
  return { picnum: picnumOf(tile), shade, ...layout };
}

/** Lays the tile out from the origin of the plan, so that it runs on from wall to wall and from sector to sector. */
function tiled(tile, { ends: [from, to], top }, beyond) {
  const { width, height } = TILES[tile];
  const [dx, dy] = directionOf(from, to);
  const along = ([x, y]) => (x * dx + y * dy) * DENSITY;
  return {
    cstat: beyond && !beyond.solid ? WALL_BITS.otherAnchor : 0,
    xRepeat: Math.max(1, Math.round((along(to) - along(from)) / 8)),
    yRepeat: 8 * DENSITY,
    xPanning: wrap(Math.round(along(from)), width),
    yPanning: wrap(Math.round((-top * DENSITY * 256) / height), 256),
  };
}

/** Fits the tile to a column, to a door, or to the step up to a pedestal. */
function stretched(tile, space, beyond) {
  const isStep = !beyond.solid && beyond.floor > space.floor;
  return fitted(tile, (isStep ? beyond.floor : (beyond.opensTo ?? space.ceiling)) - space.floor);
}

function fitted(tile, span) {
  const { width, height } = TILES[tile];
  return { cstat: 0, xRepeat: width / 8, yRepeat: Math.round((8 * height) / span), xPanning: 0, yPanning: 0 };
}

/** Glass is fitted to its opening, and bars repeat across it. */
function screenOf(edge) {
  const { screen, floor, ceiling, walls } = edge.space;
  const isGlass = screen === 'stainedGlass';
  return {
    ...(isGlass ? fitted(screen, ceiling - floor) : tiled(screen, edge)),
    cstat: WALL_BITS.blocking | WALL_BITS.masked | (isGlass ? WALL_BITS.translucent : 0),
    picnum: picnumOf(walls),
    overPicnum: picnumOf(screen),
  };
}
