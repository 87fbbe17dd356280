// Whom a key belongs to: the control that has the focus, or the page.

/**
 * Whether a key goes into a text field or a dialog, and so is no shortcut. Ctrl+S means nothing to a field. A menu has
 * the focus long after it was used, so it gets only the keys that the page leaves.
 */
export function isTyping(event: KeyboardEvent): boolean {
  const focused = document.activeElement;
  const isSave = (event.ctrlKey || event.metaKey) && shortcutKey(event) === 's';
  return Boolean(focused?.closest('dialog') || (focused?.matches('input:not([type=range])') && !isSave));
}

/** A key in lower case. A letter of another alphabet, as on a Russian keyboard, counts as the Latin one in its place. */
export function shortcutKey({ key, code }: Pick<KeyboardEvent, 'key' | 'code'>): string {
  const latin = /^[^\p{Script=Latin}\P{L}]$/u.test(key) ? /^Key(.)$/.exec(code)?.[1] : undefined;
  return (latin ?? key).toLowerCase();
}
