// Working the level view in a browser.
import { ready } from './browser.js';

/** Presses keys in turn, and waits for the picture. */
export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  await ready(page);
}

/** Types a camera into the panel. */
export async function goTo(page, camera) {
  await page.getByLabel('Camera', { exact: true }).fill(String(camera));
  await press(page, 'Enter');
}

/** The numbers of the overlay, by their names. */
export const countsOf = (page) =>
  page.$$eval('.level-counts output', (all) =>
    Object.fromEntries(all.map(({ name, value }) => [name, Number(value.replaceAll(',', ''))])),
  );

/** The numbers of the pixels in which two pictures differ. */
export function changedPixels(a, b) {
  const changed = [];
  for (let at = 0; at < a.length; at += 4) {
    if (a[at] !== b[at] || a[at + 1] !== b[at + 1] || a[at + 2] !== b[at + 2]) changed.push(at / 4);
  }
  return changed;
}
