import type { FileLookup } from '../../core/lookup.js';

/**
 * Makes `work` run once for each folder of each lookup, since a batch sends hundreds of models through one. It gets
 * the folder's true path and the names in it, of which a folder that does not exist has none.
 */
export function oncePerFolder<T>(
  work: (folder: string, names: string[], lookup: FileLookup) => T,
): (folder: string, lookup: FileLookup) => T {
  const kept = new WeakMap<FileLookup, Map<string, T>>();
  return (folder, lookup) => {
    const results = kept.get(lookup) ?? new Map<string, T>();
    kept.set(lookup, results);
    const known = results.get(folder);
    if (known !== undefined) return known;
    const found = folder === '' ? '' : lookup.find(folder);
    const result = work(found ?? folder, found === undefined ? [] : lookup.list(found), lookup);
    results.set(folder, result);
    return result;
  };
}
