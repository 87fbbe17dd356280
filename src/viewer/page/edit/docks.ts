// The controls that float over the picture: the tools, their options, the camera, and the help card.

import { sizeOf } from '../../../core/box.js';
import { groupBy } from '../../../core/lists.js';
import { AXES, formatSize } from '../../../core/vec.js';
import { AIR } from '../../../voxel/edit/chunk-buffer.js';
import { flip, turn } from '../../../voxel/edit/selection.js';
import type { Steps } from '../../shared/edit.js';
import { CAMERA_SIDES } from '../draw/orbit-camera.js';
import { bind, button, buttonGroup, choice, menu, slider, terms, toggle } from '../shell/controls.js';
import { box, element, fill } from '../shell/dom.js';
import { icon } from '../shell/icons.js';
import type { Parts, Shortcut } from './keys.js';
import { type EditState, type EditStore, isBrush, LARGEST_BRUSH, TOOLS, type Tool } from './state.js';

const SHAPES = [
  ['ball', 'Ball', 'A round brush'],
  ['cube', 'Cube', 'A square brush'],
  ['box', 'Box', 'Drag from one corner to the other. Size is its thickness'],
] as const;

const INSIDES = [
  ['nearest', 'Inside: as outside', 'What is laid bare has the colour of the nearest voxel'],
  ['darker', 'Inside: darker', 'What is laid bare is three steps darker, so that the dent shows unlit'],
  ['chosen', 'Inside: chosen colour', 'What is laid bare gets the chosen colour'],
] as const;

const FILL_MATCHES = [
  [false, 'One colour', 'Fill the voxels that have the very same index'],
  [true, 'Its ramp', 'Fill all shades of the colour, and keep the shading'],
] as const;

const FILL_REACHES = [
  [false, 'Touching', 'Fill the patch that hangs together'],
  [true, 'Everywhere', 'Replace the colour in the whole model'],
] as const;

/** A button for each tool. */
export function toolDock(store: EditStore): HTMLElement {
  const buttons = Object.entries(TOOLS).map(([name, { label, keys, hint }]) => {
    const control = toggle(label, `${hint} (${keys[0].toUpperCase()})`, {
      set: () => store.set({ tool: name as Tool }),
      watch: (show) => store.watch(['tool'], ({ tool }) => show(tool === name)),
    });
    control.prepend(icon(name as Tool));
    return control;
  });
  return element('div', { className: 'dock tools', role: 'group', ariaLabel: 'Tool' }, ...buttons);
}

/** The options of the tool in hand. */
export function optionsDock(parts: Parts): HTMLElement {
  const { store, editor } = parts;
  const [size, number] = [slider('Brush size', LARGEST_BRUSH, bind(store, 'size')), element('output')];
  size.min = '1';
  store.watch(['size'], (state) => void fill(number, String(state.size)));
  const mirrors = AXES.map((name, axis) =>
    toggle(name.toUpperCase(), `Mirror each stroke across ${name} (${name.toUpperCase()})`, {
      set: (isOn) => editor.setMirror(axis, isOn),
      watch: (show) => store.watch(['mirrors'], (state) => show(state.mirrors[axis] !== undefined)),
    }),
  );

  const shown: [HTMLElement, (state: EditState) => boolean][] = [
    [choice('Shape', SHAPES, bind(store, 'shape')), ({ tool }) => isBrush(tool)],
    [element('label', { title: 'The keys [ and ] change it' }, 'Size', size, number), ({ tool }) => isBrush(tool)],
    [menu('Inside', INSIDES, bind(store, 'bared')), ({ tool }) => tool === 'erase'],
    [choice('Fill what', FILL_MATCHES, bind(store, 'fillsRamp')), ({ tool }) => tool === 'fill'],
    [choice('Fill where', FILL_REACHES, bind(store, 'fillsEverywhere')), ({ tool }) => tool === 'fill'],
    [labelled('Mirror', mirrors), ({ tool }) => isBrush(tool) || tool === 'fill'],
    [
      toggle(
        'Through',
        'Select through the whole grid, and not only what the drag spans',
        bind(store, 'selectsThrough'),
      ),
      ({ tool }) => tool === 'select',
    ],
    [selectionButtons(parts), ({ tool }) => tool === 'select'],
  ];
  const dock = box('dock', ...shown.map(([control]) => control));
  store.watch(['tool'], (state) => {
    for (const [control, isShown] of shown) control.hidden = !isShown(state);
    dock.hidden = shown.every(([control]) => control.hidden);
  });
  return dock;
}

