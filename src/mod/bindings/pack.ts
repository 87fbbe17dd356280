import { VoxtoolError } from '../../core/errors.js';
import { type Finding, fault, foundAt } from '../../core/finding.js';
import type { FileLookup } from '../../core/lookup.js';
import { extensionOf, folderOf, joinPath } from '../../core/paths.js';
import { gamePlaces } from '../game-files.js';

/** A folder or an archive as a port sees it: its own files over those of the game. */
export interface Pack {
  root: string;
  lookup: FileLookup;
  /** The root, and the game's archives that lie in it. */
  own: string[];
  /** The game's folder and archives, if they are known. */
  game: string[];
  /** Its files, if they are not simply all that lie below the root. */
  files?: string[];
}

const ARCHIVES = ['zip', 'pk3', 'pk4', 'ipk3', 'grp', 'rff', 'wad'];
const ZIPS = ARCHIVES.slice(0, 4);

/** Hidden names, and what macOS adds to a ZIP. */
const SKIPPED = /^(\.|__MACOSX$|node_modules$)/;
const MAX_FOLDER_DEPTH = 32;

/** Whether a file is an archive, going by its name. */
export const isArchiveName = (path: string): boolean => ARCHIVES.includes(extensionOf(path));

/** Opens the pack at `root`. A ZIP in it is a pack of its own, and a damaged archive has nothing to offer. */
export function openPack(root: string, lookup: FileLookup, gameDir?: string): Pack {
  const isOwn = (place: string): boolean =>
    place === root ||
    (!ZIPS.includes(extensionOf(place)) && attempt(place, [], () => lookup.list(place)) !== undefined);
  const own = gamePlaces(root, lookup).filter(isOwn);
  return { root, lookup, own, game: gameDir === undefined ? [] : gamePlaces(gameDir, lookup) };
}

/** The path of the file that a script calls `name`. */
export function locate({ lookup, own, game }: Pack, name: string, places = [...own, ...game]): string | undefined {
  for (const place of places) {
    const path = lookup.find(joinPath(place, name));
    if (path !== undefined && !lookup.isFolder(path)) return path;
  }
  return undefined;
}

/** The files directly in `places` whose names match. Each name comes from the first place that has it. */
export function filesNamed({ lookup }: Pack, pattern: RegExp, places: string[]): string[] {
  const paths = new Map<string, string>();
  for (const place of places) {
    for (const name of lookup.list(place).filter((name) => pattern.test(name))) {
      const path = joinPath(place, name);
      if (!paths.has(name.toLowerCase()) && !lookup.isFolder(path)) paths.set(name.toLowerCase(), path);
    }
  }
  return [...paths].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, path]) => path);
}

/** Every file below `folder`. It does not look into archives. `above` has the listings on the way down. */
export function filesBelow(folder: string, lookup: FileLookup, above: string[] = []): string[] {
  const names = lookup.list(folder);
  const listing = names.join('/');
  // A link that leads back to a folder above has no end, and shows only by listing the same names.
  if (above.length > MAX_FOLDER_DEPTH || (names.length > 1 && above.includes(listing))) return [];
  const paths = names.filter((name) => !SKIPPED.test(name)).map((name) => joinPath(folder, name));
  return paths.flatMap((path) => (lookup.isFolder(path) ? filesBelow(path, lookup, [...above, listing]) : [path]));
}

/** Whether `path` lies somewhere below `folder`. */
export function isBelow(path: string, folder: string): boolean {
  return folder === '' || path.startsWith(folder.endsWith('/') ? folder : `${folder}/`);
}

/** `path` as seen from `folder`, if it lies below it. */
export function pathFrom(folder: string, path: string): string {
  return isBelow(path, folder) ? path.slice(folder.length).replace(/^\//, '') : path;
}

/** Whether `path` lies in a GRP, RFF or WAD, which keep their names in upper case. */
export function isInFlatArchive(path: string): boolean {
  return /\.(grp|rff|wad)$|(^|\/)stuff\.dat$/i.test(folderOf(path));
}

/** Runs `work`. Bad input becomes a finding about `file`, so that one bad file does not end a check. */
export function attempt<T>(file: string, findings: Finding[], work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    findings.push(findingOfError(error, file));
    return undefined;
  }
}

/** Bad input as a finding. Any other error is thrown on. */
export function findingOfError(error: unknown, file: string): Finding {
  if (!(error instanceof VoxtoolError)) throw error;
  const { message, line, hint = 'Export, copy or download the file again.' } = error;
  const code = error.code === 'io' || error.code === 'unsupported' ? 'unreadable' : 'damaged';
  return foundAt({ file: error.file ?? file, line }, fault('error', code, message, hint));
}
