import { type Clusters, findClusters, pvsOfLeaves } from './clusters.js';
import { mightSee } from './fast-vis.js';
import type { CompiledLevel } from './level.js';
import { passagesOf, pvsOf } from './passages.js';
import { flowPortals, type VisJob } from './vis-flow.js';

/**
 * Runs `flowPortals(job, batch)` for every batch, on any threads, and gives the results in order. It calls `onBatch`
 * with the number of batches finished so far.
 */
export type WaveRunner = (job: VisJob, batches: number[][], onBatch: (done: number) => void) => Promise<Uint32Array[]>;

const WAVES = 8;
const BATCH = 32;

/** The PVS by separating planes, worked out on this thread. */
export function fullVis(level: CompiledLevel): Uint32Array {
  const { clusters, job, waves } = plan(level);
  for (const batches of waves) {
    const results = batches.map((batch) => flowPortals(job, batch));
    keep(job, batches, results);
  }
  return pvsOfLeaves(clusters, mutualPvs(job));
}

/** The same PVS as {@link fullVis}, however `run` shares the work out. To cancel, throw from `run`. */
export async function shareFullVis(
  level: CompiledLevel,
  run: WaveRunner,
  onProgress?: (done: number, total: number) => void,
): Promise<Uint32Array> {
  const { clusters, job, waves } = plan(level);
  const total = clusters.portals.length;
  let before = 0;
  for (const batches of waves) {
    const size = batches.flat().length;
    const report = (done: number): void => onProgress?.((before + Math.min(size, done * BATCH)) >> 1, total);
    keep(job, batches, await run(job, batches, report));
    before += size;
  }
  return pvsOfLeaves(clusters, mutualPvs(job));
}

/**
 * Passages that might see least go first, since their results cut short the search for the rest. Results count only
 * from the next wave on, so it never matters which worker finishes first.
 */
function plan(level: CompiledLevel): { clusters: Clusters; job: VisJob; waves: number[][][] } {
  const clusters = findClusters(level);
  const passages = passagesOf(level, clusters);
  const job = { ...passages, rows: mightSee(passages) };
  const counts = new Int32Array(job.into.length);
  for (let i = 0; i < job.rows.length; i++) {
    for (let bits = job.rows[i]; bits !== 0; bits &= bits - 1) counts[Math.floor(i / job.words)]++;
  }
  const order = [...counts.keys()].sort((a, b) => counts[a] - counts[b]);
  return { clusters, job, waves: chunks(order, Math.ceil(order.length / WAVES)).map((wave) => chunks(wave, BATCH)) };
}

function chunks(items: number[], size: number): number[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, i) => items.slice(i * size, (i + 1) * size));
}

function keep({ rows, words }: VisJob, batches: number[][], results: Uint32Array[]): void {
  batches.forEach((batch, b) => {
    for (const [i, passage] of batch.entries())
      rows.set(results[b].subarray(i * words, (i + 1) * words), passage * words);
  });
}

/** Sight goes both ways, so a pair of leaves is kept only if the search from either one found the other. */
function mutualPvs(job: VisJob): Uint32Array {
  const pvs = pvsOf(job, job.rows);
  const { words } = job;
  for (let from = 0; from * words < pvs.length; from++) {
    for (let word = 0; word < words; word++) {
      for (let bits = pvs[from * words + word]; bits !== 0; bits &= bits - 1) {
        const to = 32 * word + 31 - Math.clz32(bits & -bits);
        if (!(pvs[to * words + (from >> 5)] & (1 << from))) pvs[from * words + word] &= ~(1 << to);
      }
    }
  }
  return pvs;
}
