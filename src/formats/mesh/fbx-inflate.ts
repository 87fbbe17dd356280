// Apart from the records, so that a precheck does not load a decompressor.
import { unzlibSync } from 'fflate';
import { BEST_DEFLATE_RATIO } from '../../core/limits.js';
import { checkListSize } from './fbx-binary.js';

const ADLER_BASE = 65521;

/** The `size` bytes of a deflated list, unless it is damaged. */
export function inflate(packed: Uint8Array, size: number): Uint8Array | undefined {
  if (size > BEST_DEFLATE_RATIO * packed.length) return undefined;
  checkListSize(size);
  try {
    const bytes = unzlibSync(packed, { out: new Uint8Array(size) });
    return hasChecksum(bytes, packed.subarray(-4)) ? bytes : undefined;
  } catch {
    return undefined;
  }
}

/** Whether `sum` is the Adler-32 of the bytes. fflate does not look, and a changed bit would be a stray vertex. */
function hasChecksum(bytes: Uint8Array, sum: Uint8Array): boolean {
  let low = 1;
  let high = 0;
  for (let at = 0; at < bytes.length; at++) {
    low += bytes[at];
    if (low >= ADLER_BASE) low -= ADLER_BASE;
    high += low;
    if (high >= ADLER_BASE) high -= ADLER_BASE;
  }
  return high === sum[0] * 256 + sum[1] && low === sum[2] * 256 + sum[3];
}
