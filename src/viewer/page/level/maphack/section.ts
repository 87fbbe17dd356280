// The panel's part for the maphack: the picked sprite, its turn and shifts, and saving.

import { plural } from '../../../../core/text.js';
import { bind, button, historyButtons, section, toggle } from '../../shell/controls.js';
import { box, element, fill } from '../../shell/dom.js';
import { ARROW_STEPS } from '../../shell/keyboard.js';
import { findingItem } from '../../shell/messages.js';
import { typedNumber } from '../../shell/typed-number.js';
import type { SpriteController } from '../sprite-controller.js';
import type { LevelStore } from '../state.js';
import type { MaphackEditor } from './editor.js';
import { STEPS } from './keys.js';
import { misreadings } from './readings.js';

const FIELDS = {
  angoff: ['Turn', '2,048 to a turn, clockwise from above (, and .)'],
  mdposxoff: ['x', "The shift along the map's x, to the east (arrows)"],
  mdposyoff: ['y', "The shift along the map's y, to the south (arrows)"],
  mdposzoff: ['z', 'The shift down, 16 to a unit of x (Page Up and Page Down)'],
};

const KEYS = 'Comma and period turn it. Arrows, PgUp and PgDn shift it. Hold Shift for fine steps.';
const IDLE = { message: 'this port does not get that file, until a change to it is saved here' };
const OTHER_VERSION = { message: "the mod's maphack is for another version of this map" };

/** The section. It shows only for a Build map that was named. */
export function maphackSection(level: LevelStore, editor: MaphackEditor, controller: SpriteController): HTMLElement {
  const { store } = editor;
  const watch = (react: () => void): void => {
    store.watchAll(react);
    level.watch(['picked'], react);
  };
  const [turn, ...shifts] = (Object.keys(FIELDS) as (keyof typeof FIELDS)[]).map((word) =>
    valueField(word, editor, watch),
  );
  const flat = toggle('Flat', 'Show the tile in place of the model', {
    set: (isOn) => editor.set('notmd', Number(isOn)),
    watch: (show) => watch(() => show(Boolean(editor.current?.notmd))),
  });
  const pick = toggle(
    'Pick',
    'Pick sprites by clicking on them. M picks the one in the middle',
    bind(level, 'isPicking'),
  );
  const [undo, redo] = historyButtons(editor);
  const save = button('Save', 'Change these lines of the maphack, and nothing else (Ctrl+S)', () => editor.save());
  const [status, advice, warnings] = [box('hint'), box('hint'), box('level-findings')];
  const values = element('fieldset', {}, box('row', turn, flat), box('row', ...shifts), box('hint', KEYS));
  const [picking, saving] = [box('row', pick, spriteField(level, controller)), box('row', undo, redo, save)];
  const made = section('Maphack', status, picking, values, warnings, saving, advice);
  made.className = 'level-maphack';

  watch(() => {
    const { file, port, problem, draft, isUnsaved, ...steps } = store.state;
    const { picked } = level.state;
    made.hidden = !file && !problem;
    picking.hidden = !port;
    values.hidden = !editor.current;
    saving.hidden = !port || (!editor.current && steps.undo.length + steps.redo.length === 0);
    fill(status, file && statusOf(editor));
    const misread = draft && port && picked !== undefined ? misreadings(draft.maphack, picked, file?.game) : [];
    fill(
      warnings,
      problem && findingItem('error', problem),
      port && file?.isIdle && !isUnsaved && findingItem('warning', IDLE),
      file?.isForOtherVersion && findingItem('warning', OTHER_VERSION),
      ...misread.map((remark) => findingItem('warning', remark)),
    ).hidden = warnings.childElementCount === 0;
    undo.disabled = steps.undo.length === 0;
    redo.disabled = steps.redo.length === 0;
    Object.assign(save, { disabled: !isUnsaved, className: isUnsaved ? 'primary' : '' });
    fill(save, file?.readOnly ? 'Save a copy' : 'Save');
    const also = isUnsaved && !!file?.alsoChanges.length && `Saving also names it in ${file.alsoChanges.join(', ')}.`;
    fill(advice, file?.readOnly ?? also).hidden = saving.hidden || !advice.textContent;
  });
  return made;
}

function statusOf({ store: { state } }: MaphackEditor): string {
  const { file, port, draft } = state;
  if (!port) return 'No maphack is applied in this port. Choose another to see and edit them.';
  const sprites = new Set(draft?.maphack.entries.flatMap(({ owner }) => owner?.value ?? []));
  return file?.bytes.length || sprites.size > 0
    ? `${file?.name} · ${plural(sprites.size, 'sprite')}`
    : 'This map has none yet.';
}

function labelled(label: string, title: string, ariaLabel: string): [HTMLElement, HTMLInputElement] {
  const field = element('input', { role: 'spinbutton', inputMode: 'decimal', ariaLabel });
  field.onfocus = (): void => field.select();
  return [element('label', { className: `field axis-${label}`, title }, label, field), field];
}

function spriteField(level: LevelStore, controller: SpriteController): HTMLElement {
  const [made, field] = labelled('Sprite', 'Its number in the map. Type one to go there', 'Sprite number');
  const show = (): void => {
    field.value = String(level.state.picked ?? '');
  };
  field.onchange = (): void => {
    const number = typedNumber(field.value);
    if (number !== undefined) controller.pickNumber(number);
    show();
  };
  level.watch(['picked'], show);
  return made;
}

/** The model follows each key, and all that is typed in one go is undone at once. */
function valueField(word: keyof typeof FIELDS, editor: MaphackEditor, watch: (react: () => void) => void): HTMLElement {
  const [label, title] = FIELDS[word];
  const [made, field] = labelled(label, title, word === 'angoff' ? label : `Shift ${label}`);
  let typing: { continues: boolean } | undefined;
  const show = (): void => {
    if (!typing) field.value = field.ariaValueNow = String(editor.current?.[word] ?? 0);
  };
  const stopTyping = (): void => {
    [typing, field.ariaInvalid] = [undefined, null];
    show();
  };
  field.oninput = (): void => {
    const typed = typedNumber(field.value);
    typing ??= { continues: false };
    if (typed !== undefined && editor.set(word, typed, typing)) typing.continues = true;
    field.ariaInvalid = String(typed !== (editor.current?.[word] ?? 0));
  };
  field.onblur = stopTyping;
  field.onkeydown = (event): void => {
    if (!(event.key in ARROW_STEPS)) return;
    event.preventDefault();
    stopTyping();
    editor.nudge(word, (ARROW_STEPS[event.key] * STEPS[word]) / (event.shiftKey ? 16 : 1));
  };
  watch(show);
  return made;
}
