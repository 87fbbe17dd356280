import type { FileLookup } from '../../core/lookup.js';
import { oncePer, oncePerObject } from '../../core/once.js';

/**
 * Makes `work` run once for each folder of each lookup, since a batch sends hundreds of models through one. It gets
 * the folder's true path and the names in it, of which a folder that does not exist has none.
 */
export function oncePerFolder<T>(
  work: (folder: string, names: string[], lookup: FileLookup) => T,
): (folder: string, lookup: FileLookup) => T {
  const inLookup = oncePerObject((lookup: FileLookup) =>
    oncePer((folder: string) => {
      const found = folder === '' ? '' : lookup.find(folder);
      return work(found ?? folder, found === undefined ? [] : lookup.list(found), lookup);
    }),
  );
  return (folder, lookup) => inLookup(lookup)(folder);
}
