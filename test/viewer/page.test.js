import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { expect } from 'vitest';
import { builtinPalette } from '../../src/assets/builtin-palette.js';
import { readModel, writeModel } from '../../src/assets/model-files.js';
import { writeKvx } from '../../src/formats/voxel/kvx.js';
import { kvxFromModels } from '../../src/formats/voxel/kvx-model.js';
import { setPivot } from '../../src/operations/pivot.js';
import { browserTest, openPage, picture, ready, serve } from '../support/browser.js';
import { repository, workspace } from '../support/cli.js';
import { cellsOf, modelOf } from '../support/models.js';
import { BLUE, GREEN, markedKvx, patchOf, press, RED, rgbOf, WHITE, YELLOW } from '../support/viewer.js';

const PATIENT = { timeout: 90_000 };
const sample = (name) => readFileSync(repository('samples', name));
const panelText = (page) => page.locator('#panel').innerText();
const patches = async (page, ...indices) => {
  const shown = await picture(page);
  return indices.map((index) => patchOf(shown, rgbOf(index)));
};

/** Opens files in a small window, which software draws sooner. */
async function view(files, ...args) {
  const folder = workspace(files);
  const page = await openPage(await serve(folder, ...args), { width: 900, height: 640 });
  return { folder, page };
}

async function lookStraightAt(page, side) {
  await press(page, 'Orthographic');
  await press(page, side);
}

/** Drops `{ name: bytes }` on the page. */
async function drop(page, files) {
  await page.evaluate(
    (entries) => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of entries) dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    Object.entries(files).map(([name, bytes]) => [name, [...bytes]]),
  );
  await ready(page);
}

browserTest('a model faces the right way, in its exact colours and at 4:5, and a voxel can be pointed at', async () => {
  const { page } = await view({ 'a.kvx': markedKvx() }, 'a.kvx');
  expect(await panelText(page)).toMatch(/10×6×8.*288.*376 → 6.*no fault.*On the floor.*5 of 256 used/s);
  await lookStraightAt(page, 'Front');
  const [red, white, ...unseen] = await patches(page, RED, WHITE, YELLOW, GREEN, BLUE);
  expect(unseen).toEqual([undefined, undefined, undefined]);
  expect([red.left, red.top]).toEqual([white.left, white.top]);
  expect(red.width / white.width).toBeCloseTo(3 / 10, 1);
  expect(white.width / white.height).toBeCloseTo((10 * 0.8) / 8, 1);

  const stage = await page.locator('#stage').boundingBox();
  const pointAt = (x, z) =>
    page.mouse.move(
      stage.x + white.left + (white.width * (x + 0.5)) / 10,
      stage.y + white.top + (white.height * (z + 0.5)) / 8,
    );
  await pointAt(2, 1);
  expect(await page.locator('.pointed').innerText()).toBe(`x 2, y 5, z 1\nindex ${RED} · #ff0000`);
  await pointAt(7, 6);
  expect(await page.locator('.pointed').innerText()).toContain(`x 7, y 5, z 6\nindex ${WHITE}`);
  await pointAt(-1, 4);
  expect(await page.locator('.pointed').isVisible()).toBe(false);

  await press(page, 'Cubes');
  const [cubes] = await patches(page, WHITE);
  expect(cubes.width / cubes.height).toBeCloseTo(10 / 8, 1);
  // From the +x side the back is on the right, and from the top it is above.
  await press(page, 'Side');
  const [green, blue] = await patches(page, GREEN, BLUE);
  expect([blue.right, blue.x > green.x, blue.y < green.y]).toEqual([green.right, true, true]);
  await press(page, 'Top');
  const [back, front] = await patches(page, BLUE, RED);
  expect([front.left, front.y > back.bottom]).toEqual([back.left, true]);
});

