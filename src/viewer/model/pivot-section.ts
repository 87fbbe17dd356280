import { heightInWords } from '../../core/placement.js';
import { AXES, vec3 } from '../../core/vec.js';
import { heightsAboveFloor } from '../../mod/pivot.js';
import type { Host } from '../host.js';
import { bind, button, choice, row, section, toggle } from '../page/controls.js';
import { box, element, fill } from '../page/dom.js';
import { icon } from '../page/icons.js';
import type { PivotEditor } from './pivot-editor.js';
import { editedModel, type ModelStore, spriteSetup } from './state.js';

const AXIS_TIPS = ['To the right', 'Towards the viewer', 'Down'];

const ANCHORS = [
  [false, 'Standing', "The sprite's position is its bottom, as in Duke Nukem 3D and Shadow Warrior"],
  [true, 'Centred', "The sprite's position is its middle (cstat 128), as in Blood"],
] as const;

/** The panel's part for the pivot: its numbers, where they stand the model, and saving. */
export function pivotSection({ page }: Host, store: ModelStore, editor: PivotEditor): HTMLElement {
  const fields = AXES.map((name) => element('input', { type: 'number', step: 'any', ariaLabel: `Pivot ${name}` }));
  const labelled = AXES.map((name, axis) => {
    const title = `${AXIS_TIPS[axis]}, in voxels from the corner of the box`;
    return element('label', { className: `field axis-${name}`, title }, name, fields[axis]);
  });
  const undo = button(icon('undo'), 'Undo (Ctrl+Z)', () => editor.step('undo'));
  const redo = button(icon('redo'), 'Redo (Ctrl+Y)', () => editor.step('redo'));
  const save = button('Save', '', () => editor.save());
  const [standing, advice] = [element('output', { className: 'standing' }), box('hint')];
  const controls = element(
    'fieldset',
    {},
    box('row', ...labelled),
    box(
      'row',
      toggle('Drag', 'Show handles on the pivot (P). Hold Shift for finer steps', bind(store, 'showsHandles')),
      button('Centre', 'The middle of the box, which stands the model on the floor in Build', () =>
        editor.change({ set: 'center' }),
      ),
      button('Feet', 'The middle of the bottom, which stands it on the floor in GZDoom', () =>
        editor.change({ set: 'feet' }),
      ),
      undo,
      redo,
    ),
    box('row', standing, save),
  );

  // The pivot follows each key, and all that is typed into a field is undone at once.
  let typing: { field: HTMLInputElement; continues: boolean } | undefined;
  for (const [axis, field] of fields.entries()) {
    field.oninput = (): void => {
      const { state } = store;
      typing ??= { field, continues: false };
      if (!state.subject || !Number.isFinite(field.valueAsNumber)) return;
      const { pivot } = editedModel(state.subject.model, state);
      const set = vec3((other) => (other === axis ? field.valueAsNumber : pivot[other]));
      if (editor.change({ set }, typing)) typing.continues = true;
    };
    field.onchange = field.onblur = (): void => {
      typing = undefined;
      update();
    };
    // Leaving the field lets the view's own Ctrl+S and Ctrl+Z act.
    field.onkeydown = ({ key, ctrlKey, metaKey }): void => {
      if (key === 'Enter' || ((ctrlKey || metaKey) && 'syz'.includes(key))) field.blur();
    };
  }

  function update(): void {
    const { state } = store;
    if (!state.subject) return;
    const { entry, model: loaded } = state.subject;
    const model = editedModel(loaded, state);
    for (const [axis, field] of fields.entries()) {
      if (typing?.field !== field) field.value = String(Number(model.pivot[axis].toFixed(3)));
    }
    const words = heightInWords(heightsAboveFloor(model, spriteSetup(state.subject, state))[page.state.port]);
    fill(standing, words).classList.toggle('good', words === heightInWords(0));

    const edit = editor.current?.edit;
    const isUnsaved = page.state.unsaved.has(entry.id);
    controls.disabled = !edit;
    undo.disabled = !edit?.undo.length;
    redo.disabled = !edit?.redo.length;
    save.disabled = !isUnsaved && !loaded.readOnly;
    save.className = isUnsaved ? 'primary' : '';
    save.title = loaded.readOnly
      ? 'Download a copy with this pivot'
      : 'Change the pivot in the file, and nothing else (Ctrl+S)';
    fill(save, loaded.readOnly ? 'Save a copy' : 'Save');
    fill(advice, isUnsaved && loaded.readOnly).hidden = !advice.textContent;
  }
  store.watch(['subject', 'pivot', 'frame', 'isCentred'], update);
  page.watch(['port', 'unsaved'], update);
  return section('Pivot', controls, advice, row('Sprite', choice('Kind of sprite', ANCHORS, bind(store, 'isCentred'))));
}
