// Moving and looking round, in a level or a world. Keys that move go by their place, so that WASD works on every layout.

/** What the held keys ask for. Each direction is -1, 0 or 1. */
export interface Intent {
  forward: number;
  right: number;
  up: number;
  turn: number;
  isFast: boolean;
}

/** The keys for each direction: those that go along it, and those that go against it. */
const DIRECTIONS = {
  forward: ['KeyW ArrowUp', 'KeyS ArrowDown'],
  right: ['KeyD', 'KeyA'],
  up: ['Space KeyE', 'KeyC KeyQ'],
  turn: ['ArrowRight', 'ArrowLeft'],
};
const MOVING_KEYS = Object.values(DIRECTIONS).flat().join(' ').split(' ');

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

/**
 * A click on `surface` gives it the mouse until Escape, unless `takesClick` at that point, from -1 to 1. Dragging looks
 * round without that.
 */
export function lookWithMouse(
  surface: HTMLElement,
  player: { look(right: number, up: number): void },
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
