// A build that has work to do: it takes from the cache what still holds, makes the rest, and writes all targets or none.

import { asBadInput } from '../../core/errors.js';
import { folderOf } from '../../core/paths.js';
import { buildMod } from '../../mod/build/index.js';
import { inOrder } from '../../mod/project/mistakes.js';
import { readProject } from '../../mod/project/read.js';
import { type Dependencies, record } from '../disk/dependencies.js';
import type { DiskLookup } from '../disk/disk-lookup.js';
import { realPath } from '../disk/output-guard.js';
import { isWithin } from '../disk/user-paths.js';
import { BuildCache } from './cache.js';
import { Incremental } from './incremental.js';
import { keepBuild } from './last-build.js';
import { type Mod, Outputs } from './outputs.js';
import type { DiskBuild, DiskBuildOptions } from './types.js';

/** Builds the project at an absolute `path`, and keeps the result for the same `request`. */
export async function buildAnew(
  path: string,
  request: string,
  disk: DiskLookup,
  options: DiskBuildOptions,
): Promise<DiskBuild> {
  const { runJobs, whileWriting = async (write) => write() } = options;
  const { lookup, dependencies } = record(disk);
  const own = (): Dependencies => dependencies({ everyName: true });
  const { project, mistakes } = readProject(path, lookup, options);
  const failure = { mods: [], written: [], leftovers: [], warnings: [], tones: [], mistakes };
  if (!project) return { ...failure, dependencies: [own()] };

  const folder = folderOf(project.path);
  const isInGame = project.gameDir !== undefined && isWithin(realPath(folder), realPath(project.gameDir));
  const cache = new BuildCache(folder, { isWritable: !options.dryRun && !isInGame });
  const steps = new Incremental(cache, disk);
  try {
    const outputs = new Outputs(project, cache, disk, options);
    const build = await buildMod(project, lookup, { maker: steps.maker(runJobs), cache: steps.packCache(outputs) });
    mistakes.push(...build.mistakes);
    if (mistakes.length === 0) {
      const mods = build.targets.map(({ output, models }) => ({
        ...(output as Mod),
        models: models.length,
        converted: models.filter(({ made, options }) => !options.asIs && steps.converted.has(made)).length,
      }));
      const saved = await whileWriting(() => outputs.write(mods));
      const result = {
        ...saved,
        mods: mods.map((mod) => ({ ...mod, ...outputs.placeOf(mod, saved.written) })),
        warnings: build.notes,
        tones: build.tones,
        mistakes,
        dependencies: [own(), ...steps.dependencies],
      };
      keepBuild(request, result, cache);
      steps.saveFileDigests();
      if (!options.targets) cache.sweep();
      return result;
    }
  } catch (error) {
    mistakes.push(...inOrder([asBadInput(error)], project));
  }
  return { ...failure, dependencies: [own(), ...steps.dependencies] };
}
