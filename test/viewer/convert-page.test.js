import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { browserTest, openPage, picture, ready, serve } from '../support/browser.js';
import { repository, workspace } from '../support/cli.js';
import { markedKvx, patchOf, press, RED, rgbOf } from '../support/viewer.js';

browserTest(
  'the Convert panel follows a drag, leaves the keys to the page, and shows the command of its copy',
  async () => {
    const folder = workspace({
      'cannon.asc': readFileSync(repository('samples/cannon.asc')),
      'pack/blood.def': 'voxel a.kvx { tile 1 } voxel b.kvx { scale 2 tile 2 }',
      'pack/a.kvx': markedKvx(),
      'pack/b.kvx': markedKvx(),
    });
    const url = await serve(folder, 'cannon.asc', 'pack', '--size', 24, '--light', 'soft');
    const page = await openPage(url, { width: 683, height: 560 });
    const command = () => page.getByLabel('Command', { exact: true }).textContent();
    const studio = page.getByRole('button', { name: 'Studio' });

    // A size that cannot be had leaves the model and the controls, and a letter in the field is a shortcut.
    await page.getByRole('spinbutton', { name: 'Size' }).fill('900');
    await page.keyboard.press('l');
    await ready(page);
    expect(await page.getByRole('region', { name: 'Convert' }).innerText()).toMatch(/Studio adds light.*at most 256/s);
    await press(page, 'Reset');
    expect(await studio.getAttribute('aria-pressed')).toBe('false');
    await ready(page);

    // While the first step is under way, three more come. It is shown all the same, and then only the last is asked for.
    const held = [];
    await page.context().route('**/api/model?*exposure*', (route) => held.push(route));
    const slider = page.getByRole('slider', { name: 'Exposure' });
    await slider.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await slider.boundingBox();
    await page.mouse.move(x + 0.4 * width, y + height / 2);
    await page.mouse.down();
    const first = await slider.inputValue();
    await page.mouse.move(x + 0.2 * width, y + height / 2, { steps: 3 });
    for (const [step, exposure] of [first, await slider.inputValue()].entries()) {
      await expect.poll(() => held.length, { timeout: 90_000 }).toBe(step + 1);
      await held[step].continue();
      await expect.poll(command, { timeout: 90_000 }).toMatch(new RegExp(`--exposure ${exposure}$`));
    }
    await page.mouse.up();

    const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Save a copy')]);
    const flags = (await command()).split('cannon.asc')[1].split(' ').slice(1);
    expect(folder.run('convert', 'cannon.asc', ...flags).status).toBe(0);
    expect(new Uint8Array(readFileSync(await download.path()))).toEqual(folder.read('cannon.kvx'));
    await page.context().unrouteAll();

    // The DEF draws b.kvx twice as large as a.kvx, and the camera backs away a little for it.
    await page.keyboard.press('o');
    const markHeight = async (label) => {
      await page.getByRole('combobox', { name: 'Model beside it' }).selectOption({ label });
      await ready(page);
      await page.keyboard.press('2');
      return patchOf(await picture(page), rgbOf(RED)).height;
    };
    const [small, large] = [await markHeight('a.kvx'), await markHeight('b.kvx')];
    expect(large / small).toBeGreaterThan(1.3);
  },
);

browserTest('a clip plays, and an unticked part is left out', async () => {
  const folder = workspace({ 'ogre.glb': readFileSync(repository('figures/ogre.glb')) });
  const page = await openPage(await serve(folder, 'ogre.glb', '--size', 16), { width: 683, height: 560 });
  const command = () => page.getByLabel('Command', { exact: true }).textContent();
  await page.getByRole('combobox', { name: 'Animation' }).selectOption('Walk');
  await page.getByRole('checkbox', { name: 'Shield' }).uncheck();
  await page.getByRole('spinbutton', { name: 'Samples' }).fill('3');
  await expect.poll(command, { timeout: 90_000 }).toMatch(/--hide Shield.* --samples 3 .*--frames Walk/);
  await page.getByText('3 / 3').waitFor();
  await page.getByText('1 / 3').waitFor();

  await press(page, 'Reset');
  await expect.poll(() => page.getByRole('checkbox', { name: 'Shield' }).isChecked(), { timeout: 90_000 }).toBe(true);
});
