import { expect } from 'vitest';
import { browserTest, openPage, ready, serve } from '../support/browser.js';
import { workspace } from '../support/cli.js';
import { markedKvx, press } from '../support/viewer.js';

browserTest("half a laptop's screen keeps most of its width for the picture, and cuts no control off", async () => {
  const folder = workspace({ 'walk00.kvx': markedKvx(), 'walk01.kvx': markedKvx() });
  const page = await openPage(await serve(folder, '.'), { width: 683, height: 600 });
  const pictureWidth = async () => (await page.locator('#stage').boundingBox()).width;
  await page.getByRole('combobox', { name: 'Animation' }).selectOption({ index: 1 });
  await press(page, 'Play or pause (Space)');
  await ready(page);
  expect(await pictureWidth()).toBeGreaterThan(400);
  const cutOff = await page.locator(':is(button, select, input):visible').evaluateAll((controls) =>
    controls.flatMap((control) => {
      const [own, part] = [control, control.closest('body > *')].map((each) => each.getBoundingClientRect());
      const isWhole = own.left >= part.left && own.right <= part.right && control.scrollWidth <= control.clientWidth;
      return isWhole ? [] : control.outerHTML;
    }),
  );
  expect(cutOff).toEqual([]);
  await press(page, 'Show or hide the list and the panel');
  expect(await pictureWidth()).toBe(683);
});