browserTest("shade goes through the game's table, and each switch changes the picture as it says", async () => {
  const kvx = writeKvx(kvxFromModels([readModel(markedKvx()).model, modelOf([5, 3, 4], () => GREEN)]));
  const { page } = await view({ 'a.kvx': kvx }, 'a.kvx', '--palette', 'builtin');
  const palette = builtinPalette();
  const patch = async (index) => patchOf(await picture(page), rgbOf(index, palette));
  await lookStraightAt(page, 'Front');
  const mark = await patch(RED);
  await page.getByRole('slider', { name: 'Shade' }).fill('12');
  expect(palette.shades[12 * 256 + RED]).not.toBe(RED);
  expect((await picture(page)).at(Math.round(mark.x), Math.round(mark.y))).toEqual(
    rgbOf(palette.shades[12 * 256 + RED], palette),
  );
  await page.getByRole('slider', { name: 'Shade' }).fill('0');

  await press(page, '1', 'Mip');
  expect(await panelText(page)).toContain('5×3×4 in mip 1');
  const { width, height } = await patch(GREEN);
  expect([width / mark.width, height / mark.height]).toEqual([expect.closeTo(10 / 3, 1), expect.closeTo(8 / 3, 1)]);
  await press(page, '0', 'Mip');

  // The sprite lies exactly over the model, so that blending the two changes nothing.
  await press(page, 'Over');
  expect(await patch(RED)).toMatchObject({
    left: expect.closeTo(mark.left, -0.6),
    bottom: expect.closeTo(mark.bottom, -0.6),
  });
  await press(page, 'Beside');
  const both = await patch(RED);
  expect(both.width).toBeGreaterThan(3 * both.height);
  await press(page, 'Top');
  // The sprite lies down, and the model shows a third of its mark.
  expect((await patch(RED)).pixels / both.pixels).toBeCloseTo(2 / 3, 1);
  await press(page, 'Off', 'Fallback sprite');
  await press(page, 'Front');
  await press(page, 'Studio');
  expect((await patch(RED))?.pixels ?? 0).toBeLessThan(mark.pixels / 2);
  await press(page, 'Studio');

  // Raze heeds the file's own palette.
  await page.getByRole('combobox', { name: 'Port' }).selectOption('raze');
  expect((await patches(page, RED))[0].pixels).toBeCloseTo(mark.pixels, -3);
  await page.getByRole('combobox', { name: 'Other palette' }).selectOption('builtin');
  await ready(page);
  expect(await page.locator('.caption').allInnerTexts()).toEqual(['Before', 'After']);
  await press(page, 'After');
  expect(await patches(page, RED)).toEqual([undefined]);
});

browserTest('a tall model and a deep one are in the picture and clear of the controls from every side', async () => {
  const block = (size) =>
    writeModel(
      modelOf(size, () => RED),
      { format: 'kvx' },
    );
  const { page } = await view({ 'deep.kvx': block([4, 60, 4]), 'tall.kvx': block([4, 4, 60]) }, '.');
  const stage = await page.locator('#stage').boundingBox();
  const docks = page.locator('.dock:visible');
  const [above, below] = [await docks.first().boundingBox(), await docks.last().boundingBox()];
  for (const [name, side] of [
    ['deep', 'Side'],
    ['deep', 'Top'],
    ['tall', 'Front'],
  ]) {
    await page.getByRole('option', { name }).click();
    await ready(page);
    await press(page, side);
    const [{ left, right, top, bottom, width, height }] = await patches(page, RED);
    const gaps = [left, stage.width - right, stage.y + top - above.y - above.height, below.y - stage.y - bottom];
    expect(Math.min(...gaps)).toBeGreaterThan(0);
    expect(Math.max(width / stage.width, height / stage.height)).toBeGreaterThan(0.6);
  }
});

browserTest('a large model has no pinholes', async () => {
  const isInBall = (...cell) => Math.hypot(...cell.map((at) => at - 39.5)) < 40;
  const ball = modelOf([80, 80, 80], (...cell) => (isInBall(...cell) ? WHITE : undefined));
  const { page } = await view({ 'a.kvx': writeModel(ball, { format: 'kvx' }) }, 'a.kvx');
  const shown = await picture(page);
  const { x, y, width } = patchOf(shown, rgbOf(WHITE));
  const side = Math.round(width / 2);
  const middle = cellsOf([side, side, 1]).map(([across, down]) =>
    shown.at(Math.round(x - side / 2) + across, Math.round(y - side / 2) + down),
  );
  expect(middle.filter(([red]) => red < 255).length).toBeLessThan(middle.length / 2000);
});

