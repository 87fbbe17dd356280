import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { builtinPalette } from '../../src/assets/builtin-palette.js';
import { readModel } from '../../src/assets/model-files.js';
import { browserTest, openPage, ready, serve } from '../support/browser.js';
import { workspace } from '../support/cli.js';
import { markedKvx, press } from '../support/viewer.js';

async function view(files, operand) {
  const folder = workspace(files);
  const page = await openPage(await serve(folder, operand), { width: 683, height: 560 });
  const field = (axis) => page.getByRole('spinbutton', { name: `Pivot ${axis}` });
  async function choosePort(port) {
    const menu = page.getByRole('combobox', { name: 'Port' });
    await menu.focus();
    await menu.selectOption(port);
    await ready(page);
  }
  return { folder, page, field, choosePort };
}

browserTest('a pivot takes a comma, survives erasing, and is undone and saved from any control', async () => {
  const original = markedKvx({ pivot: [16, 3, 4] });
  const { folder, page, field, choosePort } = await view({ 'a.kvx': original }, 'a.kvx');
  const pivotOnDisk = async () => {
    await ready(page);
    return readModel(folder.read('a.kvx')).model.pivot;
  };
  await field('x').click();
  for (const key of ['End', 'Backspace', 'Backspace', 'Tab']) await page.keyboard.press(key);
  expect(await field('x').inputValue()).toBe('16');
  await page.keyboard.type('12,5');
  await page.keyboard.press('Tab');
  await page.keyboard.press('ArrowUp');
  expect([await field('y').inputValue(), await field('z').inputValue()]).toEqual(['12.5', '5']);

  await choosePort('raze');
  await page.keyboard.press('Control+z');
  await page.keyboard.press('Control+s');
  expect(await pivotOnDisk()).toEqual([16, 12.5, 4]);

  await press(page, 'Feet');
  await page.getByRole('button', { name: 'Save', exact: true }).dblclick();
  expect(await pivotOnDisk()).toEqual([5, 3, 8]);
  expect(await page.getByRole('dialog').count()).toBe(0);

  // All of these come before the first save is answered.
  await page.evaluate(() => {
    for (const key of 'zszs')
      document.body.dispatchEvent(new KeyboardEvent('keydown', { key, ctrlKey: true, bubbles: true }));
  });
  await expect.poll(() => folder.read('a.kvx'), { timeout: 90_000 }).toEqual(original);
  await expect.poll(() => field('x').inputValue(), { timeout: 90_000 }).toBe('16');
  expect(await page.getByRole('dialog').count()).toBe(0);
});

browserTest(
  "a project's edit stays with its port, the list follows the port, and a copy is what is shown",
  async () => {
    const project = `game = "duke3d"\npalette = "a.kvx"
    [[model]]\nsource = "a.kvx"\ntile = 9\n[model.raze]\ntile = 12\npivot = [1, 2, 3]
    [[model]]\nsource = "a.kvx"\ntile = 10\n[model.eduke32]\nskip = true`;
    const { page, field, choosePort } = await view({ 'voxtool.toml': project, 'a.kvx': markedKvx() }, '.');
    await choosePort('raze');
    expect(await page.getByRole('listbox').innerText()).toMatch(/tile 12.*tile 10/s);
    await field('z').fill('7');
    expect(await page.locator('#panel').innerText()).toContain("[1,2,7] under this model's [model.raze]");
    await choosePort('eduke32');
    expect(await field('z').inputValue()).toBe('4');
    await choosePort('raze');
    expect(await field('z').inputValue()).toBe('7');

    await page.getByRole('combobox', { name: 'Other palette' }).selectOption('builtin');
    await press(page, 'After');
    const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Save a copy')]);
    const { pivot, indexed } = readModel(readFileSync(await download.path())).model;
    expect([pivot, indexed.palette.colours]).toEqual([[1, 2, 7], builtinPalette().colours]);
  },
);
