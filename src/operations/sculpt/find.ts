// The models that a game's tiles or sprites make, each with the palette that its pictures are in.

import { gameArtPaths } from '../../assets/game-tiles.js';
import { installedGame } from '../../assets/installed-game.js';
import { findGamePalette, loadPalette } from '../../assets/palette-source.js';
import { inFile, VoxtoolError } from '../../core/errors.js';
import type { FileLookup } from '../../core/lookup.js';
import type { Palette } from '../../core/palette.js';
import { extensionOf, folderOf } from '../../core/paths.js';
import type { TileSpan } from '../../core/tile.js';
import type { SculptOptions } from './options.js';
import { keptArt } from './pictures.js';
import { type Subject, subjectsOfSprite, subjectsOfTiles, type TileIndex } from './subjects.js';

/** The models of some tiles. `holder` is an ART file, or a game's folder or archive. */
export async function findTileSubjects(
  holder: string,
  spans: readonly TileSpan[],
  options: SculptOptions,
  lookup: FileLookup,
): Promise<Subject[]> {
  const isArt = extensionOf(holder) === 'art';
  const gameDir = isArt ? folderOf(holder) : holder;
  const tiles = indexTiles(holder, lookup);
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
  const palette = (await paletteOfLump(subjects[0].pictures[0].path, lookup)) ?? (await gamePalette(holder, lookup));
  return subjects.map((subject) => ({ ...subject, palette, isSprite: true }));
}

/** A subject with the palette of its WAD, if it lies in one. */
export async function withOwnPalette(subject: Subject, lookup: FileLookup): Promise<Subject> {
  return { ...subject, palette: await paletteOfLump(subject.pictures[0].path, lookup) };
}

/** The PLAYPAL of the WAD in which a picture lies, if it lies in one that has one. */
async function paletteOfLump(path: string, lookup: FileLookup): Promise<Palette | undefined> {
  const folder = folderOf(path);
  return extensionOf(folder) === 'wad' ? gamePalette(folder, lookup) : undefined;
}

async function gamePalette(gameDir: string, lookup: FileLookup): Promise<Palette | undefined> {
  const path = findGamePalette(gameDir, lookup);
  return path === undefined ? undefined : loadPalette(path, lookup);
}

/** The tiles of an ART file, or of a game's folder or archive. */
export function indexTiles(holder: string, lookup: FileLookup): TileIndex {
  const paths = extensionOf(holder) === 'art' ? [holder] : gameArtPaths(holder, lookup);
  if (paths.length === 0) {
    throw new VoxtoolError('missing', 'there are no ART files here', {
      file: holder,
      hint: 'Name an ART file, or the folder that holds the TILES000.ART, GRP or RFF of the game.',
    });
  }
  const entries = paths.flatMap((path) => {
    const { first, tiles } = keptArt(path, lookup);
    return tiles.flatMap(({ indices, view }, slot) =>
      indices.length > 0 ? [[first + slot, { path, view }] as const] : [],
    );
  });
  return new Map(entries);
}