function labelled(name: string, buttons: HTMLElement[]): HTMLElement {
  return box('mips', name, buttonGroup(name, ...buttons));
}

function selectionButtons({ store, editor }: Parts): HTMLElement {
  const flips = AXES.map((name, axis) =>
    button(name.toUpperCase(), `Flip the selection along ${name} (Shift+${name.toUpperCase()})`, () =>
      editor.changeSelection((buffer, selection) => flip(buffer, selection, axis)),
    ),
  );
  const forSelection = element(
    'fieldset',
    {},
    button('Copy', 'Copy the selection (Ctrl+C). Ctrl+drag moves a copy', () => editor.copy()),
    labelled('Flip', flips),
    button('Turn', 'Turn the selection a quarter (U)', () => editor.changeSelection(turn)),
    button('Solid', "Fill the selected box's air with the chosen colour", () => editor.fillSelection()),
    button('Delete', 'Delete the selected voxels (Delete)', () => editor.remove()),
  );
  store.watch(['revision'], ({ document }) => {
    forSelection.disabled = !document?.history.selection;
  });
  const paste = button('Paste', 'Paste what was copied, also from another model (Ctrl+V)', () => editor.paste());
  return box('player', paste, forSelection);
}

/** From where to look, and the way to the help card. */
export function cameraDock({ store, looking }: Parts): HTMLElement {
  const sides = CAMERA_SIDES.map(([side, label], i) =>
    button(label, `Look from the ${side} (${i + 1}), or again from the opposite`, () => looking.lookFrom(side)),
  );
  return box(
    'dock',
    box('choice', ...sides),
    toggle('Orthographic', 'Every voxel has the same size, for lining things up (O)', bind(store, 'isOrthographic')),
    toggle('Keys', 'List the keys (?)', bind(store, 'showsHelp')),
  );
}

/** A line that tells what is under the pointer or selected, and else what the tool does. */
export function statusLine(store: EditStore): HTMLElement {
  const line = element('output', { className: 'status', ariaLive: 'off' });
  store.watch(['cursor', 'tool', 'revision'], ({ cursor, tool, document }) => {
    const selection = document?.history.selection;
    const place = cursor?.cell.map((part, axis) => `${AXES[axis]} ${part - (document?.buffer.box.min[axis] ?? 0)}`);
    const facts = [
      selection && `${formatSize(sizeOf(selection.box))} selected`,
      place?.join(', '),
      cursor && cursor.index !== AIR && `index ${cursor.index}`,
    ];
    fill(line, facts.filter(Boolean).join(' · ') || `${TOOLS[tool].hint}. Right-drag to turn.`);
  });
  return line;
}

/** The ways to see the change and to make a mod, from the time that a file is saved until work on it goes on. */
export function buildAdvice(store: EditStore): HTMLElement {
  const advice = box('dock advice hint');
  store.watch(['revision'], ({ document }) => {
    const [review, build] = document?.isJustSaved ? [document.review, document.file.build] : [];
    advice.hidden = !review && !build;
    const first = build?.project ? `give it a [[model]] in ${build.project} if it has none, and ` : '';
    fill(
      advice,
      review && stepsBox('To see the change, ', review),
      build && stepsBox(`To make the mod, ${first}`, build),
    );
  });
  // In a small window it covers some of the model.
  store.watch(['tool', 'index', 'size', 'slice'], ({ document }) => {
    if (document) document.isJustSaved = false;
    advice.hidden = true;
  });
  return advice;
}

function stepsBox(purpose: string, { folder, commands }: Steps): HTMLElement {
  const lines = commands.map(({ line, shell }) => box('', shell && `${shell}: `, element('code', {}, line)));
  return box('', `${purpose}run in ${folder}:`, ...lines);
}

/** The card that lists the keys. */
export function helpCard(store: EditStore, shortcuts: readonly Shortcut[]): HTMLElement {
  const groups = [...groupBy(shortcuts, ({ group }) => group)].map(([group, rows]) => {
    const lines = terms(rows.map(({ shown, does }) => [shown, does]));
    return box('', element('h2', {}, group), element('dl', {}, ...lines));
  });
  const card = element('aside', { className: 'message keys', ariaLabel: 'Keys' }, ...groups);
  card.onclick = (): void => store.set({ showsHelp: false });
  store.watch(['showsHelp'], ({ showsHelp }) => {
    card.hidden = !showsHelp;
  });
  return card;
}
