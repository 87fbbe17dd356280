// The level view's shortcuts.

import { shortcutKey } from '../shell/keyboard.js';
import type { SpriteController } from './sprite-controller.js';
import type { LevelStore, Switches } from './state.js';

const SWITCH_KEYS: Record<string, keyof Switches> = {
  f: 'isFlying',
  v: 'showsVoxels',
  o: 'hasOpenDoors',
  l: 'isLit',
  t: 'isAnimated',
  p: 'showsPortals',
  k: 'isFrozen',
  1: 'pvs',
  2: 'frustum',
  3: 'portals',
};

/** Does what a shortcut stands for, and returns whether the key is one. */
export function pressShortcut(event: KeyboardEvent, store: LevelStore, controller: SpriteController): boolean {
  const name = shortcutKey(event);
  const flipped = SWITCH_KEYS[name];
  const actions: Record<string, () => void> = {
    g: () => (event.shiftKey ? controller.pickUp() : controller.drop()),
    n: () => controller.visit(event.shiftKey ? -1 : 1),
    escape: () => store.set({ mark: undefined, picked: undefined, isPicking: false }),
  };
  const action = flipped ? (): void => store.set({ [flipped]: !store.state[flipped] }) : actions[name];
  if (!event.repeat) action?.();
  return action !== undefined;
}
