import { writeArt } from '../../src/formats/game/art.js';
import { writeMap } from '../../src/formats/game/map.js';
import { ROOMS } from './rooms.js';
import { buildSectors } from './sectors.js';
import { placeOf, spriteOf } from './sprites.js';
import { START, THINGS } from './things.js';
import { TILES } from './tiles.js';

/** The bytes of each file in samples/level/, by name. */
export function makeSampleLevel() {
  const { sectors, walls, spaces } = buildSectors(ROOMS);
  const sprites = THINGS.map((thing) => spriteOf(thing, spaces));
  return {
    'sample.map': writeMap({ version: 7, start: placeOf(START, spaces), sectors, walls, sprites }),
    'TILES000.ART': writeArt({ first: 0, tiles: Object.values(TILES) }),
  };
}
