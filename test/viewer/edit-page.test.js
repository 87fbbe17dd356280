// The Edit tab under a real pointer. What counts is the file that it saves.
import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { builtinPalette } from '../../src/assets/builtin-palette.js';
import { readModel, writeModel } from '../../src/assets/model-files.js';
import { writeMap } from '../../src/formats/game/map.js';
import { browserTest, openPage, picture, ready, serve } from '../support/browser.js';
import { workspace } from '../support/cli.js';
import { press as type } from '../support/level-page.js';
import { roomsInARow } from '../support/maps.js';
import { modelOf, voxelsOf } from '../support/models.js';
import { patchOf, press, rgbOf } from '../support/viewer.js';

const palette = builtinPalette();
const [PINE, RED, GREEN] = [88, 114, 162];
const SIZE = [8, 4, 6];
const slab = (indexAt = () => PINE) => writeModel(modelOf(SIZE, indexAt, { palette }), { format: 'kvx' });

/** Runs in the page, so that a test can tell it that the server has gone. */
function keepEvents() {
  window.EventSource = new Proxy(EventSource, {
    construct: (Made, args) => Object.assign(window, { events: new Made(...args) }).events,
  });
}

/** Opens the tab, and looks at the slab straight from the front. */
async function editing(files, ...args) {
  const folder = workspace(files);
  const url = await serve(folder, ...args, '--palette', 'builtin');
  const page = await openPage(`${url}?view=edit`, { width: 800, height: 480, before: keepEvents });
  let toScreen;
  const lookFromFront = async () => {
    await type(page, 'o', '2');
    const [{ left, top, width, height }, stage] = [
      patchOf(await picture(page), rgbOf(PINE, palette)),
      await page.locator('#stage').boundingBox(),
    ];
    toScreen = ([x, z]) => [
      stage.x + left + ((x + 0.5) * width) / SIZE[0],
      stage.y + top + ((z + 0.5) * height) / SIZE[2],
    ];
  };
  await lookFromFront();
  /** Drags through some columns and rows, perhaps with a key held. */
  const drag = async (places, key) => {
    await page.mouse.move(...toScreen(places[0]));
    if (key) await page.keyboard.down(key);
    await page.mouse.down();
    for (const place of places.slice(1)) await page.mouse.move(...toScreen(place));
    await page.mouse.up();
    if (key) await page.keyboard.up(key);
  };
  const modelAt = (name) => readModel(folder.read(name)).model;
  /** Saves, and gives the indices of one row of a layer, with a dot for none. */
  const saved = async (name = 'a.kvx') => {
    await type(page, 'Control+s');
    const [model, voxels] = [modelAt(name), voxelsOf(modelAt(name))];
    return (z, y = 3) => Array.from({ length: model.size[0] }, (_, x) => voxels.get(`${x},${y},${z}`) ?? '.').join(' ');
  };
  return { folder, page, drag, saved, modelAt };
}

browserTest('each tool changes the saved voxels, and undoing every stroke gives the first bytes back', async () => {
  const { folder, page, drag, saved, modelAt } = await editing({ 'a.kvx': slab() }, 'a.kvx');
  await press(page, `Index ${GREEN}`);
  await drag([
    [1, 1],
    [6, 1],
  ]);
  await press(page, 'Lighten');
  await drag([
    [0, 1],
    [2, 1],
    [0, 1],
  ]);
  await type(page, 'd');
  await drag([[6, 1]]);
  await press(page, `Index ${RED}`);
  await type(page, 'f');
  await drag([[4, 1]]);
  await type(page, 'i');
  await drag([[6, 1]]);
  await type(page, 'b', 'x');
  await drag([[0, 3]]);
  await drag([[2, 3]], 'Shift');
  await type(page, 'x', 'e');
  await drag([
    [3, 5],
    [4, 5],
  ]);
  let row = await saved();
  expect([row(1), row(3), row(5), row(5, 2)]).toEqual([
    '89 163 163 114 114 114 161 88',
    '161 161 161 88 88 161 161 161',
    '88 88 88 . . 88 88 88',
    '88 88 88 88 88 88 88 88',
  ]);

  // A selection is flipped, moved by keys, copied by a drag, and deleted.
  await type(page, 'm');
  await drag([
    [0, 1],
    [3, 1],
  ]);
  await type(page, 'Shift+X', 'ArrowUp');
  await drag(
    [
      [1, 0],
      [5, 0],
    ],
    'Control',
  );
  await drag([
    [0, 4],
    [1, 5],
  ]);
  await type(page, 'Delete');
  row = await saved();
  expect([row(0), row(1), row(4)]).toEqual([
    '114 163 163 89 114 163 163 89',
    '. . . . 114 114 161 88',
    '. . 88 88 88 88 88 88',
  ]);

  // The slice leaves the layers up to 2, in which a large brush reaches no hidden one.
  await type(page, 's', 'b', ']', ']');
  await drag([[3, 3]], 'Alt');
  await press(page, `Index ${RED}`);
  await drag([[7, 3]]);
  await type(page, 's', '[', '[', 'a');
  await drag([
    [6, 2],
    [8, 2],
  ]);
  row = await saved();
  expect([row(3, 2), row(3), row(2, 4)]).toEqual([
    '88 . . . . . . 114 .',
    '161 161 161 88 88 161 161 161 .',
    '. . . . . . 114 114 114',
  ]);
  expect([modelAt('a.kvx').size, modelAt('a.kvx').pivot]).toEqual([
    [9, 5, 6],
    [4, 2, 3],
  ]);

  await type(page, ...Array(13).fill('Control+z'));
  expect(await page.getByRole('button', { name: 'Undo' }).isDisabled()).toBe(true);
  await saved();
  expect([folder.read('a.kvx'), folder.read('a.kvx.bak'), folder.files().length]).toEqual([slab(), slab(), 2]);

  // Through a hole, the tile gives its colour, and is traced in the layer of the pivot.
  await type(page, 'm');
  await press(page, 'Through');
  await drag([
    [5, 0],
    [7, 2],
  ]);
  await type(page, 'Delete', 'p', 'a');
  await drag([[6, 1]], 'Alt');
  await drag([
    [6, 1],
    [7, 1],
  ]);
  row = await saved();
  expect([row(1, 0), row(1, 2)]).toEqual(['88 88 88 88 88 . . .', '88 . . . 88 . 88 88']);
  await type(page, '?');
  expect(await page.getByRole('complementary', { name: 'Keys' }).innerText()).toContain('Mirror');
});

