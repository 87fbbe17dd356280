import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readModel } from '../../src/assets/model-files.js';
import { samePalette } from '../../src/core/palette.js';
import { decodeText } from '../../src/core/text.js';
import { readArchive } from '../../src/formats/archive/memory.js';
import { readArt } from '../../src/formats/game/art.js';
import { readVoxelDat, writeVoxelDat } from '../../src/formats/game/voxel-dat.js';
import { fromBigEndian, readPngChunks } from '../../src/formats/image/png-chunks.js';
import { readKvx } from '../../src/formats/voxel/kvx.js';
import { buildMod } from '../../src/mod/build/index.js';
import { readBindings } from '../../src/mod/packs/index.js';
import { readProject } from '../../src/mod/project/read.js';
import { diskLookup } from '../../src/node/disk/disk-lookup.js';
import { decodePng } from '../../src/node/disk/png.js';
import { absolutePath } from '../../src/node/disk/user-paths.js';
import { modelAnchor } from '../../src/ports/placement.js';
import { repository, workspace } from '../support/cli.js';
import { buildcheck, checkerTest } from '../support/corpus.js';
import { TEST_PALETTE } from '../support/models.js';
import { boxKvx, GAME_PALETTE, STOCK, STOCK_SWVOXFIL, standInGame } from '../support/stand-in-game.js';

const SAMPLES = ['crate.3ds', 'crate.png', 'chest.md2', 'chest.png'];
const model = (source, settings) => `[[model]]\nsource = ${JSON.stringify(source)}\n${settings}\n`;
const byName = (entries) => Object.fromEntries(entries.map(({ name, bytes }) => [name, bytes]));
const boxOf = (kvx) => readKvx(kvx).mips[0];

/** Builds `models` against a stand-in game. `files` are the output's or, for a ZIP, those inside it. */
async function build(game, target, models, { head = '', extra = {} } = {}) {
  const w = workspace({
    ...standInGame(game),
    ...Object.fromEntries(SAMPLES.map((name) => [name, readFileSync(repository('samples', name))])),
    'box.kvx': boxKvx([8, 6, 10]),
    'low.kvx': boxKvx([8, 6, 10], { pivot: [3, 3, 8] }),
    'voxtool.toml': `${head || 'name = "mod"'}\ngame = "${game}"\ntargets = ["${target}"]\ngame-dir = "game"\n${models}`,
    ...extra,
  });
  const at = (name) => absolutePath(w.path(name));
  const { project, mistakes: inFile } = readProject(at('.'), diskLookup());
  expect(inFile).toEqual([]);
  const { targets, notes, mistakes } = await buildMod(project, diskLookup());
  const outputs = mistakes.length === 0 ? targets[0].output.files : [];
  for (const { name, bytes } of outputs) w.write(`out/${name}`, bytes);
  const isZip = target !== 'dos' && outputs.length > 0;
  return {
    w,
    outputs: outputs.map(({ name }) => name),
    files: byName(isZip ? readArchive(outputs[0].bytes) : outputs),
    notes: notes.map(({ message }) => message),
    mistakes: mistakes.map(({ line, message, hint }) => `${line}: ${message} | ${hint}`),
    follow: () =>
      readBindings(at(isZip ? `out/${outputs[0].name}` : 'out'), diskLookup(), { target, gameDir: at('game') }),
  };
}

const MODELS =
  model('crate.3ds', 'tile = 4000\nsize = 16\ndraw-scale = 0.5\nspin = true') +
  model('chest.md2', 'tile = 100\nsize = 12\nframes = "0-2"\nanimate = "forward"\nanimation-speed = 3') +
  model('box.kvx', `tile = [${STOCK.animated}, 50]`);
const DOOM_MODELS =
  model('crate.3ds', 'sprite = ["MEDIA", "STIM"]\nsize = 16\ndraw-scale = 2\nspin = true') +
  model('chest.md2', 'sprite = "BON1B"\nsize = 12\nframes = "0-1"');

