// Runs a task on many items. The main thread starts on them at once, and workers join in only if that will pay.

import { attempt, errorOf, type Outcome } from '../../core/errors.js';
import { type DiskLookup, diskLookup } from '../disk/disk-lookup.js';
import { claimNext, MAIN_THREAD, newClaims } from './claims.js';
import type { Pool } from './pool.js';
import type { Task } from './task.js';

/** How to run a task on a list. */
export interface ParallelOptions {
  /** A rough time for one item, in milliseconds. It lets workers start before the first item has been timed. */
  msEach?: number;
  /** The main thread's lookup. Each worker makes its own. */
  lookup?: DiskLookup;
  /** Called after each item, in order. */
  onProgress?(done: number, total: number): void | Promise<void>;
}

/** With less work left than this, a worker would barely have started by the end. */
const WORTH_A_POOL_MS = 250;

/** How far each thread may run ahead of the earliest unfinished item. It keeps memory flat. */
const LEAD_PER_THREAD = 24;

/** The most threads to use, if not one for each core. It is 1 where workers are at work already. */
let threadLimit: number | undefined;

/** Sets the most threads that any later work may use, the calling one included. */
export function limitThreads(limit: number | undefined): void {
  threadLimit = limit;
}

/** The results of `task` for `items`, in their order. The first failure is thrown. A task may call this too. */
export async function parallelMap<Item, Shared, Result>(
  task: Task<Item, Shared, Result>,
  items: readonly Item[],
  options: Shared,
  how: ParallelOptions = {},
): Promise<Result[]> {
  const results: Result[] = [];
  for await (const outcome of outcomesOf(task, items, options, how)) {
    if ('problem' in outcome) throw errorOf(outcome.problem);
    results.push(outcome.value);
  }
  return results;
}

/** How `task` ends for each of `items`, in their order, as soon as it is known. */
export async function* outcomesOf<Item, Shared, Result>(
  task: Task<Item, Shared, Result>,
  items: readonly Item[],
  options: Shared,
  { msEach = 0, lookup = diskLookup(), onProgress }: ParallelOptions = {},
): AsyncGenerator<Outcome<Result>> {
  const limit = threadLimit;
  const claims = newClaims(items.length);
  const outcomes = new Map<number, Outcome<Result>>();
  const started = Date.now();
  let pool: Pool<Result> | undefined;

  async function startPoolIfWorthIt(done: number): Promise<void> {
    const left = items.length - done;
    const msLeft = left * Math.max(msEach, done > 0 ? (Date.now() - started) / done : 0);
    if (threadLimit === 1 || left < 2 || msLeft < WORTH_A_POOL_MS) return;
    const threads = Math.min(limit ?? (await import('node:os')).availableParallelism(), left);
    limitThreads(1);
    if (threads === 1) return;
    const { Pool } = await import('./pool.js');
    pool = new Pool({ task: task.name, items, options, claims }, threads - 1, outcomes);
  }

  try {
    for (let next = 0; next < items.length; next++) {
      await startPoolIfWorthIt(next);
      const end = next + LEAD_PER_THREAD * (1 + (pool?.size ?? 0));
      while (!outcomes.has(next)) {
        const place = claimNext(claims, MAIN_THREAD, next, end);
        pool?.offer(next, end);
        if (place !== undefined) outcomes.set(place, await attempt(() => task.run(items[place], options, lookup)));
        await (place === undefined ? pool?.nextAnswer() : pool && new Promise(setImmediate));
      }
      yield outcomes.get(next) as Outcome<Result>;
      outcomes.delete(next);
      await onProgress?.(next + 1, items.length);
    }
  } finally {
    limitThreads(limit);
    await pool?.stop();
  }
}
