import { checkLimit } from '../core/limits.js';
import type { Clusters } from './clusters.js';
import type { CompiledLevel } from './level.js';

/**
 * A level's portals as vis needs them, in flat arrays. Passage `2p` leads through portal `p` into the leaf in front, and
 * passage `2p + 1` leads back. To vis, a cluster is one leaf.
 */
export interface Passages {
  /** The words in a row of bits, with one bit for each leaf. */
  words: number;
  /** The leaf that each passage leads into. It comes from `into[passage ^ 1]`. */
  into: Int32Array;
  /** The plane of each passage, facing the way that it leads. */
  planes: Float64Array;
  /** The corners of portal `p` run from `points[firstPoint[p]]` to `points[firstPoint[p + 1]]`. */
  points: Float64Array;
  firstPoint: Int32Array;
  /** The passages out of a leaf run from `exits[firstExit[leaf]]` to `exits[firstExit[leaf + 1]]`. */
  exits: Int32Array;
  firstExit: Int32Array;
}

/** Vis treats a point this near a plane as lying on it. Only a slit thinner than this could be missed. */
export const VIS_EPSILON = 1e-3;

/** The PVS grows with the square of the first, and the work of vis with that of the second. */
const [MOST_LEAVES, MOST_CLUSTERS] = [65_536, 32_768];

/** Lays out the portals between a level's clusters for vis. */
export function passagesOf({ leaves, planes }: CompiledLevel, { count, portals }: Clusters): Passages {
  const hint = 'Simplify the curved parts of the level, or detach them.';
  checkLimit(count, MOST_CLUSTERS, 'leaves', hint);
  checkLimit(leaves.length, MOST_LEAVES, 'leaves', hint);
  const exits = Array.from({ length: count }, (): number[] => []);
  for (const [p, { front, back }] of portals.entries()) {
    exits[front].push(2 * p + 1);
    exits[back].push(2 * p);
  }
  const planeOf = (plane: number): number[] => [...planes.subarray(4 * plane, 4 * plane + 4)];
  return {
    words: Math.ceil(count / 32),
    into: Int32Array.from(portals.flatMap(({ front, back }) => [front, back])),
    planes: Float64Array.from(portals.flatMap(({ plane }) => [...planeOf(plane), ...planeOf(plane ^ 1)])),
    points: Float64Array.from(portals.flatMap(({ points }) => points)),
    firstPoint: startsOf(portals.map(({ points }) => points)),
    exits: Int32Array.from(exits.flat()),
    firstExit: startsOf(exits),
  };
}

/** The PVS, from a row for each passage. A leaf sees itself and whatever its exits see. */
export function pvsOf({ words, into, firstExit }: Passages, rows: Uint32Array): Uint32Array {
  const leaves = firstExit.length - 1;
  const pvs = new Uint32Array(leaves * words);
  for (let leaf = 0; leaf < leaves; leaf++) pvs[leaf * words + (leaf >> 5)] = 1 << leaf;
  for (let passage = 0; passage < into.length; passage++) {
    for (let word = 0; word < words; word++) pvs[into[passage ^ 1] * words + word] |= rows[passage * words + word];
  }
  return pvs;
}

/** Where each list starts once they are joined, and where the last one ends. */
function startsOf(lists: number[][]): Int32Array {
  const starts = new Int32Array(lists.length + 1);
  for (const [i, list] of lists.entries()) starts[i + 1] = starts[i] + list.length;
  return starts;
}
