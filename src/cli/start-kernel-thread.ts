// What the kernel's second thread runs. It loads no bundle, so as to start soon.

import { writeSync } from 'node:fs';
import { workerData } from 'node:worker_threads';
import { instantiate } from '../core/kernel-instance.js';

const kernel = instantiate(workerData);

try {
  while (kernel.awaitOffer()) {
    // This makes the thread see how far the other has grown the memory.
    kernel.memory.grow(0);
    kernel.workOnOffer();
  }
} catch (error) {
  if (process.env.VOXTOOL_DEBUG) writeSync(2, `${(error as Error).stack}\n`);
  kernel.giveUp();
}
