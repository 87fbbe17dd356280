import { heightInWords } from '../../core/placement.js';
import { AXES, type Vec3, vec3 } from '../../core/vec.js';
import type { VoxelModel } from '../../core/voxel-model.js';
import { boxOfCells } from '../../voxel/crop.js';
import type { Host } from '../host.js';
import { bind, button, choice, row, section, toggle } from '../page/controls.js';
import { box, element, fill } from '../page/dom.js';
import { icon } from '../page/icons.js';
import { isUnsaved, type PivotEditor } from './pivot-editor.js';
import { standingOf } from './standing.js';
import { editedModel, type ModelStore } from './state.js';

const AXIS_TIPS = ['To the right', 'Towards the viewer', 'Down'];

const NAMED_PIVOTS = [
  ['center', 'Centre', 'The middle of the box, which stands the model on the floor in Build'],
  ['feet', 'Feet', 'The middle of the bottom, which stands it on the floor in GZDoom'],
] as const;

const ANCHORS = [
  [false, 'Standing', "The sprite's position is its bottom, as in Duke Nukem 3D and Shadow Warrior"],
  [true, 'Centred', "The sprite's position is its middle (cstat 128), as in Blood"],
] as const;

/** Three decimals tell each 1/256 from the next. */
const rounded = (pivot: Vec3): number[] => pivot.map((part) => Number(part.toFixed(3)));

const emptyRowsBelow = ({ size, cells }: VoxelModel): number =>
  cells.length > 0 ? size[2] - boxOfCells(size, cells).max[2] : 0;

/** The panel's part for the pivot: its numbers, where they stand the model, and saving. */
export function pivotSection({ page }: Host, store: ModelStore, editor: PivotEditor): HTMLElement {
  const drag = toggle('Drag', 'Show handles on the pivot (P). Hold Shift for finer steps', bind(store, 'showsHandles'));
  const named = NAMED_PIVOTS.map(([set, label, tip]) => button(label, tip, () => editor.change({ set })));
  const undo = button(icon('undo'), 'Undo (Ctrl+Z)', () => editor.step('undo'));
  const redo = button(icon('redo'), 'Redo (Ctrl+Y)', () => editor.step('redo'));
  const save = button('Save', '', () => editor.save());
  const [standing, advice] = [element('output', { className: 'standing' }), box('hint')];
  const guess = box('hint', 'Its tile is taken to fit it. --game-dir gives the real tile, and so the real height.');
  const fields = AXES.map((_, axis) => pivotField(axis, store, editor));
  const controls = element(
    'fieldset',
    {},
    box('row', ...fields),
    box('row', drag, ...named),
    box('row', undo, redo, save),
  );

  function update(): void {
    const { state } = store;
    if (!state.subject) return;
    const loaded = state.subject.model;
    const model = editedModel(loaded, state);
    const { bottom, isGuess } = standingOf(state.subject, state, page.state.port);
    const words = heightInWords(bottom + emptyRowsBelow(model));
    fill(standing, words).classList.toggle('good', words === heightInWords(0));
    guess.hidden = !isGuess;

    const { readOnly, frames, rate } = loaded;
    const edit = editor.current?.edit;
    const isChanged = edit !== undefined && isUnsaved(edit);
    controls.disabled = !edit;
    undo.disabled = !edit?.undo.length;
    redo.disabled = !edit?.redo.length;
    save.disabled = frames.length > 1 || (!isChanged && !readOnly);
    save.className = isChanged ? 'primary' : '';
    save.title = readOnly
      ? 'Download a copy with this pivot'
      : 'Change the pivot in the file, and nothing else (Ctrl+S)';
    fill(save, readOnly ? 'Save a copy' : 'Save');
    const wayOut = isChanged && readOnly?.replace('X,Y,Z', rounded(model.pivot).join());
    const whyNot = rate
      ? 'Each file has its own pivot. Turn the animation off to move one.'
      : 'Each part has its own pivot.';
    fill(advice, edit ? wayOut : whyNot).hidden = !advice.textContent;
  }
  store.watch(['subject', 'pivot', 'frame', 'isCentred'], update);
  page.watch(['port', 'unsaved'], update);
  const sprite = row('Sprite', choice('Kind of sprite', ANCHORS, bind(store, 'isCentred')));
  return section('Pivot', standing, controls, advice, sprite, guess);
}

/** The field for one axis. The pivot follows each key, and all that is typed in one go is undone at once. */
function pivotField(axis: number, store: ModelStore, editor: PivotEditor): HTMLElement {
  const field = element('input', { type: 'number', step: 'any', ariaLabel: `Pivot ${AXES[axis]}` });
  const pivotNow = (): Vec3 | undefined =>
    store.state.subject && editedModel(store.state.subject.model, store.state).pivot;
  let typing: { continues: boolean } | undefined;
  const show = (): void => {
    const pivot = pivotNow();
    if (pivot && !typing) field.value = String(rounded(pivot)[axis]);
  };
  field.oninput = (): void => {
    const pivot = pivotNow();
    typing ??= { continues: false };
    if (!pivot || !Number.isFinite(field.valueAsNumber)) return;
    const set = vec3((other) => (other === axis ? field.valueAsNumber : pivot[other]));
    if (editor.change({ set }, typing)) typing.continues = true;
  };
  field.onchange = field.onblur = (): void => {
    typing = undefined;
    show();
  };
  // Leaving the field lets the view's own Ctrl+S and Ctrl+Z act.
  field.onkeydown = ({ key, ctrlKey, metaKey }): void => {
    if (key === 'Enter' || ((ctrlKey || metaKey) && 'syz'.includes(key))) field.blur();
  };
  store.watch(['subject', 'pivot', 'frame'], show);
  const title = `${AXIS_TIPS[axis]}, in voxels from the corner of the box`;
  return element('label', { className: `field axis-${AXES[axis]}`, title }, AXES[axis], field);
}
