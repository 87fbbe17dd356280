import { SPRITE_BITS } from '../../src/core/build-map.js';
import { contains, DENSITY, heightOf, XY, Z } from './plan.js';
import { NO_TAGS } from './sectors.js';
import { picnumOf } from './tiles.js';

const ANGLES = { east: 0, south: 512, west: 1024, north: 1536 };

/** Build's place for a thing that is `at` x, y, `lift` above the floor, `facing` a point of the compass. */
export function placeOf({ at, lift = 0, facing = 'south' }, spaces) {
  const sector = spaces.findLastIndex(({ outline }) => contains(outline, at));
  if (sector < 0) throw new Error(`There is no room at ${at}.`);
  const z = Math.round((heightOf(spaces[sector].floor, at) + lift) * Z);
  return { x: at[0] * XY, y: at[1] * XY, z, angle: ANGLES[facing], sector };
}

/** The sprite of a thing, which shows `tile` at `scale`. It takes the shade of its sector unless it has its own. */
export function spriteOf(thing, spaces) {
  const place = placeOf(thing, spaces);
  const { tile, scale = 1, cstat = 0, lotag = 0, shade = spaces[place.sector].shade } = thing;
  const repeat = (64 * scale) / DENSITY;
  const isFlat = cstat & (SPRITE_BITS.wall | SPRITE_BITS.floor);
  return {
    ...place,
    cstat,
    picnum: picnumOf(tile),
    shade,
    pal: 0,
    clipDistance: 32,
    // Build draws a sprite that faces the viewer 4/5 as wide.
    xRepeat: isFlat ? repeat : 1.25 * repeat,
    yRepeat: repeat,
    xOffset: 0,
    yOffset: 0,
    status: 0,
    owner: -1,
    xVelocity: 0,
    yVelocity: 0,
    zVelocity: 0,
    ...NO_TAGS,
    lotag,
  };
}
