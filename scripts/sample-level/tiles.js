import { PROPS } from './props.js';
import { SKY } from './sky.js';
import { SURFACES } from './surfaces.js';

/** The tiles by name, in the order of their numbers. The viewer knows a pedestal by tile 1, the urn. */
export const TILES = { ashlar: SURFACES.ashlar, urn: PROPS.urn, sky: SKY, ...SURFACES, ...PROPS };

/** The number of a tile. */
export function picnumOf(name) {
  if (!(name in TILES)) throw new Error(`There is no tile named ${name}.`);
  return Object.keys(TILES).indexOf(name);
}
