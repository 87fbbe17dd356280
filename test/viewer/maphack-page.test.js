// Making a maphack in the Level tab, with the mouse and the keys.
import { readFileSync, writeFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { expect } from 'vitest';
import { builtinPalette } from '../../src/assets/builtin-palette.js';
import { writeModel } from '../../src/assets/model-files.js';
import { bytesOf } from '../support/archives.js';
import { browserTest, openPage, picture, ready, serve } from '../support/browser.js';
import { workspace } from '../support/cli.js';
import { countsOf, press } from '../support/level-page.js';
import { infoOf, MAP } from '../support/maphacks.js';
import { modelOf } from '../support/models.js';
import { press as click, patchOf, rgbOf } from '../support/viewer.js';

/** A box with a glowing front, and another colour on the side that is to the right of someone who faces that. */
const [FRONT, RIGHT, palette] = [243, 250, builtinPalette()];
const KVX = writeModel(
  modelOf([8, 8, 12], (x, y) => (y === 7 ? FRONT : x === 7 ? RIGHT : 70), { palette }),
  { format: 'kvx' },
);
const DEF = `voxel "a.kvx" { tile 9 }\n${infoOf()}`;
const OTHERS_FLAT = 'sprite 0 notmd // left\nsprite 2 notmd\n';
const eventually = (value) => expect.poll(value, { timeout: 60_000 });

async function open(files, operand) {
  const folder = workspace({ 'E1M1.MAP': MAP, ...files });
  const url = await serve(folder, operand, '--map', 'E1M1.MAP');
  const page = await openPage(`${url}?cam=256,2048,-2304,0`, { width: 900, height: 600 });
  return { folder, page, panel: page.getByRole('region', { name: 'Maphack' }) };
}

browserTest('a sprite is picked, turned, shifted, saved and undone', async () => {
  const files = { 'mod/blood.def': DEF, 'mod/bloodgdx.def': DEF, 'mod/a.kvx': KVX, 'mod/hacks/E1M1.mhk': OTHERS_FLAT };
  const { folder, page, panel } = await open(files, 'mod');
  const path = folder.path('mod/hacks/E1M1.mhk');
  const sideOf = async () => patchOf(await picture(page), rgbOf(RIGHT, palette));
  expect(await countsOf(page)).toMatchObject({ models: 1, sprites: 2 });
  expect(await sideOf()).toBeUndefined();

  expect((await page.request.post(new URL('api/maphack', page.url()).href)).status()).toBe(403);

  await click(page, 'Pick');
  await page.locator('.level-surface').click();
  expect(await page.getByLabel('Sprite number').inputValue()).toBe('1');
  await press(page, '.', '.');
  const turned = await sideOf();
  expect(turned.left).toBeGreaterThan((await page.locator('#stage').boundingBox()).width / 2 - 10);

  await page.getByLabel('Shift y').click();
  await page.keyboard.type('-100');
  expect((await sideOf()).x).toBeLessThan(turned.x - 20);
  expect(await panel.textContent()).toContain('Raze gets this wrong, and shows turn 256, x -100.');
  expect(await panel.textContent()).toContain('BuildGDX shows only turn 256.');
  await page.getByLabel('Port', { exact: true }).selectOption('buildgdx');
  await eventually(async () => Math.abs((await sideOf())?.x - turned.x)).toBeLessThan(2);
  await page.getByLabel('Port', { exact: true }).selectOption('raze');
  await eventually(async () => (await sideOf())?.x).toBeGreaterThan(turned.x);
  await press(page, 'Control+z', 'PageUp', 'Control+z', 'Control+y', 'Control+z', 'Shift+ArrowUp', 'Control+s');
  const lines = 'sprite 1 angoff 256\nsprite 1 mdposxoff 1\n';
  await eventually(() => readFileSync(path, 'utf8')).toBe(OTHERS_FLAT + lines);

  await click(page, 'Undo (Ctrl+Z)');
  writeFileSync(path, `// theirs\n${lines}`);
  await click(page, 'Save');
  await click(page, 'Save the changes');
  await eventually(() => readFileSync(path, 'utf8')).toBe('// theirs\nsprite 1 angoff 256\n');
  await eventually(() => countsOf(page)).toMatchObject({ models: 3 });
});

browserTest('VoidSW shows no maphack, and an archive gives a copy', async () => {
  const zip = zipSync({ 'sw.def': bytesOf(DEF), 'a.kvx': KVX, 'hacks/E1M1.mhk': bytesOf(OTHERS_FLAT) });
  const { page, panel } = await open({ 'mod.zip': zip }, 'mod.zip');
  expect(await countsOf(page)).toMatchObject({ models: 3 });
  expect(await panel.textContent()).toContain('No maphack is applied in this port');

  await page.getByLabel('Port', { exact: true }).selectOption('raze');
  await ready(page);
  await press(page, 'm', ',');
  expect(await panel.textContent()).toMatch(/VoidSW loads no maphacks.*lies in an archive/);
  const [download] = await Promise.all([page.waitForEvent('download'), click(page, 'Save a copy')]);
  expect(download.suggestedFilename()).toBe('E1M1.mhk');
  expect(readFileSync(await download.path(), 'utf8')).toBe(`${OTHERS_FLAT}sprite 1 angoff -128\n`);
});
