// Waits for a build's inputs to change. It asks the build's own questions again, and does not listen for the system's
// events: those are lost on network drives and when an editor saves by renaming, and none tells of a missed file.

import { setTimeout as sleep } from 'node:timers/promises';
import { digestOf, type Stamps, type Trail, Witness } from './dependencies.js';
import { diskLookup } from './disk-lookup.js';

const LEAST_PAUSE_MS = 200;
/** A look at a large project takes a while, so it comes less often. */
const PAUSE_PER_LOOK = 10;

/** Resolves once the disk contradicts one of `trails`, and has then held still for a moment, as a save takes time. */
export async function nextChange(trails: readonly Trail[]): Promise<void> {
  const stamps: Stamps = new Map();
  let pause = LEAST_PAUSE_MS;
  for (let previous = ''; ; ) {
    await sleep(pause);
    const started = Date.now();
    const witness = new Witness(diskLookup(), stamps);
    const changed = trails.filter((trail) => !witness.confirms(trail));
    const answers = changed.flatMap((trail) => [...trail.answers.keys()].map((question) => witness.answer(question)));
    const state = changed.length > 0 ? digestOf(answers.join('\n')) : '';
    if (state !== '' && state === previous) return;
    previous = state;
    pause =
      state === '' ? Math.max(LEAST_PAUSE_MS, Math.min(2000, PAUSE_PER_LOOK * (Date.now() - started))) : LEAST_PAUSE_MS;
  }
}
