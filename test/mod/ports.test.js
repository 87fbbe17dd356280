// Where the ports differ in what they make of one mod. The right values come from reading their source.

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { decodeText } from '../../src/core/text.js';
import { readArchive } from '../../src/formats/archive/memory.js';
import { readArt, writeArt } from '../../src/formats/game/art.js';
import { readSwVoxFil } from '../../src/formats/game/swvoxfil.js';
import { readKvx } from '../../src/formats/voxel/kvx.js';
import { modelFromKvx } from '../../src/formats/voxel/kvx-model.js';
import { buildMod } from '../../src/mod/build/index.js';
import { checkModel } from '../../src/mod/checks/model.js';
import { onTiles } from '../../src/mod/project/draft/from-folder.js';
import { readProject } from '../../src/mod/project/read.js';
import { standingInDos } from '../../src/mod/targets/dos-standing.js';
import { cachedBytes, freeSlots } from '../../src/ports/capacity.js';
import { programOf } from '../../src/ports/index.js';
import { standingHeight } from '../../src/ports/placement.js';
import { voxelsOf } from '../support/models.js';
import { BOX, changedKvx, faultsIn, findingsIn, onDisk } from '../support/packs.js';
import { boxKvx, STOCK, standInGame } from '../support/stand-in-game.js';

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const model = (settings, source = 'box.kvx') => `[[model]]\nsource = "${source}"\n${settings}\n`;
const models = (count, source) => times(count, (at) => model(`tile = ${7000 + at}`, source)).join('');
const blocks = (count) => times(count, (at) => `voxel box.kvx { tile ${7000 + at} }\n`).join('');

/** Builds a project. `files` are those of the output or, for a ZIP, those inside it. */
async function build(game, target, body, { hasGame = true, extra = {} } = {}) {
  const source = hasGame ? 'game-dir = "game"' : 'palette = "box.kvx"';
  const { lookup, root } = onDisk({
    ...(hasGame && standInGame(game)),
    'box.kvx': BOX,
    'voxtool.toml': `name = "mod"\ngame = "${game}"\ntargets = ["${target}"]\n${source}\n${body}`,
    ...extra,
  });
  const { project } = readProject(root, lookup);
  const { targets, notes, mistakes } = await buildMod(project, lookup, { carryOn: true });
  const [{ output }] = targets;
  const outputs = output?.files ?? [];
  const entries = target === 'dos' ? outputs : outputs.flatMap(({ bytes }) => readArchive(bytes));
  return {
    files: Object.fromEntries(entries.map(({ name, bytes }) => [name, bytes])),
    zip: outputs[0]?.bytes,
    def: entries
      .filter(({ name }) => /\.def$/.test(name))
      .flatMap(({ bytes }) => decodeText(bytes).split('\n').slice(2, -1)),
    notes: notes.map(({ message }) => message),
    mistakes: mistakes.map(({ message, hint }) => `${message} | ${hint}`),
    command: async () => output.command,
  };
}

describe('reserved tiles', () => {
  const tilesFor = (count, options) =>
    onTiles(
      times(count, (at) => [`m${at}.kvx`]),
      options,
      [],
    ).map(({ slots }) => slots[0]);

  test.each([
    [{ game: 'sw', target: 'eduke32' }, [6144, 6145, 6146]],
    [{ game: 'sw', target: 'dos' }, [6018, 6019, 6020]],
    [{ game: 'sw', target: 'dos', first: 6132 }, [6130, 6131, 6132]],
    [{ game: 'sw', target: 'eduke32', first: 5999 }, [5999, 6008, 6009]],
    [{ game: 'duke3d', target: 'eduke32', first: 6131 }, [6131, 6144, 6145]],
    [{ game: 'blood', target: 'eduke32', first: 4076 }, [4076, 4096, 4097]],
  ])('a new project for %j gets the tiles %j', (options, tiles) => {
    expect(tilesFor(3, options)).toEqual(tiles);
  });

  test('a project that binds one keeps it, with a warning from each port that takes it', async () => {
    const body = model('tile = 6007') + model('tile = 6008') + model('tile = 6017');
    const { def, notes } = await build('sw', 'eduke32', body);
    expect(def).toContain('voxel "mod/box.kvx" { tile 6007 }');
    expect(notes).toEqual([expect.stringContaining('6000-6007 for mirrors'), expect.stringContaining('saved game')]);
    expect((await build('sw', 'raze', body)).notes).toEqual([notes[0]]);
  });

  test('a pack gets one warning for each run, and only in its own game', async () => {
    const def = 'voxel box.kvx { tile 5999 }\nvoxel box.kvx { tile0 6000 tile1 6015 }';
    expect(await faultsIn({ 'pack/sw.def': def, 'pack/box.kvx': BOX })).toEqual([
      'warning reserved-tile pack/sw.def:2',
    ]);
    expect(await faultsIn({ 'pack/blood.def': def, 'pack/box.kvx': BOX })).toEqual([]);
  });
});

