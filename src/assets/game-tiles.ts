import { inFile, VoxtoolError } from '../core/errors.js';
import { readWithinLimits } from '../core/format.js';
import type { FileLookup } from '../core/lookup.js';
import type { Tile } from '../core/tile.js';
import { ART_FORMAT, type ArtFile, NUMBERED_ART, readArt } from '../formats/game/art.js';
import { readVoxelDat } from '../formats/game/voxel-dat.js';
import { listGameFiles } from './game-files.js';

/** The paths of a game's TILES000.ART and those that follow, loose or in its archives. Later ones override earlier. */
export function gameArtPaths(gameDir: string, lookup: FileLookup): string[] {
  return listGameFiles(gameDir, NUMBERED_ART, lookup);
}

/** Every tile of a game that has pixels, by its number. */
export function loadGameTiles(gameDir: string, lookup: FileLookup): Map<number, Tile> {
  const loaded = new Map<number, Tile>();
  for (const path of gameArtPaths(gameDir, lookup)) {
    const { first, tiles } = loadArt(path, lookup);
    for (const [slot, tile] of tiles.entries()) if (tile.indices.length > 0) loaded.set(first + slot, tile);
  }
  return loaded;
}

/** One tile of a game. It is an error if no ART file has pixels for it. */
export function findTile(gameDir: string, number: number, lookup: FileLookup): Tile {
  const paths = gameArtPaths(gameDir, lookup);
  for (const path of paths.toReversed()) {
    const { first, tiles } = loadArt(path, lookup);
    const tile = tiles[number - first];
    if (tile?.indices.length > 0) return tile;
  }
  const [cause, hint] =
    paths.length > 0
      ? [`the game has no tile ${number}`, '"voxtool art list" shows the tiles in an ART file.']
      : ['there are no ART files here', 'Name the folder that holds the TILES000.ART, GRP or RFF of the game.'];
  throw new VoxtoolError('missing', cause, { file: gameDir, hint });
}

/** Reads the ART file at `path`, and names it in any error. */
export function loadArt(path: string, lookup: FileLookup): ArtFile {
  return inFile(path, () => readArt(readWithinLimits([ART_FORMAT], path, lookup)));
}

/** The voxel id of each tile, from the VOXEL.DAT at `path`. */
export function loadVoxelDat(path: string, lookup: FileLookup): Int16Array {
  return inFile(path, () => readVoxelDat(lookup.read(path)));
}
