// The worker threads. One that helps with a list holds a few tickets, and for each takes whichever item is next.

import Tinypool from 'tinypool';
import type { Outcome } from '../../core/errors.js';
import { option } from '../../core/option-names.js';
import { type Claims, FREE, MAIN_THREAD, newClaims } from './claims.js';

/** One item for a thread in the background. */
export interface Job {
  task: string;
  item: unknown;
  options: unknown;
}

/** What every helper is given once. */
export interface List {
  task: string;
  items: readonly unknown[];
  options: unknown;
  claims: Claims;
}

/** Leave for a worker to do one item from `start` up to `end`. */
export interface Ticket {
  thread: number;
  start: number;
  end: number;
  /** One shared number: the item that the worker is busy with, or -1. */
  busyWith: Int32Array;
}

/** The item that a ticket was used for. There is none if all had been taken. */
export type Answer<Result> = { place: number; outcome: Outcome<Result> } | undefined;

/** Enough to keep a worker busy while the main thread is deep in an item of its own. */
const TICKETS = 16;

/** As many as a page can keep busy: with two models, a thumbnail and a check. They start only when needed. */
const BACKGROUND = { minThreads: 0, maxThreads: 4, idleTimeout: 60_000 };

/** A worker tells by the command line which bundle to load. */
const ENTRY = { filename: new URL('./worker.js', import.meta.url).href, argv: process.argv.slice(2) };

let background: Tinypool | undefined;

/** How a job ends, on a thread that sees the disk afresh. */
export function runInBackground<Result>(job: Job): Promise<Outcome<Result>> {
  // A thread's death also fails its job, which is where it is told of.
  background ??= new Tinypool({ ...ENTRY, ...BACKGROUND }).on('error', () => {});
  return background.run(job, { name: 'doJob' });
}

/** A Tinypool of one thread, so that it is known which item a worker died of. */
interface Worker {
  thread: number;
  pool: Tinypool;
  tickets: number;
  busyWith: Int32Array;
}

/** Workers that put their outcomes into a map by item. */
export class Helpers<Result> {
  private readonly workers = new Set<Worker>();
  private readonly list: List;
  private readonly outcomes: Map<number, Outcome<Result>>;
  private lastThread = MAIN_THREAD;
  private wake = (): void => {};

  constructor(list: List, size: number, outcomes: Map<number, Outcome<Result>>) {
    this.list = list;
    this.outcomes = outcomes;
    for (let i = 0; i < size; i++) this.startWorker();
  }

  /** The workers alive. */
  get size(): number {
    return this.workers.size;
  }

  /** Lets the workers take items from `start` up to `end`. */
  offer(start: number, end: number): void {
    const free = this.list.claims.subarray(start, end).filter((thread) => thread === FREE).length;
    for (const worker of this.workers) {
      const { thread, busyWith } = worker;
      while (worker.tickets < Math.min(TICKETS, free)) this.send(worker, { thread, busyWith, start, end });
    }
  }

  /** Resolves when a worker has answered or died. */
  nextAnswer(): Promise<void> {
    return new Promise((resolve) => {
      this.wake = resolve;
    });
  }

  async stop(): Promise<void> {
    await Promise.all([...this.workers].map((worker) => this.stopWorker(worker)));
  }

  private startWorker(): void {
    const pool = new Tinypool({
      ...ENTRY,
      workerData: this.list,
      minThreads: 1,
      maxThreads: 1,
      concurrentTasksPerWorker: TICKETS,
      useAtomics: false,
    });
    const worker = { thread: ++this.lastThread, pool, tickets: 0, busyWith: newClaims(1).fill(-1) };
    pool.on('error', (error) => this.onWorkerDeath(worker, error));
    pool.threads[0].once('exit', (status) => this.onWorkerDeath(worker, `it ended with status ${status}`));
    this.workers.add(worker);
  }

  private send(worker: Worker, ticket: Ticket): void {
    worker.tickets++;
    const receive = (answer: Answer<Result>): void => {
      worker.tickets--;
      if (answer && this.workers.has(worker)) {
        this.outcomes.set(answer.place, answer.outcome);
        Atomics.store(this.list.claims, answer.place, MAIN_THREAD);
      }
      this.wake();
    };
    worker.pool.run(ticket).then(receive, (error) => this.onWorkerDeath(worker, error));
  }

  /** Fails the item that a worker died of, and frees those whose answers went with it. */
  private onWorkerDeath(worker: Worker, cause: unknown): void {
    if (!this.workers.has(worker)) return;
    void this.stopWorker(worker);
    const { claims } = this.list;
    const culprit = Atomics.load(worker.busyWith, 0);
    for (const [place, thread] of claims.entries()) {
      if (thread === worker.thread && place !== culprit) Atomics.store(claims, place, FREE);
    }
    // One that dies of no item would die again, and the other threads can do its share.
    if (culprit >= 0) {
      const message = `the worker thread died: ${cause instanceof Error ? cause.message : cause}`;
      const hint = `It may have run out of memory. Try again with ${option('jobs', 1)}.`;
      this.outcomes.set(culprit, { problem: { code: 'limit', message, hint } });
      this.startWorker();
    }
    this.wake();
  }

  private async stopWorker(worker: Worker): Promise<void> {
    this.workers.delete(worker);
    await worker.pool.destroy().catch(() => {});
  }
}
