// Slow work goes to other threads, so that the server goes on answering the page, and Ctrl-C.

import { pathToFileURL } from 'node:url';
import type Tinypool from 'tinypool';
import { errorOf } from '../../core/errors.js';
import type { ModelMaker } from '../../mod/build/make-models.js';
import { digestOf } from '../../node/disk/dependencies.js';
import { toWire } from '../shared/wire.js';
import type { OpenModels } from './open-models.js';
import { packageFile } from './package-files.js';
import type * as jobs from './worker.js';

type Jobs = typeof jobs;

/** As many as a page can keep busy: with two models, a thumbnail and a check. They start only when needed. */
const THREADS = 4;
const IDLE_MS = 60_000;

/** Enough for the rows in sight, so that a model whose thumbnail is there needs no second conversion. */
const CONVERSIONS_KEPT = 24;

let pool: Promise<Tinypool> | undefined;

async function startPool(): Promise<Tinypool> {
  const { default: Pool } = await import('tinypool');
  const filename = pathToFileURL(packageFile('dist/cli/view-worker.js')).href;
  // A thread's death also fails its job, which is where it is told of.
  return new Pool({ filename, minThreads: 0, maxThreads: THREADS, idleTimeout: IDLE_MS }).on('error', () => {});
}

/** Runs an export of `worker.ts` on another thread. */
export async function inBackground<Name extends keyof Jobs>(
  name: Name,
  input: Parameters<Jobs[Name]>[0],
): Promise<Awaited<ReturnType<Jobs[Name]>>> {
  pool ??= startPool();
  return (await pool).run(input, { name });
}

/** Gives each model's id a maker that converts in the background, once for each revision. */
export function backgroundMakers(openModels: OpenModels): (id: string) => ModelMaker {
  const kept = new Map<string, Promise<jobs.Conversion>>();

  function conversionOf(id: string, input: Parameters<Jobs['convert']>[0]): Promise<jobs.Conversion> {
    const key = digestOf(toWire([id, openModels.revisionOf(id), input]));
    const conversion = kept.get(key) ?? inBackground('convert', input);
    kept.delete(key);
    kept.set(key, conversion);
    if (kept.size > CONVERSIONS_KEPT) kept.delete([...kept.keys()][0]);
    return conversion;
  }

  return (id) => (wanted, palette) =>
    Promise.all(
      wanted.map(async (job) => {
        const result = await conversionOf(id, { job, palette });
        for (const dependencies of result.dependenciesById) openModels.follow(id, dependencies);
        return 'value' in result ? result.value : errorOf(result.problem);
      }),
    );
}