describe('a tile in SWVOXFIL.TXT', () => {
  const onStock = model(`tile = ${STOCK.voxel}`);
  const listed = (bytes) => readSwVoxFil(bytes, '').voxels.map(({ tile }) => tile);

  test('is taken out of the list for VoidSW alone, and check has nothing against that', async () => {
    const { files, notes, zip } = await build('sw', 'eduke32', onStock);
    expect([decodeText(files['SWVOXFIL.TXT']), notes]).toEqual([
      '# The stock models\n# 300 0 stock.kvx\n# Added by voxtool\n',
      [],
    ]);
    const mod = { 'mod.zip': zip, ...standInGame('sw') };
    expect(await faultsIn(mod, { path: 'mod.zip', gameDir: 'game', strict: true })).toEqual([]);
    expect((await build('sw', 'raze', onStock)).files['SWVOXFIL.TXT']).toBeUndefined();
    expect((await build('sw', 'eduke32', model('tile = 7000'))).files['SWVOXFIL.TXT']).toBeUndefined();
  });

  test('leaves the others of its line, and a loose list that would win is told of', async () => {
    const extra = { 'game/swvoxfil.txt': '299 0 stock.kvx 300 1 stock.kvx\n301 2 stock.kvx' };
    const { files, notes } = await build('sw', 'eduke32', onStock, { extra });
    expect([listed(files['SWVOXFIL.TXT']), notes]).toEqual([[299, 301], [expect.stringContaining('loose list')]]);
  });

  test("stays in a list of the project's own, with a warning", async () => {
    const extra = { 'SWVOXFIL.TXT': '300 0 stock.kvx' };
    const { files, notes } = await build('sw', 'eduke32', `extra-files = ["SWVOXFIL.TXT"]\n${onStock}`, { extra });
    expect([listed(files['SWVOXFIL.TXT']), notes]).toEqual([[300], [expect.stringContaining('take its line out')]]);
  });

  test('is known by its number when the game is not at hand', async () => {
    const { notes } = await build('sw', 'eduke32', model('tile = 1803') + model('tile = 1801'), { hasGame: false });
    expect(notes).toEqual([expect.stringMatching(/^VoidSW shows the model that SWVOXFIL.TXT has.*takes it out$/)]);
  });

  test.each([
    [1803, {}, {}, ['warning listed-tile pack/sw.def:1']],
    [1801, {}, {}, []],
    [1803, {}, { target: 'raze' }, []],
    [1803, {}, { gameDir: 'game' }, []],
    [STOCK.voxel, {}, { gameDir: 'game' }, ['warning listed-tile pack/sw.def:1']],
    [9, { 'pack/SWVOXFIL.TXT': '9 0 box.kvx' }, {}, []],
    [9, { 'pack/SWVOXFIL.TXT': '9 0 b.kvx', 'pack/b.kvx': BOX }, {}, ['warning listed-tile pack/sw.def:1']],
  ])('check of a DEF on tile %i, case %#', async (tile, extra, options, expected) => {
    const files = { 'pack/sw.def': `voxel box.kvx { tile ${tile} }`, 'pack/box.kvx': BOX, ...extra };
    expect(await faultsIn({ ...files, ...standInGame('sw') }, options)).toEqual(expected);
  });
});

