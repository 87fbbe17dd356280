// Searches through a `FileLookup`.

import { compareText } from './lists.js';
import type { FileLookup } from './lookup.js';
import { baseName, folderOf, joinPath, normalizePath } from './paths.js';

/** Hidden names, and what macOS adds to a ZIP. */
const SKIPPED = /^(\.|__MACOSX$|node_modules$)/;
const MAX_FOLDER_DEPTH = 32;

/** Whether a name comes from text in a code page, whose letters outside ASCII are read as U+FFFD. */
export const hasLostLetters = (name: string): boolean => name.includes('\ufffd');

/** The only one of `names` that differs from `name` just in letter case and in letters outside ASCII. */
export function recodedName(name: string, names: Iterable<string>): string | undefined {
  const blur = (text: string): string =>
    text
      .normalize()
      .replace(/[^ -~]+/g, '?')
      .toLowerCase();
  const matches = [...names].filter((other) => blur(other) === blur(name));
  return matches.length === 1 ? matches[0] : undefined;
}

/** Like `lookup.find`, for a path read from text. A part with lost letters stands for the only name that fits it. */
export function findRecoded(path: string, lookup: FileLookup): string | undefined {
  const found = lookup.find(path);
  if (found !== undefined || !hasLostLetters(path)) return found;
  const whole = normalizePath(path);
  const [above, part] = [folderOf(whole), baseName(whole)];
  if (above === whole) return undefined;
  const folder = above && findRecoded(above, lookup);
  if (folder === undefined) return undefined;
  const name = hasLostLetters(part) ? recodedName(part, lookup.list(folder)) : part;
  return name && lookup.find(joinPath(folder, name));
}

/** The true path of a file, but not of a folder, as {@link findRecoded} finds it. */
export function findFile(path: string, lookup: FileLookup): string | undefined {
  const found = findRecoded(path, lookup);
  return found === undefined || lookup.isFolder(found) ? undefined : found;
}

/** The true path of the file `name` in the first of the folders and archives `places` that has it. */
export function findFileIn(places: readonly string[], name: string, lookup: FileLookup): string | undefined {
  for (const place of places) {
    const path = findFile(joinPath(place, name), lookup);
    if (path !== undefined) return path;
  }
  return undefined;
}

/** The files directly in `places` whose names match, by name. Each name comes from the first place that has it. */
export function filesNamed(places: readonly string[], pattern: RegExp, lookup: FileLookup): string[] {
  const paths = new Map<string, string>();
  for (const place of places) {
    for (const name of lookup.list(place).filter((name) => pattern.test(name))) {
      const path = joinPath(place, name);
      if (!paths.has(name.toLowerCase()) && !lookup.isFolder(path)) paths.set(name.toLowerCase(), path);
    }
  }
  return [...paths].sort(([a], [b]) => compareText(a, b)).map(([, path]) => path);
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
