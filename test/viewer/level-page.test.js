import { expect } from 'vitest';
import { SURFACE_BITS, WALL_BITS } from '../../src/core/build-map.js';
import { writeGrp } from '../../src/formats/archive/grp.js';
import { writeArt } from '../../src/formats/game/art.js';
import { writeMap } from '../../src/formats/game/map.js';
import { writePaletteDat } from '../../src/formats/game/palette-dat.js';
import { browserTest, openPage, picture, serve } from '../support/browser.js';
import { workspace } from '../support/cli.js';
import { spriteOf, tileOf } from '../support/level-assets.js';
import { changedPixels, countsOf, goTo, press } from '../support/level-page.js';
import { maze, roomsInARow, seeded } from '../support/maps.js';
import { boxKvx, GAME_PALETTE } from '../support/stand-in-game.js';

const [GREY, RED, GOLD, GREEN, BLUE, VIOLET] = [24, 115, 140, 163, 211, 223];
const TILES = { wall: 0, floor: 1, grate: 2, sky: 3, thing: 4, blinking: 5 };
const palette = writePaletteDat({ ...GAME_PALETTE, translucency: new Uint8Array(65_536) });
const art = writeArt({
  first: 0,
  tiles: [
    tileOf(64, 64, (column) => (column < 32 ? GREY : GOLD)),
    tileOf(8, 8, () => GREEN),
    tileOf(64, 64, (column) => (column < 32 ? 255 : RED)),
    tileOf(64, 256, (_, row) => (row < 64 ? BLUE : VIOLET)),
    tileOf(16, 16, () => RED),
    tileOf(16, 16, () => BLUE, { animation: { type: 'forward', frames: 1, speed: 6 } }),
    tileOf(16, 16, () => VIOLET),
  ],
});

/** Serves a map that lies in a game's GRP, with a mod that has a violet box for `TILES.thing`. */
function serveMap(map) {
  const members = { 'PALETTE.DAT': palette, 'TILES000.ART': art, 'TEST.MAP': writeMap(map) };
  const folder = workspace({
    'game/SW.GRP': writeGrp(Object.entries(members).map(([name, bytes]) => ({ name, bytes }))),
    'mod/sw.def': `voxel "box.kvx" { tile ${TILES.thing} }`,
    'mod/box.kvx': boxKvx([16, 16, 16], { index: VIOLET }),
  });
  return serve(folder, 'mod', '--map', 'test.map', '--game-dir', 'game');
}

function colourOf(index, shade) {
  const shaded = GAME_PALETTE.shades[256 * shade + index];
  return [...GAME_PALETTE.colours.subarray(3 * shaded, 3 * shaded + 3)];
}

const middleOf = ({ at, width, height }) => at(width >> 1, height >> 1);
const cameraOf = async (page) => (await page.getByLabel('Camera', { exact: true }).inputValue()).split(',').map(Number);
const SMALL = { width: 960, height: 480 };

browserTest('each pixel is a tile through the shade table', async () => {
  const room = {
    floor: { z: 0, picnum: TILES.floor, shade: 6 },
    ceiling: { z: -16384, picnum: TILES.sky, stat: SURFACE_BITS.sky },
  };
  const map = roomsInARow([room, room]);
  Object.assign(map.walls[1], { cstat: WALL_BITS.masked | WALL_BITS.translucent, overPicnum: TILES.grate });
  map.walls[5].shade = 10;
  map.sprites = [spriteOf({ x: 1024, y: 512, picnum: TILES.blinking, shade: 3 })];
  const page = await openPage(`${await serveMap(map)}?cam=256,1024,-4096,0&ui=0`, { width: 320, height: 240 });
  const { at } = await picture(page);

  // The far wall is 3,840 units away, and the grate that covers its right half 1,792.
  expect(at(140, 110)).toEqual(colourOf(GREY, 13));
  const blend = colourOf(RED, 1).map((part, i) => (2 * part + colourOf(GOLD, 13)[i]) / 3);
  expect(at(180, 110)).toEqual(blend.map((part) => expect.closeTo(part, -0.5)));
  expect(at(160, 230)).toEqual(colourOf(GREEN, 6));
  expect(at(53, 150)).toEqual(colourOf(BLUE, 3));
  // Row 64 of the sky is 64 rows above the horizon: half the focal length.
  expect([at(150, 37), at(150, 42)]).toEqual([colourOf(BLUE, 1), colourOf(VIOLET, 1)]);
});

browserTest('the user goes to a model, swaps it for its sprite, and drops another', async () => {
  const map = roomsInARow([{}, { ceiling: 0 }, {}]);
  map.sprites = [spriteOf({ x: 5120, y: 1024, picnum: TILES.thing, sector: 2 })];
  const page = await openPage(await serveMap(map), SMALL);
  expect(await countsOf(page)).toMatchObject({ models: 0, sprites: 0 });

  await press(page, 'n');
  expect(middleOf(await picture(page))).toEqual(colourOf(VIOLET, 0));
  await press(page, 'v');
  expect(middleOf(await picture(page))).toEqual(colourOf(RED, 0));
  expect(await countsOf(page)).toMatchObject({ models: 0, sprites: 1 });

  await goTo(page, [256, 1024, -2048, 0]);
  await press(page, 'v', 'g');
  expect(middleOf(await picture(page))).toEqual(colourOf(VIOLET, 1));
  await press(page, 'Shift+G');
  expect(await countsOf(page)).toMatchObject({ models: 0 });
});

