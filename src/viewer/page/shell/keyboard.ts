// Whom a key belongs to: the control that has the focus, or the page.

/**
 * Whether a key goes into a text field or a dialog, and so is no shortcut. Ctrl+S means nothing to a field. A menu has
 * the focus long after it was used, so it gets only the keys that the page leaves.
 */
export function isTyping(event: KeyboardEvent): boolean {
  const focused = document.activeElement;
  const isSave = holdsControl(event) && shortcutKey(event) === 's';
  return Boolean(focused?.closest('dialog') || (focused?.matches('input:not([type=range])') && !isSave));
}

/** A key in lower case. A letter of another alphabet, as on a Russian keyboard, counts as the Latin one in its place. */
export function shortcutKey({ key, code }: Pick<KeyboardEvent, 'key' | 'code'>): string {
  const latin = /^[^\p{Script=Latin}\P{L}]$/u.test(key) ? /^Key(.)$/.exec(code)?.[1] : undefined;
  return (latin ?? key).toLowerCase();
}

/** Whether Ctrl is down, or Command on a Mac. */
export const holdsControl = ({ ctrlKey, metaKey }: KeyboardEvent | PointerEvent): boolean => ctrlKey || metaKey;

/** Takes the keys away from whichever control has them. */
export const dropFocus = (): void => (document.activeElement as HTMLElement | null)?.blur();

/** Which way the arrows step the number in a field. */
export const ARROW_STEPS: Record<string, number> = { ArrowUp: 1, ArrowDown: -1 };

/** Undoes, redoes or saves for a key that is pressed with Ctrl, and returns whether it is one of those. */
export function pressControlKey(
  event: KeyboardEvent,
  editor: { step(way: 'undo' | 'redo'): void; save(): void },
): boolean {
  const key = shortcutKey(event);
  if (key === 'z' || key === 'y') editor.step(key === 'y' || event.shiftKey ? 'redo' : 'undo');
  else if (key === 's' && !event.repeat) editor.save();
  return ['z', 'y', 's'].includes(key);
}
