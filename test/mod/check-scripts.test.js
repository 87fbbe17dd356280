import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { readPack } from '../../src/mod/project/draft/from-pack.js';
import { sourcesOfMod } from '../../src/viewer/server/preview/sources.js';
import { bytesOf } from '../support/archives.js';
import { BOX, brief, faultsIn, findingsIn, onDisk } from '../support/packs.js';
import { standInGame } from '../support/stand-in-game.js';

describe('letter case', () => {
  const files = { 'sw.def': bytesOf('voxel "Props/urn.kvx" { tile 1 }'), 'props/Urn.kvx': BOX };
  const loose = Object.fromEntries(Object.entries(files).map(([name, bytes]) => [`pack/${name}`, bytes]));

  test('counts only for loose files in EDuke32', async () => {
    expect(await faultsIn(loose)).toEqual(['warning letter-case pack/sw.def:1']);
    expect(await faultsIn(loose, { target: 'raze', strict: true })).toEqual([]);
    expect(await faultsIn({ 'a.zip': zipSync(files) }, { path: 'a.zip', strict: true })).toEqual([]);
  });

  test("does not count in a project's includes, which go into a ZIP", async () => {
    const head = 'game = "sw"\npalette = "a.kvx"\nincludes = "more.def"\nextra-files = "props/Urn.kvx"';
    const project = { 'voxtool.toml': `${head}\n[[model]]\nsource = "a.kvx"\ntile = 2`, 'a.kvx': BOX };
    const all = { ...project, 'more.def': files['sw.def'], 'props/Urn.kvx': BOX };
    expect((await faultsIn(all, { path: 'voxtool.toml' })).filter((found) => !found.includes(' project '))).toEqual([]);
  });
});