describe.each([
  ['blood', 'eduke32', 'blood.def', true],
  ['duke3d', 'eduke32', 'duke3d.def', false],
  ['sw', 'eduke32', 'sw.def', false],
  ['blood', 'raze', 'blood-raze.def', true],
  ['duke3d', 'raze', 'duke3d-raze.def', true],
  ['sw', 'raze', 'sw-raze.def', true],
])('%s in %s', (game, target, defName, spins) => {
  test("the DEF leads from each tile to a model in the game's palette and to its picture", async () => {
    const { outputs, files, notes, follow } = await build(game, target, MODELS);
    expect(outputs).toEqual(['mod.zip']);
    expect(decodeText(files[defName]).split('\n').slice(2)).toEqual([
      'tilefromtexture 4000 { file "mod/crate.png" xoffset 0 yoffset 0 }',
      `voxel "mod/crate.kvx" { tile 4000 scale 0.5${spins ? ' rotate' : ''} }`,
      ...[0, 1, 2].flatMap((frame) => [
        expect.stringMatching(`^tilefromtexture 10${frame} { file "mod/chest00${frame}.png" xoffset [01] yoffset 0 }`),
        `voxel "mod/chest00${frame}.kvx" { tile 10${frame} }`,
      ]),
      'animtilerange 100 102 3 2',
      'tilefromtexture 20 { file "mod/box.png" xoffset 0 yoffset 0 }',
      'tilefromtexture 50 { file "mod/box.png" xoffset 0 yoffset 0 }',
      'voxel "mod/box.kvx" { tile 20 tile 50 }',
      '',
    ]);
    expect(notes.some((note) => note.includes('cannot spin'))).toBe(!spins);

    const { bindings, tiles, findings } = follow();
    expect(findings).toEqual([]);
    const ours = bindings.filter(({ route }) => route === 'def');
    expect(ours.map(({ tile }) => tile)).toEqual([20, 50, 100, 101, 102, 4000]);
    for (const { tile, path, scale } of ours) {
      const { model, mips } = readModel(diskLookup().read(path));
      expect([mips, samePalette(model.indexed.palette, GAME_PALETTE)]).toEqual([5, true]);
      const picture = await decodePng(diskLookup().read(tiles.find((each) => each.tile === tile).picture));
      expect([picture.width, picture.height]).toEqual([model.size[0] * scale, model.size[2] * scale]);
    }
    // What the port's own palette holds for index 70, so that matching by colour finds it again.
    const colour = [...GAME_PALETTE.colours.subarray(210, 213)].map((value) =>
      game === 'blood' ? value : value & 0xfc,
    );
    expect([...(await decodePng(files['mod/box.png'])).rgba.subarray(0, 4)]).toEqual([...colour, 255]);
  });
});

