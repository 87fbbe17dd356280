// A file is written under a hidden name and then renamed, so that it is whole or absent whenever the process stops.

import fs from 'node:fs';
import type { ByteStream } from '../../core/byte-writer.js';
import { VoxtoolError } from '../../core/errors.js';
import { option } from '../../core/option-names.js';
import { baseName, folderOf, joinPath } from '../../core/paths.js';
import { fileSource } from './archive-source.js';
import { statOf } from './file-tree.js';
import { checkUnchanged, type FileVersions, ifUnchanged } from './file-versions.js';
import { realPath } from './output-guard.js';
import { codeOf, onDisk, sleep } from './system-errors.js';

/** A file to write. */
export interface OutputFile {
  /** Absolute, with forward slashes. */
  path: string;
  bytes: Uint8Array;
}

/** An {@link OutputFile}, or one that is made while it is written. */
export interface FileToWrite extends Pick<OutputFile, 'path'> {
  bytes: Uint8Array | ByteStream;
}

/** Whether a file of other content is kept as `NAME.bak`. A function decides that from the old content. */
export type BackupRule = boolean | ((old: Uint8Array) => boolean);

/** How to treat what is there already. */
export interface ReplaceOptions {
  backup?: BackupRule;
  /** The files that were read to make the new ones. If one of these that is to be written has changed, none is. */
  updates?: FileVersions;
  /** Works out what would happen, and writes nothing. */
  dryRun?: boolean;
}

/** What became of an {@link OutputFile}. */
export interface Written {
  path: string;
  /** False if it had this content already, and was left alone. */
  changed: boolean;
  /** Where its old content is now. */
  backup?: string;
}

/** A file that is about to be written, and the one that it replaces. */
type Pending = FileToWrite & { old?: fs.Stats };

/** Writes `files`, making folders as needed. None is replaced until all are safely on the disk. */
export function writeFiles(files: readonly FileToWrite[], options: ReplaceOptions = {}): Written[] {
  const { backup, updates, dryRun } = options;
  const versions = new Map<string, string>();
  for (const { path } of files) if (updates?.has(path)) versions.set(path, updates.get(path) as string);

  const pending: Pending[] = [];
  const written = files.map(({ path, bytes }): Written => {
    const old = statOf(path);
    if (old && holds(path, bytes)) return { path, changed: false };
    if (old) checkReplaceable(path, old);
    else checkFolders(path);
    const kept = old && backup ? backupOf(path, backup) : undefined;
    if (kept && !fs.existsSync(kept.path)) pending.push(kept);
    pending.push({ path, bytes, old });
    return { path, changed: true, backup: kept?.path };
  });
  // Two runs that make the same edit give the same bytes, so a file that looks done may lack this run's edit.
  if (pending.length === 0) checkUnchanged(versions);
  else if (!dryRun) replaceAll(pending, versions);
  return written;
}

function holds(path: string, bytes: FileToWrite['bytes']): boolean {
  const stats = statOf(path);
  if (!stats?.isFile() || stats.size !== bytes.length) return false;
  if (!('pieces' in bytes)) return onDisk('read', path, () => fs.readFileSync(path)).equals(bytes);
  const file = fileSource(path);
  let offset = 0;
  for (const piece of bytes.pieces()) {
    if (Buffer.compare(file.read(offset, piece.length), piece) !== 0) return false;
    offset += piece.length;
  }
  return true;
}

/** Refuses a path that leads through a file, as one into an archive does, so that a dry run tells of it too. */
function checkFolders(path: string): void {
  const folder = folderOf(path);
  const stats = statOf(folder);
  if (!stats && folderOf(folder) !== folder) checkFolders(folder);
  if (!stats?.isFile()) return;
  throw new VoxtoolError('io', 'cannot write into it: it is a file, not a folder', {
    file: folder,
    hint: 'Choose another path. To put a file into an archive, use "voxtool pack --update".',
  });
}

/** A rename would also replace a read-only file or a device, so they are refused. */
function checkReplaceable(path: string, stats: fs.Stats): void {
  if (stats.isFile() && stats.mode & 0o222) return;
  const [cause, hint] = stats.isFile()
    ? ['the file is read-only', `Clear its read-only mark, or write somewhere else with ${option('output')}.`]
    : [
        stats.isDirectory() ? 'it is a folder' : 'it is not an ordinary file',
        `Write somewhere else with ${option('output')}.`,
      ];
  throw new VoxtoolError('io', `cannot write: ${cause}`, { file: path, hint });
}

/** The first of `NAME.bak`, `NAME.2.bak` and so on that is free, or has this content already. */
function backupOf(original: string, isWanted: Exclude<BackupRule, false>): OutputFile | undefined {
  const bytes = onDisk('read', original, () => fs.readFileSync(original));
  if (isWanted !== true && !isWanted(bytes)) return undefined;
  for (let number = 1; ; number++) {
    const path = number === 1 ? `${original}.bak` : `${original}.${number}.bak`;
    if (!fs.existsSync(path) || holds(path, bytes)) return { path, bytes };
  }
}

function replaceAll(files: readonly Pending[], versions: FileVersions): void {
  const drafts: { path: string; target: string; draft: string }[] = [];
  let renamed = 0;
  try {
    for (const { path, bytes, old } of files) {
      const target = old ? realPath(path) : path;
      const draft = joinPath(folderOf(target), `.${baseName(target).slice(0, 32)}.${process.pid}-${drafts.length}.tmp`);
      onDisk('write', path, () => fs.mkdirSync(folderOf(target), { recursive: true }));
      drafts.push({ path, target, draft });
      onDisk('write', path, () => writeDraft(draft, bytes, old));
    }
    ifUnchanged(versions, () => {
      for (const { path, target, draft } of drafts) {
        onDisk('write', path, () => renamePatiently(draft, target));
        renamed++;
      }
    });
  } finally {
    for (const { draft } of drafts.slice(renamed)) discard(draft);
  }
}

/** Only a replacement waits for the disk: a power cut can cost a new file nothing that was there before. */
function writeDraft(draft: string, bytes: FileToWrite['bytes'], old?: fs.Stats): void {
  const [mode, flush] = [old?.mode, old !== undefined];
  if (!('pieces' in bytes)) {
    fs.writeFileSync(draft, bytes, { mode, flush });
    return;
  }
  const file = fs.openSync(draft, 'w', mode);
  try {
    for (const piece of bytes.pieces()) fs.writeFileSync(file, piece);
    if (flush) fs.fsyncSync(file);
  } finally {
    fs.closeSync(file);
  }
}

function discard(draft: string): void {
  try {
    fs.rmSync(draft);
  } catch {
    // It was never made, or whatever stopped the write holds it still. That first cause is the one to tell.
  }
}

/** On Windows a virus scanner or an indexer holds a new file for a moment. This waits up to 1.3 seconds in all. */
function renamePatiently(from: string, to: string): void {
  for (let wait = 10; ; wait *= 2) {
    try {
      fs.renameSync(from, to);
      return;
    } catch (error) {
      if (wait > 1000 || !['EPERM', 'EBUSY', 'EACCES'].includes(codeOf(error) ?? '')) throw error;
      sleep(wait);
    }
  }
}
