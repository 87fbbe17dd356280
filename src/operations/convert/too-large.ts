import { sizeExceeded } from '../../assets/model-files.js';
import type { BitGrid } from '../../core/bit-grid.js';
import { VoxtoolError } from '../../core/errors.js';
import { option } from '../../core/option-names.js';
import type { Vec3 } from '../../core/vec.js';
import { kvxLimitExceeded } from '../../formats/voxel/kvx-model.js';
import type { Settings } from './options.js';

/** A model that can be tried at any length of its longest side. */
export interface Resizable {
  sizeAt(longestSide: number): Vec3;
  /** The shape of each frame. It is asked for only at sizes that the target allows. */
  shapesAt(longestSide: number): Iterable<BitGrid>;
}

/** The error for a model of `size` that breaks a limit. It names the largest size that does not. */
export function tooLarge(cause: string, size: Vec3, model: Resizable, output: Settings['output']): VoxtoolError {
  function fits(longestSide: number): boolean {
    if (sizeExceeded(model.sizeAt(longestSide), output)) return false;
    if (output.format !== 'kvx') return true;
    for (const shape of model.shapesAt(longestSide)) if (kvxLimitExceeded(shape)) return false;
    return true;
  }

  // Most often the sides are the only limit, and they cost nothing to try.
  const widest = largestWhere(Math.max(...size), (side) => !sizeExceeded(model.sizeAt(side), output));
  const largest = fits(widest) ? widest : largestWhere(widest - 1, fits);
  const orSplit = output.split === false ? `, or cut it into parts with ${option('split')}` : '';
  return new VoxtoolError('limit', cause, {
    hint: `The largest size that fits is ${largest}: use ${option('size', largest)}${orSplit}.`,
  });
}

/** The largest number from 1 to `most` that passes `test`, which small numbers pass and large ones do not. */
function largestWhere(most: number, test: (value: number) => boolean): number {
  let low = 1;
  for (let high = Math.min(most, 65_536); low < high; ) {
    const middle = Math.ceil((low + high) / 2);
    if (test(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}
