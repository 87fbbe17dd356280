// A command lives for a second or two, and V8's defaults suit programs that live for hours.

import { setFlagsFromString } from 'node:v8';

/** These change while other threads run. So each is a plain budget: a flag that steers the compiler would abort it midway. */
const FLAGS = [
  // Most of a decoder's functions would cost more to optimize than they take.
  '--wasm-tiering-budget=20000000',
  // The arrays of finished models wait for a collection, and a long batch would make V8 collect ever less often.
  '--semi-space-growth-factor=1',
  // JavaScript is optimized only after thirty times the usual work, since most that gets warm never pays it back.
  ...(process.versions.v8.startsWith('11.3.') ? ['--interrupt-budget=2000000'] : []),
];

/** Later versions have not been tried, and would complain of a flag that they have dropped. */
const NEWEST_V8 = 13;

let isTuned = false;

/**
 * Sets V8 up for a batch, in all threads. V8 takes cached bytecode, Node's own too, only under the flags that it was made
 * with. So this is to wait until the workers have started.
 */
export function tuneEngine(): void {
  if (!isTuned && Number.parseInt(process.versions.v8, 10) <= NEWEST_V8) setFlagsFromString(FLAGS.join(' '));
  isTuned = true;
}
