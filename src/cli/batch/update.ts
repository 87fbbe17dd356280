import { diskLookup } from '../../node/disk/disk-lookup.js';
import { type FileVersions, firstChanged, versionsOf } from '../../node/disk/file-versions.js';
import type { Call } from '../arguments/command.js';

/** Every failed try means that another run has succeeded, so this is also how many may run at once. */
const TRIES = 100;

/**
 * Runs a command that reads `paths` and writes them back, which must save with the versions that it is given. If
 * another program gets in between, the command starts again from that program's result.
 */
export async function runUpdate<V, Result>(
  call: Call<V>,
  paths: readonly string[],
  update: (call: Call<V>, versions: FileVersions) => Promise<Result>,
): Promise<Result> {
  for (let tries = 1; ; tries++) {
    const names = diskLookup();
    const versions = versionsOf(paths.map((path) => names.find(path) ?? path));
    try {
      return await update({ ...call, lookup: diskLookup() }, versions);
    } catch (error) {
      if (tries === TRIES || firstChanged(versions) === undefined) throw error;
    }
  }
}
