// The work that would stall the page, as the page and `level.worker.ts` both know it.

import type { BuildMap } from '../../../core/build-map.js';
import { type Outcome, unwrap } from '../../../core/errors.js';
import type { Mesh } from '../../../core/mesh.js';
import type { CompiledLevel, Frame } from '../../../level/level.js';
import type { Lightmap } from '../../../level/light.js';
import type { VisJob } from '../../../level/vis-flow.js';

/** What each job takes and gives. */
export interface Jobs {
  compile: [{ map: BuildMap } | { mesh: Mesh; frame?: Frame }, CompiledLevel];
  light: [{ level: CompiledLevel }, Lightmap];
  fullVis: [{ level: CompiledLevel }, Uint32Array];
  /** One batch of full vis. `job` is sent only when it has changed. */
  flow: [{ job?: VisJob; batch: number[] }, Uint32Array];
}

/** What the worker sends back: its progress in per cent, any number of times, and then the result. */
type JobNews<Result> = { progress: number } | Outcome<Result>;

/** A worker that does one job at a time. */
export class LevelWorker {
  private readonly worker = new Worker('/level.worker.js', { type: 'module' });
  private giveUp = (): void => {};

  /** Does a job. It gives nothing if the worker is stopped first. */
  run<Name extends keyof Jobs>(
    name: Name,
    input: Jobs[Name][0],
    onProgress?: (percent: number) => void,
  ): Promise<Jobs[Name][1] | undefined> {
    this.worker.postMessage({ name, input });
    return new Promise<Outcome<Jobs[Name][1] | undefined>>((resolve) => {
      this.giveUp = (): void => resolve({ value: undefined });
      this.worker.onerror = (): void =>
        resolve({
          problem: { code: 'io', message: "the level's compiler has stopped", hint: 'Start "voxtool view" again.' },
        });
      this.worker.onmessage = ({ data }: MessageEvent<JobNews<Jobs[Name][1]>>): void =>
        'progress' in data ? onProgress?.(data.progress) : resolve(data);
    }).then(unwrap);
  }

  /** Ends the worker, whatever it is doing. */
  stop(): void {
    this.worker.terminate();
    this.giveUp();
  }
}