browserTest('the floor is where each port puts it', async () => {
  const { page } = await view({ 'a.kvx': markedKvx({ pivot: [5, 3, 6] }) }, 'a.kvx');
  await lookStraightAt(page, 'Front');
  for (const [port, words, gap] of [
    ['eduke32', '2 voxels above', 2],
    ['gzdoom', '2 voxels below', -2],
  ]) {
    await page.getByRole('combobox', { name: 'Port' }).selectOption(port);
    const shown = await picture(page);
    const white = patchOf(shown, rgbOf(WHITE));
    const beside = Array.from({ length: shown.height }, (_, y) => String(shown.at(white.left - 8, y)));
    const floor = beside.findIndex((colour) => colour !== beside[0]);
    expect((8 * (floor - white.bottom)) / white.height).toBeCloseTo(gap, 0);
    expect(await panelText(page)).toContain(words);
  }
});

browserTest(
  "Blood's sprites are set down by their tiles, and a height without the tile is called a guess",
  async () => {
    const model = 'source = "a.kvx"\ntile = 9\npivot = [5, 3, 8]';
    const project = `game = "blood"\npalette = "builtin"\n[[model]]\n${model}\n[[model]]\n${model.replace('9', '10')}\nfallback = false`;
    const { page } = await view({ 'voxtool.toml': project, 'a.kvx': markedKvx() }, '.');
    const height = () => page.locator('.standing').innerText();
    expect(await height()).toBe('On the floor');
    // The next build gives the tile an offset to match.
    await page.getByRole('spinbutton', { name: 'Pivot z' }).fill('6');
    expect(await height()).toBe('On the floor');
    await press(page, 'Standing');
    expect(await height()).toBe('2 voxels above the floor');
    await press(page, 'Centred');
    await page.getByRole('option', { name: 'tile 10' }).click();
    await ready(page);
    expect(await height()).toBe('On the floor?');
  },
);

browserTest('the camera follows a floor that moves, unless the user has zoomed', async () => {
  const { page } = await view({ 'a.kvx': markedKvx() }, 'a.kvx');
  const markAfter = async (pivot) => {
    await press(page, pivot);
    return (await patches(page, RED))[0];
  };
  const standing = await markAfter('Front');
  expect((await markAfter('Feet')).height).toBeLessThan(0.9 * standing.height);
  await page.mouse.move(100, 300);
  await page.mouse.wheel(0, 400);
  const zoomed = await markAfter('Feet');
  expect(await markAfter('Centre')).toEqual(zoomed);
});

browserTest(
  'a pivot is typed, dragged, undone and saved, and a file that changed meanwhile is asked about',
  async () => {
    const { page, folder } = await view({ 'a.kvx': markedKvx() }, 'a.kvx');
    const field = (axis) => page.getByRole('spinbutton', { name: `Pivot ${axis}` });
    const pivotOnDisk = () => readModel(folder.read('a.kvx')).model.pivot;
    await lookStraightAt(page, 'Front');
    const [white] = await patches(page, WHITE);
    await press(page, 'Drag');
    await page.locator('.axis-x .knob').hover();
    const knob = await page.locator('.axis-x .knob').boundingBox();
    await page.mouse.down();
    await page.mouse.move(knob.x + knob.width / 2 + (2 * white.width) / 10, knob.y, { steps: 3 });
    await page.mouse.up();
    expect(await field('x').inputValue()).toBe('7');
    await page.keyboard.press('Control+z');
    expect(await field('x').inputValue()).toBe('5');

    await field('z').selectText();
    await page.keyboard.type('6.25');
    await press(page, 'Save');
    await expect.poll(pivotOnDisk, PATIENT).toEqual([5, 3, 6.25]);
    expect(folder.read('a.kvx')).toEqual(setPivot(markedKvx(), [5, 3, 6.25]));
    await page.getByText('Saved the pivot').waitFor();

    await press(page, 'Feet');
    const edited = markedKvx({ mark: BLUE });
    folder.write('a.kvx', edited);
    await press(page, 'Save');
    await press(page, 'Cancel');
    expect(folder.read('a.kvx')).toEqual(edited);
    await press(page, 'Save');
    await press(page, 'Save the pivot');
    await expect.poll(pivotOnDisk, PATIENT).toEqual([5, 3, 8]);
    expect(folder.read('a.kvx')).toEqual(setPivot(edited, [5, 3, 8]));
    expect(folder.files()).toEqual(['a.kvx']);
  },
);

