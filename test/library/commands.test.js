// A script gets the bytes that a command writes.
import { expect, test } from 'vitest';
import * as library from '../../src/library/index.js';
import { diskLookup } from '../../src/library/node.js';
import { workspace } from '../support/cli.js';

const { createModel, crop, fill, heightAboveFloor, loadPalette, loadTile, pivotFor, readArt, readModel } = library;
const { renderSprites, resize, setPivot, setVoxelId, swapPalette, writeModel, writePalette, writePicture } = library;
const { writeSheet, writeTurntable } = library;

const palette = await loadPalette('builtin', diskLookup());
const hollow = createModel({ size: [8, 7, 9], palette, pivot: [2, 3, 4] }, ({ set, remove }) => {
  for (let i = 0; i < 125; i++) set(1 + (i % 5), 1 + (Math.floor(i / 5) % 5), 2 + Math.floor(i / 25), 20 + i);
  remove(3, 3, 4);
});
const [kvx, vox] = ['kvx', 'vox'].map((format) => writeModel(hollow, { format }));
const [model, voxModel] = [kvx, vox].map((bytes) => readModel(bytes).model);
const other = { colours: palette.colours.toReversed() };
const [sprite] = renderSprites(model);
const png = await writePicture(sprite, { format: 'png', palette, attributes: true });
const files = { 'a.kvx': kvx, 'a.vox': vox, 'a.png': png, 'other.pal': other.colours };
const kvxOf = (edited) => writeModel(edited, { format: 'kvx' });

test.each([
  ['transform a.kvx --crop -o b.kvx', () => kvxOf(crop(model))],
  ['transform a.kvx --double -o b.kvx', () => kvxOf(resize(model, 18))],
  ['transform a.vox --fill -o b.vox', () => writeModel(fill(voxModel), { format: 'vox' })],
  [
    'palette a.vox --palette other.pal --keep-indices -o b.vox',
    () => writeModel(swapPalette(voxModel, other), { format: 'vox' }),
  ],
  ['palette --palette builtin --export palette.dat', () => writePalette(palette, { format: 'dat' })],
  [
    'pivot a.kvx --set feet --move 0,0,0.3 -o b.kvx',
    () => setPivot(kvx, pivotFor(model, { set: 'feet', move: [0, 0, 0.3] })),
  ],
  ['sprite a.kvx -o b.png', () => png],
  ['sprite a.kvx --turntable --scale 2 -o b.gif', () => writeTurntable(model, { scale: 2 })],
  ['sprite a.kvx --sheet --flat -o b.png', () => writeSheet([{ name: 'a.kvx', model }], { flat: true })],
  ['sprite a.kvx --sheet -o b.png', () => writeSheet([{ name: 'a.kvx', model }])],
])('%s', async (command, script) => {
  const folder = workspace(files);
  const words = command.split(' ');
  expect(await folder.run(...words)).toMatchObject({ status: 0 });
  expect(new Uint8Array(folder.read(words.at(-1)))).toEqual(new Uint8Array(await script()));
});

test('art add', async () => {
  const folder = workspace(files);
  await folder.run(...'art add TILES000.ART a.png --tile 5 --voxel-id 9 --palette other.pal'.split(' '));
  const tile = await loadTile(folder.path('a.png'), diskLookup(), { palette: other });
  expect(tile.offset).toEqual(sprite.offset);
  expect(readArt(new Uint8Array(folder.read('TILES000.ART'))).tiles[5]).toEqual(tile);
  expect(new Uint8Array(folder.read('VOXEL.DAT'))).toEqual(setVoxelId(undefined, 5, 9));
});

test('a pivot from a tile stands the model as the tile stands', () => {
  const cropped = crop(model);
  const tile = { width: 5, height: 5, offset: [0, 3] };
  const pivot = pivotFor(cropped, { tile, target: 'gzdoom' });
  expect(pivot[2]).toBe(8);
  expect(heightAboveFloor({ ...cropped, pivot }, { target: 'gzdoom' })).toBe(3);
});

test.each([
  ['there is no option "scael"', () => writeTurntable(model, { scael: 2 })],
  ['models cannot be []', () => writeSheet([])],
  ['format cannot be "bmp"', () => writePalette(palette, { format: 'bmp' })],
  ['there is no such file', () => loadTile('/nowhere/a.png', diskLookup())],
  ['tile cannot be -1', () => setVoxelId(undefined, -1, 1)],
  ['tile cannot be 907', () => pivotFor(model, { tile: 907 })],
  ['set and tile do not go together', () => pivotFor(model, { set: 'feet', tile: sprite })],
  ['there is no option "centered"', () => heightAboveFloor(model, { centered: true })],
  ['the model has no palette', () => swapPalette({ ...model, indexed: undefined }, palette)],
])('a wrong argument is refused: %s', async (message, call) => {
  await expect((async () => call())()).rejects.toMatchObject({ name: 'VoxtoolError', message });
});
