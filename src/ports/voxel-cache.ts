// EDuke32's family locks each model that a script loads into its cache for good, and quits when no room is left.

import { PALETTE_BYTES } from '../core/palette.js';
import type { DefPort } from './def-ports.js';
import { KVX_MIPS } from './target.js';

/** The bytes in a MiB. */
export const MEBIBYTE = 2 ** 20;

/** The share of a cache that models can take and leave a map's tiles room enough. It is a guess. */
const SAFE_SHARE = 2 / 3;
/** The cache gives out memory in steps of this many bytes. */
const BLOCK = 16;

/** How models crowd a port's cache. */
export interface Crowding {
  /** Whether they do not fit at all. */
  isOver: boolean;
  /** The place among the loads of the first that passes the limit, or else the safe share. */
  at: number;
  message: string;
  /** A size that would leave room, in MiB, if the port's can be changed. */
  enough?: number;
}

/** The bytes of cache that one load of a KVX takes. The ports stop at a mip that is under 2/9 of the one before. */
export function cachedBytes(kvx: Uint8Array): number {
  const view = new DataView(kvx.buffer, kvx.byteOffset, kvx.byteLength);
  let [total, at, before] = [0, 0, 0];
  for (let level = 0; level < KVX_MIPS && at < kvx.length - PALETTE_BYTES; level++) {
    const length = view.getInt32(at, true);
    if (length < 2 * Math.floor(before / 9) || length > kvx.length) break;
    total += BLOCK * Math.ceil(length / BLOCK);
    at += 4 + length;
    before = length;
  }
  return total;
}

/** What is wrong, if anything, with loads of so many bytes each. `asked` is the MiB that the mod asks the port for. */
export function crowding(loads: readonly number[], { title, cache }: DefPort, asked?: number): Crowding | undefined {
  if (!cache) return undefined;
  const mebibytes = (cache.isFixed ? undefined : asked) ?? cache.mebibytes;
  let total = 0;
  const sums = loads.map((bytes) => (total += bytes / MEBIBYTE));
  if (total <= SAFE_SHARE * mebibytes) return undefined;
  const isOver = total > mebibytes;
  const outcome = isOver ? 'so it quits as it starts' : 'and it quits if the tiles of a map find no room';
  return {
    isOver,
    at: sums.findIndex((sum) => sum > (isOver ? 1 : SAFE_SHARE) * mebibytes),
    message: `the models take ${total.toFixed(1)} MiB of ${title}'s cache of ${Math.round(mebibytes)} MiB, ${outcome}`,
    enough: cache.isFixed ? undefined : 32 * Math.ceil(total / SAFE_SHARE / 32),
  };
}
