// Telling the user things: a problem in place of the picture, a toast, and a question.

import { errorData, type Remark } from '../../../core/errors.js';
import type { Severity } from '../../../core/finding.js';
import { baseName } from '../../../core/paths.js';
import { box, element, part } from './dom.js';

const TOAST_MS = 4000;

/** A message of the library, which is made to follow "file: ", as a sentence by itself. */
export function sentence(message: string): string {
  return `${message.charAt(0).toUpperCase()}${message.slice(1)}.`;
}

/** A card for the middle of the picture. */
export function messageCard(title: string, ...paragraphs: (string | undefined)[]): HTMLElement {
  const lines = paragraphs.map((text) => text && element('p', {}, text));
  return element('div', { className: 'message', role: 'alert' }, element('h1', {}, title), ...lines);
}

/** A card that names the file at fault, the cause and the way out. */
export function problemCard(problem: Remark): HTMLElement {
  const card = messageCard(placeOf(problem), sentence(problem.message), problem.hint);
  card.classList.add('error');
  return card;
}

/** A fault or a remark as a paragraph of a list. `kind` gives its colour. */
export function findingItem(kind: Severity | 'note' | 'good', problem: Remark): HTMLElement {
  const { message, hint, file } = problem;
  return box(`finding ${kind}`, file && box('place', placeOf(problem)), sentence(message), hint && box('hint', hint));
}

function placeOf({ file = 'It did not work', line }: Remark): string {
  return line === undefined ? baseName(file) : `${baseName(file)}:${line}`;
}

/** Says something for a few seconds. A problem stays for longer. */
export function toast(message: string | Remark): void {
  const isProblem = typeof message !== 'string';
  const text = isProblem
    ? [message.file && `${placeOf(message)}:`, sentence(message.message), message.hint].join(' ')
    : message;
  const note = element('div', { className: isProblem ? 'toast error' : 'toast', role: 'status' }, text);
  part('stage').querySelector('.toast')?.remove();
  part('stage').append(note);
  setTimeout(() => note.remove(), isProblem ? 3 * TOAST_MS : TOAST_MS);
}

/** Tells of an error, for a `catch` after which the page goes on without the result. */
export function toastError(error: unknown): undefined {
  toast(errorData(error));
}

/** Asks whether to go on. `action` names the button that does. With `fields` to fill in, Enter presses it. */
export function confirmed(title: string, text: string, action: string, fields?: HTMLElement): Promise<boolean> {
  const answers = box(
    'answers',
    element('button', { type: 'button', autofocus: !fields, onclick: () => dialog.close() }, 'Cancel'),
    element('button', { className: 'primary', value: 'yes' }, action),
  );
  const form = element('form', { method: 'dialog' }, element('h1', {}, title), element('p', {}, text), fields, answers);
  const dialog = element('dialog', {}, form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = (): void => {
      dialog.remove();
      resolve(dialog.returnValue === 'yes');
    };
  });
}
