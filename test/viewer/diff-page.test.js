import { expect } from 'vitest';
import { browserTest, openPage, picture } from '../support/browser.js';
import { workspace } from '../support/cli.js';
import { BLUE, markedKvx, patchOf, RED, rgbOf } from '../support/viewer.js';

browserTest('diff --view shows each model before and after, and ends with the status of the comparison', async () => {
  const folder = workspace({
    ...{ 'a/1.kvx': markedKvx(), 'a/2.kvx': markedKvx() },
    ...{ 'b/1.kvx': markedKvx({ mark: BLUE }), 'b/2.kvx': markedKvx({ pivot: [5, 3, 8] }) },
  });
  const child = folder.start({}, 'diff', 'a', 'b', '--view', '--no-open');
  const url = await new Promise((resolve) => {
    child.stdout.on('data', (chunk) => /http\S+/.test(chunk) && resolve(/http\S+/.exec(chunk)[0]));
  });
  const page = await openPage(url, { width: 900, height: 480 });
  const red = async () => patchOf(await picture(page), rgbOf(RED));
  expect(await page.locator('.review-title').innerText()).toMatch(/1\.kvx\s+9 recoloured/);
  expect((await red()).right).toBeLessThan(210);

  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Space');
  const before = await red();
  await page.keyboard.press('Space');
  expect((await red()).y).toBeLessThan(before.y - 20);

  if (process.platform === 'win32') return;
  await page.close();
  expect(await new Promise((resolve) => child.once('exit', resolve).kill('SIGINT'))).toBe(1);
});
