// The indices that a user keeps out of a model, such as those that the game recolours for each player.
import { textMeaning } from '../core/values.js';

/** The ends of a range such as `64-79`, or of a single number. They are NaN if it is neither. */
export function endsOfRange(range: string): [first: number, last: number] {
  const [, first, last = first] = /^\s*(\d+)\s*(?:-\s*(\d+)\s*)?$/.exec(range) ?? [];
  return [Number(first), Number(last)];
}

/** The indices in a text such as `64-79,224`, or `undefined` if it is no such text. */
function indicesIn(ranges: string): number[] | undefined {
  const indices: number[] = [];
  for (const [first, last] of ranges.split(',').map(endsOfRange)) {
    if (!(first <= last && last <= 255)) return undefined;
    for (let index = first; index <= last; index++) indices.push(index);
  }
  return indices;
}

const RANGES = textMeaning('RANGES', 'indices and rising ranges from 0 to 255, such as "64-79,224"', indicesIn);

/** The option of all that match a model's colours. */
export const AVOID_OPTION = {
  avoid: { describe: 'Indices that matching never picks, such as 64-79,224', type: RANGES, example: '64-79,224' },
} as const;

/** The indices that the option names. */
export function avoidedIndices({ avoid }: { avoid?: string }): number[] {
  return (avoid && indicesIn(avoid)) || [];
}
