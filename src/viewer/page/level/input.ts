// The mouse and the keyboard. Keys that move go by their place, so that WASD works on every layout.

import type { Intent, Player } from './player.js';
import type { SpriteController } from './sprite-controller.js';
import type { LevelStore, Switches } from './state.js';

/** The keys for each direction: those that go along it, and those that go against it. */
const DIRECTIONS = {
  forward: ['KeyW ArrowUp', 'KeyS ArrowDown'],
  right: ['KeyD', 'KeyA'],
  up: ['Space KeyE', 'KeyC KeyQ'],
  turn: ['ArrowRight', 'ArrowLeft'],
};
const MOVING_KEYS = Object.values(DIRECTIONS).flat().join(' ').split(' ');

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

const RADIANS_PER_PIXEL = 0.0025;

/** A press that moves further than this many pixels is a drag, and no click. */
export const CLICK_SLACK = 4;

/** The keys that are held down. */
export class HeldKeys {
  private readonly codes = new Set<string>();
  private isFast = false;

  constructor() {
    addEventListener('keydown', ({ shiftKey }) => {
      this.isFast = shiftKey;
    });
    addEventListener('keyup', ({ code, shiftKey }) => {
      this.codes.delete(code);
      this.isFast = shiftKey;
    });
    addEventListener('blur', () => this.codes.clear());
  }

  /** Holds a key until it is let go, if it is one that moves. */
  press({ code }: KeyboardEvent): boolean {
    if (MOVING_KEYS.includes(code)) this.codes.add(code);
    return MOVING_KEYS.includes(code);
  }

  /** What the keys ask for now. */
  get intent(): Intent {
    const held = (codes: string): number => Number(codes.split(' ').some((code) => this.codes.has(code)));
    const [forward, right, up, turn] = Object.values(DIRECTIONS).map(([along, against]) => held(along) - held(against));
    return { forward, right, up, turn, isFast: this.isFast };
  }
}

/** Does what a shortcut stands for, and returns whether the key is one. */
export function pressShortcut(
  { key, shiftKey, repeat }: KeyboardEvent,
  store: LevelStore,
  controller: SpriteController,
): boolean {
  const name = key.toLowerCase();
  const flipped = SWITCH_KEYS[name];
  const actions: Record<string, () => void> = {
    g: () => (shiftKey ? controller.pickUp() : controller.drop()),
    n: () => controller.visit(shiftKey ? -1 : 1),
    escape: () => store.set({ mark: undefined, picked: undefined, isPicking: false }),
  };
  const action = flipped ? (): void => store.set({ [flipped]: !store.state[flipped] }) : actions[name];
  if (!repeat) action?.();
  return action !== undefined;
}

/**
 * A click on `surface` gives it the mouse until Escape, unless `takesClick` at that point, from -1 to 1. Dragging looks
 * round without that.
 */
export function lookWithMouse(
  surface: HTMLElement,
  player: Pick<Player, 'look'>,
  takesClick: (x: number, y: number) => boolean,
): void {
  let dragged: number | undefined;
  const isLocked = (): boolean => document.pointerLockElement === surface;
  surface.onpointerdown = ({ pointerId }): void => {
    if (isLocked()) return;
    dragged = 0;
    surface.classList.add('used');
    surface.setPointerCapture(pointerId);
  };
  surface.onpointermove = ({ movementX, movementY }): void => {
    if (dragged !== undefined) dragged += Math.hypot(movementX, movementY);
    if (dragged !== undefined || isLocked()) player.look(movementX * RADIANS_PER_PIXEL, -movementY * RADIANS_PER_PIXEL);
  };
  surface.onpointerup = ({ offsetX, offsetY }): void => {
    const [x, y] = [(2 * offsetX) / surface.clientWidth - 1, 1 - (2 * offsetY) / surface.clientHeight];
    if (isLocked()) takesClick(0, 0);
    // A browser refuses for a moment after Escape, and dragging still works then.
    if (dragged !== undefined && dragged < CLICK_SLACK && !takesClick(x, y))
      surface.requestPointerLock()?.catch(() => {});
    dragged = undefined;
  };
  surface.onpointercancel = (): void => {
    dragged = undefined;
  };
}
