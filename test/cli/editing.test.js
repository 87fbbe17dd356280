import { symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { builtinPalette } from '../../src/assets/builtin-palette.js';
import { readModel, writeModel } from '../../src/assets/model-files.js';
import { samePalette } from '../../src/core/palette.js';
import { repository, workspace } from '../support/cli.js';
import { buildcheck, checkerTest, corpus } from '../support/corpus.js';
import { modelOf, TEST_PALETTE } from '../support/models.js';

const GOOD = writeModel(
  modelOf([8, 4, 6], (x, y) => 32 * x + y),
  { format: 'kvx' },
);
const modelAt = (folder, name) => readModel(folder.read(name)).model;

const EDITS = [
  ['halved', ['halve']],
  ['remapped', ['palette', '--palette', 'builtin']],
  ['pivoted', ['pivot', '--move', '-3,0,0.5']],
  ['transformed', ['transform', '--rotate', 'z:-90']],
];

test.each(EDITS)('%s: one run reports an empty and a truncated file, and harms none', (subfolder, edit) => {
  const files = {
    'mön pack/GOOD.KVX': GOOD,
    'mön pack/cut.kvx': GOOD.subarray(0, 300),
    'mön pack/empty.kvx': new Uint8Array(0),
  };
  const folder = workspace(files);
  const { status, stderr } = folder.run(...edit, 'mön pack');

  expect(status).toBe(1);
  expect(stderr).toMatch(/1 of 3 files.*cut\.kvx: .*truncated.*empty\.kvx: the file is empty/s);
  expect(folder.files()).toEqual([...Object.keys(files), `mön pack/${subfolder}/GOOD.KVX`].sort());
  for (const [name, bytes] of Object.entries(files)) expect(folder.read(name)).toEqual(bytes);
});

test.each([
  [['halve', 'a.kvx', '--times', '2', '--fit', '8'], /--times.*--fit/],
  [['palette', 'a.kvx'], /--palette/],
  [['palette', '--palette', 'builtin'], /FILE/],
  [['pivot', 'a.kvx', '--in-place'], /no change/],
  [['pivot', 'a.kvx', '--match-tile', '1'], /--game-dir/],
  [['pivot', 'a.kvx', '--set', 'feet', '-o', 'b.vox'], /keeps the format/],
  [['transform', 'a.kvx'], /something to do/],
  [['transform', 'a.kvx', '--rotate', 'z:45'], /multiple of 90/],
])('%j is wrong usage', (words, message) => {
  const folder = workspace({ 'a.kvx': GOOD });

  expect(folder.run(...words)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect(folder.files()).toEqual(['a.kvx']);
});

test('the extension of -o picks the format', () => {
  const folder = workspace({ 'a.kvx': GOOD });

  expect(folder.run('halve', 'a.kvx', '-o', 'b.kv6', '--json').json).toMatchObject([
    { size: [4, 2, 3], pivot: [2, 1, 1.5] },
  ]);
  expect(readModel(folder.read('b.kv6')).format).toBe('kv6');
});

test('transform turns in the order given, and then resizes', () => {
  const folder = workspace({ 'a.kvx': GOOD });
  folder.run('transform', 'a.kvx', '--double', '--rotate', 'z:90', '--rotate', 'x:270', '--in-place');

  expect(modelAt(folder, 'a.kvx').size).toEqual([8, 12, 16]);
});

describe('palette', () => {
  test("takes the game folder's palette, and reports the error", () => {
    const folder = workspace({ 'a.kvx': GOOD });
    const { json } = folder.runWith(
      { env: { VOXTOOL_GAME_DIR: repository('palettes/builtin') } },
      'palette',
      'a.kvx',
      '--json',
    );

    expect(samePalette(modelAt(folder, 'remapped/a.kvx').indexed.palette, builtinPalette())).toBe(true);
    expect(json[0].worstError).toBeGreaterThan(json[0].meanError);
    expect(json[0].meanError).toBeGreaterThan(0);
  });

  test("exports a model's palette, or the one named", () => {
    const folder = workspace({ 'a.kvx': GOOD });
    folder.run('palette', 'a.kvx', '--export', 'own.pal');
    folder.run('palette', '--palette', 'builtin', '--export', 'builtin.pal');

    expect(folder.files()).toEqual(['a.kvx', 'builtin.pal', 'own.pal']);
    expect([folder.read('own.pal'), folder.read('builtin.pal')]).toEqual([
      TEST_PALETTE.colours,
      builtinPalette().colours,
    ]);
  });
});

describe('pivot', () => {
  test('with no option shows where the model stands, and writes nothing', () => {
    const folder = workspace({ 'a.kvx': GOOD });
    expect(folder.run('pivot', 'a.kvx', '--set', 'feet', '--in-place').stderr).toMatch(/floats/);
    const { stdout } = folder.run('pivot', 'a.kvx');

    expect(stdout).toMatch(/8×4×6, pivot 4,2,6.*EDuke32.* 3 voxels above.*DOS.* 6 voxels above.*GZDoom +on the floor/s);
    expect(folder.files()).toEqual(['a.kvx']);
  });

  test("matches a game's tile, and says when the sizes differ", () => {
    const header = new Uint8Array(Int32Array.of(1, 0, 7, 8).buffer);
    const [widths, heights, offsets] = [
      [8, 0, 10, 0],
      [6, 0, 6, 0],
      [0, 1, 254, 0, 0, 0, 0, 0],
    ];
    const art = Uint8Array.from([...header, ...widths, ...heights, ...offsets, ...Array(48 + 60).fill(1)]);
    const folder = workspace({ 'a.kvx': GOOD, 'game/TILES000.ART': art });
    const match = (tile) =>
      folder.run('pivot', 'a.kvx', '--match-tile', tile, '--game-dir', 'game', '-o', `${tile}.kvx`);

    expect(match(7)).toMatchObject({ status: 0, stderr: '' });
    expect(modelAt(folder, '7.kvx').pivot).toEqual([5, 2, 1]);
    expect(match(8).stderr).toMatch(/8×6 and the tile is 10×6/);
    expect(match(9)).toMatchObject({ status: 1, stderr: expect.stringMatching(/no tile 9/) });
  });
});

checkerTest(
  'the real models pass the independent checker once halved, remapped or transformed',
  () => {
    const folder = workspace();
    for (const [name, edit] of EDITS.filter(([subfolder]) => subfolder !== 'pivoted')) {
      expect(folder.run(...edit, corpus('voxels'), '-o', name).status).toBe(0);
    }
    const written = folder.files().filter((name) => /\.kvx$/i.test(name));

    expect(written).toHaveLength(36);
    expect(buildcheck(written.map((name) => folder.path(name)))).toEqual([]);
  },
  60_000,
);

test.each(EDITS)('%s: a file that ends exactly with a mip is reported', (_, edit) => {
  const firstMip = 4 + Buffer.from(GOOD).readInt32LE();
  const folder = workspace({ 'one.kvx': GOOD.subarray(0, firstMip), 'five.kvx': GOOD.subarray(0, -768) });
  const { status, stderr } = folder.run(...edit, '.');

  expect([status, stderr.match(/truncated/g).length, folder.files().length]).toEqual([1, 2, 2]);
});

test.each(EDITS)('%s: -o cannot put a model in the place of an archive', (_, edit) => {
  const folder = workspace({ 'a.kvx': GOOD, 'mod.grp': 'precious' });

  expect(folder.run(...edit, 'a.kvx', '-o', 'mod.grp')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('cannot write a .grp'),
  });
  expect(folder.text('mod.grp')).toBe('precious');
});

test.skipIf(process.platform === 'win32')('--in-place edits a file once, however many links lead to it', () => {
  const folder = workspace({ 'pack/a.kvx': GOOD });
  symlinkSync('a.kvx', folder.path('pack/b.kvx'));
  symlinkSync('pack', folder.path('alias'));

  expect(folder.run('halve', 'pack', 'alias', '--in-place').status).toBe(0);
  expect(modelAt(folder, 'pack/a.kvx').size).toEqual([4, 2, 3]);
});

test('a pack can be remapped in place to the palette of one of its models', () => {
  const folder = workspace({ 'a.kvx': GOOD, 'b.kvx': GOOD });
  folder.run('palette', 'a.kvx', '--palette', 'builtin', '--in-place');

  expect(folder.run('palette', '.', '--palette', 'a.kvx', '--in-place').status).toBe(0);
  expect(samePalette(modelAt(folder, 'b.kvx').indexed.palette, builtinPalette())).toBe(true);
});

test('--export goes with a remapping, and writes nothing if that is refused', () => {
  const folder = workspace({ 'a.kvx': GOOD });
  folder.run('palette', '--palette', 'builtin', '--export', 'game/PALETTE.DAT');
  const remap = (output) => folder.run('palette', 'a.kvx', '--game-dir', 'game', '--export', 'a.gpl', '-o', output);

  expect([remap('a.kvx').status, folder.files()]).toEqual([1, ['a.kvx', 'game/PALETTE.DAT']]);
  expect([remap('b.kvx').status, folder.files()]).toEqual([0, ['a.gpl', 'a.kvx', 'b.kvx', 'game/PALETTE.DAT']]);
});

test('--in-place keeps a VOX, which may hold more than the edit does, and no other file', () => {
  const scene = writeModel(readModel(GOOD).model, { format: 'vox' });
  const folder = workspace({ 'a.kvx': GOOD, 'b.vox': scene });
  folder.run('halve', '.', '--in-place');

  expect(folder.files()).toEqual(['a.kvx', 'b.vox', 'b.vox.bak']);
  expect(Uint8Array.from(folder.read('b.vox.bak'))).toEqual(scene);
});
