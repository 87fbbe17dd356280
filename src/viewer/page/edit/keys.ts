// The Edit tab's keys. One table does them, and fills the help card.

import { clamp, scale, type Vec3 } from '../../../core/vec.js';
import { flip, move, turn } from '../../../voxel/edit/selection.js';
import { CAMERA_SIDES } from '../draw/orbit-camera.js';
import { holdsControl, shortcutKey } from '../shell/keyboard.js';
import type { Editor } from './editor.js';
import type { Looking } from './looking.js';
import type { Files } from './saving.js';
import { type EditState, type EditStore, LARGEST_BRUSH, TOOLS, type Tool } from './state.js';

/** Keys that do one kind of thing. */
export interface Shortcut {
  group: 'Tools' | 'Brush' | 'Selection' | 'View' | 'File';
  /** As the help card shows them. */
  shown: string;
  does: string;
  /** In lower case, after "ctrl+" if that is held. A gesture of the pointer has none. */
  keys: string[];
  /** Gets the place of the key among `keys`. */
  run?(place: number, event: KeyboardEvent): void;
}

/** What the keys and the controls work on. */
export interface Parts {
  store: EditStore;
  editor: Editor;
  files: Files;
  looking: Looking;
}

type Row = [shown: string, does: string, keys?: string, run?: Shortcut['run']];

/** All keys and gestures. */
export function shortcutsOf({ store, editor, files, looking }: Parts): Shortcut[] {
  const flipping = (key: keyof EditState) => (): void => store.set({ [key]: !store.state[key] });
  const tools = Object.entries(TOOLS).map(([tool, { label, keys }]): Row => {
    const letters = [...keys].join(' ');
    return [letters.toUpperCase(), label, letters, () => store.set({ tool: tool as Tool })];
  });
  const resize = (place: number): void =>
    store.set({ size: clamp(store.state.size + (place % 2 ? 1 : -1), 1, LARGEST_BRUSH) });
  const stepColour = (place: number): void => {
    const { document, index } = store.state;
    if (document) store.set({ index: document.source.ramps[place ? 'lighter' : 'darker'][index] });
  };
  const mirror = (axis: number, { shiftKey }: KeyboardEvent): void =>
    shiftKey
      ? editor.changeSelection((buffer, selection) => flip(buffer, selection, axis))
      : editor.setMirror(axis, store.state.mirrors[axis] === undefined);
  const nudge = (place: number, { shiftKey }: KeyboardEvent): void => {
    const { right, up, away } = looking.axes();
    const way: Vec3 = place < 2 ? right : shiftKey ? away : up;
    editor.changeSelection((buffer, selection) => move(buffer, selection, scale(way, place % 2 ? 1 : -1)));
  };
  const slice = (): void =>
    editor.cut(store.state.slice ? undefined : looking.axes().away.findIndex(Boolean), looking.gaze());
  const stepSlice = (place: number): void => {
    const { slice: now } = store.state;
    if (now) editor.moveCut(now.layer + (place ? now.keeps : -now.keeps));
  };
  const clipboard = (place: number): void => {
    if (place === 2) editor.paste();
    else editor.copy();
    if (place === 1) editor.remove();
  };
  const tiles = ['off', 'behind', 'over', 'off'] as const;

  const groups: Record<Shortcut['group'], Row[]> = {
    Tools: [...tools, ['Alt+click', 'Pick with any tool']],
    Brush: [
      ['[ ]', 'Smaller, larger (also − +)', '[ ] - + _ =', resize],
      ['Q W', 'A darker or lighter colour', 'q w', stepColour],
      ['X Y Z', 'Mirror', 'x y z', mirror],
      ['Shift+click', 'A line from the last stroke'],
      ['Esc', 'Drop the stroke under way'],
    ],
    Selection: [
      ['Arrows', 'Move it', 'arrowleft arrowright arrowdown arrowup', nudge],
      ['Shift+↑ ↓', 'Move it away or nearer'],
      ['Shift+drag', 'Make it larger'],
      ['Ctrl+drag', 'Move a copy'],
      ['Ctrl+C X V', 'Copy, cut, paste', 'ctrl+c ctrl+x ctrl+v', clipboard],
      ['Shift+X Y Z', 'Flip it'],
      ['U', 'Turn it a quarter', 'u', () => editor.changeSelection(turn)],
      ['Delete', 'Delete it', 'delete backspace', () => editor.remove()],
      ['Ctrl+A D', 'All, none', 'ctrl+a ctrl+d', (place) => (place ? editor.select(undefined) : editor.selectAll())],
    ],
    View: [
      ['Right-drag', 'Turn (also Space+drag)'],
      ['Middle-drag', 'Pan (also Shift+right-drag)'],
      ['Wheel', 'Zoom'],
      [
        '1 2 3 4',
        'Corner, front, side, top; again: opposite',
        '1 2 3 4',
        (place) => looking.lookFrom(CAMERA_SIDES[place][0]),
      ],
      ['O', 'Orthographic', 'o', flipping('isOrthographic')],
      ['S', 'Slice', 's', slice],
      [', .', 'Move the cut out or in', ', .', stepSlice],
      ['P', 'The tile to trace', 'p', () => store.set({ tile: tiles[tiles.indexOf(store.state.tile) + 1] })],
      [
        'V K C',
        'Relief, edges, cubes',
        'v k c',
        (place) => flipping((['hasRelief', 'hasEdges', 'hasCubes'] as const)[place])(),
      ],
    ],
    File: [
      [
        'Ctrl+Z Y',
        'Undo, redo',
        'ctrl+z ctrl+y',
        (place, { shiftKey }) => editor.step(place || shiftKey ? 'redo' : 'undo'),
      ],
      ['Ctrl+S', 'Save', 'ctrl+s', (_, { repeat }) => repeat || files.save()],
      ['? H', 'This card', '? h f1', flipping('showsHelp')],
    ],
  };
  return Object.entries(groups).flatMap(([group, rows]) =>
    rows.map(([shown, does, keys, run]) => ({
      group: group as Shortcut['group'],
      shown,
      does,
      keys: keys?.split(' ') ?? [],
      run,
    })),
  );
}

/** Runs the shortcut of a key, and says whether there is one. AltGr types the brackets on many keyboards. */
export function pressShortcut(shortcuts: readonly Shortcut[], event: KeyboardEvent): boolean {
  const isTyped = event.getModifierState('AltGraph') || (event.altKey && '[]'.includes(event.key));
  if (event.altKey && !isTyped) return false;
  const key = `${holdsControl(event) && !isTyped ? 'ctrl+' : ''}${shortcutKey(event)}`;
  if (key.startsWith('arrow') && (event.target as Element).matches('#list *, input, select')) return false;
  const shortcut = shortcuts.find(({ keys }) => keys.includes(key));
  shortcut?.run?.(shortcut.keys.indexOf(key), event);
  return shortcut !== undefined;
}
