import { DEFAULT_RATE } from '../../shared/protocol.js';
import type { Host } from '../host.js';
import type { ModelStore } from './state.js';

/** Steps through the frames while `isPlaying` is set and the view is showing. */
export function playFrames({ page }: Host, store: ModelStore): void {
  let timer: ReturnType<typeof setInterval> | undefined;
  store.watch(['subject', 'isPlaying'], ({ subject, isPlaying }) => {
    clearInterval(timer);
    if (!subject || !isPlaying || subject.model.frames.length < 2) return;
    const { frames, rate = DEFAULT_RATE, oscillates } = subject.model;
    let step = 1;
    timer = setInterval(() => {
      if (page.state.view !== 'model') return;
      const { frame } = store.state;
      if (oscillates && !frames[frame + step]) step = -step;
      store.set({ frame: (frame + step) % frames.length, pointed: undefined });
    }, 1000 / rate);
  });
}
