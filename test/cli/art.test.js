import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { writeModel } from '../../src/assets/model-files.js';
import { EMPTY_TILE } from '../../src/core/tile.js';
import { writeGrp } from '../../src/formats/archive/grp.js';
import { readArchive } from '../../src/formats/archive/memory.js';
import { attributesOfWord, readArt, writeArt } from '../../src/formats/game/art.js';
import { workspace } from '../support/cli.js';
import { buildcheck, checkerTest, corpus, corpusTest } from '../support/corpus.js';
import { modelOf, TEST_PALETTE } from '../support/models.js';
import { bytesOf, png, u16 } from '../support/pictures.js';

/** The test palette, in which index 9 repeats index 8. */
const COLOURS = TEST_PALETTE.colours.map((part, at, all) => (Math.floor(at / 3) === 9 ? all[at - 3] : part));
const TILE = { width: 3, height: 2, indices: Uint8Array.of(8, 9, 255, 0, 200, 254), ...attributesOfWord(0xd405fd83) };
const tilesWith = (some) => Array.from({ length: 256 }, (_, slot) => some[slot] ?? EMPTY_TILE);
const ART = writeArt({ first: 256, tiles: tilesWith({ 4: TILE, 255: { ...TILE, offset: [127, -128] } }) });
const picture = (indices, PLTE = COLOURS) =>
  png({ size: [indices.length, 1], type: 3, chunks: { PLTE } }, [0, indices]);
const MODEL = writeModel(
  modelOf([4, 2, 6], (x) => 20 + x, { pivot: [1, 1, 6] }),
  { format: 'kvx' },
);

/** A folder with TILES001.ART and a palette, in which `add` changes that file and `tile` reads it. */
function mod(files = {}) {
  const w = workspace({ 'TILES001.ART': ART, 'game.pal': COLOURS, ...files });
  return {
    ...w,
    add: (flags) => w.run('art', 'add', 'TILES001.ART', ...flags.split(' ')),
    tile: (number) => readArt(w.read('TILES001.ART')).tiles[number - 256],
  };
}

test('list shows the tiles in use, with their voxel ids', () => {
  const w = mod({ 'voxel.dat': u16(...new Array(260).fill(-1), 40) });
  expect(w.run('art', 'list', 'TILES001.ART', '--json').json).toMatchObject([
    { tile: 260, width: 3, height: 2, offset: [-3, 5], animation: TILE.animation, voxelId: 40 },
    { tile: 511, voxelId: null },
  ]);
  expect(w.run('art', 'list', '.', '--tile', '256-300').stdout).toMatch(
    /260 {2}3×2, offset -3,5, animate 3,forward,4.*40\n$/,
  );
});

test.each([
  ['png', ['--palette', 'game.pal']],
  ['gif', ['--palette', 'game.pal']],
  ['pcx', ['--palette', 'game.pal']],
  ['png', []],
])('extracting as %s with %j and adding to a new file gives the same bytes', (format, palette) => {
  const w = mod();
  w.run('art', 'extract', 'TILES001.ART', '--format', format, ...palette);
  expect(w.files('TILES001')).toEqual([`tile0260.${format}`, `tile0511.${format}`]);
  for (const art of ['new/TILES001.ART', 'TILES001.ART']) {
    expect(w.run('art', 'add', art, 'TILES001', ...palette).status).toBe(0);
    expect(w.read(art)).toEqual(ART);
  }
});

test('a new picture leaves other tiles, and the attributes that were not named, as they are', () => {
  const w = mod({ 'a.png': picture([9, 8, 255]) });
  w.add('a.png --tile 260 --palette game.pal --offset -1,2');
  const changed = { ...TILE, height: 1, indices: Uint8Array.of(9, 8, 255), offset: [-1, 2] };
  expect(w.read('TILES001.ART')).toEqual(writeArt({ first: 256, tiles: readArt(ART).tiles.with(4, changed) }));
  w.add('--tile 260 --animate 2,oscillate,1 --view spin');
  expect(w.tile(260)).toEqual({ ...changed, animation: { frames: 2, type: 'oscillate', speed: 1 }, view: 'spin' });
  expect(w.files()).toEqual(['TILES001.ART', 'a.png', 'game.pal']);
});

test('any other picture is matched, and only its transparent pixels become 255', () => {
  const w = mod({
    'other.png': picture([0, 1, 255], bytesOf(255, 0, 0, 0, 0, 255, new Uint8Array(762).fill(255))),
    'rgba.png': png({ size: [2, 1], type: 6 }, [0, 250, 3, 3, 255, 255, 0, 0, 20]),
    'short.png': picture([9, 8], COLOURS.subarray(0, 30)),
  });
  w.add('other.png rgba.png short.png --tile 300 --palette game.pal');
  const [other, rgba, short] = [300, 301, 302].map((number) => [...w.tile(number).indices]);
  expect([other.slice(0, 2), rgba, short]).toEqual([
    [224, 3],
    [224, 255],
    [9, 8],
  ]);
  expect(other[2]).not.toBe(255);
});

test('a model gives its sprite and offsets, and so does its sprite file in a free slot', () => {
  const w = mod({ 'a.kvx': MODEL });
  w.run('sprite', 'a.kvx');
  w.add('a.kvx a.gif --tile 300');
  expect(w.tile(300)).toMatchObject({ width: 4, height: 6, offset: [-1, 3] });
  expect([...w.tile(300).indices.subarray(0, 4)]).toEqual([20, 21, 22, 23]);
  expect(w.tile(301)).toEqual(w.tile(300));

  expect(w.add('a.gif --tile 260').stderr).toContain('--offset -1,3');
  expect(w.tile(260).offset).toEqual(TILE.offset);
  w.add('a.gif --tile 260 --replace-attributes');
  expect(w.tile(260)).toEqual(w.tile(300));
});

