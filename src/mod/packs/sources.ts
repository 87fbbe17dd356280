// Where the reading of a pack starts.

import { VoxtoolError } from '../../core/errors.js';
import { filesBelow } from '../../core/find-files.js';
import type { FileLookup } from '../../core/lookup.js';
import { extensionOf, folderOf, joinPath } from '../../core/paths.js';
import { readDef } from '../../formats/game/def.js';
import { isDoomScript, isEntryName } from './entries.js';
import { aboveFilter, isFilteredOut, locateInAnyGame } from './filters.js';
import type { Pack } from './pack.js';

/** How many folders above a DEF the top of its pack is looked for. */
const MAX_CLIMB = 4;

/** Whether a file binds models: a DEF, SWVOXFIL.TXT, a VOXELDEF, a MODELDEF or VOXEL.DAT. */
export const isScriptName = (path: string): boolean => isDefName(path) || isEntryName(path);

/** Whether a file is a DEF, going by its name. */
export const isDefName = (path: string): boolean => extensionOf(path) === 'def' && !isDoomScript(path);

/** The top of the pack that `source` stands for, and the script that it names if it is one. */
export function resolveSource(source: string, lookup: FileLookup): { root: string; script?: string } {
  const path = source === '' ? '' : lookup.find(source);
  if (path === undefined) {
    throw new VoxtoolError('missing', 'there is no such file or folder', {
      file: source,
      hint: 'Name a DEF, a folder or an archive.',
    });
  }
  if (path === '' || lookup.isFolder(path) || !isScriptName(path)) return { root: path };
  return { root: aboveFilter(isEntryName(path) ? folderOf(path) : rootOfDef(path, lookup)), script: path };
}

/** Names count from the top of the pack. That is the nearest folder, from the DEF's own upwards, that has any. */
function rootOfDef(path: string, lookup: FileLookup): string {
  const { includes, voxels, tiles } = readDef(path, lookup, { locate: () => undefined });
  const pictures = tiles.map((change) => (change.kind === 'art' ? change : change.picture));
  const names = [...includes, ...voxels, ...pictures].flatMap((named) => named?.name ?? []);
  for (let folder = folderOf(path), climbed = 0; climbed <= MAX_CLIMB; folder = folderOf(folder), climbed++) {
    if (names.some((name) => lookup.find(joinPath(folder, name)) !== undefined)) return folder;
  }
  return folderOf(path);
}

/** The DEFs of a pack that no port loads unasked and no other DEF includes. A player adds them with `-mh`. */
export function moduleDefs(pack: Pack): string[] {
  const defs = (pack.files ?? filesBelow(pack.root, pack.lookup)).filter(isDefName);
  const includes = defs.flatMap((path) => readDef(path, pack.lookup, { locate: () => undefined }).includes);
  const included = new Set(includes.map(({ name }) => name).flatMap(locateInAnyGame(pack)));
  const tops = defs.filter((path) => !included.has(path));
  // DEFs that only include one another have no top, and their cycle must still be found.
  return (tops.length > 0 ? tops : defs.slice(0, 1)).filter((path) => !isEntryName(path) && !isFilteredOut(path, pack));
}
