// The two halves of a build, each taking from the cache what still holds.

import { type Outcome, valueOrError } from '../../core/errors.js';
import type { Palette } from '../../core/palette.js';
import type { PackCache } from '../../mod/build/index.js';
import type { ModelJob } from '../../mod/build/make-model.js';
import type { ModelMaker } from '../../mod/build/make-models.js';
import type { MadeModel } from '../../mod/targets/made-model.js';
import { type Dependencies, type DigestCache, digestOf, FileStateReader, record } from '../disk/dependencies.js';
import type { DiskLookup } from '../disk/disk-lookup.js';
import type { ModelResult } from '../workers/make-model.js';
import type { BuildCache, Cached } from './cache.js';
import type { Mod, Outputs } from './outputs.js';

/** The bundler defines it. It changes with the version and with any code, so no key outlives either. */
declare const BUILD_ID: string;

/** Does jobs, on this thread or on several, and gives their results in order. */
export type JobRunner = (jobs: ModelJob[], palette: Palette | undefined) => AsyncIterable<Outcome<ModelResult>>;

/** What one build makes its models with, and keeps its mods in. */
export class Incremental {
  /** All that the models and mods were made of. */
  readonly dependencies: Dependencies[] = [];
  /** The models that did not come from the cache. */
  readonly converted = new Set<MadeModel>();
  /** The cache's fingerprint of each model. */
  private readonly modelDigests = new Map<MadeModel, string>();
  private readonly cache: BuildCache;
  private readonly lookup: DiskLookup;
  private readonly fileDigests: DigestCache;
  private readonly fileStates: FileStateReader;

  constructor(cache: BuildCache, lookup: DiskLookup) {
    this.cache = cache;
    this.lookup = lookup;
    this.fileDigests = cache.fileDigests();
    this.fileStates = new FileStateReader(lookup, this.fileDigests);
  }

  /** A maker that gives `runJobs` only the models whose files or settings changed. */
  maker(runJobs: JobRunner): ModelMaker {
    return async (jobs, palette) => {
      const prefix = keyOf(palette);
      const keys = jobs.map((job) => `${prefix} ${JSON.stringify(job)}`);
      const outcomes = keys.map((key) => {
        const kept = this.cache.get<ModelResult>(key);
        return kept && this.fileStates.confirms(dependenciesOf(kept.value)) ? this.take(kept) : undefined;
      });
      const stale = [...jobs.keys()].filter((at) => !outcomes[at]);
      const todo = stale.map((at) => jobs[at]);
      let done = 0;
      for await (const ended of runJobs(todo, palette)) {
        const at = stale[done++];
        outcomes[at] = 'value' in ended ? this.keep(keys[at], ended.value) : ended;
      }
      return (outcomes as Outcome<MadeModel>[]).map(valueOrError);
    };
  }

  /** Compressing takes longer than all else in a rebuild, so a target whose files are in place is left as it is. */
  packCache(outputs: Outputs): PackCache<Mod> {
    return async ({ project, target, models, palette }, pack) => {
      const fingerprints = models.map((model) => ({ ...model, made: this.modelDigests.get(model.made) }));
      const key = `${keyOf(palette)} ${target} ${digestOf(JSON.stringify({ ...project, models: fingerprints }))}`;
      const kept = this.cache.get<{ mod: Mod; dependencies: Dependencies }>(key)?.value;
      if (kept && this.fileStates.confirms(kept.dependencies) && outputs.areInPlace(kept.mod, this.fileStates)) {
        this.dependencies.push(kept.dependencies);
        return kept.mod;
      }
      const { lookup, dependencies } = record(this.lookup, this.fileStates);
      const asked = (): Dependencies => dependencies({ everyName: true });
      const { files, ...rest } = await pack(lookup).finally(() => this.dependencies.push(asked()));
      const mod = { ...rest, target, files: files.map(({ name, bytes }) => ({ name, digest: digestOf(bytes) })) };
      this.cache.put(key, { mod, dependencies: asked() });
      return { ...mod, files: mod.files.map((file, at) => ({ ...file, bytes: files[at].bytes })) };
    };
  }

  /** Keeps the digests of the files that were read, so that the next build need not read them. */
  saveFileDigests(): void {
    this.cache.putFileDigests(this.fileDigests);
  }

  private keep(key: string, result: ModelResult): Outcome<MadeModel> {
    if ('problem' in result.outcome) return this.take({ value: result, digest: '' });
    this.converted.add(result.outcome.value);
    return this.take(this.cache.put(key, result));
  }

  private take({ value: result, digest }: Cached<ModelResult>): Outcome<MadeModel> {
    this.dependencies.push(dependenciesOf(result));
    if ('value' in result.outcome) this.modelDigests.set(result.outcome.value, digest);
    return result.outcome;
  }
}

function dependenciesOf({ named, searched }: ModelResult): Dependencies {
  return searched ?? named;
}

function keyOf(palette: Palette | undefined): string {
  return `${BUILD_ID} ${digestOf(palette?.colours ?? '')} ${digestOf(palette?.shades ?? '')}`;
}
