// A command lives for a second or two, and V8's defaults suit programs that live for hours.

import { setFlagsFromString } from 'node:v8';

const FLAGS = [
  // Compiling the hot loops is much of a short job. These make it quicker, and the loops run nearly as fast.
  '--no-turbo-loop-peeling',
  '--max-inlined-bytecode-size=120',
  // Nearly all memory is in typed arrays, so a full collection frees little, and it throws compiled code away.
  '--heap-growing-percent=300',
  '--initial-old-space-size=48',
  '--retain-maps-for-n-gc=1000',
  '--no-parallel-scavenge',
];

/** Later versions have not been tried, and would complain of a flag that they have dropped. */
const NEWEST_V8 = 13;

/** Sets V8 up for short, heavy jobs. It holds for workers too. */
export function tuneEngine(): void {
  if (Number.parseInt(process.versions.v8, 10) <= NEWEST_V8) setFlagsFromString(FLAGS.join(' '));
}
