// The kernel's memory is a stack: `new` takes from its top, and `release` gives back all that lies above a mark.

import { thread } from './second-thread';

const PAGE: u64 = 65536;
/** Memory grows by at least this many pages, as each growth is slow and a page costs nothing until it is used. */
const GROWTH = 256;

let top: usize = __heap_base;

/** The top of the stack, for `release`. */
export function mark(): usize {
  return top;
}

/** Frees everything that was made since `mark`. */
export function release(mark: usize): void {
  top = mark;
}

/** An array whose contents are left to chance, for a caller that will write all of it. */
export function blank<T>(length: i32): StaticArray<T> {
  if (u64(length) * sizeof<T>() > u64(i32.MAX_VALUE)) outOfMemory();
  return changetype<StaticArray<T>>(push(usize(length) * sizeof<T>(), idof<StaticArray<T>>()));
}

/** Cuts an array's memory down to `length` numbers of some type. Whoever holds the array sees it shortened. */
export function reused<From, To>(array: StaticArray<From>, length: i32): StaticArray<To> {
  store<u32>(changetype<usize>(array) - 4, u32(length) * sizeof<To>());
  return changetype<StaticArray<To>>(array);
}

/**
 * The build makes `new` call this. An object lies at a multiple of 16, after its class and its size, and before room
 * for a v128 to run over.
 */
export function push(size: usize, id: u32): usize {
  if (!ASC_NO_ASSERT) assert(thread === 0);
  const start = (u64(top) + 8 + 15) & ~15;
  const end = start + size + 16;
  const missing = i32(end / PAGE) + 1 - memory.size();
  if (missing > 0 && memory.grow(max(missing, GROWTH)) < 0 && memory.grow(missing) < 0) outOfMemory();
  top = usize(end);
  store<u32>(usize(start) - 8, id);
  store<u32>(usize(start) - 4, u32(size));
  return usize(start);
}

/** The host throws an error for this. */
declare function outOfMemory(): void;
