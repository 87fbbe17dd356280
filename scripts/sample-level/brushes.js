// Tiles made of formulas. A painter takes a pixel's x and y and gives an index of the builtin palette, or nothing for
// a hole. An index may have a fraction, which is dithered. Light falls from the top left.
import { TRANSPARENT_INDEX } from '../../src/core/palette.js';
import { EMPTY_TILE } from '../../src/core/tile.js';
import { hash } from '../samples/paint.js';

const ramp = (first, last) => (tone) => first + (last - first) * Math.min(1, Math.max(0, tone));

/** The palette's ramps. Each gives the index of a tone from 0, its darkest, to 1. `fire` and `plasma` glow. */
export const INK = {
  grey: ramp(0, 31),
  stone: ramp(32, 47),
  steel: ramp(48, 63),
  walnut: ramp(64, 79),
  pine: ramp(80, 95),
  clay: ramp(96, 107),
  red: ramp(108, 119),
  copper: ramp(120, 131),
  gold: ramp(132, 143),
  olive: ramp(144, 155),
  sage: ramp(168, 179),
  teal: ramp(180, 191),
  sky: ramp(192, 203),
  blue: ramp(204, 215),
  fire: ramp(240, 247),
  plasma: ramp(251, 254),
};

/** A tile of `width` × `height` pixels. */
export function paint(width, height, painter) {
  const indices = new Uint8Array(width * height).map((_, at) => {
    const [x, y] = [at % width, Math.floor(at / width)];
    const index = painter(x, y);
    return index === undefined ? TRANSPARENT_INDEX : Math.floor(index + 0.25 + 0.5 * hash(x, y));
  });
  return { ...EMPTY_TILE, width, height, indices };
}

/** The remainder, which is never negative. */
export const wrap = (value, period) => ((value % period) + period) % period;

/** How far `value` is from the middle of its stretch of `period` pixels. */
export const offCentre = (value, period) => Math.abs(wrap(value, period) + 0.5 - period / 2);

/** Smooth noise from -0.5 to 0.5 that repeats when `u` or `v` grows by 1, after so many bumps `across` and `down`. */
export function ripple(u, v, across, down = across) {
  const [left, top] = [Math.floor(u * across), Math.floor(v * down)];
  const blend = (a, b, t) => a + (b - a) * t * t * (3 - 2 * t);
  const corner = (x, y) => hash(wrap(x, across) + 31 * across, wrap(y, down));
  const row = (y) => blend(corner(left, y), corner(left + 1, y), u * across - left);
  return blend(row(top), row(top + 1), v * down - top) - 0.5;
}

/** A {@link ripple} with three finer ones on top. */
export function mottle(u, v, across, down = across) {
  return [1, 2, 4, 8].reduce((sum, fine) => sum + ripple(u, v, across * fine, down * fine) / fine ** 0.8, 0);
}

/** The light on the rim of a raised rectangle: 1 at the top and left, -1 at the bottom and right, 0 inside. */
export function bevel(x, y, width, height, rim = 1) {
  const [lit, shaded] = [Math.min(x, y), Math.min(width - 1 - x, height - 1 - y)];
  if (Math.min(lit, shaded) >= rim) return 0;
  return lit < shaded ? 1 : -1;
}

/** The block at a pixel of a wall in running bond, `period` pixels wide. `luck` is its own number, -0.5 to 0.5. */
export function block(x, y, width, height, period) {
  const row = Math.floor(y / height);
  const along = wrap(x + ((row % 2) * width) / 2, period);
  const [left, top] = [along % width, y % height];
  return {
    isJoint: left === 0 || top === 0,
    light: bevel(left - 1, top - 1, width - 1, height - 1),
    luck: hash(Math.floor(along / width), row) - 0.5,
  };
}

/** The stone at `u`, `v` of a paving with `count` each way. `gap` is how far its joint is, in stones. */
export function cobble(u, v, count) {
  const [x, y] = [u * count, v * count];
  const stones = Array.from({ length: 9 }, (_, i) => {
    const [column, row] = [Math.floor(x) + (i % 3) - 1, Math.floor(y) + Math.floor(i / 3) - 1];
    const luck = (salt) => hash(wrap(column, count) + 50 * salt, wrap(row, count)) - 0.5;
    const [dx, dy] = [x - column - 0.5 - 0.7 * luck(1), y - row - 0.5 - 0.7 * luck(2)];
    return { distance: Math.hypot(dx, dy), light: -dx - dy, luck: luck(3) };
  }).sort((a, b) => a.distance - b.distance);
  return { ...stones[0], gap: stones[1].distance - stones[0].distance };
}
