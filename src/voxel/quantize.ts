import { inKernel } from '../core/kernel.js';
import { PALETTE_BYTES, type Palette, TRANSPARENT_INDEX, widenColours } from '../core/palette.js';
import type { VoxelModel } from '../core/voxel-model.js';

/**
 * The 6-bit palette that suits `models` best: exact if they have at most 255 colours, and otherwise found by
 * dividing their colours in OKLab and refining with k-means. Spare entries are greys, and 255 is Build's magenta.
 * The `avoided` indices are filled last.
 */
export function generatePalette(
  models: readonly Pick<VoxelModel, 'colours'>[],
  avoided: readonly number[] = [],
): Palette {
  const entries = inKernel((kernel) => {
    const bins = kernel.call.newBins();
    for (const { colours } of models) kernel.briefly(() => kernel.call.tally(bins, kernel.put(colours)));
    return kernel.take(kernel.call.quantize(bins), Uint8Array);
  });
  const used = entries.length / 3;
  const stored = new Uint8Array(PALETTE_BYTES);
  stored.set(entries);
  for (let index = used; index < TRANSPARENT_INDEX; index++) {
    stored.fill(Math.round((63 * (index - used + 1)) / (TRANSPARENT_INDEX - used)), 3 * index, 3 * index + 3);
  }
  if (avoided.length > 0) moveAway(stored, avoided);
  stored.set([63, 0, 63], 3 * TRANSPARENT_INDEX);
  return { colours: widenColours(stored) };
}

function moveAway(stored: Uint8Array, avoided: readonly number[]): void {
  const entries = stored.slice();
  const rank = (index: number): number => Number(avoided.includes(index));
  const order = Array.from({ length: TRANSPARENT_INDEX }, (_, index) => index).sort((a, b) => rank(a) - rank(b));
  for (const [from, to] of order.entries()) stored.set(entries.subarray(3 * from, 3 * from + 3), 3 * to);
}