test('frames are added in counting order, and the first is animated', () => {
  const w = mod({ 'f2.png': picture([2]), 'f10.png': picture([10]) });
  w.add('f*.png --tile 300 --animate 1,forward,3');
  expect([300, 301].map(w.tile).map(({ indices, animation }) => [indices[0], animation.frames])).toEqual([
    [2, 1],
    [10, 0],
  ]);
});

test('--voxel-id changes one entry of the VOXEL.DAT beside the file', () => {
  const w = mod({ 'voxel.dat': u16(5, 6) });
  w.add('--tile 260 --view voxel --voxel-id 40');
  expect(w.read('voxel.dat')).toEqual(u16(5, 6, ...new Array(258).fill(-1), 40));
  expect(w.files()).toEqual(['TILES001.ART', 'game.pal', 'voxel.dat']);
});

test("new files start from the game's own, which they will replace", () => {
  const own = { 'TILES001.ART': ART, 'VOXEL.DAT': u16(5), 'BLOOD.PAL': TEST_PALETTE.colours };
  const w = workspace({
    'game/GAME.GRP': writeGrp(Object.entries(own).map(([name, bytes]) => ({ name, bytes }))),
    'a.kvx': MODEL,
  });
  w.run('art', 'add', 'TILES001.ART', 'a.kvx', '--tile', 257, '--view', 'voxel', '--voxel-id', 9, '--game-dir', 'game');
  expect(readArt(w.read('TILES001.ART')).tiles.slice(1, 5)).toMatchObject([{ view: 'voxel' }, {}, {}, TILE]);
  expect(w.read('VOXEL.DAT')).toEqual(u16(5, ...new Array(256).fill(-1), 9));
});

test.each([
  ['a.png --tile 4000', {}, 1, 'tile 4000 belongs in TILES015.ART'],
  ['a.png --tile 4000', { 'MINE.ART': writeArt({ first: 4000, tiles: [TILE] }) }, 1, 'belongs in MINE.ART'],
  ['a.png a.png --tile 511', {}, 1, 'tile 512 belongs in TILES002.ART'],
  ['a.png --tile 300', { 'TILES001.ART': ART.subarray(0, -1) }, 1, 'TILES001.ART: damaged ART file'],
  ['a.png --tile 300 --voxel-id 1', { 'VOXEL.DAT': 'odd' }, 1, 'VOXEL.DAT: damaged'],
  ['a.png b.png --tile 300', { 'b.png': picture([1]).subarray(0, 50) }, 1, 'b.png: damaged PNG'],
  ['a.png absent.png --tile 300', {}, 1, 'absent.png: no such file'],
  ['b.png --tile 300', { 'b.png': png({ size: [1, 1], type: 2 }, [0, 1, 2, 3]) }, 1, '--palette'],
  ['300.png tile300.png', { '300.png': picture([1]), 'tile300.png': picture([2]) }, 1, 'meant for tile 300 too'],
  ['--tile 300 --view voxel', {}, 1, 'tile 300 has no picture'],
  ['a.png --tile 300 --game-dir .', { 'BLOOD.PAL': COLOURS }, 1, 'only reads'],
  ['a.png --tile 300 --dry-run', {}, 0, ''],
  ['a.png', {}, 2, '--tile N'],
  ['a.png --tile 300 --offset 0,128', {}, 2, '-128 to 127'],
])('add %s changes nothing (%#)', (flags, files, status, message) => {
  const w = mod({ 'a.png': picture([1]), ...files });
  const before = w.files().map(w.read);
  expect(w.add(flags)).toMatchObject({ status, stderr: expect.stringContaining(message) });
  expect(w.files().map(w.read)).toEqual(before);
});

checkerTest('a new file passes the checker', () => {
  const w = workspace({ 'a.kvx': MODEL });
  w.run('art', 'add', 'TILES015.ART', 'a.kvx', '--tile', 4000, '--view', 'eight');
  expect(readArt(w.read('TILES015.ART')).tiles.filter(({ width }) => width > 0)).toHaveLength(8);
  expect(buildcheck([w.path('TILES015.ART')], { allow: [] })).toEqual([]);
});

corpusTest("Ken's tiles are extracted and added to a new file without loss", () => {
  const [w, game] = [workspace(), corpus('levels/ken/stuff.dat')];
  w.run('art', 'extract', game, '-o', 'tiles');
  w.run('art', 'add', 'TILES000.ART', 'tiles', '--palette', game);
  const { bytes } = readArchive(readFileSync(game)).find(({ name }) => name.toUpperCase() === 'TILES000.ART');
  // The header's second field is a count that nothing reads.
  expect(Buffer.compare(w.read('TILES000.ART').subarray(8), bytes.subarray(8))).toBe(0);
});

test('a damaged archive beside the file stops nothing', () => {
  const w = mod({ 'other.grp': 'KenSilverman', 'a.kvx': MODEL });
  expect(w.add('a.kvx --tile 300')).toMatchObject({ status: 0, stderr: expect.stringContaining('other.grp') });
});

test('-o cannot put an ART file in the place of an archive', () => {
  const w = mod({ 'mod.bin': 'precious' });
  expect([w.add('--tile 260 --offset 1,1 -o mod.bin').status, w.text('mod.bin')]).toEqual([2, 'precious']);
});

test('extracting again keeps a picture that was edited', () => {
  const w = mod({ 'out/tile0260.png': 'mine' });
  w.run('art', 'extract', 'TILES001.ART', '-o', 'out');
  expect(w.text('out/tile0260.png.bak')).toBe('mine');
});
