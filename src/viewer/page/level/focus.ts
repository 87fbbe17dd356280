// Takes the keyboard back from the page's controls, which keep it once they have been used.

const isTextField = (control: Element): boolean => control.matches('input:not([type=range])');

/**
 * Offers `press` the keys that would go to a control, while `isShown`. A control that was reached with Tab keeps the
 * arrows and Space. A field keeps what can be typed into it, until Enter or Escape.
 */
export function reclaimKeys(isShown: () => boolean, press: (event: KeyboardEvent) => boolean): void {
  let hasTabbed = false;
  const keeps = (control: HTMLElement, { key }: KeyboardEvent): boolean => {
    if (control.closest('dialog')) return true;
    if (isTextField(control)) return control.inputMode !== 'decimal' || !/^\p{L}$/u.test(key);
    return hasTabbed && (key === ' ' || key.startsWith('Arrow'));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const control = event.target;
    if (event.key === 'Tab') hasTabbed = true;
    if (!isShown() || !(control instanceof HTMLElement) || keeps(control, event) || !press(event)) return;
    control.blur();
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener('keydown', onKeyDown, { capture: true });
  addEventListener('keyup', ({ key, target }) => {
    const isDone = key === 'Enter' || key === 'Escape';
    if (isShown() && isDone && target instanceof HTMLElement && isTextField(target)) target.blur();
  });
  addEventListener('pointerdown', () => {
    hasTabbed = false;
  });
}
