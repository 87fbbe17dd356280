// The entry of a worker thread.

import { workerData } from 'node:worker_threads';
import { attempt, debugging } from '../../core/errors.js';
import { diskLookup } from '../disk/disk-lookup.js';
import { claimNext } from './claims.js';
import { limitThreads } from './parallel.js';
import type { Answer, Ticket, Work } from './pool.js';
import type { Task } from './task.js';
import { tuneEngine } from './tune-engine.js';

// Tinypool puts data of its own first.
const { task: name, items, options, claims } = workerData[1] as Work;
const loading: Promise<{ default: Task<unknown, unknown> }> = import(`../../cli/tasks/${name}.ts`);
const lookup = diskLookup();
debugging.stacks = Boolean(process.env.VOXTOOL_DEBUG);
limitThreads(1);
tuneEngine();

let queue: Promise<unknown> = Promise.resolve();

/** Uses a ticket once the one before has been answered, so that the worker has one item at a time. */
export default function useInTurn(ticket: Ticket): Promise<Answer<unknown>> {
  const answer = queue.then(() => use(ticket));
  queue = answer.then(() => new Promise(setImmediate));
  return answer;
}

async function use({ thread, start, end, busyWith }: Ticket): Promise<Answer<unknown>> {
  const { default: task } = await loading;
  const place = claimNext(claims, thread, start, end);
  if (place === undefined) return undefined;
  Atomics.store(busyWith, 0, place);
  const outcome = await attempt(() => task.run(items[place], options, lookup));
  Atomics.store(busyWith, 0, -1);
  return { place, outcome };
}
