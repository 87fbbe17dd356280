import { DEFAULT_RATE, LAST_REST } from '../../../voxel/sprite.js';
import type { Host } from '../host.js';
import type { ModelStore } from './state.js';

/** Steps through the frames while `isPlaying` is set and the view is showing. */
export function playFrames({ page }: Host, store: ModelStore): void {
  let timer: ReturnType<typeof setInterval> | undefined;
  store.watch(['subject', 'isPlaying'], ({ subject, isPlaying }) => {
    clearInterval(timer);
    if (!subject || !isPlaying || subject.model.frames.length < 2) return;
    const { frames, rate = DEFAULT_RATE, oscillates, clip } = subject.model;
    let [step, rested] = [1, 0];
    timer = setInterval(() => {
      if (page.state.view !== 'model') return;
      const { frame } = store.state;
      rested = clip?.loops === false && frame === frames.length - 1 ? rested + 1 : 0;
      if (rested > 0 && rested <= LAST_REST * rate) return;
      if (oscillates && !frames[frame + step]) step = -step;
      store.set({ frame: (frame + step) % frames.length, pointed: undefined });
    }, 1000 / rate);
  });
}
