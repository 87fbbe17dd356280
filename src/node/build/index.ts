// A build on the disk: it takes from the cache what still holds, makes the rest, and writes all targets or none.

import type { VoxtoolError } from '../../core/errors.js';
import { folderOf } from '../../core/paths.js';
import { buildMod } from '../../mod/build/index.js';
import { asMistake, inOrder } from '../../mod/project/mistakes.js';
import type { Project } from '../../mod/project/project.js';
import { type ProjectOptions, readProject } from '../../mod/project/read.js';
import { type Dependencies, record } from '../disk/dependencies.js';
import type { DiskLookup } from '../disk/disk-lookup.js';
import { realPath } from '../disk/output-guard.js';
import { absolutePath, isWithin } from '../disk/user-paths.js';
import { BuildCache } from './cache.js';
import { type BuildSummary, Incremental, type JobRunner } from './incremental.js';
import { type Mod, type ModPlace, type OutputOptions, Outputs, type Saved } from './outputs.js';

/** How a project is built. */
export interface DiskBuildOptions extends ProjectOptions, OutputOptions {
  runJobs: JobRunner;
  /** Runs the step that writes, for a caller that holds signals back meanwhile. */
  whileWriting?(write: () => Saved): Promise<Saved>;
}

/** A mod that was built, and its place. */
export type BuiltMod = BuildSummary['mods'][number] & ModPlace;

/** What became of a build. If it has mistakes, nothing was written. */
export interface DiskBuild extends Saved, BuildSummary {
  mods: BuiltMod[];
  mistakes: VoxtoolError[];
  /** All that it read or looked for. */
  dependencies: Dependencies[];
}

/** Builds the project at `path`, which is its file or its folder. Bad input is among the mistakes, and never thrown. */
export async function buildOnDisk(path: string, disk: DiskLookup, options: DiskBuildOptions): Promise<DiskBuild> {
  const { runJobs, whileWriting = async (write) => write() } = options;
  const { lookup, dependencies } = record(disk);
  const { project, mistakes } = readProject(absolutePath(path), lookup, options);
  const result: DiskBuild = {
    mods: [],
    written: [],
    leftovers: [],
    warnings: [],
    tones: [],
    mistakes,
    dependencies: [],
  };
  if (!project) return { ...result, dependencies: [dependencies()] };

  const folder = folderOf(project.path);
  const isInGame = project.gameDir !== undefined && isWithin(realPath(folder), realPath(project.gameDir));
  const cache = new BuildCache(folder, { isWritable: !options.dryRun && !isInGame });
  const steps = new Incremental(cache, disk);

  async function buildAnew(sound: Project, outputs: Outputs): Promise<BuildSummary | undefined> {
    const build = await buildMod(sound, lookup, { maker: steps.maker(runJobs), cache: steps.packCache(outputs) });
    mistakes.push(...build.mistakes);
    if (build.mistakes.length > 0) return undefined;
    const mods = build.targets.map(({ output, models }) => ({
      ...(output as Mod),
      models: models.length,
      converted: models.filter(({ made, options }) => !options.asIs && steps.converted.has(made)).length,
    }));
    return { mods, warnings: build.notes, tones: build.tones };
  }

  try {
    const outputs = new Outputs(project, cache, disk, options);
    const last = steps.lastBuild(project, outputs);
    const summary = last ?? (await buildAnew(project, outputs));
    if (summary) {
      const { mods, warnings, tones } = summary;
      Object.assign(result, { warnings, tones }, await whileWriting(() => outputs.write(mods)));
      result.mods = mods.map((mod) => ({ ...mod, ...outputs.placeOf(mod, result.written) }));
      if (!last) steps.saveBuild(project, summary, dependencies());
      steps.saveFileDigests();
      if (!last && !options.targets) cache.sweep();
    }
  } catch (error) {
    mistakes.push(...inOrder([asMistake(error)], project));
  }
  return { ...result, dependencies: [dependencies(), ...steps.dependencies] };
}