browserTest('the frames of an animation get their pivots together, and stay in line', async () => {
  const frames = { 'walk000.kvx': markedKvx(), 'walk001.kvx': markedKvx({ pivot: [4, 3, 4] }) };
  const { page, folder } = await view(frames, '.');
  await page.getByRole('combobox', { name: 'Animation' }).selectOption({ index: 1 });
  await page.getByRole('slider', { name: 'Frame' }).fill('1');
  await page.getByRole('spinbutton', { name: 'Pivot x' }).fill('7');
  const unsaved = await patches(page, RED);
  await press(page, 'Save 2 files');
  await page.getByText('Saved the pivot').waitFor();
  expect(Object.keys(frames).map((name) => readModel(folder.read(name)).model.pivot[0])).toEqual([7, 6]);
  expect(await patches(page, RED)).toEqual(unsaved);
});

browserTest("a pack's faults are marked in the list, found by the search, and shown with the model", async () => {
  const def = 'voxel "a.kvx" { tile 40 }\nvoxel "gone.kvx" { tile 41 }\n';
  const { page } = await view({ 'duke3d.def': def, 'a.kvx': markedKvx(), 'b.kvx': markedKvx() }, '.');
  await page.getByRole('option', { name: 'b.kvx' }).locator('.fault').waitFor();
  expect(await page.locator('.problems').textContent()).toMatch(/^1 problem.*duke3d\.def:2.*gone\.kvx/);
  await page.getByTitle('List the models with warnings').click();
  expect(await page.locator('.count').innerText()).toBe('1 of 2 models');
  await page.getByRole('searchbox').fill('unused');
  expect(await page.locator('.count').innerText()).toBe('1 of 2 models');
  await page.keyboard.press('Enter');
  await ready(page);
  expect(await page.locator('#panel .finding.warning').count()).toBe(1);
});

browserTest('the view follows its file, through a damaged state, and keeps its camera', async () => {
  const { page, folder } = await view({ 'a.kvx': markedKvx() }, 'a.kvx');
  await page.mouse.move(100, 300);
  await page.mouse.down();
  await page.mouse.move(160, 310);
  await page.mouse.up();
  await page.mouse.wheel(0, 400);
  await page.mouse.move(0, 0);
  const [red, yellow] = await patches(page, RED, YELLOW);
  expect(yellow?.pixels ?? 0).toBeLessThan(red.pixels);

  folder.write('a.kvx', markedKvx().subarray(0, 100));
  await page.getByRole('alert').waitFor();
  const mark = 227;
  folder.write('a.kvx', markedKvx({ mark }));
  await page.getByRole('alert').waitFor({ state: 'detached' });
  expect(await patches(page, RED, mark)).toEqual([undefined, red]);
});

browserTest('a bad file shows its error, names are text, and the rest stay usable', async () => {
  const odd = process.platform === 'win32' ? '&lt;b&gt;.kvx' : '<b>bold.kvx';
  const { page } = await view({ [odd]: markedKvx().subarray(0, 200), 'good.kvx': markedKvx() }, '.');
  expect(await page.getByRole('alert').innerText()).toContain(`${odd}\n\nDamaged KVX file`);
  expect(await page.getByRole('listbox').innerText()).toContain(`${odd}\ncannot be shown`);
  expect(await page.locator('b').count()).toBe(0);
  await page.getByRole('option', { name: odd }).click();
  await page.keyboard.press('ArrowDown');
  expect((await patches(page, RED))[0].pixels).toBeGreaterThan(100);
  expect(await page.getByRole('alert').count()).toBe(0);
});