browserTest("a project's models stand on their tiles before it is built, and a menu goes to each", async () => {
  const map = roomsInARow([{}, { ceiling: 0 }, {}]);
  map.sprites = [spriteOf({ x: 5120, y: 1024, picnum: 901, sector: 2 })];
  const models = [900, 901].map((tile) => `[[model]]\nsource = "${tile}.kvx"\ntile = ${tile}`);
  const folder = workspace({
    ...{ 'game/PALETTE.DAT': palette, 'game/TILES000.ART': art, 'game/A.MAP': writeMap(map) },
    'mod/voxtool.toml': ['name = "a"', 'game = "sw"', 'game-dir = "../game"', ...models].join('\n'),
    'mod/900.kvx': boxKvx([16, 16, 16], { index: RED }),
    'mod/901.kvx': boxKvx([16, 16, 16], { index: VIOLET }),
  });
  const page = await openPage(await serve(folder, 'mod', '--map', 'a'), SMALL);
  expect(await page.locator('.level-findings').allTextContents()).toEqual(['', '']);
  const menu = page.getByLabel('Models in this level');
  expect(await menu.locator('option').allTextContents()).toEqual(['1 model in this level…', '901.kvx × 1']);
  await menu.selectOption({ index: 1 });
  expect(middleOf(await picture(page))).toEqual(colourOf(VIOLET, 0));
});

browserTest('a walker stops at a door until it is opened, and the mouse turns the head', async () => {
  const page = await openPage(`${await serveMap(roomsInARow([{}, { ceiling: 0 }, {}]))}?cam=1700,1024,-10240,0`, SMALL);
  await page.keyboard.down('w');
  await expect.poll(async () => (await cameraOf(page))[0], { timeout: 60_000 }).toBeGreaterThan(1900);
  await press(page);
  await press(page);
  expect((await cameraOf(page))[0]).toBeLessThanOrEqual(1920);
  await press(page, 'o');
  await expect.poll(async () => (await cameraOf(page))[0], { timeout: 60_000 }).toBeGreaterThan(2100);
  await page.keyboard.up('w');

  await page.mouse.move(450, 240);
  await page.mouse.down();
  await page.mouse.move(550, 240);
  await page.mouse.up();
  await press(page);
  expect((await cameraOf(page))[3]).toBe(81);
});

browserTest('a tile runs through its frames, and the page follows the map on disk', async () => {
  const map = { ...roomsInARow([{}]), sprites: [spriteOf({ x: 1024, y: 1024, picnum: TILES.blinking })] };

  const folder = workspace({ 'mod/a.map': writeMap(map), 'mod/TILES000.ART': art, 'mod/PALETTE.DAT': palette });
  const page = await openPage(`${await serve(folder, 'mod', '--map', 'a.map')}?cam=256,1024,-2048,0`, SMALL);
  const shows = (index) =>
    expect.poll(async () => middleOf(await picture(page)), { timeout: 60_000 }).toEqual(colourOf(index, 0));
  await shows(VIOLET);
  await shows(BLUE);
  map.sprites[0].picnum = TILES.thing;
  folder.write('mod/a.map', writeMap(map));
  await shows(RED);
});

browserTest('each stage of culling leaves less, and none changes the picture unless it is frozen', async () => {
  const map = maze(9, seeded(4));
  const camera = [8492, 4396, -16384, 256];
  const page = await openPage(`${await serveMap(map)}?cam=${camera}`, SMALL);
  await page.getByText('The PVS is from full vis.').waitFor();
  const culled = await picture(page);
  const { all, pvs, frustum, portals, calls } = await countsOf(page);
  expect(all).toBeGreaterThan(pvs);
  expect(pvs).toBeGreaterThan(frustum);
  expect(frustum).toBeGreaterThan(portals);
  expect(calls).toBe(1);

  await press(page, '1', '2', '3');
  expect(await countsOf(page)).toMatchObject({ pvs: all, frustum: all, portals: all, calls: 1 });
  expect(changedPixels((await picture(page)).rgba, culled.rgba)).toEqual([]);

  await press(page, '1', '2', '3', 'k');
  await goTo(page, [9000, 9000, -16384, 0]);
  expect(await countsOf(page)).toMatchObject({ portals });
  await goTo(page, camera);
  await press(page, 'k', 'p');
  expect(changedPixels((await picture(page)).rgba, culled.rgba).length).toBeGreaterThan(50);
  await press(page, 'p', 'l');
  expect(changedPixels((await picture(page)).rgba, culled.rgba).length).toBeGreaterThan(10_000);
});

browserTest('a mesh that leaks is shown, with its trail', async () => {
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].map(
    (bits) => `v ${[1, 2, 4].map((bit) => (bits & bit ? 512 : 0)).join(' ')}`,
  );
  const lidless = [...corners, 'f 1 2 6 5', 'f 1 2 4 3', 'f 5 6 8 7', 'f 1 3 7 5', 'f 2 4 8 6'].join('\n');
  const page = await openPage(await serve(workspace({ 'box.obj': lidless }), '--map', 'box.obj'), SMALL);
  await page.getByText('The level leaks').waitFor();
  const { rgba } = await picture(page);
  expect(rgba.filter((red, at) => at % 4 === 0 && red > 200 && rgba[at + 1] < 90).length).toBeGreaterThan(50);
});

browserTest("without --map the user's model stands on the sample's pedestals", async () => {
  const url = await serve(workspace({ 'box.kvx': boxKvx([32, 32, 32], { index: VIOLET }) }), 'box.kvx');
  const page = await openPage(`${url}?view=level`, SMALL);
  expect((await countsOf(page)).models).toBeGreaterThanOrEqual(3);
  await press(page, 't', 'n');
  const shades = Array.from({ length: 16 }, (_, shade) => colourOf(VIOLET, shade));
  expect(shades).toContainEqual(middleOf(await picture(page)));
});
