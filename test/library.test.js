import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import * as library from '../src/library/index.js';
import * as nodeLibrary from '../src/library/node.js';
import { repository, workspace } from './support/cli.js';

const { checkModel, convert, EMPTY_TILE, flip, halve, loadPalette, matchPalette, packArchive, readArchive } = library;
const { readArt, readModel, renderSprites, resize, rotate, setPivot, writeArt, writeModel, writePicture } = library;

const manual = readFileSync(repository('docs/library.md'), 'utf8');
const lookup = nodeLibrary.diskLookup();
const CRATE = repository('samples/crate.3ds');
const palette = await loadPalette('builtin', lookup);
const [{ model }] = (await convert(CRATE, lookup, { size: 8, palette })).models;
const trueColour = { ...model, indexed: undefined };
const kvx = writeModel(model, { format: 'kvx' });

test('the manual names each export', () => {
  const names = [...Object.keys(library), ...Object.keys(nodeLibrary)];
  expect(names.filter((name) => !new RegExp(`\`${name}\\b`).test(manual))).toEqual([]);
});

const examples = [...manual.replaceAll('\r', '').matchAll(/```js\n(.*?)```/gs)].map(([, code], i) => [i + 1, code]);

// Each runs alone in a copy of the samples. A comment after a `console.log` is a line that it must print.
test.each(examples)("the manual's example %i runs on the bundled library", (_, code) => {
  const folder = workspace({ 'example.mjs': code, 'node_modules/.keep': '' });
  cpSync(repository('samples'), folder.root, { recursive: true });
  symlinkSync(repository(), folder.path('node_modules/voxtool'), 'junction');
  const env = { ...process.env, FORCE_COLOR: '0' };
  const printed = execFileSync(process.execPath, ['example.mjs'], { cwd: folder.root, env, encoding: 'utf8' });
  const promised = [...code.matchAll(/console\.log\(.*\); \/\/ (.*)/g)].map(([, line]) => line);
  expect(printed.split(/\r?\n/)).toEqual(expect.arrayContaining(promised));
});

describe('the usual jobs', () => {
  test.each(['kvx', 'kv6', 'vox'])("a %s in one of Node's buffers is edited, and the buffer left alone", (format) => {
    const bytes = writeModel(model, { format });
    const buffer = Buffer.from(bytes);
    const moved = readModel(setPivot(buffer, [2, 4, 6])).model;
    expect(halve(moved).pivot).toEqual([1, 2, 3]);
    expect(checkModel(writeModel(flip(readModel(buffer).model, 'x'), { format: 'kvx' }), 'a.kvx')).toEqual([]);
    expect(new Uint8Array(buffer)).toEqual(bytes);
  });

  test('a true-colour model is resampled, and stays in true colour', () => {
    const results = [halve(trueColour), resize(trueColour, 16)];
    expect(results.map(({ size, indexed }) => [Math.max(...size), indexed])).toEqual([
      [4, undefined],
      [16, undefined],
    ]);
  });

  test('a sprite becomes a tile and a picture', async () => {
    const [sprite] = renderSprites(rotate(matchPalette(trueColour, palette), 'z', 1));
    const art = readArt(writeArt({ first: 256, tiles: [EMPTY_TILE, { ...EMPTY_TILE, ...sprite }] }));
    expect(art.tiles[1]).toMatchObject(sprite);
    const picture = await lookup.decodePng(await writePicture(sprite, { format: 'png', palette }));
    expect(picture.indexed.indices).toEqual(sprite.indices);
  });

  test('an archive is made and updated', () => {
    const files = [1, 2].map((id) => ({ name: `m${id}.kvx`, bytes: kvx, id }));
    const existing = readArchive(packArchive(files, { format: 'rff' }));
    const bytes = setPivot(kvx, [0, 0, 0]);
    const updated = packArchive([{ name: 'm2.kvx', bytes }], { format: 'rff', existing, remove: ['m1.kvx'] });
    expect(readArchive(updated)).toMatchObject([{ name: 'M2.KVX', id: 2, bytes }]);
  });
});

/** The model with one voxel taken out of every list, but not out of its solid. */
function without(voxel) {
  const colours = model.colours.filter((_, at) => Math.floor(at / 3) !== voxel);
  const [cells, indices] = [model.cells, model.indexed.indices].map((list) => list.filter((_, at) => at !== voxel));
  return { ...model, cells, colours, indexed: { palette, indices } };
}

const artOf = (tile) => writeArt({ first: 0, tiles: [{ ...EMPTY_TILE, ...tile }] });

test.each([
  ['size cannot be -3', () => convert(CRATE, lookup, { size: -3 })],
  ['aspect cannot be "Build"', () => convert(CRATE, lookup, { aspect: 'Build' })],
  ['pivot cannot be "centre"', () => convert(CRATE, lookup, { pivot: 'centre' })],
  ['format cannot be undefined', () => writeModel(model)],
  ['target cannot be "nblood"', () => writeModel(model, { format: 'kvx', target: 'nblood' })],
  ['pivot cannot be 1,2', () => writeModel({ ...model, pivot: [1, 2] }, { format: 'kvx' })],
  ['pivot cannot be "feet"', () => setPivot(kvx, 'feet')],
  ['target cannot be "DOS"', () => checkModel(kvx, 'a.kvx', { target: 'DOS' })],
  ['times cannot be 0.5', () => halve(model, 0.5)],
  ['longestSide cannot be 0', () => resize(model, 0)],
  ['quarters cannot be 90', () => rotate(model, 'z', 90)],
  ['axis cannot be "X"', () => flip(model, 'X')],
  ['the model has no palette', () => renderSprites(trueColour)],
  ["the model's size is not that of its solid", () => halve({ ...model, size: [9, 9, 9] })],
  ["the model's cells must rise, and lie in its solid", () => resize({ ...model, cells: model.cells.toReversed() }, 4)],
  [
    "the model's colours must be a Float32Array with three numbers for each cell",
    () => writeModel({ ...model, colours: [...model.colours] }, { format: 'kvx' }),
  ],
  [
    "the model's indices must be a Uint8Array with one number for each cell",
    () => flip({ ...model, indexed: { palette, indices: new Uint8Array(3) } }, 'x'),
  ],
  ["the model's cells must cover the outside of its solid", () => writeModel(without(9), { format: 'kvx' })],
  ["the model's cells must cover the outside of its solid", () => halve(without(model.cells.length - 1))],
  ['palette cannot be {…}', () => matchPalette(model, { colours: new Uint8Array(48) })],
  ['format cannot be "bmp"', () => writePicture(EMPTY_TILE, { format: 'bmp', palette })],
  ['format cannot be "wad"', () => packArchive([], { format: 'wad' })],
  ['id cannot be -1', () => packArchive([{ name: 'a.kvx', bytes: kvx, id: -1 }], { format: 'rff' })],
  ['tile 0 does not have one index for each pixel', () => artOf({ indices: new Uint8Array(4) })],
  ['a tile\'s view cannot be "voxels"', () => artOf({ view: 'voxels' })],
])('a wrong argument is refused: %s', async (message, call) => {
  await expect((async () => call())()).rejects.toMatchObject({ name: 'VoxtoolError', code: 'usage', message });
});
