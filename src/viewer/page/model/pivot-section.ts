import { AXES, scale, type Vec3 } from '../../../core/vec.js';
import type { VoxelModel } from '../../../core/voxel-model.js';
import { heightInWords } from '../../../ports/placement.js';
import { boxOfCells } from '../../../voxel/crop.js';
import type { Host } from '../host.js';
import { bind, button, choice, historyButtons, row, section, toggle } from '../shell/controls.js';
import { box, element, fill } from '../shell/dom.js';
import { isUnsaved, type PivotEditor } from './pivot-editor.js';
import { pivotField, rounded } from './pivot-field.js';
import { standingOf } from './standing.js';
import { type ModelStore, matchedOnShow, modelInEdit, type Subject } from './state.js';

const NAMED_PIVOTS = [
  ['center', 'Centre', 'The middle of the box, which stands the model on the floor in Build'],
  ['feet', 'Feet', 'The middle of the bottom, which stands it on the floor in GZDoom'],
] as const;

const ANCHORS = [
  [false, 'Standing', "The sprite's position is its bottom, as in Duke Nukem 3D and Shadow Warrior"],
  [true, 'Centred', "The sprite's position is its middle (cstat 128), as in Blood"],
] as const;

const SPLIT_ADVICE = 'The parts are joined by their pivots. Set the pivot of the whole in the project file.';

const emptyRowsBelow = ({ size, cells }: VoxelModel): number =>
  cells.length > 0 ? size[2] - boxOfCells(size, cells).max[2] : 0;

/** The panel's part for the pivot: its numbers, where they stand the model, and saving. */
export function pivotSection({ page }: Host, store: ModelStore, editor: PivotEditor): HTMLElement {
  const drag = toggle('Drag', 'Show handles on the pivot (P). Hold Shift for finer steps', bind(store, 'showsHandles'));
  const named = NAMED_PIVOTS.map(([set, label, tip]) => button(label, tip, () => editor.change({ set })));
  const [undo, redo] = historyButtons(editor);
  const save = element('button', { type: 'button', onclick: ({ detail: clicks }) => clicks < 2 && editor.save() });
  const [standing, advice] = [element('output'), box('hint')];
  const guess = box('hint', 'The height depends on the game\'s tile, which "voxtool view --game-dir" would give.');
  const fields = AXES.map((_, axis) => pivotField(axis, store, editor));
  const controls = element(
    'fieldset',
    {},
    box('row', ...fields),
    box('row', drag, ...named),
    box('row', undo, redo, save),
  );

  function showHeight(): void {
    const { state } = store;
    if (!state.subject) return;
    const { bottom, isGuess } = standingOf(state.subject, { ...state, frame: 0 });
    const words = heightInWords(bottom + emptyRowsBelow(modelInEdit(state.subject)));
    standing.className = `standing ${isGuess ? 'guessed' : words === heightInWords(0) ? 'good' : 'off'}`;
    fill(standing, words, isGuess && '?');
    guess.hidden = !isGuess;
  }

  function showEdit(): void {
    const { subject, edit } = editor.current ?? {};
    controls.disabled = !edit;
    fill(advice, subject ? edit?.pivot && adviceOn(subject, edit.pivot) : SPLIT_ADVICE).hidden = !advice.textContent;
    if (!subject || !edit) return;
    const { readOnly, frames } = subject.model;
    undo.disabled = edit.undo.length === 0;
    redo.disabled = edit.redo.length === 0;
    save.disabled = !isUnsaved(edit) && !readOnly;
    save.className = isUnsaved(edit) ? 'primary' : '';
    save.title = readOnly
      ? `Download a copy with this pivot${matchedOnShow(store.state) ? ', in the other palette' : ''} (Ctrl+S)`
      : 'Change the pivot in the file, and nothing else (Ctrl+S)';
    fill(save, readOnly ? 'Save a copy' : frames.length > 1 ? `Save ${frames.length} files` : 'Save');
  }

  store.watch(['subject', 'pivot', 'isCentred'], showHeight);
  store.watch(['subject', 'comparison'], showEdit);
  page.watch(['unsaved'], showEdit);
  const sprite = row('Sprite', choice('Kind of sprite', ANCHORS, bind(store, 'isCentred')));
  return section('Pivot', standing, controls, advice, sprite, guess);
}

/** What there is to say of a pivot that has been moved: to which frames that applies, and how to keep it. */
function adviceOn({ model }: Subject, moved: Vec3): string | undefined {
  const { readOnly, resize = 1, frames } = model;
  if (readOnly) return readOnly.replace('X,Y,Z', rounded(scale(moved, 1 / resize)).join());
  return frames.length > 1 ? "This is the first frame's pivot. The others move by as much." : undefined;
}
