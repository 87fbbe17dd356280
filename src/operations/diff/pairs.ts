// Which file of one pack is which of the other.

import { crc32 } from '../../core/crc32.js';
import { unlessBadInput, VoxtoolError } from '../../core/errors.js';
import { foldName, isBackup } from '../../core/file-names.js';
import { filesBelow } from '../../core/find-files.js';
import { compareCounting, groupBy, sameNumbers } from '../../core/lists.js';
import type { FileLookup } from '../../core/lookup.js';
import { baseName, extensionOf, joinPath, pathFrom, stemOf, withoutExtension } from '../../core/paths.js';
import { MODEL_EXTENSIONS, readVoxelFile } from '../../formats/voxel/index.js';
import { isKvx } from '../../formats/voxel/kvx.js';

/** A file in two versions, as paths. It lacks one if it was added or removed. */
export interface Pair {
  /** Its path from the top of the later pack, or else of the earlier. */
  name: string;
  before?: string;
  after?: string;
  /** Its path from the top of the earlier pack, if its content alone tells that it is the same file. */
  renamedFrom?: string;
}

/** What two paths hold. */
export interface Pairing {
  /** The tops of the two packs. There are none where a single model is compared. */
  roots?: [string, string];
  models: Pair[];
  others: Pair[];
}

/** Pairs two models, a model and its namesake in a pack, or all files of two folders or archives. */
export function pairFiles(a: string, b: string, lookup: FileLookup): Pairing {
  const paths = [a, b].map((path) => {
    const found = path === '' ? '' : lookup.find(path);
    if (found !== undefined) return found;
    throw new VoxtoolError('missing', 'there is no such file or folder', { file: path, hint: 'Check the name.' });
  });
  const arePacks = paths.map((path) => path === '' || lookup.isFolder(path) || lookup.list(path).length > 0);
  if (arePacks.includes(false)) {
    const [before, after] = paths.map((path, side) =>
      arePacks[side] ? namesake(paths[1 - side], path, lookup) : path,
    );
    return { models: [{ name: baseName(after), before, after }], others: [] };
  }

  const [first, second] = paths.map((path) => topOf(path, lookup));
  const files = [first, second]
    .map((root) => filesBelow(root, lookup).filter((path) => !isBackup(path)))
    .map((all) => groupBy(all, (path) => isModel(path, lookup)));
  const pairsOf = (areModels: boolean, keys: Key[]): Pair[] =>
    pairUp(
      files.map((groups) => groups.get(areModels) ?? []),
      [first, second],
      keys,
    );
  const byContent: Key = (_, path) => String(unlessBadInput(() => crc32(readVoxelFile(path, lookup))) ?? path);
  const models = pairsOf(true, [foldName, (name) => foldName(withoutExtension(name)), foldedStem, byContent]);
  if (models.length === 0) {
    throw new VoxtoolError('missing', `neither it nor ${baseName(paths[0])} holds a voxel model`, {
      file: paths[1],
      hint: `A search takes .${MODEL_EXTENSIONS.join(', .')}, and does not look into the archives in a folder.`,
    });
  }
  return { roots: [first, second], models, others: pairsOf(false, [foldName]) };
}

/** What two files must share to be one. It gets a file's path from the top, and its whole path. */
type Key = (name: string, path: string) => string;

const foldedStem = (path: string): string => foldName(stemOf(path));

/** Tries each key in turn on the files that are left. A key that several of them have settles nothing. */
function pairUp(files: string[][], roots: string[], keys: Key[]): Pair[] {
  const left = files.map((paths) => new Set(paths));
  const pairs: Pair[] = [];
  const nameOf = (side: number, path: string): string => pathFrom(roots[side], path);
  for (const key of [(name: string) => name, ...keys]) {
    if (left.some(({ size }) => size === 0)) break;
    const [olds, news] = left.map((paths, side) => groupBy(paths, (path) => key(nameOf(side, path), path)));
    for (const [shared, [after, rival]] of news) {
      const [before, oldRival] = olds.get(shared) ?? [];
      if (before === undefined || (rival ?? oldRival) !== undefined) continue;
      const isRenamed = foldedStem(before) !== foldedStem(after);
      pairs.push({ name: nameOf(1, after), before, after, ...(isRenamed && { renamedFrom: nameOf(0, before) }) });
      left[0].delete(before);
      left[1].delete(after);
    }
  }
  for (const before of left[0]) pairs.push({ name: nameOf(0, before), before });
  for (const after of left[1]) pairs.push({ name: nameOf(1, after), after });
  return pairs.sort((one, other) => compareCounting(one.name, other.name));
}

/** A download often has all of a pack in one folder, which is named after its version. */
function topOf(root: string, lookup: FileLookup): string {
  const names = lookup.list(root);
  const only = names.length === 1 ? joinPath(root, names[0]) : undefined;
  return only !== undefined && lookup.isFolder(only) && lookup.list(only).length > 1 ? only : root;
}

/** Doom's models need no extension. */
function isModel(path: string, lookup: FileLookup): boolean {
  const extension = extensionOf(path);
  return MODEL_EXTENSIONS.includes(extension) || (extension === '' && isKvx(readVoxelFile(path, lookup)));
}

function namesake(model: string, pack: string, lookup: FileLookup): string {
  const alike = filesBelow(pack, lookup).filter(
    (path) => foldedStem(path) === foldedStem(model) && isModel(path, lookup),
  );
  const exact = alike.filter((path) => extensionOf(path) === extensionOf(model));
  const found = exact.length > 0 ? exact : alike;
  if (found.length === 1) return found[0];
  const cause = `it holds ${found.length > 0 ? 'several models' : 'no model'} called ${stemOf(model)}`;
  throw new VoxtoolError('missing', cause, { file: pack, hint: 'Name two models, or two folders or archives.' });
}

/** Whether both files of a pair are there, with the same bytes. */
export function isUnchanged({ before, after }: Pair, lookup: FileLookup): boolean {
  const read = (path: string): Uint8Array =>
    MODEL_EXTENSIONS.includes(extensionOf(path)) ? readVoxelFile(path, lookup) : lookup.read(path);
  return before !== undefined && after !== undefined && sameNumbers(read(before), read(after));
}
