// The models that a game's tiles or sprites make, each with the palette that its pictures are in.

import { gameArtPaths, loadArt, loadGameTiles } from '../../assets/game-tiles.js';
import { installedGame } from '../../assets/installed-game.js';
import { findGamePalette, loadPalette } from '../../assets/palette-source.js';
import { inFile, VoxtoolError } from '../../core/errors.js';
import type { FileLookup } from '../../core/lookup.js';
import type { Palette } from '../../core/palette.js';
import { extensionOf, folderOf } from '../../core/paths.js';
import type { Tile, TileSpan } from '../../core/tile.js';
import type { SculptOptions } from './options.js';
import { type Subject, subjectsOfSprite, subjectsOfTiles } from './subjects.js';

/** The models of some tiles. `holder` is an ART file, or a game's folder or archive. */
export async function findTileSubjects(
  holder: string,
  spans: readonly TileSpan[],
  options: SculptOptions,
  lookup: FileLookup,
): Promise<Subject[]> {
  const isArt = extensionOf(holder) === 'art';
  const gameDir = isArt ? folderOf(holder) : holder;
  const tiles = isArt ? tilesOfArt(holder, lookup) : tilesOfGame(holder, lookup);
  // A loose ART file may belong to any game, so a palette that is named counts before one that lies beside it.
  const palette = isArt && options.palette ? undefined : await gamePalette(gameDir, lookup);
  const game = installedGame(gameDir, lookup);
  const subjects = inFile(holder, () => spans.flatMap((span) => subjectsOfTiles(tiles, span, options, game)));
  return subjects.map((subject) => ({ ...subject, palette }));
}

/** The models of a sprite, or of one of its frames. `holder` is a WAD, a PK3 or a game's folder. */
export async function findSpriteSubjects(
  holder: string,
  name: string,
  options: SculptOptions,
  lookup: FileLookup,
): Promise<Subject[]> {
  const subjects = subjectsOfSprite(holder, name, options, lookup);
  const [first] = subjects[0].pictures;
  const palette = (await paletteOfLump(first, lookup)) ?? (await gamePalette(holder, lookup));
  return subjects.map((subject) => ({ ...subject, palette }));
}

/** The PLAYPAL of the WAD in which a picture lies, if it lies in one that has one. */
export async function paletteOfLump(
  picture: Subject['pictures'][number],
  lookup: FileLookup,
): Promise<Palette | undefined> {
  const folder = 'path' in picture ? folderOf(picture.path) : '';
  return extensionOf(folder) === 'wad' ? gamePalette(folder, lookup) : undefined;
}

async function gamePalette(gameDir: string, lookup: FileLookup): Promise<Palette | undefined> {
  const path = findGamePalette(gameDir, lookup);
  return path === undefined ? undefined : loadPalette(path, lookup);
}

function tilesOfArt(path: string, lookup: FileLookup): Map<number, Tile> {
  const { first, tiles } = loadArt(path, lookup);
  return new Map(tiles.flatMap((tile, slot) => (tile.indices.length > 0 ? [[first + slot, tile] as const] : [])));
}

function tilesOfGame(gameDir: string, lookup: FileLookup): Map<number, Tile> {
  if (gameArtPaths(gameDir, lookup).length > 0) return loadGameTiles(gameDir, lookup);
  throw new VoxtoolError('missing', 'there are no ART files here', {
    file: gameDir,
    hint: 'Name an ART file, or the folder that holds the TILES000.ART, GRP or RFF of the game.',
  });
}