describe('the cache', () => {
  /** Mips of these lengths, and a palette. */
  const mipsOf = (...lengths) =>
    Buffer.concat([
      ...lengths.flatMap((length) => [Buffer.from(Int32Array.of(length).buffer), Buffer.alloc(length)]),
      Buffer.alloc(768),
    ]);

  test.each([
    [[1000], 1008],
    [[900, 200, 48, 33, 32], 912 + 208 + 48 + 48 + 32],
    [[900, 199, 48], 912],
    [[32, 32, 32, 32, 32, 32], 160],
  ])('mips of %j bytes take %i', (lengths, bytes) => {
    expect(cachedBytes(mipsOf(...lengths))).toBe(bytes);
  });

  /** One mip of exactly 1 MiB, most of it past the last column. */
  const HEAVY = changedKvx(({ mips }) => {
    const [{ planeStarts, slabs }] = mips.splice(0, 5, mips[0]);
    mips[0].slabs = new Uint8Array(2 ** 20 - 24 - planeStarts[0]);
    mips[0].slabs.set(slabs);
  });
  const cacheFaults = async (name, text) =>
    (await findingsIn({ [`pack/${name}`]: text, 'pack/box.kvx': HEAVY })).filter(({ code }) => code === 'cache-full');

  test.each([
    ['sw.def', blocks(21), undefined],
    ['sw.def', blocks(22), { severity: 'warning', line: 22 }],
    ['sw.def', blocks(32), { severity: 'warning' }],
    [
      'sw.def',
      `${blocks(40)}cachesize 262144`,
      { severity: 'error', line: 33, hint: expect.not.stringContaining('cachesize') },
    ],
    ['blood.def', blocks(97), { severity: 'error', line: 97, hint: expect.stringContaining('-cachesize 163840') }],
    ['blood.def', `${blocks(97)}cachesize 163840`, undefined],
    ['sw-raze.def', blocks(97), undefined],
  ])('check counts each block of %s, case %#', async (name, text, expected) => {
    expect(await cacheFaults(name, text)).toMatchObject(expected ? [expected] : []);
  });

  test('build refuses what does not fit, counts a module twice, and passes cache-size on', async () => {
    const extra = { 'box.kvx': boxKvx([100, 100, 20]) };
    // About 130 KB: four of them take half a MiB.
    const [one, twice] = ['cache-size = 1\n', 'cache-size = 1\ndef-name = "a.def"\n'];
    const fits = await build('blood', 'eduke32', one + models(4), { extra });
    expect([fits.notes, fits.def[0], (await fits.command()).at(-1)]).toEqual([[], 'cachesize 1024', '-cachesize=1024']);
    expect((await build('blood', 'eduke32', one + models(6), { extra })).notes).toEqual([
      expect.stringContaining('tiles'),
    ]);
    expect((await build('blood', 'eduke32', twice + models(6), { extra })).mistakes).toEqual([
      expect.stringMatching(/quits as it starts.*cache-size = 32.*-cachesize/),
    ]);
    const fixed = await build('sw', 'eduke32', twice + models(6), { extra });
    expect([fixed.notes, [...fixed.def, ...(await fixed.command())].join().includes('cachesize')]).toEqual([[], false]);
  });
});

describe('voxel slots', () => {
  test.each([
    ['eduke32', 'duke3d', [], 1024],
    ['eduke32', 'blood', [-1, 0, 9, 9], 1022],
    ['eduke32', 'sw', [0, 9], 1014],
    ['raze', 'duke3d', [], 2047],
    ['raze', 'sw', [0], 2047],
    ['raze', 'blood', [-1, 0, 9], 2038],
  ])('%s in %s has, beside the ids %j, %i', (target, game, ids, free) => {
    expect(freeSlots(programOf(target, game), ids)).toBe(free);
  });

  test.each([
    ['duke3d-raze.def', 2046, []],
    ['duke3d-raze.def', 2047, [2048]],
    ['duke3d.def', 1024, []],
  ])('a missing file takes one in Raze alone: %s with %i more', async (name, count, lines) => {
    const found = await findingsIn({
      [`pack/${name}`]: `voxel gone.kvx { tile 1 }\n${blocks(count)}`,
      'pack/box.kvx': BOX,
    });
    expect(found.filter(({ code }) => code === 'too-many-voxels').map(({ line }) => line)).toEqual(lines);
  });

  test('NBlood alone runs a DEF of another name twice', async () => {
    const body = `def-name = "a.def"\n${models(512)}`;
    const { notes, zip } = await build('blood', 'eduke32', body);
    expect(notes).toEqual([expect.stringMatching(/512 models twice into 1,023 free slots.*only 511 slots/)]);
    expect((await build('duke3d', 'eduke32', body)).notes).toEqual([]);
    const checked = (game) => faultsIn({ 'a.zip': zip, ...standInGame(game) }, { path: 'a.zip', gameDir: 'game' });
    expect(await checked('blood')).toEqual([expect.stringMatching(/^warning too-many-voxels a.zip\/a.def/)]);
    expect(await checked('duke3d')).toEqual([]);
  });
});

