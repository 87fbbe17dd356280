// From the inputs of `pack` to files with their names in the archive, and with the ids that they had before.

import type { EntryHeader } from '../core/archive.js';
import { inFile } from '../core/errors.js';
import { foldName } from '../core/file-names.js';
import { baseName, folderOf, joinPath } from '../core/paths.js';
import { readRfs } from '../formats/archive/rfs.js';
import type { NewFile, PackOptions } from '../mod/pack.js';
import { ID_SCRIPT } from '../mod/unpack.js';
import type { DiskLookup } from './disk-lookup.js';
import type { Input } from './inputs.js';
import { planOutputs } from './output-plan.js';

/** Reads `inputs` as the new files of an archive. */
export function filesToPack(inputs: readonly Input[], options: PackOptions, lookup: DiskLookup): NewFile[] {
  const names = options.format === 'ZIP' ? zipNames(inputs, options) : inputs.map(({ path }) => baseName(path));
  const files = inputs.map(({ path }, place) => ({ name: names[place], bytes: lookup.read(path), source: path }));
  if (options.format !== 'RFF') return files;

  const byPath = new Map(files.map((file) => [foldName(file.source), file]));
  const known = earlierEntries(inputs, lookup).flatMap(({ name, id, flags }) => {
    const file = byPath.get(foldName(name));
    return file ? { ...file, id, flags } : [];
  });
  const knownPaths = new Set(known.map(({ source }) => source));
  return [...known, ...files.filter(({ source }) => !knownPaths.has(source))];
}

/** A file keeps its path below the inputs' common folder, unless more of its path is the name of an existing entry. */
function zipNames(inputs: readonly Input[], { existing = [] }: PackOptions): string[] {
  const taken = new Set(existing.map(({ name }) => foldName(name)));
  return planOutputs(inputs, { outputFolder: '', currentFolder: '' }).map((name, place) => {
    const parts = inputs[place].path.split('/');
    const endings = parts.map((_, start) => parts.slice(start).join('/'));
    return endings.find((ending) => ending.length >= name.length && taken.has(foldName(ending))) ?? name;
  });
}

/** What the inputs were in the RFF that holds them, or that they were unpacked from. Each is named by its path. */
function earlierEntries(inputs: readonly Input[], lookup: DiskLookup): EntryHeader[] {
  const folders = new Set(inputs.flatMap(({ root, path }) => [root, folderOf(path)]));
  return [...folders].flatMap((folder) => {
    const script = lookup.find(joinPath(folder, ID_SCRIPT));
    const entries = script ? inFile(script, () => readRfs(lookup.read(script))) : lookup.archive(folder)?.members;
    return (entries ?? []).map(({ name, id, flags }) => ({ name: joinPath(folder, name), id, flags }));
  });
}
