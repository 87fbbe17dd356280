// GZDoom and Raze lay filter/GAME/ over the top of a pack while that game runs.

import { findFileIn } from '../../core/find-files.js';
import { baseName, folderOf, isBelow, joinPath } from '../../core/paths.js';
import { PORT_FACTS, type Target } from '../../ports/index.js';
import { locate, type Pack } from './pack.js';

/** The next wider filter of a name without dots. A dotted name drops its last part. */
const WIDER = new Map([
  ...['doom', 'heretic', 'hexen', 'strife', 'chex'].map((game) => [game, `game-${game}`] as const),
  ['game-doom', 'game-doomchex'],
  ['game-chex', 'game-doomchex'],
  ['game-doomchex', 'game-doomstrifechex'],
  ['game-strife', 'game-doomstrifechex'],
  ['game-heretic', 'game-raven'],
  ['game-hexen', 'game-raven'],
  ...['duke', 'nam', 'ww2gi'].map((game) => [game, 'dukelike'] as const),
  ['dukelike', 'dukeengine'],
  ['redneck', 'dukeengine'],
]);

/** The folders in a pack's filter/. */
export function filterFolders({ root, lookup }: Pick<Pack, 'root' | 'lookup'>): string[] {
  const folder = lookup.find(joinPath(root, 'filter'));
  if (folder === undefined || !lookup.isFolder(folder)) return [];
  return lookup
    .list(folder)
    .map((name) => joinPath(folder, name))
    .filter((path) => lookup.isFolder(path));
}

/**
 * The pack as `target` sees it in each game: first with no filter, and then with each filter and the wider ones that
 * hold with it. A `script` that lies in a filter is seen only where that holds.
 */
export function viewsOf(pack: Pack, target: Target, script?: string): Pack[] {
  const folders = filterFolders(pack);
  const views = folders.map((folder): Pack => {
    const filters = widening(gameOf(folder)).flatMap((game) => folders.filter((other) => gameOf(other) === game));
    return { ...pack, filters: filters.toReversed(), own: [...filters, ...pack.own] };
  });
  const home = script === undefined ? undefined : folders.find((folder) => isBelow(script, folder));
  if (home !== undefined) return views.filter(({ filters }) => filters.includes(home));
  return PORT_FACTS[target].hasFilters ? [pack, ...views] : [pack];
}

/** A search for every file that a name stands for in one game or another. */
export function locateInAnyGame(pack: Pack): (name: string) => string[] {
  const folders = filterFolders(pack);
  return (name) =>
    [locate(pack, name), ...folders.map((folder) => findFileIn([folder], name, pack.lookup))].flatMap(
      (path) => path ?? [],
    );
}

/** Whether `path` lies in a filter that does not hold in this view of the pack. */
export function isFilteredOut(path: string, pack: Pack): boolean {
  return filterFolders(pack).some((folder) => isBelow(path, folder) && !pack.filters.includes(folder));
}

/** The filter in which a path from a pack's top lies, if any, and the name that it has there. */
export function splitFilter(path: string): { filter: string; name: string } {
  const [, filter = '', name = path] = /^filter\/([^/]+)\/(.*)$/i.exec(path) ?? [];
  return { filter, name };
}

/** The top of the pack whose names start at `folder`, which may be one of its filters. */
export function aboveFilter(folder: string): string {
  const parent = folderOf(folder);
  return baseName(parent).toLowerCase() === 'filter' ? folderOf(parent) : folder;
}

/** GZDoom still takes `doom.doom2`, an earlier name of `doom.id.doom2`. */
function gameOf(folder: string): string {
  return baseName(folder)
    .toLowerCase()
    .replace(/^doom\.doom/, 'doom.id.doom');
}

function widening(game: string | undefined): string[] {
  if (!game) return [];
  return [game, ...widening(game.includes('.') ? game.slice(0, game.lastIndexOf('.')) : WIDER.get(game))];
}
