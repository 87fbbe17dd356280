// Searches through a `FileLookup`.

import { compareText } from './lists.js';
import type { FileLookup } from './lookup.js';
import { joinPath } from './paths.js';

/** Hidden names, and what macOS adds to a ZIP. */
const SKIPPED = /^(\.|__MACOSX$|node_modules$)/;
const MAX_FOLDER_DEPTH = 32;

/** The true path of a file, but not of a folder, named in any letter case. */
export function findFile(path: string, lookup: FileLookup): string | undefined {
  const found = lookup.find(path);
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
