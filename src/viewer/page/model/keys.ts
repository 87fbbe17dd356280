import { CAMERA_SIDES, type Side } from '../draw/orbit-camera.js';
import { holdsControl, pressControlKey, shortcutKey } from '../shell/keyboard.js';
import type { PivotEditor } from './pivot-editor.js';
import type { ModelStore } from './state.js';

const SWITCHES = { o: 'isOrthographic', c: 'hasCubes', l: 'isStudio', p: 'showsHandles', ' ': 'isPlaying' } as const;

/** The model view's shortcuts, as a view's `press`. */
export function shortcuts(
  store: ModelStore,
  editor: PivotEditor,
  lookFrom: (side: Side) => void,
): (event: KeyboardEvent) => boolean {
  const plain = new Map<string, () => void>([
    ...CAMERA_SIDES.map(([side], i) => [String(i + 1), () => lookFrom(side)] as const),
    ...Object.entries(SWITCHES).map(([key, name]) => [key, () => store.set({ [name]: !store.state[name] })] as const),
    ['escape', () => store.set({ focus: undefined })],
  ]);

  return (event) => {
    // Space presses the button that has the focus.
    if (event.altKey || (event.key === ' ' && event.target instanceof HTMLButtonElement)) return false;
    if (holdsControl(event)) return pressControlKey(event, editor);
    const action = plain.get(shortcutKey(event));
    action?.();
    return action !== undefined;
  };
}
