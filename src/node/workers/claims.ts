// Threads share out a list of items by each taking the next free one, so none waits for another to hand it work.

/** For each item, the number of the thread that has it. Once it is done, that is the main thread. */
export type Claims = Int32Array<SharedArrayBuffer>;

/** Stands for no thread. */
export const FREE = 0;

/** The main thread's number. Workers count up from it. */
export const MAIN_THREAD = 1;

/** Claims on `count` items, all free. */
export function newClaims(count: number): Claims {
  return new Int32Array(new SharedArrayBuffer(count * Int32Array.BYTES_PER_ELEMENT));
}

/** Takes the first free item from `start` up to `end`, if there is one. */
export function claimNext(claims: Claims, thread: number, start: number, end: number): number | undefined {
  for (let place = start; place < Math.min(end, claims.length); place++) {
    if (Atomics.compareExchange(claims, place, FREE, thread) === FREE) return place;
  }
  return undefined;
}