describe('a DEF', () => {
  test('no name breaks out of its quotes or its folder, and none clashes', async () => {
    const names = ["a' } tile 1 {.kvx", 'Bäume.kvx', 'one/x.kvx', 'two/X.kvx', '箱.kvx'];
    const { files, outputs } = await build(
      'blood',
      'raze',
      names.map((name, at) => model(name, `tile = ${at}\nfallback = false`)).join(''),
      {
        head: 'name = "../a\\" }\\ninclude \\"x"',
        extra: Object.fromEntries(names.map((name) => [name, boxKvx()])),
      },
    );
    expect(outputs).toEqual(['a_include_x.zip']);
    expect(decodeText(files['blood-raze.def']).match(/^voxel.*/gm)).toEqual(
      ['a_tile_1', 'Baume', 'x', 'X-2', 'model'].map((stem, at) => `voxel "a_include_x/${stem}.kvx" { tile ${at} }`),
    );
  });

  test('fallback = false leaves the tile alone, and a sound KVX goes in as it is', async () => {
    const { files, w } = await build('blood', 'eduke32', model('low.kvx', `tile = ${STOCK.plain}\nfallback = false`));
    expect(Object.keys(files)).toEqual(['blood.def', 'mod/low.kvx']);
    expect(files['mod/low.kvx']).toEqual(w.read('low.kvx'));
  });

  test("a KVX in another palette is matched to the game's, unless it is to keep its indices", async () => {
    const extra = { 'odd.kvx': boxKvx([4, 4, 4], { palette: TEST_PALETTE }) };
    const models = model('odd.kvx', 'tile = 1') + model('odd.kvx', 'tile = 2\nkeep-indices = true');
    const { files } = await build('blood', 'eduke32', models, { extra });
    const [matched, kept] = ['odd', 'odd-2'].map(
      (name) => readModel(files[`mod/${name}.kvx`]).model.indexed.indices[0],
    );
    expect([matched === 70, kept]).toEqual([false, 70]);
  });

  test('the fallback follows the pivot and the draw-scale', async () => {
    const { files } = await build('sw', 'raze', model('low.kvx', 'tile = 1\ndraw-scale = 2'));
    expect(decodeText(files['sw-raze.def'])).toContain('xoffset -2 yoffset 6');
  });

  test.each([
    // The tile is 16×24 with offsets 3, -2. Centred, 14 of its rows lie below the sprite; standing, 2 do.
    ['blood', [7, 3, -4]],
    ['duke3d', [7, 3, 3]],
  ])('pivot = "tile" stands a model where the tile of %s does', async (game, pivot) => {
    const { files } = await build(game, 'eduke32', model('box.kvx', `tile = ${STOCK.plain}\npivot = "tile"`));
    expect(boxOf(files['mod/box.kvx']).pivot).toEqual(pivot);
  });

  test('extra files and includes go along, under a DEF of another name', async () => {
    const head = 'name = "mod"\ndef-name = "mod.def"\nincludes = ["hacks/all.def"]\nextra-files = ["hacks"]';
    const extra = { 'hacks/all.def': 'a', 'hacks/e1.mhk': 'b' };
    const { files } = await build('blood', 'eduke32', model('box.kvx', 'tile = 1\nfallback = false'), { head, extra });
    expect(Object.keys(files)).toEqual(['mod.def', 'mod/box.kvx', 'hacks/all.def', 'hacks/e1.mhk']);
    expect(decodeText(files['mod.def'])).toContain('include "hacks/all.def"');
  });

  test.each(['blood', 'sw'])('the models of %s count against the slots of its port', async (game) => {
    const models = Array.from({ length: 1024 }, (_, at) => model('box.kvx', `tile = ${7000 + at}`)).join('');
    expect((await build(game, 'eduke32', models)).mistakes).toEqual([expect.stringContaining('room for 1023 models')]);
  });

  test("Raze gives out slots from above Blood's highest id, as check has it", async () => {
    const models = Array.from({ length: 48 }, (_, tile) => model('box.kvx', `tile = ${tile}`)).join('');
    const extra = { 'game/VOXEL.DAT': writeVoxelDat(Int16Array.of(-1, 2000)) };
    const { mistakes } = await build('blood', 'raze', models, { extra });
    expect(mistakes).toEqual([expect.stringContaining('room for 47 models')]);
  });

  test('parts go on consecutive tiles', async () => {
    const extra = { 'tall.kvx': boxKvx([2, 2, 150]) };
    const { follow, notes } = await build('duke3d', 'raze', model('tall.kvx', 'tile = 1000\nscale = 2\nsplit = true'), {
      extra,
    });
    expect(follow().bindings.map(({ tile }) => tile)).toEqual([1000, 1001]);
    expect(notes).toEqual([expect.stringMatching(/2 parts.*tile 1000 \(150 pixels higher\), tile 1001$/)]);
  });
});

