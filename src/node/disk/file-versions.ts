// Two programs that read a file, change it and write it back at once would lose one of the changes.

import fs from 'node:fs';
import { VoxtoolError } from '../../core/errors.js';
import { folderOf, joinPath } from '../../core/paths.js';
import { realPath } from './output-guard.js';
import { codeOf, explainRefusal, sleep } from './system-errors.js';

/** By absolute path, a text that changes whenever the file is written, made or removed. */
export type FileVersions = ReadonlyMap<string, string>;

/** A lock is held for a few renames. One that stays this long was left by a run that was killed. */
const STALE_LOCK_MS = 5000;
const RETRY_MS = 10;

/** The files as they are now. Take this before reading them. */
export function versionsOf(paths: readonly string[]): FileVersions {
  return new Map(paths.map((path) => [path, versionOf(path)]));
}

/** The first file that is no longer at its version. */
export function firstChanged(versions: FileVersions): string | undefined {
  return [...versions].find(([path, version]) => versionOf(path) !== version)?.[0];
}

/** Throws if a file is no longer at its version. */
export function checkUnchanged(versions: FileVersions): void {
  const file = firstChanged(versions);
  if (file === undefined) return;
  throw new VoxtoolError('conflict', 'another program changed it while voxtool was working on it', {
    file,
    hint: 'It was left as that program wrote it. Run the command again for this file.',
  });
}

/** Runs `replace` if no file has changed, and lets no other run of voxtool come between the look and the change. */
export function ifUnchanged(versions: FileVersions, replace: () => void): void {
  const folders = new Set([...versions.keys()].map((path) => folderOf(realPath(path))));
  const locks: string[] = [];
  try {
    for (const folder of [...folders].sort()) locks.push(lock(folder));
    checkUnchanged(versions);
    replace();
  } finally {
    for (const path of locks) fs.rmSync(path, { force: true });
  }
}

function versionOf(path: string): string {
  try {
    const { ino, size, mtimeNs } = fs.statSync(path, { bigint: true });
    return `${ino} ${size} ${mtimeNs}`;
  } catch {
    return 'absent';
  }
}

function lock(folder: string): string {
  const path = joinPath(folder, '.voxtool.lock');
  for (let waited = 0; ; waited += RETRY_MS) {
    try {
      if (waited === STALE_LOCK_MS) fs.rmSync(path, { force: true });
      fs.closeSync(fs.openSync(path, 'wx'));
      return path;
    } catch (error) {
      // Windows says EPERM of a file that is being deleted.
      const isTaken = ['EEXIST', 'EPERM'].includes(codeOf(error) ?? '');
      if (!isTaken || waited > 2 * STALE_LOCK_MS) throw explainRefusal(error, 'write', path);
      sleep(RETRY_MS);
    }
  }
}
