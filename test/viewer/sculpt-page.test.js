import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { writePicture } from '../../src/library/index.js';
import { browserTest, openPage, picture, ready, serve } from '../support/browser.js';
import { workspace } from '../support/cli.js';
import { TEST_PALETTE } from '../support/models.js';
import { patchOf, press, RED, rgbOf, WHITE } from '../support/viewer.js';

browserTest('a picture stands beside its model, whose shape follows the Convert panel', async () => {
  const indices = new Uint8Array(12 * 16).fill(WHITE).fill(RED, 0, 12 * 4);
  const sprite = { width: 12, height: 16, indices, offset: [0, 0] };
  const folder = workspace({ 'post.png': await writePicture(sprite, { format: 'png', palette: TEST_PALETTE }) });
  const page = await openPage(await serve(folder, 'post.png'), { width: 683, height: 560 });
  const command = () => page.getByLabel('Command', { exact: true }).textContent();
  const redPatch = async () => patchOf(await picture(page), rgbOf(RED));

  await page.keyboard.press('o');
  await page.keyboard.press('2');
  const both = await redPatch();
  await press(page, 'Off', 'Source picture');
  const alone = await redPatch();
  expect(both.width / both.height).toBeGreaterThan((2 * alone.width) / alone.height);

  await press(page, 'Extrude');
  await page.getByRole('spinbutton', { name: 'Depth' }).fill('7');
  await page.keyboard.press('Enter');
  await press(page, 'Copy', 'Back');
  await expect
    .poll(command, { timeout: 90_000 })
    .toMatch(/^voxtool sculpt .*post.png --shape extrude --depth 7 --back copy/);
  await press(page, 'Lathe');
  await ready(page);
  expect(await page.getByRole('spinbutton', { name: 'Depth' }).isVisible()).toBe(false);
  await expect.poll(command, { timeout: 90_000 }).toMatch(/--shape lathe$/);

  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Save a copy')]);
  expect(folder.run('sculpt', 'post.png', '--shape', 'lathe').status).toBe(0);
  expect(new Uint8Array(readFileSync(await download.path()))).toEqual(folder.read('post.kvx'));
});
