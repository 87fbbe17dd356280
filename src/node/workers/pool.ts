// Runs tasks on threads. With a list the main thread starts at once, and workers join in only if that will pay.

import { attempt, type Outcome, unwrap } from '../../core/errors.js';
import { endSecondThread, type ThreadStarter, withSecondThread } from '../../core/second-thread.js';
import { type DiskLookup, diskLookup } from '../disk/disk-lookup.js';
import { claimNext, MAIN_THREAD, newClaims } from './claims.js';
import { startKernelThread } from './kernel-thread.js';
import type { Helpers } from './threads.js';

/**
 * Work that can run on any thread. It reads through the lookup and neither prints nor writes. Its item, its options
 * and its result cross between threads, so they are plain data.
 */
export type Work<Item, Shared, Result> = (item: Item, options: Shared, lookup: DiskLookup) => Result | Promise<Result>;

/** A line of the table in `tasks.ts`, where a worker finds it by its name. */
export interface Task<Item, Shared, Result> {
  name: string;
  load(): Promise<Work<Item, Shared, Result>>;
}

/** How to run a task on a list. */
export interface MapOptions {
  /** A rough time for one item, in milliseconds. It lets workers start before the first item has been timed. */
  msEach?: number;
  /** The main thread's lookup. Each worker makes its own. */
  lookup?: DiskLookup;
  /** Called after each item, in order. */
  onProgress?(done: number, total: number): void | Promise<void>;
}

/** With less work left than this, a worker would barely have started by the end. */
const WORTH_A_WORKER_MS = 250;

/** How far each thread may run ahead of the earliest unfinished item. It keeps memory flat. */
const LEAD_PER_THREAD = 24;

/** The most threads to use, if not one for each core. It is 1 where workers are at work already. */
let threadLimit: number | undefined;

/** Sets the most threads that any later work may use, the calling one included. */
export function limitThreads(limit: number | undefined): void {
  threadLimit = limit;
}

const startIfCoreIsFree: ThreadStarter = (newParts) => {
  if (threadLimit !== 1) startKernelThread(newParts);
};

/** The result of `task` for one item, from another thread, so that this one can go on answering. */
export async function run<Item, Shared, Result>(
  task: Task<Item, Shared, Result>,
  item: Item,
  options: Shared,
): Promise<Result> {
  const { runInBackground } = await import('./threads.js');
  return unwrap(await runInBackground<Result>({ task: task.name, item, options }));
}

/** The results of `task` for `items`, in their order. The first failure is thrown. A task may call this too. */
export async function map<Item, Shared, Result>(
  task: Task<Item, Shared, Result>,
  items: readonly Item[],
  options: Shared,
  how: MapOptions = {},
): Promise<Result[]> {
  const results: Result[] = [];
  for await (const outcome of outcomesOf(task, items, options, how)) results.push(unwrap(outcome));
  return results;
}

/** How `task` ends for each of `items`, in their order, as soon as it is known. */
export async function* outcomesOf<Item, Shared, Result>(
  task: Task<Item, Shared, Result>,
  items: readonly Item[],
  options: Shared,
  { msEach = 0, lookup = diskLookup(), onProgress }: MapOptions = {},
): AsyncGenerator<Outcome<Result>> {
  if (items.length === 0) return;
  const work = await task.load();
  const limit = threadLimit;
  const claims = newClaims(items.length);
  const outcomes = new Map<number, Outcome<Result>>();
  const started = Date.now();
  let helpers: Helpers<Result> | undefined;

  async function startHelpersIfWorthIt(done: number): Promise<void> {
    const left = items.length - done;
    const msLeft = left * Math.max(msEach, done > 0 ? (Date.now() - started) / done : 0);
    if (threadLimit === 1 || left < 2 || msLeft < WORTH_A_WORKER_MS) return;
    const threads = Math.min(limit ?? (await import('node:os')).availableParallelism(), left);
    limitThreads(1);
    if (threads === 1) return;
    endSecondThread();
    const { Helpers } = await import('./threads.js');
    helpers = new Helpers({ task: task.name, items, options, claims }, threads - 1, outcomes);
  }

  const doHere = (item: Item): Promise<Result> =>
    withSecondThread(startIfCoreIsFree, () => work(item, options, lookup));

  try {
    for (let next = 0; next < items.length; next++) {
      await startHelpersIfWorthIt(next);
      const end = next + LEAD_PER_THREAD * (1 + (helpers?.size ?? 0));
      while (!outcomes.has(next)) {
        const place = claimNext(claims, MAIN_THREAD, next, end);
        helpers?.offer(next, end);
        if (place !== undefined) outcomes.set(place, await attempt(() => doHere(items[place])));
        await (place === undefined ? helpers?.nextAnswer() : helpers && new Promise(setImmediate));
      }
      yield outcomes.get(next) as Outcome<Result>;
      outcomes.delete(next);
      await onProgress?.(next + 1, items.length);
    }
  } finally {
    limitThreads(limit);
    await helpers?.stop();
  }
}
