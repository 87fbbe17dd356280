import { usageError } from '../core/errors.js';
import { option } from '../core/option-names.js';
import { TRANSPARENT_INDEX } from '../core/palette.js';
import { textMeaning } from '../core/values.js';
import { coloursOfIndices, type IndexedModel } from '../core/voxel-model.js';
import { endsOfRange } from './avoided-indices.js';

/** Each index of the first range with the one that it becomes, or `undefined` if `swap` is no two ranges. */
function movesOf(swap: string): [from: number, to: number][] | undefined {
  const ranges = swap.split(':').map(endsOfRange);
  if (ranges.length !== 2) return undefined;
  const [[a, b], [c, d]] = ranges;
  if (!(Math.max(a, b) <= TRANSPARENT_INDEX && Math.max(c, d) < TRANSPARENT_INDEX)) return undefined;
  const steps = Math.abs(b - a);
  return Array.from({ length: steps + 1 }, (_, step) => [
    a + step * Math.sign(b - a),
    c + Math.round((step * (d - c)) / (steps || 1)),
  ]);
}

const SWAP = textMeaning(
  'A-B:C-D',
  'two ranges of indices, such as "16-31:64-79", of which the second ends by 254',
  movesOf,
);

/** The option that moves indices. */
export const SWAP_OPTION = {
  swap: { describe: 'Move a range of indices to another, stretched to fit', type: SWAP, many: true },
} as const;

/** What each of the 256 indices becomes. The swaps are made at once, so that two of them can exchange ranges. */
export function swapTable(swaps: readonly string[]): Uint8Array {
  const table = new Uint8Array(256).map((_, index) => index);
  const movers = new Map<number, string>();
  for (const swap of swaps) {
    for (const [from, to] of movesOf(swap) ?? []) {
      if (movers.has(from) && table[from] !== to) {
        const both = `${option('swap', movers.get(from))} and ${option('swap', swap)}`;
        throw usageError(`${both} both move index ${from}`, 'Give each index one place to go.');
      }
      movers.set(from, swap);
      table[from] = to;
    }
  }
  return table;
}

/** The model with each index replaced by its entry in a {@link swapTable}. */
export function swapIndices(model: IndexedModel, table: Uint8Array): IndexedModel {
  const indexed = { ...model.indexed, indices: model.indexed.indices.map((index) => table[index]) };
  return { ...model, indexed, colours: coloursOfIndices(indexed) };
}
