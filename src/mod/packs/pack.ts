import { gamePlaces } from '../../assets/game-files.js';
import { unlessBadInput } from '../../core/errors.js';
import { findFileIn } from '../../core/find-files.js';
import type { FileLookup } from '../../core/lookup.js';
import { extensionOf, folderOf, isBelow } from '../../core/paths.js';

/** A folder or an archive as a port sees it: its own files over those of the game. */
export interface Pack {
  root: string;
  lookup: FileLookup;
  /** The folders of filter/ that hold, in rising order of precedence. */
  filters: string[];
  /** Those filters, the root, and the game's archives that lie in it, in the order of a search. */
  own: string[];
  /** The game's folder and archives, if they are known. */
  game: string[];
  /** Its files, if they are not simply all that lie below the root. */
  files?: string[];
}

/** The extensions of the archives that the ports load. */
export const ARCHIVE_EXTENSIONS = ['zip', 'pk3', 'pk4', 'ipk3', 'kpf', 'grp', 'rff', 'wad'];
const ZIPS = ARCHIVE_EXTENSIONS.slice(0, 5);

/** Whether a file is an archive, going by its name. */
export const isArchiveName = (path: string): boolean => ARCHIVE_EXTENSIONS.includes(extensionOf(path));

/** Whether it is one of the kinds that only Doom's ports have. */
export const isDoomArchiveName = (path: string): boolean => ['pk3', 'ipk3', 'wad'].includes(extensionOf(path));

/** Opens the pack at `root`. A ZIP in it is a pack of its own, and a damaged archive has nothing to offer. */
export function openPack(root: string, lookup: FileLookup, gameDir?: string): Pack {
  const isOwn = (place: string): boolean =>
    place === root || (!ZIPS.includes(extensionOf(place)) && unlessBadInput(() => lookup.list(place)) !== undefined);
  const own = gamePlaces(root, lookup).filter(isOwn);
  return { root, lookup, filters: [], own, game: gameDir === undefined ? [] : gamePlaces(gameDir, lookup) };
}

/** The top of a pack and the filters over it, in the order in which a port reads them. */
export const layersOf = ({ root, filters }: Pack): string[] => [root, ...filters];

/** The path of the file that a script calls `name`. */
export function locate({ lookup, own, game }: Pack, name: string): string | undefined {
  return findFileIn([...own, ...game], name, lookup);
}

/** Whether `path` is one of the installed game's files, and not the pack's own. */
export function belongsToGame(path: string, { root, game }: Pack): boolean {
  return !isBelow(path, root) && game.some((place) => isBelow(path, place));
}

/** Whether `path` lies in an archive of any kind. */
export function isInArchive(path: string, lookup: FileLookup): boolean {
  const folder = folderOf(path);
  return folderOf(folder) !== folder && (!lookup.isFolder(folder) || isInArchive(folder, lookup));
}
