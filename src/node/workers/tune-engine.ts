// A command lives for a second or two, and V8's defaults suit programs that live for hours.

import { setFlagsFromString } from 'node:v8';

const FLAGS = [
  // Compiling the readers' loops is much of a short job. These make it quicker, and the loops run nearly as fast.
  '--no-turbo-loop-peeling',
  '--max-inlined-bytecode-size=120',
  // The arrays of finished models wait for a collection, and a long batch would make V8 collect ever less often.
  '--semi-space-growth-factor=1',
];

/** Later versions have not been tried, and would complain of a flag that they have dropped. */
const NEWEST_V8 = 13;

/** Sets V8 up for short, heavy jobs, in all threads. The start of a worker undoes some of it, so each calls it again. */
export function tuneEngine(): void {
  if (Number.parseInt(process.versions.v8, 10) <= NEWEST_V8) setFlagsFromString(FLAGS.join(' '));
}
