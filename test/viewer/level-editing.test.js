// The Level tab while its files change, and its keys after a control has been used.
import { expect } from 'vitest';
import { writeMap } from '../../src/formats/game/map.js';
import { browserTest, openPage, picture, ready, serve } from '../support/browser.js';
import { workspace } from '../support/cli.js';
import { changedPixels, countsOf, goTo, press } from '../support/level-page.js';
import { roomsInARow } from '../support/maps.js';
import { box, objOf } from '../support/meshes.js';
import { boxKvx } from '../support/stand-in-game.js';

const HALF_A_SCREEN = { width: 683, height: 480 };
const eventually = (value) => expect.poll(value, { timeout: 60_000 });
const cameraOf = (page) => page.getByLabel('Camera', { exact: true }).inputValue();
const defOf = (scale) => `voxel "a.kvx" { tile 9 scale ${scale} }\nvoxel "b.kvx" { tile 8 }`;

async function openRooms() {
  const folder = workspace({
    'mod/a.map': writeMap(roomsInARow([{}, { ceiling: 0 }, { ceiling: -8192 }, {}])),
    'mod/duke3d.def': defOf(1),
    'mod/a.kvx': boxKvx([8, 8, 8], { index: 223 }),
    'mod/b.kvx': boxKvx([8, 8, 8], { index: 115 }),
  });
  const url = await serve(folder, 'mod', '--map', 'a.map');
  return { folder, page: await openPage(`${url}?cam=256,1024,-4096,0`, HALF_A_SCREEN) };
}

browserTest('no menu, slider or field keeps the keys that move', async () => {
  const { page } = await openRooms();
  const movesBy = async (key) => {
    const before = await cameraOf(page);
    await page.keyboard.down(key);
    await eventually(() => cameraOf(page)).not.toBe(before);
    await page.keyboard.up(key);
  };
  const port = page.getByLabel('Port', { exact: true });
  await port.selectOption('raze');
  await port.focus();
  await press(page, 'g');
  await port.focus();
  await movesBy('d');
  expect(await port.inputValue()).toBe('raze');

  const repeat = page.getByLabel('X repeat');
  await repeat.click();
  const clicked = await repeat.inputValue();
  await movesBy('ArrowLeft');
  expect(await repeat.inputValue()).toBe(clicked);
  await repeat.focus();
  await press(page, 'Tab', 'ArrowRight');
  expect(await page.getByLabel('Y repeat').inputValue()).toBe('65');

  await page.getByLabel('Camera', { exact: true }).click();
  await movesBy('a');
  await page.locator('#list input').click();
  await press(page, 'a', 'Enter');
  await movesBy('w');
  expect(await page.locator('#list input').inputValue()).toBe('a');
});

browserTest('each dropped model has its own repeats and follows the DEF, and the chosen one is marked', async () => {
  const { folder, page } = await openRooms();
  const [mark, repeat] = [page.locator('.level-mark'), page.getByLabel('Y repeat')];
  const markHeight = async () => (await mark.boundingBox()).height;
  await press(page, 'g');
  await goTo(page, [256, 1400, -4096, 0]);
  await press(page, 'g');
  await repeat.fill('200');
  await ready(page);
  const tall = await markHeight();
  await page.getByLabel('Dropped model').selectOption({ index: 0 });
  await ready(page);
  expect(await repeat.inputValue()).toBe('64');
  const usual = await markHeight();
  expect(usual).toBeLessThan(tall / 2);

  folder.write('mod/duke3d.def', defOf(3));
  await eventually(markHeight).toBeGreaterThan(2 * usual);
  await press(page, 'Escape');
  expect(await mark.isHidden()).toBe(true);
  await press(page, 'Shift+G');
  expect(await repeat.inputValue()).toBe('200');
});

browserTest('frozen culling and the error of a damaged map both outlast the opening of doors', async () => {
  const { folder, page } = await openRooms();
  await goTo(page, [1024, 1024, -4096, 1024]);
  await press(page, 'k', 'f');
  await goTo(page, [1024, 1024, -90_000, 0]);
  await press(page, 'o');
  const { all, portals } = await countsOf(page);
  expect(portals).toBeLessThan(all / 2);

  const card = page.locator('.message.error');
  folder.write('mod/a.map', writeMap(roomsInARow([{}])).subarray(0, 40));
  await card.waitFor();
  await press(page, 'o');
  expect(await card.textContent()).toContain('Damaged map');
  folder.write('mod/a.map', writeMap(roomsInARow([{}])));
  await card.waitFor({ state: 'detached' });
});

browserTest('the camera and a dropped model stay put when a mesh grows behind them', async () => {
  const folder = workspace({
    'a.obj': objOf(box([0, 0, 0], [400, 90, 200])),
    'a.kvx': boxKvx([16, 16, 16], { index: 223 }),
  });
  const page = await openPage(`${await serve(folder, 'a.kvx', '--map', 'a.obj')}?cam=120,20,100,1024`, HALF_A_SCREEN);
  await press(page, 'l');
  const empty = await picture(page);
  await press(page, 'g');
  const before = await picture(page);
  const model = changedPixels(before.rgba, empty.rgba);
  expect(model.length).toBeGreaterThan(500);

  folder.write('a.obj', objOf([...box([0, 0, 0], [900, 90, 200]), ...box([700, 10, 20], [720, 30, 40])]));
  await page.getByText('24 triangles').waitFor();
  const changed = new Set(changedPixels((await picture(page)).rgba, before.rgba));
  expect(await cameraOf(page)).toBe('120,20,100,1024');
  expect(model.filter((pixel) => changed.has(pixel))).toEqual([]);
});

browserTest('on half a screen the picture is most of the window, and no control is cut off', async () => {
  const { page } = await openRooms();
  await press(page, 'g', 'g', 'k');
  const stage = await page.locator('#stage').boundingBox();
  expect(stage.width).toBeGreaterThan(400);
  const cut = await page.$$eval(
    ':is(#stage, #panel) :is(button, input, select, .level-note, .level-help)',
    (controls) =>
      controls
        .filter((control) => {
          const [own, room] = [control, control.closest('#stage, #panel')].map((part) => part.getBoundingClientRect());
          return (
            own.width > 0 && (own.left < room.left || own.right > room.right || control.scrollWidth > own.width + 1)
          );
        })
        .map(({ outerHTML }) => outerHTML),
  );
  expect(cut).toEqual([]);
});
