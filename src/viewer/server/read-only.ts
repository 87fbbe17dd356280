// Whether the viewer may change files, told before any edit is made.

import { accessSync, constants } from 'node:fs';
import { VoxtoolError } from '../../core/errors.js';
import { baseName, folderOf } from '../../core/paths.js';
import { modeDependencies } from '../../node/disk/dependencies.js';
import { diskLookup } from '../../node/disk/disk-lookup.js';
import { statOf } from '../../node/disk/file-tree.js';
import { outputGuard } from '../../node/disk/output-guard.js';
import type { OpenModels } from './open-models.js';

/** Why a file, which may be new, is in a place where the viewer writes nothing. */
export function refusalOfPlace(
  path: string,
  openModels: OpenModels,
  gameDir = openModels.options.gameDir,
): string | undefined {
  if (openModels.drops.holds(path)) return 'A browser cannot write to a file that was dropped on it.';
  if (isInArchive(path)) return 'The file lies in an archive. "voxtool pack --update" puts a copy back.';
  const isInGame = throws(() => outputGuard({ gameDir })(path));
  return isInGame ? 'The file lies in the game folder, which voxtool only reads.' : undefined;
}

/** Why the system would not let some files be written. A change in that raises the revision of `topic`. */
export function refusalOfSystem(paths: string[], openModels: OpenModels, topic: string): string | undefined {
  const existing = paths.filter((path) => statOf(path));
  openModels.follow(topic, modeDependencies(existing, diskLookup()));
  const marked = existing.find((path) => !((statOf(path)?.mode ?? 0) & 0o222));
  if (marked) return `${baseName(marked)} is read-only. Clear that mark to save into it.`;
  const isShut = (path: string): boolean => throws(() => accessSync(folderOf(path), constants.W_OK));
  return existing.some(isShut) ? 'Its folder cannot be written to.' : undefined;
}

/** The error for a save that is refused. */
export function cannotChange(file: string, hint?: string): VoxtoolError {
  return new VoxtoolError('conflict', 'it cannot be changed here', { file, hint });
}

/** What the disk has nearest to a path in an archive is that archive, a file. */
function isInArchive(path: string): boolean {
  const folder = folderOf(path);
  return folder !== path && (statOf(folder)?.isFile() ?? isInArchive(folder));
}

function throws(attempt: () => void): boolean {
  try {
    attempt();
    return false;
  } catch {
    return true;
  }
}