describe('DOS', () => {
  test("Blood's chain is whole, and all else in its files is as it was", async () => {
    const { files, w, outputs, notes, follow } = await build('blood', 'dos', MODELS);
    expect(outputs).toEqual(['TILES000.ART', 'TILES002.ART', 'VOXEL.DAT', 'BLOOD.RFF']);
    const [stock, patched] = [w.read('game/BLOOD.RFF'), files['BLOOD.RFF']].map((bytes) => readArchive(bytes));
    expect(patched.slice(0, stock.length)).toEqual(stock);
    const added = patched.slice(stock.length);
    expect(added.map(({ name, id }) => `${id} ${name}`)).toEqual([
      '1 CRATE.KVX',
      '2 CHEST00.KVX',
      '3 CHEST01.KVX',
      '4 CHEST02.KVX',
      '5 BOX.KVX',
    ]);
    const ids = [...readVoxelDat(files['VOXEL.DAT']).entries()].filter(([, id]) => id >= 0);
    expect(Object.fromEntries(ids)).toEqual({ 20: 5, 50: 5, 100: 2, 101: 3, 102: 4, 300: 0, 4000: 1 });

    const [before, after, extra] = [w.read('game/TILES000.ART'), files['TILES000.ART'], files['TILES002.ART']].map(
      readArt,
    );
    const others = ({ tiles }) => tiles.filter((_, number) => ![20, 50, 100, 101, 102].includes(number));
    expect(others(after)).toEqual(others(before));
    expect(after.tiles[20]).toMatchObject({
      width: 8,
      height: 10,
      view: 'voxel',
      animation: before.tiles[20].animation,
    });
    expect(after.tiles[100].animation).toEqual({ frames: 2, type: 'forward', speed: 3 });
    expect(extra.tiles[4000 - extra.first]).toMatchObject({ width: 8, height: 8, view: 'spin' });
    expect(boxOf(added[0].bytes).size).toEqual([8, 8, 8]);
    expect(notes).toEqual([expect.stringContaining('no draw-scale'), expect.stringContaining('stays still')]);
    expect(follow().bindings.find(({ tile }) => tile === 4000)).toMatchObject({ route: 'rff', spin: true, id: 1 });
  });

  test.each([
    ['', 'spin'],
    ['spin = false', 'voxel'],
  ])('with %j a tile that spins gets the view type %s', async (spin, view) => {
    const extra = { 'stock.kvx': boxKvx() };
    const { files, w } = await build(
      'blood',
      'dos',
      model('stock.kvx', `tile = ${STOCK.voxel}\nfallback = false\n${spin}`),
      { extra },
    );
    const [before, after] = [w.read('game/TILES001.ART'), files['TILES001.ART']].map(
      (art) => readArt(art).tiles[STOCK.voxel - 256],
    );
    expect(after).toEqual({ ...before, view });
    expect(readArchive(files['BLOOD.RFF']).at(-1)).toMatchObject({ name: 'STOCK_2.KVX', id: 1 });
  });

  test("Shadow Warrior's list keeps its lines, and the names fit", async () => {
    const names = ['a long name one.kvx', 'a long name two.kvx', 'stock.kvx'];
    const models = names.map((name, at) => model(name, `tile = ${at}\nspin = true`)).join('');
    const extra = Object.fromEntries(names.map((name) => [name, boxKvx()]));
    const { files, outputs, notes } = await build('sw', 'dos', models, { extra });
    expect(outputs).toEqual(['TILES000.ART', 'A_LONG_N.KVX', 'A_LONG_2.KVX', 'STOCK_2.KVX', 'SWVOXFIL.TXT']);
    const added = ['0 1 A_LONG_N.KVX', '1 2 A_LONG_2.KVX', '2 3 STOCK_2.KVX'];
    expect(new TextDecoder().decode(files['SWVOXFIL.TXT'])).toBe(
      [...STOCK_SWVOXFIL, '# Added by voxtool', ...added, ''].join('\r\n'),
    );
    expect(readArt(files['TILES000.ART']).tiles[0]).toMatchObject({ width: 8, view: 'single' });
    expect(notes).toEqual([expect.stringMatching(/cannot spin.*\(also lines 12, 16\)/)]);
  });

  test('stock lines keep their bytes, and nothing follows an end-of-file mark', async () => {
    const extra = { 'game/SWVOXFIL.TXT': Buffer.from('# caf\x82\n7 0 \x8e.KVX\n\x1a', 'latin1') };
    const { files } = await build('sw', 'dos', model('box.kvx', 'tile = 1'), { extra });
    expect(Buffer.from(files['SWVOXFIL.TXT']).toString('latin1')).toBe(
      '# caf\x82\r\n7 0 \x8e.KVX\r\n# Added by voxtool\r\n1 1 BOX.KVX\r\n',
    );
  });

  test('an entry keeps the bytes of its name when another on its line is replaced', async () => {
    const extra = { 'game/SWVOXFIL.TXT': Buffer.from('1 0 OLD.KVX 7 1 \x8e.KVX\n', 'latin1') };
    const { files } = await build('sw', 'dos', model('box.kvx', 'tile = 1'), { extra });
    expect(Buffer.from(files['SWVOXFIL.TXT']).toString('latin1')).toContain('\r\n7 1 \x8e.KVX\r\n');
  });

  test('a game with no list gets one, with a warning', async () => {
    const extra = { 'game/SW.GRP': standInGame('duke3d')['game/DUKE3D.GRP'] };
    const { files, notes } = await build('sw', 'dos', model('box.kvx', 'tile = 1'), { extra });
    expect(decodeText(files['SWVOXFIL.TXT'])).toBe('# Added by voxtool\n1 0 BOX.KVX\n');
    expect(notes).toEqual([expect.stringMatching(/holds no SWVOXFIL\.TXT/)]);
  });

  test('a model for a stock tile replaces its line', async () => {
    const { follow, outputs } = await build('sw', 'dos', model('box.kvx', `tile = ${STOCK.voxel}\nfallback = false`));
    expect(outputs).toEqual(['BOX.KVX', 'SWVOXFIL.TXT']);
    expect(follow().bindings).toMatchObject([{ tile: STOCK.voxel, name: 'BOX.KVX', id: 1 }]);
  });

  test.each([
    ['blood', true],
    ['blood', false],
    ['sw', true],
    ['sw', false],
  ])('in %s with fallback = %s a model stands as it does in the ports', async (game, fallback) => {
    const { files, w } = await build(game, 'dos', model('low.kvx', `tile = ${STOCK.plain}\nfallback = ${fallback}`));
    const kvx = files['LOW.KVX'] ?? readArchive(files['BLOOD.RFF']).at(-1).bytes;
    const tile = files['TILES000.ART'] ? readArt(files['TILES000.ART']).tiles[STOCK.plain] : { offset: [3, -2] };
    const centred = game === 'blood';
    expect(modelAnchor(boxOf(kvx), 'dos', { centred, tile })).toEqual(
      modelAnchor(boxOf(w.read('low.kvx')), 'eduke32', { centred }),
    );
  });

  test('a pivot for DOS alone is written as it is', async () => {
    const { files } = await build('sw', 'dos', model('box.kvx', 'tile = 1\n[model.dos]\npivot = [1, 2, 3.5]'));
    expect(boxOf(files['BOX.KVX']).pivot).toEqual([1, 2, 3.5]);
  });

  test('there are 256 ids, of which the game has some', async () => {
    const models = Array.from({ length: 256 }, (_, tile) => model('box.kvx', `tile = ${tile}`)).join('');
    expect((await build('blood', 'dos', models)).mistakes).toEqual([
      expect.stringMatching(/^770: .*room for 255 models/),
    ]);
  });

  test("a model that is too large is refused in the project's words", async () => {
    const { mistakes } = await build('blood', 'dos', model('wide.kvx', 'tile = 1'), {
      extra: { 'wide.kvx': boxKvx([200, 2, 2]) },
    });
    expect(mistakes).toEqual([expect.stringMatching(/^6: wide.kvx: .*size = 128.*\[model.dos\]/)]);
  });
});

