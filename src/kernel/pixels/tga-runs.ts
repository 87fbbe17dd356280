import { lanesAt, setLanes } from '../lanes';
import { Bytes } from '../numbers';

/**
 * Fills `pixels`, of `size` bytes each, and tells whether `packed` held enough. A packet's first byte is its length less
 * one; with the top bit set, one pixel follows and is repeated.
 */
export function expandTgaRuns(packed: Bytes, size: i32, pixels: Bytes): bool {
  for (let from = 0, to = 0; to < pixels.length; ) {
    if (from >= packed.length) return false;
    const packet = i32(packed[from++]);
    const end = min(to + ((packet & 127) + 1) * size, pixels.length);
    const isRun = packet > 127;
    const length = isRun ? size : end - to;
    if (from + length > packed.length) return false;
    // Each step writes more than it keeps.
    if (isRun) for (let at = to; at < end; at += size) setLanes(pixels, at, lanesAt(packed, from));
    else for (let at = 0; at < length; at += 16) setLanes(pixels, to + at, lanesAt(packed, from + at));
    from += length;
    to = end;
  }
  return true;
}
