import { EMPTY_TILE } from '../../src/core/tile.js';

/** A sprite at the origin, at repeats of 64, unless `fields` say otherwise. */
export const spriteOf = (fields) => ({
  ...{ x: 0, y: 0, z: 0, angle: 0, sector: 0, cstat: 0, picnum: 0, shade: 0, pal: 0, clipDistance: 0 },
  ...{ xRepeat: 64, yRepeat: 64, xOffset: 0, yOffset: 0, status: 0, owner: -1 },
  ...{ xVelocity: 0, yVelocity: 0, zVelocity: 0, lotag: 0, hitag: 0, extra: -1 },
  ...fields,
});

/** A tile from `indexAt(column, row)`. */
export const tileOf = (width, height, indexAt, attributes) => ({
  ...EMPTY_TILE,
  width,
  height,
  indices: new Uint8Array(width * height).map((_, at) => indexAt(at % width, Math.floor(at / width))),
  ...attributes,
});
