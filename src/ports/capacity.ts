// What fits into a port: the size of a model, the number of models, and their bytes in its cache.

import { KVX_MIPS, LIMITS } from '../core/limits.js';
import { PALETTE_BYTES } from '../core/palette.js';
import { plural } from '../core/text.js';
import { formatSize, type Vec3, vec3 } from '../core/vec.js';
import { DEFAULT_TARGET, PORT_FACTS, type Target } from './index.js';
import type { Program } from './types.js';

/** The bytes in a MiB. */
const MEBIBYTE = 2 ** 20;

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

/** Says in words that `size` is over `most`, the largest that `owner` takes, if it is. */
export function oversize(size: Vec3, most: Vec3, owner: string): string | undefined {
  if (size.every((side, axis) => side <= most[axis])) return undefined;
  const takesAnyWidth = most[0] === LIMITS.gridSide;
  const isTooTall = takesAnyWidth && size[2] > most[2];
  const limit = isTooTall ? `${most[2]} in height` : formatSize(most);
  const limiter = takesAnyWidth && !isTooTall ? 'voxtool' : owner;
  // A picture that has no shape yet has no depth.
  const sides = size[1] === 0 ? `${size[0]} voxels wide and ${size[2]} tall` : `${formatSize(size)} voxels`;
  return `the model is ${sides}, and ${limiter} takes at most ${limit}`;
}

/** The largest part of a model that is cut up. Maps are made around the parts, so none is larger than the default's. */
export function largestPart(target: Target = DEFAULT_TARGET): Vec3 {
  return vec3((axis) => Math.min(PORT_FACTS[target].maxSize[axis], PORT_FACTS[DEFAULT_TARGET].maxSize[axis]));
}

/** Equal for targets that make the same model of a source, as long as it fits the narrower of them. */
export function modelRules(target: Target): string {
  const { placement, needsResizing } = PORT_FACTS[target];
  return JSON.stringify([placement, needsResizing, largestPart(target)]);
}

/** How many models a DEF can add when the game's own have `ids`. */
export function freeSlots({ slots, fillsGaps, skipsSlotZero }: Program, ids: Iterable<number>): number {
  const used = new Set([...ids].filter((id) => id >= 0 && id < slots));
  return slots - (fillsGaps ? used.size : Math.max(skipsSlotZero ? 0 : -1, ...used) + 1);
}

/** Says in words what comes of running `blocks` voxel blocks twice when that takes more than the `free` slots. */
export function repeatInWords({ title }: Program, blocks: number, free: number): string {
  const cause = `${title} loads the ${plural(blocks, 'model')} twice into ${plural(free, 'free slot')}`;
  return `${cause}: they show, but its log fills with errors, and another mod gets only ${plural(free - blocks, 'slot')}`;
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

/**
 * What is wrong, if anything, with loads of so many bytes each. A port with a cache locks each model into it for good,
 * and quits when no room is left. `asked` is the MiB that the mod asks the port for.
 */
export function crowding(loads: readonly number[], { title, cache }: Program, asked?: number): Crowding | undefined {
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
