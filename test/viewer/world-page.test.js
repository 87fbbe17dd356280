import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { expect } from 'vitest';
import { writeModel } from '../../src/assets/model-files.js';
import { browserTest, openPage, picture, ready, serve } from '../support/browser.js';
import { workspace } from '../support/cli.js';
import { modelOf } from '../support/models.js';
import { BLUE, clientOf, GREEN, markedKvx, patchOf, press, RED, rgbOf, WHITE } from '../support/viewer.js';
import { landscapeVxl } from '../support/vxl-files.js';

const WINDOW = { width: 900, height: 420 };
const figure = (page, name) => page.locator(`[aria-label=World] dt:text-is("${name}") + dd`).textContent();
const tab = (page) => page.locator('[aria-label=View] [aria-pressed=true]').textContent();
const choose = (page, name) =>
  page
    .locator('#list')
    .getByText(name)
    .click()
    .then(() => ready(page));

browserTest('a VXL opens in the World tab, gets finer as one flies at it, and gives way to a model', async () => {
  const land = landscapeVxl(128);
  const url = await serve(workspace({ 'a.vxl': land, 'b.kvx': markedKvx(), 'c.vxl': land.subarray(0, 99_999) }), '.');
  const page = await openPage(url, WINDOW);
  expect([await tab(page), await figure(page, 'Size'), await figure(page, 'Detail')]).toEqual([
    'World',
    '128×128×256',
    'Full',
  ]);
  expect(await figure(page, 'Camera')).toMatch(/^64, 120, /);

  await page.keyboard.press('2');
  await ready(page);
  const number = async (name) => Number((await figure(page, name)).replace(/\D/g, ''));
  const [farQuads, farPlace] = [await number('Quads'), await figure(page, 'Camera')];
  await page.mouse.move(400, 200);
  await page.mouse.wheel(0, -100);
  await expect.poll(() => figure(page, 'Speed')).toBe('27 voxels a second');
  await page.keyboard.down('Shift');
  await page.keyboard.down('w');
  await expect.poll(() => number('Quads'), { timeout: 60_000, interval: 20 }).toBeGreaterThan(1.2 * farQuads);
  await page.keyboard.up('w');
  await page.keyboard.up('Shift');
  expect(await figure(page, 'Camera')).not.toBe(farPlace);

  await choose(page, 'c.vxl');
  expect(await page.locator('.message:visible').textContent()).toMatch(/c\.vxl.*ends in column/);
  await choose(page, 'b.kvx');
  expect(await tab(page)).toBe('Model');
  await choose(page, 'a.vxl');
  await press(page, 'Model', 'View');
  await expect.poll(() => page.locator('.message:visible').textContent()).toMatch(/Fly through it in the World tab/);

  const { get, idOf } = await clientOf(url);
  await expect(get('chunks', { id: idOf('a.vxl'), chunks: '9,0,0,0' })).rejects.toThrow('no chunk "9,0,0,0"');
  await expect(get('chunks', { id: idOf('a.vxl'), chunks: '0,0,0,0 '.repeat(30) })).rejects.toThrow('at most 24');
});

browserTest('a split model is shown whole, in its exact colours, and a drag looks round', async () => {
  const tower = modelOf([30, 30, 300], (x, y, z) => (x === 29 || y === 29 ? (z < 150 ? RED : BLUE) : undefined));
  const folder = workspace({
    'tower.kv6': writeModel(tower, { format: 'kv6' }),
    'pal.kvx': markedKvx(),
    'voxtool.toml': 'game = "duke3d"\npalette = "pal.kvx"\n[[model]]\nsource = "tower.kv6"\ntile = 9\nsplit = true\n',
  });
  const page = await openPage(`${await serve(folder, '.')}?view=world`, WINDOW);
  expect(await figure(page, 'Size')).toBe('30×30×300');
  await page.keyboard.press('l');
  const patches = async () => picture(page).then((shot) => [RED, BLUE].map((index) => patchOf(shot, rgbOf(index))));
  const [upper, lower] = await patches();
  expect(upper.y).toBeLessThan(lower.y);
  expect(lower.top).toBeLessThan(upper.bottom);

  await page.mouse.move(400, 150);
  await page.mouse.down();
  await page.mouse.move(460, 150, { steps: 2 });
  await page.mouse.up();
  expect((await patches())[0].x).toBeLessThan(upper.x - 30);
});

/** The strongest step between two pixels side by side, around the middle of a patch. */
function sharpness({ rgba, width }, { x, y }) {
  const start = 4 * (Math.round(y) * width + Math.round(x) - 8);
  const sums = Array.from({ length: 16 }, (_, i) =>
    rgba.subarray(start + 4 * i, start + 4 * i + 3).reduce((a, b) => a + b),
  );
  return Math.max(...sums.slice(1).map((sum, i) => Math.abs(sum - sums[i])));
}

browserTest('a click in the studio focuses there and blurs the rest, in a saved picture too', async () => {
  // Two striped boards that face the viewer: a red one at the front left, and a green one at the back right.
  const boards = modelOf([40, 60, 16], (x, y) => {
    if (x < 18 ? y !== 59 : x < 22 || y !== 0) return undefined;
    return x % 2 ? WHITE : x < 18 ? RED : GREEN;
  });
  const url = await serve(workspace({ 'a.kvx': writeModel(boards, { format: 'kvx' }) }), 'a.kvx');
  const page = await openPage(url, { width: 900, height: 560 });
  await page.keyboard.press('2');
  const plain = await picture(page);
  const [near, far] = [RED, GREEN].map((index) => patchOf(plain, rgbOf(index)));
  const stage = await page.locator('#stage').boundingBox();
  await page.keyboard.press('l');
  const sharp = await picture(page);
  const kept = (shot) => [near, far].map((board) => sharpness(shot, board) / sharpness(sharp, board));
  async function focusOn({ x, y }) {
    await page.mouse.click(stage.x + x, stage.y + y);
    await page.mouse.move(0, 0);
  }

  await focusOn(near);
  const nearFocus = await picture(page);
  expect(kept(nearFocus)).toEqual([expect.closeTo(1, 1), expect.toSatisfy((share) => share < 0.5)]);
  await focusOn(far);
  await ready(page);
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Save a screenshot')]);
  const { width, data } = PNG.sync.read(readFileSync(await download.path()));
  expect(kept({ width, rgba: data })).toEqual([expect.toSatisfy((share) => share < 0.5), expect.closeTo(1, 1)]);
  await page.keyboard.press('Escape');
  expect(kept(await picture(page))).toEqual([1, 1]);
});