browserTest('dropped files are opened: a model, a mesh whose skin follows, and rubbish', async () => {
  const { page } = await view({ 'a.kvx': markedKvx({ mark: WHITE }) }, 'a.kvx', '--size', 16);
  await drop(page, { 'dropped.kvx': markedKvx() });
  expect((await patches(page, RED))[0].pixels).toBeGreaterThan(100);

  await drop(page, { 'crate.3ds': sample('crate.3ds') });
  expect(await panelText(page)).toMatch(/crate\.3ds.*crate\.png.* 1 of 256/s);
  await drop(page, { 'crate.png': sample('crate.png') });
  await expect.poll(() => panelText(page), PATIENT).toMatch(/\d\d+ of 256/);
  await press(page, 'Beside', 'Source mesh');
  const { at, width, height } = await picture(page);
  const isWood = cellsOf([width, 1, 1]).map(([x]) => at(x, height >> 1)[0] > at(x, height >> 1)[2] + 20);
  for (const half of [isWood.slice(0, width >> 1), isWood.slice(width >> 1)]) {
    expect(half.filter(Boolean).length).toBeGreaterThan(width / 8);
  }

  await drop(page, { 'notes.xyz': new TextEncoder().encode('no model') });
  expect(await page.getByRole('alert').innerText()).toContain('notes.xyz');
});

browserTest('a list of 800 has only the rows in sight, can be searched, and plays numbered files', async () => {
  const [red, blue] = [markedKvx(), markedKvx({ mark: 227 })];
  const files = Object.fromEntries(Array.from({ length: 798 }, (_, i) => [`prop${i}x.kvx`, red]));
  const { page } = await view({ ...files, 'walk000.kvx': red, 'walk001.kvx': blue }, '.');
  const rows = page.getByRole('listbox').getByRole('option');
  expect(await page.locator('.count').innerText()).toBe('800 models');
  expect(await rows.count()).toBeLessThan(15);
  expect(await page.locator('canvas.thumbnail').count()).toBe(await rows.count());
  await page.locator('.scroller').evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await page.getByRole('option', { name: 'walk001' }).waitFor();

  await page.getByRole('searchbox').fill('WALK');
  expect(await page.locator('.count').innerText()).toBe('2 of 800 models');
  await page.keyboard.press('Enter');
  await page.getByRole('combobox', { name: 'Animation' }).selectOption('walk000.kvx to walk001.kvx');
  for (const frame of ['2 / 2', '1 / 2']) {
    await page.waitForFunction((text) => document.querySelector('.player output').textContent === text, frame);
  }
  await press(page, 'Play or pause (Space)');
  await page.getByRole('slider', { name: 'Frame' }).fill('0');
  const [first] = await patches(page, RED);
  await page.getByRole('slider', { name: 'Frame' }).fill('1');
  expect(await patches(page, RED, 227)).toEqual([undefined, first]);
});

browserTest('a screenshot holds the picture, and full screen shows nothing else', async () => {
  const { page } = await view({ 'a.kvx': markedKvx() }, 'a.kvx');
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Save a screenshot')]);
  const { width, height, data } = PNG.sync.read(readFileSync(await download.path()));
  expect(download.suggestedFilename()).toBe('a-view.png');
  expect([patchOf({ width, height, rgba: data }, rgbOf(RED))]).toEqual(await patches(page, RED));
  await press(page, 'Full screen');
  await page.waitForFunction(() => document.fullscreenElement?.id === 'stage');
});

browserTest('ui=0 leaves only the picture, and holds the first frame', async () => {
  const page = await openPage(`${await serve(workspace())}?model=chest.md2&ui=0`, { width: 320, height: 240 });
  const shown = await picture(page);
  expect([shown.width, shown.height]).toEqual([320, 240]);
  expect(await page.locator('body').innerText()).toBe('');
  expect(shown.at(160, 120)).not.toEqual(shown.at(0, 0));
  expect(await page.locator('.player output').textContent()).toMatch(/^1 \/ [2-9]/);
  await page.waitForTimeout(400);
  expect(Buffer.compare((await picture(page)).rgba, shown.rgba)).toBe(0);
});

browserTest('a browser without WebGL2 gets a plain message', async () => {
  const before = () => {
    HTMLCanvasElement.prototype.getContext = () => null;
  };
  const page = await openPage(await serve(workspace()), { before });
  expect(await page.locator('body').innerText()).toContain('The viewer needs WebGL2.');
});
