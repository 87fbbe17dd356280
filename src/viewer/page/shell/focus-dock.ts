// The controls of depth of field, which the views share.

import type { Vec3 } from '../../../core/vec.js';
import type { Store } from '../store.js';
import { bind, button, slider } from './controls.js';
import { box, element } from './dom.js';

/** A view's depth of field. */
export interface FocusState {
  /** The point of the scene that is sharp. Without one, all is. */
  focus?: Vec3;
  /** From 1 to 10. */
  blur: number;
}

/** The blur to start with. */
export const USUAL_BLUR = 5;

/** Asks for a click, and after it offers more or less blur. It shows while the view's switch `key` is on. */
export function focusDock<State extends FocusState>(store: Store<State>, key: keyof State): HTMLElement {
  const blur = Object.assign(slider('Blur', 10, bind(store, 'blur')), { min: '1' });
  const prompt = element('label', { className: 'focus-prompt' }, 'Click what should be in focus');
  const controls = box(
    'player',
    element('label', { title: 'How blurred things are in front of the focus and behind it' }, 'Blur', blur),
    button('All sharp', 'No depth of field (Escape)', () => store.set({ focus: undefined } as Partial<State>)),
  );
  const dock = box('dock', prompt, controls);
  store.watch([key, 'focus'], (state) => {
    dock.hidden = !state[key];
    prompt.hidden = state.focus !== undefined;
    controls.hidden = !prompt.hidden;
  });
  return dock;
}
