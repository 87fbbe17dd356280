import { indicesInPalette } from '../../../assets/tile-picture.js';
import type { Palette } from '../../../core/palette.js';
import { EMPTY_TILE, type Tile } from '../../../core/tile.js';
import { drawText, LETTER_STEP } from '../../../voxel/font.js';

const SIDE = 64;
const INK = [240, 240, 240, 255];

/** What stands in for missing art: the tile's number on a framed ground, in a colour that tells it from the next. */
export function placeholderTile(number: number, palette: Palette): Tile {
  // Steps of the golden angle keep neighbouring numbers far apart in hue.
  const ground = [0, 1, 2].map((part) => 112 + 32 * Math.cos(2.4 * number + 2.1 * part));
  const picture = { width: SIDE, height: SIDE, rgba: new Uint8Array(4 * SIDE * SIDE) };
  for (let at = 0; at < SIDE * SIDE; at++) {
    const isFrame = [at % SIDE, Math.floor(at / SIDE)].some((place) => place === 0 || place === SIDE - 1);
    picture.rgba.set([...ground.map((value) => (isFrame ? 0.6 * value : value)), 255], 4 * at);
  }
  for (const [line, text] of ['TILE', String(number)].entries()) {
    drawText(picture, text, [(SIDE - text.length * LETTER_STEP) / 2, 23 + 11 * line], INK);
  }
  return { ...EMPTY_TILE, width: SIDE, height: SIDE, indices: indicesInPalette(picture, palette).indices };
}