describe('the lines of SWVOXFIL.TXT that lead nowhere', () => {
  const pack = (lines, def = '') => ({
    'pack/SWVOXFIL.TXT': lines.join('\n'),
    'pack/sw.def': `voxel props/urn.kvx { tile 7 tile 8 }\n${def}`,
    'pack/props/urn.kvx': BOX,
  });
  const LINES = ['1 0 bell.kvx', '2 1 gong.kvx', '3 2 fan.kvx', '7 3 urn.kvx', '8 4 urn.kvx'];

  test("give one warning if they may be the game's, and one if a DEF binds their tiles", async () => {
    expect((await findingsIn(pack(LINES))).map((found) => `${brief(found)} ${found.message}`)).toEqual([
      expect.stringMatching(/^warning missing-file pack\/SWVOXFIL.TXT:1 3 lines .*"bell.kvx".*the game's/),
      expect.stringMatching(/^warning missing-file pack\/SWVOXFIL.TXT:4 2 lines .*"urn.kvx".*a DEF/),
    ]);
  });

  test.each([
    ['the pack has the file elsewhere', ['9 0 urn.kvx'], {}],
    ['the name has a folder', ['9 0 props/bell.kvx'], {}],
    ['voxtool added them', ['1 1 gong.kvx', '# Added by voxtool', '9 0 bell.kvx'], {}],
    ['the game lacks the file too', ['9 0 bell.kvx'], { gameDir: 'game' }],
    ['DOS reads no DEF', ['7 0 urn.kvx'], { target: 'dos' }],
  ])('are errors if %s', async (_, lines, options) => {
    const found = await faultsIn({ ...pack(lines), ...standInGame('sw') }, options);
    expect(found.filter((each) => each.includes('missing'))).toEqual([
      `error missing-file pack/SWVOXFIL.TXT:${lines.length}`,
    ]);
  });

  test("are errors if the DEF's model is missing too", async () => {
    expect(await faultsIn(pack(['9 0 props/bell.kvx'], 'voxel props/bell.kvx { tile 9 }'))).toEqual([
      'error missing-file pack/SWVOXFIL.TXT:1',
      'error missing-file pack/sw.def:2',
    ]);
  });

  test('leave a tile to an earlier line, and are no errors to init or the viewer', () => {
    const { lookup, at } = onDisk(pack(['4 9 props/urn.kvx', '4 10 lamp.kvx', ...LINES]));
    const { models, keys, notes } = readPack(at('pack'), lookup);
    expect([models.map(({ slots }) => slots), notes]).toEqual([[[7, 8]], []]);
    expect(keys['extra-files'].join()).toMatch(/swvoxfil\.txt/i);
    expect(sourcesOfMod(at('pack'), lookup, { target: 'eduke32' }).errors).toEqual([]);
  });
});

describe('a block comment', () => {
  const models = { 'pack/voxels/urn.kvx': BOX, 'pack/voxels/vase.kvx': BOX };
  const URN = 'voxel voxels/urn.kvx { tile 1 }\n';
  const VASE = 'voxel "voxels/vase.kvx" { tile 2 }';

  test.each([
    ['voxels/vase.kvx', { 'pack/blood.def': `${URN}/* Pots\n${VASE}\n${URN}/* Done */` }],
    ['pots.def', { 'pack/blood.def': `${URN}/*include pots.def*/`, 'pack/pots.def': VASE }],
    ['voxels/vase.kvx', { 'pack/VOXELDEF': 'COL1A = "urn"\n/* COL2A = "vase" */' }],
    [
      'voxels/vase.kvx',
      { 'pack/VOXELDEF': '', 'pack/MODELDEF': 'Model A { Path voxels Model 0 urn.kvx\n/* Model 1 "vase.kvx" */ }' },
    ],
  ])('that switches off %s is an oddity in case %#', async (name, scripts) => {
    const found = await findingsIn({ ...models, ...scripts }, { strict: true });
    expect(found.filter(({ code }) => code === 'commented-out')).toMatchObject([
      { line: 2, message: `this comment switches off "${name}"` },
    ]);
    expect(await faultsIn({ ...models, ...scripts })).not.toContainEqual(expect.stringContaining('commented-out'));
  });

  test('whose models are loaded all the same is nothing', async () => {
    expect(await faultsIn({ ...models, 'pack/blood.def': `${URN}/* ${VASE} */\n${VASE}` }, { strict: true })).toEqual(
      [],
    );
  });
});

describe('tilefromtexture without a file', () => {
  const PICTURE = 'tilefromtexture 5 { file a.png }\n';
  const check = (text, target) => faultsIn({ 'pack/blood.def': text, 'pack/a.png': '' }, { target });

  test.each([
    'tilefromtexture 5 { yoffset 2 }',
    'tilefromtexture 5 { nofullbright }',
    `${PICTURE}tilefromtexture 6 { xoff 2 }`,
    `${PICTURE}dummytilerange 4 6 8 8\ntilefromtexture 5 { xoff 2 }`,
  ])('crashes Raze alone in %j', async (text) => {
    expect(await check(text, 'raze')).toEqual([`error crashes-port pack/blood.def:${text.split('\n').length}`]);
    expect(await check(text, 'eduke32')).toEqual([]);
  });

  test.each([
    'tilefromtexture 5 { xoff 0 yoff 0 nofullbright }',
    `${PICTURE}tilefromtexture 5 { xoff 2 }`,
    'dummytilefrompic 5 a.png\ntilefromtexture 5 { xoff 2 }',
    `${PICTURE}copytile 6 { tile 5 }\ntilefromtexture 6 { xoff 2 }`,
  ])('is safe in %j', async (text) => expect(await check(text, 'raze')).toEqual([]));

  test("is safe in a project's include on a tile with a fallback", async () => {
    const toml = 'game = "sw"\npalette = "a.kvx"\nincludes = "more.def"\n[[model]]\nsource = "a.kvx"\ntile = 5';
    const more = 'tilefromtexture 5 { xoff 1 }\ntilefromtexture 6 { xoff 1 }';
    const found = await faultsIn({ 'voxtool.toml': toml, 'a.kvx': BOX, 'more.def': more }, { path: 'voxtool.toml' });
    expect(found.filter((each) => each.startsWith('error'))).toEqual(['error crashes-port more.def:2']);
  });
});

test("a KVX among a project's sources is unused unless the project names it or convert left it", async () => {
  const toml = `game = "duke3d"
palette = "props/colours.kvx"
extra-files = "props/extra.kvx"
[[model]]
source = "props/urn.kvx"
tile = 1
[model.raze]
source = "props/fine.kvx"
[[model]]
source = "props/later.kvx"
tile = 2
skip = true`;
  const used = ['urn', 'colours', 'extra', 'fine', 'later', 'Pot', 'pot003', 'pot_2'].map(
    (name) => `props/${name}.kvx`,
  );
  const names = [...used, 'props/vase.KVX', 'dist/dos/URN.KVX', 'drafts/jug.kvx'];
  const files = { 'voxtool.toml': toml, 'props/pot.obj': '', ...Object.fromEntries(names.map((name) => [name, BOX])) };
  for (const path of ['voxtool.toml', '.']) {
    const found = await faultsIn(files, { path });
    expect(found.filter((each) => !each.startsWith('warning project'))).toEqual([
      'warning unused-model props/vase.KVX',
    ]);
  }
});

test('a name in typographic quotes is told so', async () => {
  const [found] = await findingsIn({ 'pack/sw.def': 'voxel “urn.kvx” { tile 1 }', 'pack/urn.kvx': BOX });
  expect(found).toMatchObject({ code: 'missing-file', hint: expect.stringContaining('quotes') });
});