test('GZDoom gets models named after their sprites, and pictures that stand on the floor', async () => {
  const { files, outputs, follow } = await build('doom', 'gzdoom', DOOM_MODELS);
  expect(outputs).toEqual(['mod.pk3']);
  expect(decodeText(files.VOXELDEF).split('\n').slice(2, -1)).toEqual([
    'MEDIA STIM = "MEDIA" { scale = 2.0 spin = 169 }',
    'BON1B = "BON1B" { scale = 1.0 }',
    'BON1C = "BON1C" { scale = 1.0 }',
  ]);
  const sprites = ['MEDIA0', 'STIMA0', 'BON1B0', 'BON1C0'].map((name) => `sprites/${name}.png`);
  expect(Object.keys(files).filter((name) => name.startsWith('sprites/'))).toEqual(sprites);
  expect(boxOf(files['voxels/MEDIA.kvx']).pivot).toEqual([8, 8, 16]);
  const { type, data } = readPngChunks(files[sprites[0]])[1];
  expect([type, fromBigEndian(data), fromBigEndian(data.subarray(4))]).toEqual(['grAb', 16, 32]);
  expect(await decodePng(files[sprites[0]])).toMatchObject({ width: 32, height: 32 });
  const { bindings, findings } = follow();
  expect([findings, bindings.filter(({ path }) => path).map(({ sprite }) => sprite)]).toEqual([
    [],
    ['BON1B', 'BON1C', 'MEDIA', 'STIM'],
  ]);
});

