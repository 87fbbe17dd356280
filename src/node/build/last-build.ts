// What the last build in a folder said, kept with all that it read and wrote.

import { type Dependencies, FileStateReader } from '../disk/dependencies.js';
import type { DiskLookup } from '../disk/disk-lookup.js';
import type { BuildCache } from './cache.js';
import type { DiskBuild } from './types.js';

/** The bundler defines it. */
declare const BUILD_ID: string;

/** There is only one, as a build with other flags may leave files that this one would have to delete. */
const KEY = 'last build';

interface LastBuild {
  buildId: string;
  request: string;
  build: DiskBuild;
  outputs: Dependencies;
}

/** The result of building again, if the last build had the same `request` and the disk is as it left it. */
export function lastBuild(request: string, cache: BuildCache, disk: DiskLookup): DiskBuild | undefined {
  const last = cache.get<LastBuild | undefined>(KEY)?.value;
  if (last?.buildId !== BUILD_ID || last.request !== request) return undefined;
  const digests = cache.fileDigests();
  const fileStates = new FileStateReader(disk, digests);
  const holds = [...last.build.dependencies, last.outputs].every((each) => fileStates.confirms(each));
  if (fileStates.hasNewDigests) cache.putFileDigests(digests);
  return holds ? last.build : undefined;
}

/** Keeps a build that was written. One with leftovers must look at them again each time. */
export function keepBuild(request: string, build: DiskBuild, cache: BuildCache): void {
  const mods = build.mods.map((mod) => ({
    ...mod,
    files: mod.files.map(({ name, digest }) => ({ name, digest })),
    converted: 0,
    changed: false,
  }));
  const answers = mods.flatMap(({ files, paths }) =>
    files.map(({ digest }, at) => [`read ${paths[at]}`, digest] as const),
  );
  const last: LastBuild = {
    buildId: BUILD_ID,
    request,
    build: { ...build, mods, written: [] },
    outputs: { answers: new Map(answers) },
  };
  cache.put(KEY, build.leftovers.length > 0 ? undefined : last);
}
