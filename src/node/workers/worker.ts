// What a worker thread does.

import { workerData } from 'node:worker_threads';
import { attempt, debugging, type Outcome } from '../../core/errors.js';
import { diskLookup } from '../disk/disk-lookup.js';
import { claimNext } from './claims.js';
import { limitThreads, type Work } from './pool.js';
import { TASKS } from './tasks.js';
import type { Answer, Job, List, Ticket } from './threads.js';
import { tuneEngine } from './tune-engine.js';

debugging.stacks = Boolean(process.env.VOXTOOL_DEBUG);
limitThreads(1);

const listLookup = diskLookup();
let queue: Promise<unknown> = Promise.resolve();

/** Does one job in the background. */
export function doJob({ task, item, options }: Job): Promise<Outcome<unknown>> {
  return attempt(async () => (await load(task))(item, options, diskLookup()));
}

/** Uses a ticket once the one before has been answered, so that the worker has one item at a time. */
export default function useInTurn(ticket: Ticket): Promise<Answer<unknown>> {
  const answer = queue.then(() => use(ticket));
  queue = answer.then(() => new Promise(setImmediate));
  return answer;
}

async function use({ thread, start, end, busyWith }: Ticket): Promise<Answer<unknown>> {
  // Tinypool puts data of its own first.
  const { task, items, options, claims }: List = workerData[1];
  const work = await load(task);
  tuneEngine();
  const place = claimNext(claims, thread, start, end);
  if (place === undefined) return undefined;
  Atomics.store(busyWith, 0, place);
  const outcome = await attempt(() => work(items[place], options, listLookup));
  Atomics.store(busyWith, 0, -1);
  return { place, outcome };
}

function load(task: string): Promise<Work<unknown, unknown, unknown>> {
  return TASKS[task as keyof typeof TASKS].load() as Promise<Work<unknown, unknown, unknown>>;
}