test('def-name alone leaves Raze a DEF that loads by itself, as stored projects expect', async () => {
  const { files, command } = await build('blood', 'raze', `def-name = "a.def"\n${model('tile = 7000')}`);
  expect([Object.keys(files)[0], (await command()).length]).toEqual(['blood-raze.def', 3]);
});

test('with adddef, Raze gets the DEF of another name too, and is told to add it', async () => {
  const { files, command } = await build('blood', 'raze', `def-name = "a.def"\nadddef = true\n${model('tile = 7000')}`);
  expect([Object.keys(files)[0], (await command()).slice(-2)]).toEqual(['a.def', ['-adddef', 'a.def']]);
});

describe("Blood's view types", () => {
  /** The stand-in game, in which the tile with a voxel id, and the next one with none, have these attributes. */
  function withTile(attributes) {
    const art = readArt(standInGame('blood')['game/TILES001.ART']);
    const at = STOCK.voxel - art.first;
    art.tiles[at] = art.tiles[at + 1] = { ...art.tiles[at], ...attributes };
    return { extra: { 'game/TILES001.ART': writeArt(art) } };
  }
  const VOXEL = 'voxel "mod/box.kvx"';
  const RESET = 'tilefromtexture 300 { xoffset 1 yoffset 10 view 0 }';

  test.each(['eduke32', 'raze'])('in %s a model on a tile with five views shows from all sides', async (target) => {
    expect((await build('blood', target, model(`tile = ${STOCK.fiveViews}`))).notes).toEqual([]);
  });

  test.each([
    ['raze', 'voxel', 10, 'tile = 300', [RESET, `${VOXEL} { tile 300 }`]],
    ['raze', 'spin', 10, 'tile = 300', [RESET, `${VOXEL} { tile 300 rotate }`]],
    ['raze', 'voxel', 10, 'tile = 301', [`${VOXEL} { tile 301 }`]],
    ['raze', 'voxel', 10, 'tile = 300\n[model.raze]\npivot = [4, 4, 0]', [`${VOXEL} { tile 300 }`]],
    ['raze', 'spin', 0, 'tile = 300\nspin = true', [`${VOXEL} { tile 300 }`]],
    ['raze', 'spin', 0, 'tile = [10, 301]\nspin = true', [`${VOXEL} { tile 301 }`, `${VOXEL} { tile 10 rotate }`]],
    ['eduke32', 'spin', 10, 'tile = 300\nspin = true', [`${VOXEL} { tile 300 rotate }`]],
  ])(
    'in %s, view type %s and y offset %i neither lift nor turn a model again: %j',
    async (target, view, y, keys, def) => {
      const built = await build(
        'blood',
        target,
        model(`fallback = false\n${keys}`),
        withTile({ view, offset: [1, y] }),
      );
      expect(built.def).toEqual(def);
    },
  );

  describe("the frames of the game's own animation follow its first tile", () => {
    /** Tile `first` spins, and runs through two plain tiles. Only 300 has a voxel id. */
    async function defOf(first, type, y, body) {
      const art = readArt(standInGame('blood')['game/TILES001.ART']);
      const plain = { ...art.tiles[STOCK.voxel - art.first], view: 'single', offset: [1, y] };
      art.tiles.fill(plain, first - art.first - 2, first - art.first + 3);
      art.tiles[first - art.first] = { ...plain, view: 'spin', animation: { type, frames: 2, speed: 3 } };
      const extra = { 'game/TILES001.ART': writeArt(art) };
      return (await build('blood', 'raze', `[defaults]\nfallback = false\n${body}`, { extra })).def;
    }

    test.each([
      [300, 'forward', 10, 'tile = "300-302"', [RESET, `${VOXEL} { tile 300 tile 301 tile 302 rotate }`]],
      [300, 'backward', 10, 'tile = "298-300"', [RESET, `${VOXEL} { tile 298 tile 299 tile 300 rotate }`]],
      [310, 'oscillate', 0, 'tile = "310-312"\nspin = true', [`${VOXEL} { tile 310 tile 311 tile 312 }`]],
      [300, 'forward', 10, 'tile = "301-302"\nspin = true', [`${VOXEL} { tile 301 tile 302 }`]],
      [
        310,
        'none',
        0,
        'tile = "310-311"\nspin = true',
        [`${VOXEL} { tile 310 }`, `voxel "mod/box.kvx" { tile 311 rotate }`],
      ],
    ])('from %i, %s, with y offset %i: %j', async (first, type, y, keys, def) => {
      expect(await defOf(first, type, y, model(keys))).toEqual(def);
    });

    test('with a model for each', async () => {
      expect(await defOf(300, 'forward', 10, model('tile = 302') + model('tile = 300') + model('tile = 303'))).toEqual([
        `${VOXEL} { tile 302 rotate }`,
        RESET,
        'voxel "mod/box-2.kvx" { tile 300 rotate }',
        'voxel "mod/box-3.kvx" { tile 303 }',
      ]);
    });
  });

  test('a fallback carries the new view type', async () => {
    const { def } = await build('blood', 'raze', model('tile = 300'), withTile({ view: 'voxel', offset: [0, -3] }));
    expect(def[0]).toBe('tilefromtexture 300 { file "mod/box.png" xoffset 0 yoffset 0 view 0 }');
  });
});

