import { withPart } from '../../../core/box.js';
import { AXES, type Vec3 } from '../../../core/vec.js';
import { element } from '../shell/dom.js';
import { ARROW_STEPS, holdsControl, shortcutKey } from '../shell/keyboard.js';
import { typedNumber } from '../shell/typed-number.js';
import type { PivotEditor } from './pivot-editor.js';
import { type ModelStore, modelInEdit } from './state.js';

const AXIS_TIPS = ['To the right', 'Towards the viewer', 'Down'];

/** Three decimals tell each 1/256 from the next. */
export const rounded = (pivot: Vec3): number[] => pivot.map((part) => Number(part.toFixed(3)));

/**
 * The field for one axis. The pivot follows each key, and all that is typed in one go is undone at once. While the
 * text is no number, the pivot is what it was before. It is a text field, as a number field drops a decimal comma.
 */
export function pivotField(axis: number, store: ModelStore, editor: PivotEditor): HTMLElement {
  const field = element('input', { role: 'spinbutton', inputMode: 'decimal', ariaLabel: `Pivot ${AXES[axis]}` });
  const pivotNow = (): Vec3 | undefined =>
    store.state.subject && modelInEdit(store.state.subject, store.state.pivot).pivot;
  let typing: { continues: boolean } | undefined;

  function show(): void {
    const pivot = pivotNow();
    if (pivot && !typing) field.value = field.ariaValueNow = String(rounded(pivot)[axis]);
  }

  function stopTyping(): void {
    typing = undefined;
    field.ariaInvalid = null;
    show();
  }

  field.oninput = (): void => {
    const [pivot, typed] = [pivotNow(), typedNumber(field.value)];
    typing ??= { continues: false };
    field.ariaInvalid = String(typed === undefined);
    if (pivot && typed !== undefined) {
      const set = withPart(pivot, axis, typed);
      if (editor.change({ set }, typing)) typing.continues = true;
    } else if (typing.continues) {
      editor.takeBack();
      typing.continues = false;
    }
  };
  field.onblur = stopTyping;
  field.onkeydown = (event): void => {
    const { key } = event;
    if (key === 'Escape' && typing?.continues) editor.takeBack();
    // Leaving the field lets the view's own Ctrl+Z act.
    if (key === 'Enter' || key === 'Escape' || (holdsControl(event) && 'syz'.includes(shortcutKey(event))))
      field.blur();
    if (!(key in ARROW_STEPS)) return;
    event.preventDefault();
    stopTyping();
    editor.change({ move: withPart([0, 0, 0], axis, ARROW_STEPS[key]) });
  };
  store.watch(['subject', 'pivot'], show);
  const title = `${AXIS_TIPS[axis]}, in voxels from the corner of the box`;
  return element('label', { className: `field axis-${AXES[axis]}`, title }, AXES[axis], field);
}
