import { findClusters, pvsOfLeaves } from './clusters.js';
import type { CompiledLevel } from './level.js';
import { type Passages, passagesOf, pvsOf, VIS_EPSILON } from './passages.js';

/** A generous PVS, made in a moment. */
export function fastVis(level: CompiledLevel): Uint32Array {
  const clusters = findClusters(level);
  const passages = passagesOf(level, clusters);
  return pvsOfLeaves(clusters, pvsOf(passages, mightSee(passages)));
}

/**
 * For each passage, a row of the leaves that might be seen through it. A straight line can go on only through passages
 * that lie partly beyond the first, and that have part of the first behind them, so this floods through those.
 */
export function mightSee(passages: Passages): Uint32Array {
  const { words, into, exits, firstExit } = passages;
  const rows = new Uint32Array(into.length * words);
  const reached = new Int32Array(firstExit.length);
  for (let source = 0; source < into.length; source++) {
    const row = source * words;
    reached[0] = into[source];
    rows[row + (into[source] >> 5)] = 1 << into[source];
    for (let count = 1; count > 0; ) {
      const leaf = reached[--count];
      for (let exit = firstExit[leaf]; exit < firstExit[leaf + 1]; exit++) {
        const next = exits[exit];
        const beyond = into[next];
        if (rows[row + (beyond >> 5)] & (1 << beyond)) continue;
        if (!reachesPast(passages, next, source) || !reachesPast(passages, source, next ^ 1)) continue;
        rows[row + (beyond >> 5)] |= 1 << beyond;
        reached[count++] = beyond;
      }
    }
  }
  return rows;
}

/** Whether some of `passage` lies beyond the plane of `other`. */
function reachesPast({ points, firstPoint, planes }: Passages, passage: number, other: number): boolean {
  const at = 4 * other;
  for (let i = firstPoint[passage >> 1]; i < firstPoint[(passage >> 1) + 1]; i += 3) {
    const along = planes[at] * points[i] + planes[at + 1] * points[i + 1] + planes[at + 2] * points[i + 2];
    if (along > planes[at + 3] + VIS_EPSILON) return true;
  }
  return false;
}