describe('the files for DOS, when a port plays them', () => {
  test('a model that is lower than its tile stands on the floor in both', async () => {
    const { files, notes } = await build(
      'blood',
      'dos',
      model(`tile = ${STOCK.plain}\npivot = "tile"\nfallback = false`),
    );
    const [mip] = readKvx(readArchive(files['BLOOD.RFF']).at(-1).bytes).mips;
    const sprite = { centred: true, tile: { width: 16, height: 24, offset: [3, -2] } };
    expect([standingHeight(mip, 'dos', sprite), standingHeight(mip, 'blood', sprite), notes]).toEqual([0, 0, []]);
  });

  test.each([
    ['blood', 'pivot = [4, 4, 150]', 'NBlood'],
    ['sw', 'pivot = [4, 4, -10]', 'VoidSW'],
  ])('in %s, %s cannot be centred, which is told', async (game, pivot, port) => {
    const { notes } = await build(game, 'dos', model(`tile = ${STOCK.plain}\nfallback = false\n${pivot}`));
    expect(notes).toEqual([expect.stringContaining(`not if ${port} plays`)]);
  });

  test('padding keeps every voxel of every mip where it was about the pivot, and adds no fault', () => {
    const [height, z, y] = [
      fc.integer({ min: 1, max: 60 }),
      fc.integer({ min: -20, max: 70 }),
      fc.integer({ min: -9, max: 9 }),
    ];
    const aboutPivot = (kvx, level) => {
      const voxels = modelFromKvx(kvx, level);
      return [...voxelsOf(voxels).keys()].map((at) => at.split(',')[2] - voxels.pivot[2]);
    };
    const property = fc.property(height, z, y, (height, z, y) => {
      const box = { size: [4, 4, height], pivot: [2, 2, z] };
      const tile = { width: 8, height: 48, offset: [0, y] };
      const piece = { ...box, kvx: boxKvx(box.size, box), slots: [1], model: { options: {} } };
      const { kvx } = standingInDos(piece, 'dos', 'blood', new Map([[1, tile]]));
      const [padded, plain] = [kvx, boxKvx(box.size, { pivot: [2, 2, z - y] })].map(readKvx);
      for (let level = 0; level < 5; level++) expect(aboutPivot(padded, level)).toEqual(aboutPivot(plain, level));
      expect(Math.abs(padded.mips[0].size[2] / 2 - padded.mips[0].pivot[2])).toBeLessThanOrEqual(0.5);
      expect(checkModel(kvx, 'a.kvx', { target: 'dos', strict: true })).toEqual([]);
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });
});