browserTest(
  'unsaved work outlasts a reload, stands in the level, and is saved over a newer file only when asked',
  async () => {
    const files = { 'a.kvx': slab(), 'a.map': writeMap(roomsInARow([{}])) };
    const { folder, page, drag, modelAt } = await editing(files, 'a.kvx', '--map', 'a.map');
    page.on('dialog', (dialog) => dialog.accept());
    await press(page, `Index ${GREEN}`);
    await type(page, 'f');
    await drag([[1, 1]]);
    await ready(page);

    // Another tab has work of its own, and to drop that costs this one nothing.
    const [other] = await Promise.all([page.waitForEvent('popup'), page.evaluate(() => void open(location.href))]);
    await other.getByText('8×4×6', { exact: true }).first().waitFor();
    await type(other, 'Control+a', 'Delete', 'Control+z');
    await other.close();

    const theirs = slab(() => RED);
    folder.write('a.kvx', theirs);
    await page.reload();
    const shows = async (index) => patchOf(await picture(page), rgbOf(index, palette)) !== undefined;
    expect([await shows(GREEN), await shows(RED)]).toEqual([true, false]);

    await press(page, 'Level');
    await ready(page);
    await type(page, 'g');
    const { rgba } = await picture(page);
    const isGreen = (at) => at % 4 === 0 && rgba[at + 1] > 2 * Math.max(rgba[at], rgba[at + 2], 20);
    expect(rgba.filter((_, at) => isGreen(at)).length).toBeGreaterThan(20);

    await press(page, 'Edit');
    const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Download')]);
    expect(new Uint8Array(readFileSync(await download.path()))).toEqual(slab(() => GREEN));
    await press(page, 'Save');
    await press(page, 'Cancel');
    expect(folder.read('a.kvx')).toEqual(theirs);
    await press(page, 'Save');
    await press(page, 'Replace');
    await expect.poll(() => folder.files().length, { timeout: 60_000 }).toBe(3);
    await ready(page);
    expect([folder.read('a.kvx'), folder.read('a.kvx.bak')]).toEqual([slab(() => GREEN), theirs]);
    expect(await page.locator('.advice').textContent()).toContain('voxtool diff ./a.kvx.bak ./a.kvx --view');

    // From nothing: a box on the floor, seen from above.
    await press(page, 'New');
    await page.getByLabel('Size', { exact: true }).fill('4');
    await type(page, 'Enter');
    await page.getByRole('heading', { name: 'New model' }).waitFor();
    await type(page, 'o', '4');
    await press(page, 'Box');
    await press(page, `Index ${GREEN}`);
    const stage = await page.locator('#stage').boundingBox();
    await page.mouse.click(stage.x + stage.width / 2 + 20, stage.y + stage.height / 2 + 20);
    await type(page, 'Control+s', 'Enter');
    await page.getByRole('heading', { name: 'new.kvx' }).waitFor();
    expect([...voxelsOf(modelAt('new.kvx'))]).toEqual([['2,2,3', GREEN]]);

    await ready(page);
    await page.evaluate(() => events.onerror());
    const [copy] = await Promise.all([page.waitForEvent('download'), type(page, 'Control+s')]);
    expect(new Uint8Array(readFileSync(await copy.path()))).toEqual(folder.read('new.kvx'));
    expect(await page.locator('.toast').textContent()).toContain(`--port ${new URL(page.url()).port}`);
  },
);
