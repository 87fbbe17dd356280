// What a file in `tasks/` exports.

import type { DiskLookup } from '../disk/disk-lookup.js';

/**
 * Work that can run on any thread. It reads through the lookup and neither prints nor writes. Its item, its options
 * and its result cross between threads, so they are plain data.
 */
export interface Task<Item = never, Shared = never, Result = unknown> {
  /** A worker finds the task by this: it is the default export of `tasks/NAME.ts`. */
  name: string;
  run(item: Item, options: Shared, lookup: DiskLookup): Result | Promise<Result>;
}

/** Makes a task of a function. `name` must be its file's. */
export function defineTask<Item, Shared, Result>(
  name: string,
  run: Task<Item, Shared, Result>['run'],
): Task<Item, Shared, Result> {
  return { name, run };
}
