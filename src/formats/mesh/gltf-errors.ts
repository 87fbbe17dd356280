// JSON can be of the wrong shape in more ways than are worth checking for one by one.

import { damaged, VoxtoolError } from '../../core/errors.js';

/** What to throw for an error that came of following a glTF's JSON. */
export function asGltfError(error: unknown): unknown {
  if (error instanceof VoxtoolError || !(error instanceof Error)) return error;
  return damaged('glTF', `its parts do not fit together (${error.message})`);
}

/** Reads a part that was left for later, such as a clip. */
export function readLater<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw asGltfError(error);
  }
}