test.each([
  ['blood', 'raze', 'box.kvx', 'tile = 1\npivot = "feet"', /float/],
  ['blood', 'raze', 'box.kvx', 'tile = 1\nfallback = false', /no picture for this tile/],
  ['blood', 'raze', 'box.kvx', `tile = ${STOCK.voxel}\nspin = false`, /spins by itself/],
  ['blood', 'raze', 'box.kvx', 'tile = 1\npivot = [300, 0, 5]', /will not line up/],
  ['blood', 'raze', 'crate.3ds', `tile = ${STOCK.plain}\nsize = 12`, /8 pixels higher than tile 10/],
  ['doom', 'gzdoom', 'box.kvx', 'sprite = "MEDIA"', /partly buried/],
  ['doom', 'gzdoom', 'crate.3ds', 'sprite = "MEDIA"\nsize = 8\naspect = "build"', /too wide/],
])('%s in %s warns of %s with %j', async (game, target, source, settings, warning) => {
  expect((await build(game, target, model(source, settings))).notes).toEqual([expect.stringMatching(warning)]);
});

test('models that fail, and frames that run into another tile, are all reported', async () => {
  const models =
    model('chest.md2', 'tile = 1\nsize = 8\nframes = "all"') +
    model('box.kvx', 'tile = 3') +
    model('bad.kvx', 'tile = 50') +
    model('chest.md2', 'tile = 60\nframe = "dance"');
  const { mistakes, outputs } = await build('blood', 'raze', models, {
    extra: { 'bad.kvx': boxKvx().subarray(0, 99) },
  });
  expect(outputs).toEqual([]);
  expect(mistakes).toEqual(
    [/^12: tile 3 is used twice/, /^14: bad.kvx: damaged/, /^17: chest.md2: there is no frame/].map((text) =>
      expect.stringMatching(text),
    ),
  );
});

checkerTest.each([
  ['blood', 'eduke32'],
  ['duke3d', 'raze'],
  ['blood', 'dos'],
  ['sw', 'dos'],
  ['doom', 'gzdoom'],
])('the files of %s for %s pass the independent checker', async (game, target) => {
  const { files, w } = await build(game, target, game === 'doom' ? DOOM_MODELS : MODELS);
  const all = { ...files, ...(files['BLOOD.RFF'] && byName(readArchive(files['BLOOD.RFF']))) };
  const names = Object.keys(all).filter((name) => /\.(kvx|art|rff)$/i.test(name));
  for (const name of names) w.write(`loose/${name}`, all[name]);
  expect(names.length).toBeGreaterThan(2);
  expect(
    buildcheck(
      names.map((name) => w.path('loose', name)),
      target === 'dos' ? { allow: [] } : {},
    ),
  ).toEqual([]);
});

test("a hint names the project's keys in place of flags, but a command keeps its own", async () => {
  const models = model('cut.kvx', 'tile = 1') + model('crate.3ds', 'tile = 2\nsize = 300');
  const { mistakes } = await build('blood', 'raze', models, { extra: { 'cut.kvx': boxKvx().subarray(0, -768) } });
  expect(mistakes).toEqual([
    expect.stringContaining('"voxtool palette --keep-indices"'),
    expect.stringContaining('use size = 255'),
  ]);
});
