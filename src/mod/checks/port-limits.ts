// Whether what a pack binds fits into the port and shows there, beside what the game has.

import { installedGame } from '../../assets/installed-game.js';
import { unlessBadInput } from '../../core/errors.js';
import { filesNamed } from '../../core/find-files.js';
import { type Finding, fault, foundAt } from '../../core/finding.js';
import { baseName } from '../../core/paths.js';
import { plural, shortList } from '../../core/text.js';
import { GAME_FACTS, type Game } from '../../ports/games.js';
import { defReaderOf, programOf, reserveInWords, type Target } from '../../ports/index.js';
import type { Program } from '../../ports/types.js';
import { SWVOXFIL } from '../packs/entries.js';
import { type Binding, bindingsOf, type Routes } from '../packs/index.js';
import { locate, type Pack } from '../packs/pack.js';
import { loadSwList, STOCK_SW_TILES, SW_LIST, type SwList } from '../packs/sw-list.js';
import { checkRoom } from './room.js';
import { checkStockLines, checkSwNumbers } from './slots.js';

const TILES_SHOWN = 5;

/** The faults in a pack's use of tiles, voxel slots and the cache. */
export function checkPortLimits(routes: Routes, pack: Pack, target: Target): Finding[] {
  const { defs, swVoxFil, chain } = routes;
  const game = routes.game ?? (pack.game.length > 0 ? installedGame(pack.game[0], pack.lookup) : undefined);
  const port = programOf(defReaderOf(target), game);
  const fromDefs = bindingsOf(routes, 'def');
  const list = swVoxFil?.voxels ?? (game && GAME_FACTS[game].ownVoxels === 'list' ? gameList(pack) : undefined);
  const stock = {
    ids: [...(list ?? []), ...(chain?.ids.values() ?? [])].map(({ id }) => id),
    cached: list?.flatMap(({ name }) => locate(pack, name) ?? []) ?? [],
  };
  const defTiles = new Set(fromDefs.map(({ tile }) => tile));
  return [
    ...defs.flatMap((def) => checkRoom(def, { pack, port, stock, isGameKnown: game !== undefined })),
    ...(port.prefersList ? checkListedTiles(fromDefs, list, pack, port) : []),
    ...(game ? checkReserved(bindingsOf(routes), game, target) : []),
    ...(swVoxFil ? checkSwNumbers(swVoxFil.voxels, target) : []),
    ...(swVoxFil ? checkStockLines(swVoxFil.voxels, pack, defTiles) : []),
  ];
}

/** The entries of the installed game's list, if it is at hand. */
function gameList({ game, lookup }: Pack): SwList['voxels'] | undefined {
  const [path] = filesNamed(game, SWVOXFIL, lookup);
  return path === undefined ? undefined : unlessBadInput(() => loadSwList(path, lookup).voxels);
}

/** One finding for the DEF's models that give way to those of the `list`. The port skips a line whose file it lacks. */
function checkListedTiles(
  bindings: Binding[],
  list: SwList['voxels'] | undefined,
  pack: Pack,
  port: Program,
): Finding[] {
  const mayBeStock = (tile: number): boolean => pack.game.length === 0 && STOCK_SW_TILES.has(tile);
  const hidden = bindings.filter(({ tile = -1, path }) => {
    if (!list) return mayBeStock(tile);
    const listed = list.filter((entry) => entry.tile === tile).map(({ name }) => locate(pack, name));
    const shown = listed.findLast(Boolean);
    return shown === undefined ? listed.length > 0 && mayBeStock(tile) : shown !== path;
  });
  if (hidden.length === 0) return [];
  const tiles = [...new Set(hidden.map(({ tile }) => Number(tile)))];
  const where = `${plural(tiles.length, 'tile')} (${shortList(tiles, TILES_SHOWN)})`;
  const message = `on ${where}, ${port.title} shows the model from ${baseName(list?.[0].file ?? SW_LIST)} and not the DEF's`;
  const hint = `Give the pack a copy of the game's ${SW_LIST} without the lines for those tiles.`;
  return [foundAt(hidden[0], fault('warning', 'listed-tile', message, hint))];
}

/** One finding for each run of reserved tiles, at the first model on it. */
function checkReserved(bindings: Binding[], game: Game, target: Target): Finding[] {
  const found = new Map<string, Finding>();
  for (const binding of bindings) {
    const message = reserveInWords(binding.tile ?? -1, game, target);
    if (!message || found.has(message)) continue;
    found.set(message, foundAt(binding, fault('warning', 'reserved-tile', message, 'Use another tile.')));
  }
  return [...found.values()];
}
