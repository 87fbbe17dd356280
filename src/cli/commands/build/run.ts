// One run of `build`: it takes from the cache what still holds, makes the rest, and writes all targets or none.

import { errorOf, VoxtoolError } from '../../../core/errors.js';
import type { Palette } from '../../../core/palette.js';
import { folderOf } from '../../../core/paths.js';
import { packTarget } from '../../../mod/build/index.js';
import type { ModelJob } from '../../../mod/build/make-model.js';
import { makeModels } from '../../../mod/build/make-models.js';
import { mergeNotes } from '../../../mod/build/notes.js';
import { projectPalette } from '../../../mod/build/palette.js';
import { asMistake, inOrder } from '../../../mod/project/mistakes.js';
import type { Project } from '../../../mod/project/project.js';
import { readProject } from '../../../mod/project/read.js';
import type { MadeModel } from '../../../mod/targets/made-model.js';
import type { BuiltModel } from '../../../mod/targets/target.js';
import { BuildCache } from '../../../node/build/cache.js';
import {
  type Dependencies,
  type DigestCache,
  digestOf,
  FileStateReader,
  type Recorder,
  record,
} from '../../../node/disk/dependencies.js';
import { realPath } from '../../../node/disk/output-guard.js';
import { absolutePath, isWithin } from '../../../node/disk/user-paths.js';
import { outcomesOf } from '../../../node/workers/parallel.js';
import type { Target } from '../../../ports/target.js';
import { chosenGame } from '../../arguments/chosen-game.js';
import type { Call } from '../../arguments/command.js';
import type { SaveOptions } from '../../batch/save.js';
import buildTask, { type ModelResult } from '../../tasks/build.js';
import { type Mod, Outputs } from './outputs.js';
import { reportMods } from './report.js';

/** The bundler defines it. It changes with the version and with any code, so no key outlives either. */
declare const BUILD_ID: string;

/** A rough time for one model, by which workers are started. */
const MS_EACH = { voxels: 5, mesh: 60 };

/** One run of the command. */
export type BuildCall = Call<SaveOptions & { target: Target[] }>;

/** Builds the project, and reports what went wrong instead of throwing it. It gives all that the build depended on. */
export async function runBuild(call: BuildCall): Promise<Dependencies[]> {
  const { operands, options, terminal } = call;
  const recorder = record(call.lookup);
  const { project, mistakes } = readProject(absolutePath(operands[0] ?? '.'), recorder.lookup, {
    ...chosenGame(options),
    targets: options.target.length > 0 ? options.target : undefined,
  });
  const run = project && new Run(call, project, recorder);
  if (run) mistakes.push(...(await run.build().catch((error) => inOrder([asMistake(error)], project.path))));
  for (const mistake of mistakes) terminal.error(mistake);
  if (mistakes.length > 0) terminal.say('Nothing was written.');
  return [recorder.dependencies(), ...(run?.dependencies ?? [])];
}

class Run {
  readonly dependencies: Dependencies[] = [];
  private readonly call: BuildCall;
  private readonly project: Project;
  private readonly recorder: Recorder;
  private readonly cache: BuildCache;
  private readonly digestCache: DigestCache;
  private readonly fileStates: FileStateReader;
  /** The cache's fingerprint of each model. */
  private readonly digests = new Map<MadeModel, string>();
  private readonly fresh = new Set<MadeModel>();

  constructor(call: BuildCall, project: Project, recorder: Recorder) {
    this.call = call;
    this.project = project;
    this.recorder = recorder;
    const folder = folderOf(project.path);
    const isInGame = project.gameDir !== undefined && isWithin(realPath(folder), realPath(project.gameDir));
    this.cache = new BuildCache(folder, { isWritable: !call.options.dryRun && !isInGame });
    this.digestCache = this.cache.get<DigestCache>('stamps')?.value ?? new Map();
    this.fileStates = new FileStateReader(call.lookup, this.digestCache);
  }

