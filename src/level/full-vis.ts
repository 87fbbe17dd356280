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
  const { job, waves } = plan(level);
  for (const batches of waves)
    keep(
      job,
      batches,
      batches.map((batch) => flowPortals(job, batch)),
    );
  return pvsOf(job, job.rows);
}

/** The same PVS as {@link fullVis}, however `run` shares the work out. To cancel, throw from `run`. */
export async function shareFullVis(
  level: CompiledLevel,
  run: WaveRunner,
  onProgress?: (done: number, total: number) => void,
): Promise<Uint32Array> {
  const { job, waves } = plan(level);
  const total = level.portals.length;
  let before = 0;
  for (const batches of waves) {
    const size = batches.flat().length;
    const report = (done: number): void => onProgress?.((before + Math.min(size, done * BATCH)) >> 1, total);
    keep(job, batches, await run(job, batches, report));
    before += size;
  }
  return pvsOf(job, job.rows);
}

/**
 * Passages that might see least go first, since their results cut short the search for the rest. Results count only
 * from the next wave on, so it never matters which worker finishes first.
 */
function plan(level: CompiledLevel): { job: VisJob; waves: number[][][] } {
  const passages = passagesOf(level);
  const job = { ...passages, rows: mightSee(passages) };
  const counts = new Int32Array(job.into.length);
  for (let i = 0; i < job.rows.length; i++) {
    for (let bits = job.rows[i]; bits !== 0; bits &= bits - 1) counts[Math.floor(i / job.words)]++;
  }
  const order = [...counts.keys()].sort((a, b) => counts[a] - counts[b]);
  return { job, waves: chunks(order, Math.ceil(order.length / WAVES)).map((wave) => chunks(wave, BATCH)) };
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
