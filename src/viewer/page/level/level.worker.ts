// Compiles and lights levels. For full vis it starts more workers like itself.

import { compileLevel } from '../../../level/compile.js';
import { levelFromMap } from '../../../level/from-map.js';
import { levelFromMesh } from '../../../level/from-mesh.js';
import { shareFullVis } from '../../../level/full-vis.js';
import { mendTJunctions } from '../../../level/junctions.js';
import type { CompiledLevel } from '../../../level/level.js';
import { bakeLightmap } from '../../../level/light.js';
import { chooseLighting } from '../../../level/lights.js';
import { flowPortals, type VisJob } from '../../../level/vis-flow.js';
import { expose } from '../worker-calls.js';
import { type Jobs, LevelWorker } from './jobs.js';

const MOST_WORKERS = 8;

let visJob: VisJob;

expose({
  compile: (source) =>
    'map' in source
      ? mendTJunctions(compileLevel(levelFromMap(source.map)))
      : compileLevel(levelFromMesh(source.mesh, { frame: source.frame })),
  light: (level) => bakeLightmap(level, chooseLighting(level), progressReporter()),
  fullVis,
  flow: (batch, job) => {
    visJob = job ?? visJob;
    return flowPortals(visJob, batch);
  },
} satisfies Jobs);

/** Tells the page of each whole per cent. */
function progressReporter(): (done: number, total: number) => void {
  let told = 0;
  return (done, total) => {
    const progress = Math.floor((100 * done) / total);
    if (progress > told) postMessage({ progress });
    told = progress;
  };
}

/** One core is left to the page. */
async function fullVis(level: CompiledLevel): Promise<Uint32Array> {
  const count = Math.max(1, Math.min(navigator.hardwareConcurrency - 1, MOST_WORKERS));
  const workers = Array.from({ length: count }, () => new LevelWorker());
  const runWave = async (job: VisJob, batches: number[][], onBatch: (done: number) => void): Promise<Uint32Array[]> => {
    const results: Uint32Array[] = [];
    let [next, done] = [0, 0];
    const work = async (worker: LevelWorker): Promise<void> => {
      for (let isNew = true; next < batches.length; isNew = false) {
        const place = next++;
        results[place] = (await worker.run((jobs) =>
          jobs.flow(batches[place], isNew ? job : undefined),
        )) as Uint32Array;
        onBatch(++done);
      }
    };
    await Promise.all(workers.map(work));
    return results;
  };
  try {
    return await shareFullVis(level, runWave, progressReporter());
  } finally {
    for (const worker of workers) worker.stop();
  }
}
