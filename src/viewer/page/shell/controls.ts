// Controls that show one value of a store, and set it.

import type { Store } from '../store.js';
import { box, type Child, element } from './dom.js';
import { icon } from './icons.js';

/** One value that a control shows and sets. */
export interface Binding<T> {
  set(value: T): void;
  /** Calls `show` now, and after each change. */
  watch(show: (value: T) => void): void;
}

/** One of several values, with its name and a sentence that explains it. */
export type Option<T> = readonly [value: T, label: string, tip?: string];

/** The value of a store under `key`. */
export function bind<State extends object, Key extends keyof State>(
  store: Store<State>,
  key: Key,
): Binding<State[Key]> {
  return {
    set: (value) => store.set({ [key]: value } as Pick<State, Key> & Partial<State>),
    watch: (show) => store.watch([key], (state) => show(state[key])),
  };
}

/** A button, which `tip` explains. */
export function button(label: Child, tip: string, onclick: () => void): HTMLButtonElement {
  return element(
    'button',
    { type: 'button', title: tip, ariaLabel: label instanceof Node ? tip : null, onclick },
    label,
  );
}

/** A button that stays down. */
export function toggle(label: string, tip: string, value: Binding<boolean>): HTMLButtonElement {
  const control = button(label, tip, () => value.set(control.ariaPressed !== 'true'));
  value.watch((isOn) => {
    control.ariaPressed = String(isOn);
  });
  return control;
}

/** A row of buttons of which one is down. */
export function choice<T>(name: string, options: readonly Option<T>[], value: Binding<T>): HTMLElement {
  const buttons = options.map(([own, label, tip = '']) =>
    toggle(label, tip, { set: () => value.set(own), watch: (show) => value.watch((now) => show(now === own)) }),
  );
  return buttonGroup(name, ...buttons);
}

/** Buttons that are joined into one row. */
export function buttonGroup(name: string, ...buttons: HTMLElement[]): HTMLElement {
  return element('div', { className: 'choice', role: 'group', ariaLabel: name }, ...buttons);
}

/** The buttons that undo and redo. */
export function historyButtons(editor: { step(way: 'undo' | 'redo'): void }): HTMLButtonElement[] {
  return [
    button(icon('undo'), 'Undo (Ctrl+Z)', () => editor.step('undo')),
    button(icon('redo'), 'Redo (Ctrl+Y)', () => editor.step('redo')),
  ];
}

/** A drop-down list. {@link setOptions} gives it other options later. */
export function menu<T extends string>(
  name: string,
  options: readonly Option<T>[],
  value: Binding<T>,
): HTMLSelectElement {
  const control = element('select', { ariaLabel: name, onchange: () => value.set(control.value as T) });
  setOptions(control, options, '');
  value.watch((now) => {
    control.value = now;
  });
  return control;
}

/** Replaces the options of a {@link menu}, and shows `value`. */
export function setOptions(control: HTMLSelectElement, options: readonly Option<string>[], value: string): void {
  control.replaceChildren(...options.map(([value, label, title = '']) => element('option', { value, title }, label)));
  control.value = value;
}

/** A slider of whole numbers from 0 to `max`. */
export function slider(name: string, max: number, value: Binding<number>): HTMLInputElement {
  const control = element('input', { type: 'range', ariaLabel: name, min: '0', max: String(max) });
  control.oninput = (): void => value.set(control.valueAsNumber);
  value.watch((now) => {
    control.value = String(now);
  });
  return control;
}

/** A part of the side panel, under a heading. */
export function section(title: string, ...children: Child[]): HTMLElement {
  return element('section', { ariaLabel: title }, element('h2', {}, title), ...children);
}

/** A line of the side panel: a label, and a value or controls. */
export function row(label: string, ...children: Child[]): HTMLElement {
  return box('row', element('span', { className: 'label' }, label), ...children);
}

/** What a `dl` holds: each name with its value. */
export function terms(pairs: string[][]): HTMLElement[] {
  return pairs.flatMap(([name, value]) => [element('dt', {}, name), element('dd', {}, value)]);
}
