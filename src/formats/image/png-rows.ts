// The rows of a PNG with 8-bit samples and no interlacing. Nearly every skin is such a file.
import { damaged } from '../../core/errors.js';
import { inKernel } from '../../core/kernel.js';
import { channelOrder } from './pixels.js';

const LAST_FILTER = 4;

/** The pixels of inflated rows, as RGBA or as the `samples` that each has. Each row starts with its filter. */
export function unfilterRows(
  rows: Uint8Array,
  width: number,
  height: number,
  samples: number,
  as: 'rgba' | 'samples',
): Uint8Array {
  const length = width * samples;
  return inKernel((kernel) => {
    const { call } = kernel;
    const [stored, rgba] = [call.allocate(1 + length), call.allocate(4 * width)];
    const pair = [call.allocate(length), kernel.put(new Uint8Array(length))];
    const input = kernel.bytesOf(stored);
    const outputs = pair.map((row) => kernel.bytesOf(as === 'rgba' ? rgba : row));
    const pixels = new Uint8Array(outputs[0].length * height);
    for (let y = 0, from = 0; y < height; y++, from += 1 + length) {
      if (rows[from] > LAST_FILTER) throw damaged('PNG', `row ${y} has the unknown filter ${rows[from]}`);
      input.set(rows.subarray(from, from + 1 + length));
      call.unfilterRow(stored, pair[~y & 1], samples, pair[y & 1]);
      if (as === 'rgba') call.toRgba(pair[y & 1], 0, samples, channelOrder(samples, 'red'), rgba);
      pixels.set(outputs[y & 1], y * outputs[0].length);
    }
    return pixels;
  });
}
