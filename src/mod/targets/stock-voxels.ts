// The models that the installed game loads by itself, beside which those of a DEF must fit and show.

import { findGameFile } from '../../assets/game-files.js';
import { loadVoxelDat } from '../../assets/game-tiles.js';
import { folderOf } from '../../core/paths.js';
import type { SwVoxel } from '../../formats/game/swvoxfil.js';
import { GAME_FACTS } from '../../ports/games.js';
import type { Program } from '../../ports/types.js';
import { changedSwList, loadSwList, STOCK_SW_TILES, SW_LIST } from '../packs/sw-list.js';
import { noteEach, piecesOf, type TargetFiles, type TargetInput } from './target.js';

/** The game's own models as they are with the mod loaded, and the files that the mod needs to take their place. */
export interface StockVoxels extends TargetFiles {
  /** Their voxel ids. In Blood there is one for each tile, and -1 for none. */
  ids: ArrayLike<number> & Iterable<number>;
  /** The paths of those that the port loads into its cache. */
  cached: string[];
}

const NONE: StockVoxels = { ids: [], cached: [], files: [], notes: [] };

/** What VOXEL.DAT or SWVOXFIL.TXT means for a DEF mod in `port`. */
export function stockVoxels(input: TargetInput, port: Program): StockVoxels {
  const { project, lookup } = input;
  const { ownVoxels } = GAME_FACTS[project.game];
  if (ownVoxels === 'list') return listedVoxels(input, port);
  const path = ownVoxels === 'view-type' && inGame('VOXEL.DAT', input);
  return path ? { ...NONE, ids: loadVoxelDat(path, lookup) } : NONE;
}

function listedVoxels(input: TargetInput, { title, prefersList }: Program): StockVoxels {
  const { project, models, lookup } = input;
  const warn = (listed: ReadonlySet<unknown>, advice: string): StockVoxels['notes'] => {
    const isListed = (model: (typeof models)[number]): boolean =>
      piecesOf([model]).some(({ slots }) => slots.some((tile) => listed.has(tile)));
    const message = `${title} shows the model that ${SW_LIST} has for this tile, and not this one; ${advice}`;
    return prefersList ? noteEach(models, 'tile', isListed, message) : [];
  };
  const own = project.extraFiles.find(({ name }) => name.toUpperCase() === SW_LIST)?.path;
  const path = own ?? inGame(SW_LIST, input);
  if (path === undefined) {
    return project.gameDir
      ? NONE
      : { ...NONE, notes: warn(STOCK_SW_TILES, 'with game-dir set, the build takes it out') };
  }

  const list = loadSwList(path, lookup);
  // The port skips a line whose model it cannot find.
  const packed = new Set(project.extraFiles.map(({ name }) => name.toLowerCase()));
  const loads = ({ tile, name }: SwVoxel): boolean =>
    !own || STOCK_SW_TILES.has(tile) || packed.has(name.toLowerCase()) || inGame(name, input) !== undefined;
  const listed = new Set(list.voxels.filter(loads).map(({ tile }) => tile));
  const bound = new Set(piecesOf(models).flatMap(({ slots }) => slots));
  const isChanged = prefersList && !own && list.voxels.some(({ tile }) => bound.has(tile));
  const left = list.voxels.filter(({ tile }) => !(isChanged && bound.has(tile)));
  // The port reads a loose file before any archive's.
  const isLoose = lookup.isFolder(folderOf(path));
  const advice = own ? 'take its line out' : "game-dir has a loose list, which must give way to the ZIP's";
  return {
    ids: left.map(({ id }) => id),
    cached: left.flatMap(({ name }) => inGame(name, input) ?? []),
    files: isChanged ? [{ name: SW_LIST, bytes: changedSwList(list, bound) }] : [],
    notes: own || isLoose ? warn(listed, advice) : [],
  };
}

function inGame(name: string, { project: { gameDir }, lookup }: TargetInput): string | undefined {
  return gameDir === undefined ? undefined : findGameFile(gameDir, name, lookup);
}