  /** Gives the mistakes, if any kept it from writing. */
  async build(): Promise<VoxtoolError[]> {
    const { call, project, recorder, cache } = this;
    const outputs = new Outputs(call, project, cache);
    const { palette, notes } = await projectPalette(project, recorder.lookup);
    const paletteKey = [palette?.colours, palette?.shades].map((table) => digestOf(table ?? '')).join(' ');
    const makeAll = (jobs: ModelJob[]): ReturnType<Run['makeAll']> => this.makeAll(jobs, palette, paletteKey);
    const { byTarget, mistakes } = await makeModels(project, palette, recorder.lookup, makeAll);
    if (mistakes.length > 0) return mistakes;

    const mods: Mod[] = [];
    for (const [target, models] of byTarget) {
      const mod = await this.pack(target, models, { palette, paletteKey, outputs }).catch(asMistake);
      if (mod instanceof VoxtoolError) mistakes.push(mod);
      else mods.push(mod);
    }
    if (mistakes.length > 0) return inOrder(mistakes, project.path);

    for (const { message, line } of mergeNotes([...notes, ...mods.flatMap((mod) => mod.notes)])) {
      call.terminal.warn(message, project.path, line);
    }
    const changed = await outputs.write(mods);
    cache.put('stamps', this.digestCache);
    if (call.options.target.length === 0) cache.sweep();
    const counts = [...byTarget.values()].map((models) => ({
      models: models.length,
      converted: models.filter(({ made }) => this.fresh.has(made)).length,
    }));
    reportMods(
      call,
      mods.map((mod, at) => ({ ...mod, ...counts[at], ...outputs.placeOf(mod, changed) })),
    );
    return [];
  }

  private async makeAll(
    jobs: ModelJob[],
    palette: Palette | undefined,
    paletteKey: string,
  ): Promise<(MadeModel | VoxtoolError)[]> {
    const { lookup, terminal } = this.call;
    const keys = jobs.map((job) => `${BUILD_ID} ${paletteKey} ${JSON.stringify(job)}`);
    const results = keys.map((key) => {
      const kept = this.cache.get<ModelResult>(key);
      return kept && this.fileStates.confirms(kept.value.dependencies) ? this.take(kept.value, kept.digest) : undefined;
    });
    const stale = [...jobs.keys()].filter((at) => !results[at]);
    const todo = stale.map((at) => jobs[at]);
    const msEach = todo.every(({ source }) => /\.kvx$/i.test(source)) ? MS_EACH.voxels : MS_EACH.mesh;
    const onProgress = (done: number, total: number): Promise<void> => terminal.progress(done, total, 'models');
    let done = 0;
    for await (const ended of outcomesOf(buildTask, todo, palette, { msEach, lookup, onProgress })) {
      const at = stale[done++];
      const isMade = 'value' in ended && 'value' in ended.value.outcome;
      const digest = isMade ? this.cache.put(keys[at], ended.value).digest : '';
      const result = 'value' in ended ? this.take(ended.value, digest) : errorOf(ended.problem);
      if (!(result instanceof VoxtoolError)) this.fresh.add(result);
      results[at] = result;
    }
    return results as (MadeModel | VoxtoolError)[];
  }

  private take({ outcome, dependencies }: ModelResult, digest: string): MadeModel | VoxtoolError {
    this.dependencies.push(dependencies);
    if ('problem' in outcome) return errorOf(outcome.problem);
    this.digests.set(outcome.value, digest);
    return outcome.value;
  }

  /** Compressing takes longer than all else in a rebuild, so a target whose files are in place is left as it is. */
  private async pack(
    target: Target,
    models: BuiltModel[],
    { palette, paletteKey, outputs }: { palette?: Palette; paletteKey: string; outputs: Outputs },
  ): Promise<Mod> {
    const { project, cache } = this;
    const settings = { ...project, models: models.map((model) => ({ ...model, made: this.digests.get(model.made) })) };
    const key = `${BUILD_ID} ${paletteKey} ${target} ${digestOf(JSON.stringify(settings))}`;
    const kept = cache.get<{ mod: Mod; dependencies: Dependencies }>(key)?.value;
    if (kept && this.fileStates.confirms(kept.dependencies) && outputs.areInPlace(kept.mod)) {
      this.dependencies.push(kept.dependencies);
      return kept.mod;
    }
    const { lookup, dependencies } = record(this.call.lookup, this.fileStates);
    try {
      const { files, ...rest } = await packTarget(project, target, models, palette, lookup);
      const mod = { ...rest, target, files: files.map(({ name, bytes }) => ({ name, digest: digestOf(bytes) })) };
      cache.put(key, { mod, dependencies: dependencies() });
      return { ...mod, files: mod.files.map((file, at) => ({ ...file, bytes: files[at].bytes })) };
    } finally {
      this.dependencies.push(dependencies());
    }
  }
}
