// A build on the disk. If nothing has changed since the last, it ends before the project file is even parsed.

import { folderOf } from '../../core/paths.js';
import type { DiskLookup } from '../disk/disk-lookup.js';
import { absolutePath } from '../disk/user-paths.js';
import { BuildCache } from './cache.js';
import { lastBuild } from './last-build.js';
import type { DiskBuild, DiskBuildOptions } from './types.js';

export type { BuiltMod, DiskBuild } from './types.js';

/** Builds the project at `path`, which is its file or its folder. Bad input is among the mistakes, and never thrown. */
export async function buildOnDisk(path: string, disk: DiskLookup, options: DiskBuildOptions): Promise<DiskBuild> {
  const { targets, gameDir, usualGameDir, output, namesFile, dryRun } = options;
  const whole = absolutePath(path);
  const request = JSON.stringify([whole, targets, gameDir, usualGameDir, output && absolutePath(output), namesFile]);
  const cache = new BuildCache(disk.isFolder(whole) ? whole : folderOf(whole), { isWritable: !dryRun });
  return lastBuild(request, cache, disk) ?? (await import('./build-anew.js')).buildAnew(whole, request, disk, options);
}
