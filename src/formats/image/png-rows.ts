// The rows of a PNG with 8-bit samples and no interlacing. Nearly every skin is such a file.
import { damaged } from '../../core/errors.js';
import { inKernel } from '../../core/kernel.js';
import { channelOrder } from './pixels.js';

/** About how many pixels go through the kernel at once. */
const PIECE = 16_384;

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
    const most = Math.min(height, Math.ceil(PIECE / width));
    const [stored, rgba] = [call.allocate(most * (1 + length)), call.allocate(4 * most * width)];
    const plain = kernel.put(new Uint8Array((1 + most) * length));
    const output = as === 'rgba' ? kernel.bytesOf(rgba) : kernel.bytesOf(plain).subarray(length);
    const rowBytes = output.length / most;
    const pixels = new Uint8Array(rowBytes * height);
    for (let y = 0; y < height; y += most) {
      const count = Math.min(most, height - y);
      kernel.bytesOf(stored).set(rows.subarray(y * (1 + length), (y + count) * (1 + length)));
      const end = y + call.unfilterRows(stored, count, length, samples, plain);
      if (end < y + count) throw damaged('PNG', `row ${end} has the unknown filter ${rows[end * (1 + length)]}`);
      if (as === 'rgba') call.toRgba(plain, length, samples, channelOrder(samples, 'red'), rgba);
      pixels.set(output.subarray(0, count * rowBytes), y * rowBytes);
      kernel.bytesOf(plain).copyWithin(0, most * length);
    }
    return pixels;
  });
}
