import { VoxtoolError } from '../core/errors.js';
import { filesNamed, findFile } from '../core/find-files.js';
import type { FileLookup } from '../core/lookup.js';
import { joinPath } from '../core/paths.js';

/** The archives of the games themselves. They go before those of add-ons in the same folder. */
const MAIN_ARCHIVE = /^(blood\.rff|duke3d\.grp|sw\.grp|doom2?\.wad|stuff\.dat)$/i;
const GAME_ARCHIVE = /\.(rff|grp|wad)$/i;
const ZIP_ARCHIVE = /\.(zip|i?pk3)$/i;

/**
 * Where a game's files are looked for, in order: loose in `gameDir`, then in its archives. `gameDir` may itself be an
 * archive. ZIPs beside a game's own archives are downloads or add-ons, so they count only when they are alone.
 */
export function gamePlaces(gameDir: string, lookup: FileLookup): string[] {
  const folder = gameDir === '' ? '' : lookup.find(gameDir);
  if (folder === undefined) {
    throw new VoxtoolError('missing', 'there is no such game folder', {
      file: gameDir,
      hint: 'Name the folder in which the game is installed.',
    });
  }
  const names = lookup.list(folder);
  const named = (pattern: RegExp): string[] => names.filter((name) => pattern.test(name));
  const own = new Set([...named(MAIN_ARCHIVE), ...named(GAME_ARCHIVE)]);
  return [folder, ...[...(own.size > 0 ? own : named(ZIP_ARCHIVE))].map((name) => joinPath(folder, name))];
}

/** The path of a game's file, loose or in one of its archives. Of several `names`, the first in a place wins. */
export function findGameFile(
  gameDir: string,
  names: string | readonly string[],
  lookup: FileLookup,
): string | undefined {
  for (const place of gamePlaces(gameDir, lookup)) {
    for (const name of [names].flat()) {
      const path = findFile(joinPath(place, name), lookup);
      if (path !== undefined) return path;
    }
  }
  return undefined;
}

/** The paths of a game's files whose names match `pattern`, by name. Each name comes from the first place that has it. */
export function listGameFiles(gameDir: string, pattern: RegExp, lookup: FileLookup): string[] {
  return filesNamed(gamePlaces(gameDir, lookup), pattern, lookup);
}
