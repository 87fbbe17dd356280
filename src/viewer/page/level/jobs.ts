// The work that would stall the page, as the page and `level.worker.ts` both know it.

import type { BuildMap } from '../../../core/build-map.js';
import { VoxtoolError } from '../../../core/errors.js';
import type { Mesh } from '../../../core/mesh.js';
import type { CompiledLevel, Frame } from '../../../level/level.js';
import type { Lightmap } from '../../../level/light.js';
import type { VisJob } from '../../../level/vis-flow.js';
import { type Remote, wrap } from '../worker-calls.js';

/** What a worker can do. */
export interface Jobs {
  compile(source: { map: BuildMap } | { mesh: Mesh; frame?: Frame }): CompiledLevel;
  light(level: CompiledLevel): Lightmap;
  fullVis(level: CompiledLevel): Promise<Uint32Array>;
  /** One batch of full vis. `job` is sent only when it has changed. */
  flow(batch: number[], job?: VisJob): Uint32Array;
}

/** A worker that does one job at a time. */
export class LevelWorker {
  private readonly worker = new Worker('/level.worker.js', { type: 'module' });
  private readonly jobs = wrap<Jobs>(this.worker);
  private giveUp = (): void => {};

  /** Does a job. It gives nothing if the worker is stopped first. */
  run<T>(job: (jobs: Remote<Jobs>) => Promise<T>, onProgress?: (percent: number) => void): Promise<T | undefined> {
    // A callback through Comlink has a channel of its own, on which progress could arrive after the result.
    this.worker.onmessage = ({ data }): void => data.progress && onProgress?.(data.progress);
    return new Promise((resolve, reject) => {
      this.giveUp = (): void => resolve(undefined);
      this.worker.onerror = (): void =>
        reject(new VoxtoolError('io', "the level's compiler has stopped", { hint: 'Start "voxtool view" again.' }));
      job(this.jobs).then(resolve, reject);
    });
  }

  /** Ends the worker, whatever it is doing. */
  stop(): void {
    this.worker.terminate();
    this.giveUp();
  }
}
