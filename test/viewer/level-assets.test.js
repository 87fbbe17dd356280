import { expect, test } from 'vitest';
import { writeTilePicture } from '../../src/assets/tile-picture.js';
import { SPRITE_BITS, SURFACE_BITS, WALL_BITS } from '../../src/core/build-map.js';
import { writeGrp } from '../../src/formats/archive/grp.js';
import { writeArt } from '../../src/formats/game/art.js';
import { writeMap } from '../../src/formats/game/map.js';
import { diskLookup } from '../../src/node/disk/disk-lookup.js';
import { absolutePath } from '../../src/node/disk/user-paths.js';
import { loadLevelAssets } from '../../src/viewer/server/level-assets/index.js';
import { loadShading } from '../../src/viewer/server/level-assets/shading.js';
import { workspace } from '../support/cli.js';
import { spriteOf, tileOf } from '../support/level-assets.js';
import { roomsInARow } from '../support/maps.js';
import { memoryLookup } from '../support/memory-lookup.js';
import { boxKvx, GAME_PALETTE, STOCK, standInGame } from '../support/stand-in-game.js';

const mapWith = (tiles, room = {}) =>
  writeMap({ ...roomsInARow([room]), sprites: tiles.map((picnum) => spriteOf({ picnum })) });

/** The assets of `a.map` among some files on disk. Models go by their file names. */
function levelAssetsOf(files, { mods = [], gameDir } = {}) {
  const folder = workspace(files);
  const path = (name) => absolutePath(folder.path(name));
  const options = { gameDir: gameDir && path(gameDir), mods: mods.map(path), idOf: (model) => model.split('/').at(-1) };
  return loadLevelAssets(path('a.map'), diskLookup(), options);
}

test("a map gets its tiles with their frames and views, Blood's own models, and placeholders", async () => {
  const files = { ...standInGame('blood'), 'a.map': mapWith([STOCK.animated, STOCK.fiveViews, STOCK.voxel, 77]) };
  const { tiles, missing, voxels, shading, warnings } = await levelAssetsOf(files, { gameDir: 'game' });
  expect([...tiles.keys()]).toEqual([0, 20, 21, 22, 23, 30, 31, 32, 33, 34, 77, 300]);
  expect(missing).toEqual([0, 77]);
  expect(tiles.get(0).indices).not.toEqual(tiles.get(77).indices);
  expect(warnings).toMatchObject([{ message: 'there is no art for 2 tiles: 0, 77' }]);
  expect(voxels.get(STOCK.voxel)).toEqual({ id: 'STOCK.KVX', scale: 1, spin: true, origin: 'game' });
  expect(shading.tables.get(0)).toHaveLength(64 * 256);
});

test("a mod's models and pictures go over the game's, and a bad picture is only a warning", async () => {
  const picture = await writeTilePicture(
    tileOf(3, 2, () => 9),
    { palette: GAME_PALETTE, format: 'gif' },
  );
  const def =
    'voxel "box.kvx" { tile 300 scale 2 }\ntilefromtexture 10 { file "a.gif" xoffset 4 }\ntilefromtexture 20 { file "b.gif" }';
  const mod = {
    'mod/sw.def': def,
    'mod/SWVOXFIL.TXT': '',
    'mod/box.kvx': boxKvx(),
    'mod/a.gif': picture,
    'mod/b.gif': 'GIF89a',
  };
  const files = { ...standInGame('sw'), ...mod, 'a.map': mapWith([10, 20, 300]) };
  const { tiles, voxels, warnings } = await levelAssetsOf(files, { gameDir: 'game', mods: ['mod'] });
  expect(voxels.get(300)).toMatchObject({ id: 'box.kvx', scale: 2, origin: 'def' });
  expect(tiles.get(10)).toMatchObject({ width: 3, offset: [4, 0], indices: new Uint8Array(6).fill(9) });
  expect(tiles.get(20).width).toBe(8);
  expect(warnings[0].file).toMatch(/b\.gif$/);
});

test('a wall without an opening needs no second tile', async () => {
  const map = roomsInARow([{}, {}]);
  Object.assign(map.walls[0], { cstat: WALL_BITS.masked, overPicnum: -1 });
  Object.assign(map.walls[1], { cstat: WALL_BITS.masked, overPicnum: 9 });
  expect((await levelAssetsOf({ 'a.map': writeMap(map) })).missing).toEqual([0, 9]);
});

test('without a game the art is looked for beside the map', async () => {
  const art = writeArt({ first: 0, tiles: [tileOf(4, 4, () => 1)] });
  expect(await levelAssetsOf({ 'a.map': mapWith([]), 'tiles000.art': art })).toMatchObject({
    missing: [],
    warnings: [],
  });
});

test('Duke has skies of eight panels, and hides the marks that steer the game', async () => {
  const files = {
    ...standInGame('duke3d'),
    'a.map': mapWith([1, 20], { ceiling: { z: -32768, stat: SURFACE_BITS.sky, picnum: 89 } }),
  };
  const { skies, map } = await levelAssetsOf(files, { gameDir: 'game' });
  expect(skies.get(89)).toEqual([90, 91, 90, 92, 93, 89, 91, 92]);
  expect(map.sprites.map(({ cstat }) => cstat)).toEqual([SPRITE_BITS.invisible, 0]);
});

test("palette swaps come from Duke's list and from Blood's tables", () => {
  const swap = Uint8Array.from({ length: 256 }, (_, index) => (index === 5 ? 100 : index));
  const cold = new Uint8Array(32 * 256).fill(7);
  const lookup = memoryLookup({ 'game/lookup.dat': Uint8Array.of(1, 21, ...swap), 'game/COLD.PLU': cold });
  const { tables } = loadShading(GAME_PALETTE, 'game', lookup);
  expect(tables.get(21)[8 * 256 + 5]).toBe(GAME_PALETTE.shades[8 * 256 + 100]);
  expect(tables.get(10)).toEqual(cold);
  expect(() => loadShading(GAME_PALETTE, 'game', memoryLookup({ 'game/LOOKUP.DAT': Uint8Array.of(2, 1) }))).toThrow(
    /damaged LOOKUP.DAT/,
  );
});

test('view --map ends with 1 for a map that is damaged, empty or not there', () => {
  const bad = roomsInARow([{}]);
  bad.walls[2].point2 = 99;
  const empty = { ...roomsInARow([{}]), sectors: [], walls: [] };
  const folder = workspace({
    ...standInGame('sw'),
    'bad.map': writeMap(bad),
    'empty.map': writeMap(empty),
    'game/E1M1.MAP': mapWith([]),
    'maps.grp': writeGrp([{ name: 'E2M1.MAP', bytes: mapWith([]) }]),
  });
  const view = (map) => folder.runWith({ timeout: 60_000 }, 'view', '--no-open', '--map', map, '--game-dir', 'game');
  expect(view('bad.map')).toMatchObject({ status: 1, stdout: '', stderr: expect.stringMatching(/bad\.map: .*wall 2/) });
  expect(view('empty.map')).toMatchObject({ status: 1, stderr: expect.stringContaining('empty.map: ') });
  expect(view('e1m2')).toMatchObject({ status: 1, stderr: expect.stringContaining('have E1M1.MAP.') });
  expect(view('maps.grp')).toMatchObject({ status: 1, stderr: expect.stringContaining('It has E2M1.MAP.') });
});
