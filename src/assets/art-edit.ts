import { VoxtoolError } from '../core/errors.js';
import { EMPTY_TILE, type Tile } from '../core/tile.js';
import { type ArtFile, attributeWord } from '../formats/game/art.js';
import { lastTile } from '../ports/index.js';

/** The header decides which tiles a file holds, but the games all keep to this many. */
const TILES_PER_FILE = 256;

/** The highest tile that EDuke32 loads from an ART file. */
export const LAST_TILE = lastTile();

/** The name of the file that holds a tile, by convention. */
export function artNameFor(tile: number): string {
  return `TILES${String(Math.floor(tile / TILES_PER_FILE)).padStart(3, '0')}.ART`;
}

/** 256 empty tiles: those that a name such as TILES015.ART stands for, and under any other name those around `tile`. */
export function emptyArt(name: string, tile: number): ArtFile {
  const number = Number(/^tiles(\d{3})\.art$/i.exec(name)?.[1] ?? Math.floor(tile / TILES_PER_FILE));
  return { first: number * TILES_PER_FILE, tiles: new Array(TILES_PER_FILE).fill(EMPTY_TILE) };
}

/** The number of a file's last tile. */
export const lastTileOf = ({ first, tiles }: ArtFile): number => first + tiles.length - 1;

/** Whether a slot has pixels or any attribute. */
export const isInUse = (tile: Tile): boolean => tile.indices.length > 0 || attributeWord(tile) !== 0;

/** A tile of a file. A number outside its range is an error that names the right file, which `holderOf` may know best. */
export function tileOf(art: ArtFile, number: number, holderOf: (tile: number) => string = artNameFor): Tile {
  const tile = art.tiles[number - art.first];
  if (tile) return tile;
  const holder = holderOf(number);
  throw new VoxtoolError(
    'missing',
    `it holds tiles ${art.first} to ${lastTileOf(art)}; tile ${number} belongs in ${holder}`,
    {
      hint: `Use ${holder}, or another tile number.`,
    },
  );
}

/** The file with `change` made to one tile. Everything else stays as it is. */
export function changeTile(art: ArtFile, number: number, change: Partial<Tile>): ArtFile {
  const tile = { ...tileOf(art, number), ...change };
  if (number > LAST_TILE) {
    throw new VoxtoolError('limit', `no port loads tile ${number}`, { hint: `Use a number up to ${LAST_TILE}.` });
  }
  if (change.animation?.type === 'backward' && change.animation.frames > number) {
    throw new VoxtoolError('limit', `tile ${number} cannot animate ${change.animation.frames} tiles backward`, {
      hint: 'A backward animation starts at its highest tile and runs down. Put it on that one.',
    });
  }
  return { ...art, tiles: art.tiles.with(number - art.first, tile) };
}
