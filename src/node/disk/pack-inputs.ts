// From the inputs of `pack` to files with their names in the archive, and with the ids that they had before.

import type { ArchiveMember, EntryHeader } from '../../core/archive.js';
import { inFile } from '../../core/errors.js';
import { foldName } from '../../core/file-names.js';
import { baseName, folderOf, joinPath } from '../../core/paths.js';
import { checkArchiveSize, checkZipCount } from '../../formats/archive/checks.js';
import { readRfs } from '../../formats/archive/rfs.js';
import type { NewFile, Packing } from '../../operations/archive/types.js';
import { ID_SCRIPT } from '../../operations/archive/unpack.js';
import type { DiskLookup } from './disk-lookup.js';
import { statOf } from './file-tree.js';
import type { Input } from './inputs.js';
import { layoutAmong } from './output-plan.js';

/** Reads `inputs` as the new files of an archive, unless they alone are more than it can hold. */
export function filesToPack(inputs: readonly Input[], options: Packing, lookup: DiskLookup): NewFile[] {
  if (options.format === 'ZIP') checkZipCount(inputs.length);
  else checkArchiveSize(inputs.reduce((sum, { path }) => sum + (statOf(path)?.size ?? 0), 0));
  const names = options.format === 'ZIP' ? zipNames(inputs, options) : inputs.map(({ path }) => baseName(path));
  const files = inputs.map(({ path }, place) => ({ name: names[place], bytes: lookup.read(path), source: path }));
  if (options.format !== 'RFF') return files;

  const byPath = new Map(files.map((file) => [foldName(file.source), file]));
  const folders = new Set(inputs.flatMap(({ root, path }) => [root, folderOf(path)]));
  const known = [...folders].flatMap((folder) =>
    earlierEntries(folder, lookup).flatMap(({ name, id, flags, read }) => {
      const file = byPath.get(foldName(joinPath(folder, name)));
      return file ? { ...file, id, flags, bytes: read ? inFile(folder, read) : file.bytes } : [];
    }),
  );
  const knownPaths = new Set(known.map(({ source }) => source));
  return [...known, ...files.filter(({ source }) => !knownPaths.has(source))];
}

/** A file keeps its path below the inputs' common folder, unless more of its path is the name of an existing entry. */
function zipNames(inputs: readonly Input[], { existing = [] }: Packing): string[] {
  const taken = new Set(existing.map(({ name }) => foldName(name)));
  const layoutOf = layoutAmong(inputs);
  return inputs.map((input) => {
    const name = joinPath(layoutOf(input), baseName(input.path));
    const parts = input.path.split('/');
    const endings = parts.map((_, start) => parts.slice(start).join('/'));
    return endings.find((ending) => ending.length >= name.length && taken.has(foldName(ending))) ?? name;
  });
}

/** The entries of the RFF that `folder` is, or was unpacked from. */
function earlierEntries(folder: string, lookup: DiskLookup): (EntryHeader & Partial<ArchiveMember>)[] {
  const script = lookup.find(joinPath(folder, ID_SCRIPT));
  if (script) return inFile(script, () => readRfs(lookup.read(script)));
  const archive = lookup.archive(folder);
  return archive?.format === 'RFF' ? archive.members : [];
}
