// A model's parts, frames or views are files with numbered names. A shorter series leaves some of a longer one behind.

import { foldName } from '../../core/file-names.js';
import { compareText, groupBy } from '../../core/lists.js';
import type { FileLookup } from '../../core/lookup.js';
import { folderOf, joinPath, withoutExtension } from '../../core/paths.js';

/** The files that one input gives. */
export interface Series {
  /** For messages, such as "parts". */
  what: string;
  /** Matches the suffix at the end of a name that has no extension. */
  suffix: RegExp;
}

/** For each of `bases`, which have no suffix, the files that are named as its series is and are not among `current`. */
export function leftOverFiles(
  bases: readonly string[],
  { suffix }: Series,
  current: readonly string[],
  lookup: FileLookup,
): string[][] {
  const baseOf = (path: string): string => {
    const stem = withoutExtension(path);
    return foldName(stem.replace(suffix, '') + path.slice(stem.length));
  };
  const known = new Set(current.map(foldName));
  const others = [...new Set(bases.map(folderOf))]
    .flatMap((folder) => lookup.list(folder).map((name) => joinPath(folder, name)))
    .filter((path) => !known.has(foldName(path)))
    .sort((a, b) => a.length - b.length || compareText(a, b));
  const byBase = groupBy(others, baseOf);
  return bases.map((base) => byBase.get(foldName(base)) ?? []);
}
