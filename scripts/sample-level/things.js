// What stands and hangs in the museum. sprites.js turns each thing into a sprite.
import { SPRITE_BITS } from '../../src/core/build-map.js';
import { SIDES } from './rooms.js';

/** The visitor's eye. */
export const START = { at: [0, 16], lift: 40, facing: 'north' };

/** Where models stand, the most prominent first. The viewer knows them by their tile. */
const exhibits = [
  [0, -80, 'south'],
  [-64, -128, 'south'],
  [64, -128, 'south'],
  [-64, -256, 'south'],
  [64, -256, 'south'],
  [-360, -104, 'north'],
  [-136, -552, 'east'],
  [-168, -144, 'east'],
  [168, -144, 'west'],
  [-456, -112, 'north'],
  [136, -552, 'west'],
  [-168, -240, 'east'],
  [168, -240, 'west'],
  [312, -56, 'west'],
].map(([x, y, facing], i) => ({ tile: 'urn', at: [x, y], facing, lotag: i + 1 }));

/** A flat thing, such as one on a wall. It stays a little off the wall, or the two would flicker. */
const flat = (tile, x, y, facing, lift, scale) => ({ tile, at: [x, y], facing, lift, scale, cstat: SPRITE_BITS.wall });
const inlay = (x, y) => ({ tile: 'compass', at: [x, y], lift: 0.25, scale: 1.5, cstat: SPRITE_BITS.floor });
const lantern = (x, y, lift) => ({ tile: 'lantern', at: [x, y], lift, shade: 0 });
const brazier = (x, y) => ({ tile: 'brazier', at: [x, y], cstat: SPRITE_BITS.blocking, shade: 4 });
const cypress = (x, y, scale) => ({ tile: 'cypress', at: [x, y], scale, cstat: SPRITE_BITS.blocking });

function mirrored(side) {
  const inwards = side < 0 ? 'east' : 'west';
  return [
    flat('banner', 74 * side, -383.5, 'south', 56, 1.5),
    ...[-64, -192, -320].map((y) => flat('banner', 95.5 * side, y, inwards, 86)),
    ...[-128, -256].map((y) => lantern(112 * side, y, 76)),
    ...[-144, -240].map((y) => lantern(168 * side, y, 108)),
    flat(side < 0 ? 'sunset' : 'peaks', 207.5 * side, -192, inwards, 46, 1.5),
    flat(side < 0 ? 'peaks' : 'sunset', 168 * side, -0.5, 'north', 46, 1.5),
    flat('banner', 224 * side, -400.5, 'north', 80),
    brazier(56 * side, 96),
    brazier(48 * side, -688),
    ...[-508, -596].map((y) => cypress(208 * side, y, 2)),
    ...[112, 240].map((x) => cypress(x * side, -720, 1.5)),
  ];
}

/** Every sprite of the level. */
export const THINGS = [
  ...exhibits,
  ...SIDES.flatMap(mirrored),
  flat('museumSign', 0, -383.5, 'south', 124, 2),
  flat('cryptSign', -207.5, -328, 'east', 78),
  flat('gardenSign', 207.5, -328, 'west', 78),
  flat('vaultSign', 207.5, -56, 'west', 78),
  flat('peaks', -207.5, -56, 'east', 46, 1.5),
  ...SIDES.map((side) => flat('ruler', 207.5 * side, -108, side < 0 ? 'east' : 'west', 16)),
  flat('museumSign', 0, -448.5, 'north', 126, 2),
  inlay(0, 68),
  inlay(0, -712),
  lantern(256, -336, 68),
  brazier(-424, -332),
  brazier(-488, -112),
  { tile: 'crystal', at: [-408, 0], scale: 1.5 },
  { tile: 'crystal', at: [-430, -8], scale: 0.75, cstat: SPRITE_BITS.flipX },
];
