// Waits for a build's inputs to change. It asks the build's own questions again, and does not listen for the system's
// events: those are lost on network drives and when an editor saves by renaming, and none tells of a missed file.

import { setTimeout as sleep } from 'node:timers/promises';
import { clamp } from '../../core/vec.js';
import { type Dependencies, type DigestCache, digestOf, FileStateReader } from './dependencies.js';
import { diskLookup } from './disk-lookup.js';

const LEAST_PAUSE_MS = 200;
/** A look at a large project takes a while, so it comes less often. */
const PAUSE_PER_LOOK = 10;

/** Resolves once the disk contradicts any of the dependencies, and has then held still for a moment, as a save takes time. */
export async function nextChange(watched: readonly Dependencies[]): Promise<void> {
  const digests: DigestCache = new Map();
  let pause = LEAST_PAUSE_MS;
  for (let previous = ''; ; ) {
    await sleep(pause);
    const started = Date.now();
    const fileStates = new FileStateReader(diskLookup(), digests);
    const changed = watched.filter((dependencies) => !fileStates.confirms(dependencies));
    const answers = changed.flatMap((dependencies) =>
      [...dependencies.answers.keys()].map((question) => fileStates.answer(question)),
    );
    const state = changed.length > 0 ? digestOf(answers.join('\n')) : '';
    if (state !== '' && state === previous) return;
    previous = state;
    pause = state === '' ? clamp(PAUSE_PER_LOOK * (Date.now() - started), LEAST_PAUSE_MS, 2000) : LEAST_PAUSE_MS;
  }
}
