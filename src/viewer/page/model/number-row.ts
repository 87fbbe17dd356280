import type { ValueType } from '../../../core/values.js';
import { type Binding, row } from '../shell/controls.js';
import { element } from '../shell/dom.js';
import { ARROW_STEPS, holdsControl } from '../shell/keyboard.js';
import { typedNumber } from '../shell/typed-number.js';

/** What a number is called and may be. */
interface NumberKind {
  label: string;
  tip: string;
  type: ValueType<unknown>;
  step: number;
}

/** The keys that write or edit a number. Any other, such as a shortcut's letter, leaves the field and is the page's. */
const EDITING_KEY = /^([\d.,+-]|Backspace|Delete|Home|End|Tab|Shift|Control|Meta|Alt|Arrow(Left|Right))$/;
const CLIPBOARD_KEY = /^Key[ACVX]$/;

/** A line of the panel with a slider over the range of `type`, and a field for an exact value. */
export function numberRow(
  { label, tip, type, step }: NumberKind,
  value: Binding<number>,
): { line: HTMLElement; slider: HTMLInputElement } {
  const [min, max] = (type.range ?? []).map(String);
  const slider = element('input', { type: 'range', ariaLabel: label, min, max, step: String(step) });
  const field = element('input', { role: 'spinbutton', inputMode: 'decimal', ariaLabel: label, title: type.expects });
  let now = 0;
  const show = (): void => {
    field.value = field.ariaValueNow = String(now);
    field.ariaInvalid = null;
  };
  const offer = (number: number | undefined): void => {
    field.ariaInvalid = String(type.read(number) === undefined);
    if (number !== undefined && type.read(number) !== undefined) value.set(number);
  };

  slider.oninput = (): void => value.set(slider.valueAsNumber);
  field.oninput = (): void => offer(typedNumber(field.value));
  field.onfocus = (): void => field.select();
  field.onblur = show;
  field.onkeydown = (event): void => {
    const { key, code } = event;
    if (key in ARROW_STEPS) {
      event.preventDefault();
      offer(Number((now + ARROW_STEPS[key] * step).toFixed(6)));
      show();
    } else if (!EDITING_KEY.test(key) && !(holdsControl(event) && CLIPBOARD_KEY.test(code))) field.blur();
  };
  value.watch((number) => {
    now = number;
    slider.value = String(number);
    if (document.activeElement !== field) show();
  });

  const line = Object.assign(row(label, slider, field), { title: tip });
  line.classList.add('number');
  return { line, slider };
}
