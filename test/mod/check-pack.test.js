import { symlinkSync } from 'node:fs';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { EMPTY_TILE } from '../../src/core/tile.js';
import { writeGrp } from '../../src/formats/archive/grp.js';
import { readArchive } from '../../src/formats/archive/memory.js';
import { writeRff } from '../../src/formats/archive/rff.js';
import { readArt, writeArt } from '../../src/formats/game/art.js';
import { readVoxelDat, withVoxelId, writeVoxelDat } from '../../src/formats/game/voxel-dat.js';
import { checkFiles } from '../../src/mod/checks/index.js';
import { TEST_PALETTE } from '../support/models.js';
import { BOX, changedKvx, faultsIn, findingsIn, onDisk } from '../support/packs.js';
import { boxKvx, STOCK, STOCK_SWVOXFIL, standInGame } from '../support/stand-in-game.js';
import { wadOf } from '../support/wad.js';

const bytesOf = (content) => (typeof content === 'string' ? new TextEncoder().encode(content) : content);
const mapFiles = (files, change) => Object.fromEntries(Object.entries(files).map(([name, data]) => change(name, data)));
const inFolder = (files, folder = 'pack') => mapFiles(files, (name, data) => [`${folder}/${name}`, data]);
const zipOf = (files) => zipSync(mapFiles(files, (name, data) => [name, bytesOf(data)]));
const packFaults = (files, options) => faultsIn(inFolder(files), options);

const LINE = 'voxel "kvx/a.kvx" { tile 1 }\n';
const SOUND = { 'blood.def': LINE, 'kvx/a.kvx': BOX };
const BROKEN = BOX.subarray(0, 900);
const FOREIGN = boxKvx([8, 8, 8], { palette: TEST_PALETTE });

describe('a pack with a DEF', () => {
  const PLANTED = [
    ['error missing-file blood.def:2', { 'blood.def': `${LINE}voxel "b.kvx" { tile 2 }` }],
    ['error missing-file blood.def:2', { 'blood.def': `${LINE}include more.def` }],
    ['error missing-file blood.def:2', { 'blood.def': `${LINE}tilefromtexture 1 { file "a.png" }` }],
    [
      'error duplicate-tile b.def:1',
      { 'blood.def': `${LINE}include b.def`, 'b.def': 'voxel b.kvx { tile0 0 tile1 5 }', 'b.kvx': BOX },
    ],
    ['warning duplicate-tile blood.def:2', { 'blood.def': LINE + LINE }],
    [
      'warning late-ifmatch blood.def:2',
      { 'blood.def': `${LINE}voxel b.kvx { tile 1 ifmatch { size 4 4 } }`, 'b.kvx': BOX },
    ],
    ['error syntax blood.def:1', { 'blood.def': LINE.replace(' }', '}') }],
    ['error include-cycle blood.def:2', { 'blood.def': `${LINE}include blood.def` }],
    ['error not-kvx blood.def:2', { 'blood.def': `${LINE}voxel b.bin { tile 2 }`, 'b.bin': BOX }],
    ['warning unused-model kvx/b.kvx', { 'kvx/b.kvx': BOX }],
    ['warning unused-def more.def', { 'more.def': 'voxel b.kvx { tile 2 }', 'b.kvx': BOX }],
    ['error damaged kvx/a.kvx', { 'kvx/a.kvx': BROKEN }],
    ['error damaged TILES020.ART', { 'TILES020.ART': standInGame('blood')['game/TILES000.ART'].subarray(0, 99) }],
  ];

  test.each(PLANTED)('%s, in a folder and in a ZIP', async (expected, change) => {
    const files = { ...SOUND, ...change };
    const at = (top) => [expected.replace(/ (?=\S+$)/, ` ${top}/`)];
    expect(await packFaults(files)).toEqual(at('pack'));
    expect(await faultsIn({ 'p.zip': zipOf(files) }, { path: 'p.zip' })).toEqual(at('p.zip'));
  });

  test.each([
    ['nothing', {}],
    [
      'a model in a comment',
      { 'blood.def': `${LINE}//voxel "b c.kvx" { tile 1 }\n/* voxel gone.kvx */`, 'b c.kvx': BROKEN },
    ],
    [
      'an include in a comment',
      { 'blood.def': `${LINE}//include x.def`, 'x.def': 'voxel b.kvx { tile 1 }', 'b.kvx': BROKEN },
    ],
    [
      'a DEF that the readme offers',
      { 'readme.txt': 'Add -mh x.def', 'x.def': 'voxel b.kvx { tile 1 }', 'b.kvx': BOX },
    ],
    ["another port's DEF", { 'blood-raze.def': 'voxel b.kvx { tile 1 }', 'bloodgdx.def': LINE, 'b.kvx': BOX }],
    [
      'a palette that differs at 255',
      {
        'blood.def': `${LINE}voxel b.kvx { tile 2 } voxel c.kvx { tile 3 }`,
        'b.kvx': BOX,
        'c.kvx': changedKvx(({ palette }) => palette.fill(9, 765)),
      },
    ],
    [
      'different conditions',
      {
        'blood.def': `${LINE}${[5, 6].map((crc) => `voxel b.kvx { ifmatch { crc32 ${crc} } tile 1 }`).join('\n')}`,
        'b.kvx': BOX,
      },
    ],
    ["macOS's additions", { '__MACOSX/kvx/a.kvx': 'junk', 'kvx/._a.kvx': 'junk' }],
  ])('%s raises no alarm', async (_, change) => {
    for (const target of ['eduke32', 'raze']) expect(await packFaults({ ...SOUND, ...change }, { target })).toEqual([]);
  });

  test('a missing file gets a guess', async () => {
    const files = {
      'sw.def': 'voxel crate.kvx { tile 1 }\nvoxel kvx/barel.kvx { tile 2 }',
      'kvx/crate.kvx': BOX,
      'kvx/barrel.kvx': BOX,
    };
    const [moved, mistyped] = await findingsIn(inFolder(files));
    expect([moved.hint, mistyped.hint]).toEqual(['Did you mean "kvx/crate.kvx"?', 'Did you mean "kvx/barrel.kvx"?']);
  });

  test('a backslash will do for EDuke32 but not for Raze', async () => {
    const files = { ...SOUND, 'blood.def': LINE.replace('/', '\\') };
    expect(await packFaults(files)).toEqual([]);
    expect(await packFaults(files, { target: 'raze' })).toEqual(['warning path-spelling pack/blood.def:1']);
  });

  test('a model outside the pack will not travel with it', async () => {
    const files = { 'pack/sw.def': 'voxel ../a.kvx { tile 1 }', 'a.kvx': BOX };
    expect(await faultsIn(files)).toEqual(['warning outside-pack pack/sw.def:1']);
  });

  test('the first model that finds no slot is named', async () => {
    const blocks = (count) => Array.from({ length: count }, (_, at) => LINE.replace('1', 7000 + at)).join('');
    expect(await packFaults({ ...SOUND, 'blood.def': blocks(1024) })).toEqual([]);
    const files = { ...SOUND, 'blood.def': blocks(1030) };
    expect(await packFaults(files)).toEqual(['error too-many-voxels pack/blood.def:1025']);
    expect(await packFaults(files, { target: 'raze' })).toEqual([]);
    expect(await faultsIn({ ...inFolder(files), ...standInGame('blood') }, { gameDir: 'game' })).toEqual([
      'error too-many-voxels pack/blood.def:1024',
    ]);
  });

  test('a pack is checked for the one port that it is for, unless another is named', async () => {
    const files = { 'blood-raze.def': LINE.replace(' }', '}'), 'kvx/a.kvx': BOX };
    expect(await packFaults(files)).toEqual([]);
    expect(await packFaults(files, { target: 'eduke32' })).toEqual(['warning no-entry pack']);
  });

  test('packs in one folder are kept apart, and a ZIP must have its pack at the top', async () => {
    const module = { 'props.def': LINE, 'kvx/a.kvx': BOX };
    const files = {
      ...inFolder(SOUND, 'one'),
      ...inFolder(module, 'two'),
      'three.zip': zipOf(inFolder(SOUND, 'top')),
      'four.zip': 'PK\x03\x04',
    };
    expect(await packFaults(files)).toEqual(['error damaged pack/four.zip', 'warning no-entry pack/three.zip']);
  });

  test('one DEF, or a folder of them, is checked without the rest of its pack', async () => {
    const files = inFolder({ 'def/a.def': LINE, 'kvx/a.kvx': BROKEN, 'kvx/b.kvx': BROKEN });
    for (const path of ['pack/def/a.def', 'pack/def'])
      expect(await faultsIn(files, { path })).toEqual(['error damaged pack/kvx/a.kvx']);
  });

  test("a GRP's upper case is no fault", async () => {
    const grp = writeGrp([
      { name: 'DUKE3D.DEF', bytes: bytesOf('voxel a.kvx { tile 1 }') },
      { name: 'A.KVX', bytes: BOX },
    ]);
    expect(await faultsIn({ 'mod.grp': grp }, { path: 'mod.grp', strict: true })).toEqual([]);
  });

  test.skipIf(process.platform === 'win32')('a link back to the pack is not followed', async () => {
    const { lookup, root, at } = onDisk(SOUND);
    symlinkSync(root, at('kvx/loop'));
    expect(await checkFiles([root], lookup)).toEqual({ findings: [], models: 1, targets: ['eduke32'] });
  });
});

test.each([
  ['tile-range', { first: 6144 }],
  ['art-prefix', { hasPrefix: true }],
  ['tile-range', { tiles: [{ ...EMPTY_TILE, animation: { frames: 3, type: 'backward', speed: 1 } }] }],
])('an ART file for DOS gets %s', async (code, change) => {
  const files = { 'a.art': writeArt({ first: 2, tiles: [EMPTY_TILE], ...change }) };
  expect(await faultsIn(files, { path: 'a.art', target: 'dos' })).toEqual([`error ${code} a.art`]);
});

test('what a port merely ignores is shown only when strict', async () => {
  const files = { 'sw.def': 'voxel a.kvx { ifmatch { size 8 8 } tile 1 rotate }', 'a.kvx': BOX };
  for (const target of ['eduke32', 'raze']) {
    expect(await packFaults(files, { target })).toEqual([]);
    expect(await packFaults(files, { target, strict: true })).toEqual(['warning ignored-by-port pack/sw.def:1']);
  }
});

describe('models side by side', () => {
  const MODELS = { 'a.kvx': BOX, 'b.kvx': BOX, 'c.kvx': FOREIGN };

  test('the odd palette is named, but only if most agree', async () => {
    expect(await packFaults(MODELS)).toEqual(['warning palette-differs pack/c.kvx']);
    expect(await packFaults({ ...MODELS, 'd.kvx': FOREIGN })).toEqual([]);
  });

  test("the game's palette outvotes the pack, if the pack is for that game", async () => {
    const files = {
      ...inFolder({ ...SOUND, 'kvx/a.kvx': FOREIGN }),
      ...standInGame('blood'),
      ...standInGame('sw', 'sw'),
    };
    expect(await faultsIn(files, { usualGameDir: 'game' })).toEqual(['error palette-differs pack/kvx/a.kvx']);
    expect(await faultsIn(files, { usualGameDir: 'sw' })).toEqual([]);
  });

  test('a model with far more faces than the rest is named', async () => {
    const files = {
      'a.kvx': BOX,
      'b.kvx': BOX,
      'c.kvx': BOX,
      'd.kvx': boxKvx([24, 24, 24]),
      'e.kvx': boxKvx([40, 40, 40]),
    };
    const findings = await findingsIn(inFolder(files));
    expect(findings).toMatchObject([{ code: 'heavy-model', file: 'pack/e.kvx' }]);
    expect(findings[0].message).toContain('9,600 faces, 25 times');
  });
});

describe('SWVOXFIL.TXT', () => {
  const list = (...lines) => inFolder({ 'SWVOXFIL.TXT': lines.join('\n'), 'a.kvx': BOX, 'b.kvx': BOX });

  test.each([
    ['2 1 b.kvx\n3 2 kvx/gone.kvx', 'error missing-file pack/SWVOXFIL.TXT:3'],
    ['1 1 b.kvx', 'error duplicate-tile pack/SWVOXFIL.TXT:2'],
    ['2 0 b.kvx', 'error duplicate-id pack/SWVOXFIL.TXT:2'],
    ['2 256 b.kvx', 'error too-many-voxels pack/SWVOXFIL.TXT:2'],
    ['6144 1 b.kvx', 'error tile-range pack/SWVOXFIL.TXT:2'],
    ['2 b.kvx', 'error syntax pack/SWVOXFIL.TXT:2'],
    ['', 'warning unused-model pack/b.kvx'],
    ['# 2 1 b.kvx', undefined],
    ['2 1 b.kvx\n3 0 a.kvx', undefined],
  ])('%j gives %s', async (lines, expected) => {
    expect(await faultsIn(list('1 0 a.kvx', lines), { target: 'dos' })).toEqual(expected ? [expected] : []);
  });

  test('DOS needs short names', async () => {
    const files = inFolder({ 'SWVOXFIL.TXT': '1 0 long-crate.kvx', 'long-crate.kvx': BOX });
    expect(await faultsIn(files, { target: 'dos' })).toEqual(['error dos-name pack/SWVOXFIL.TXT:1']);
    expect(await faultsIn(files)).toEqual([]);
  });

  test("the game's own lines must be kept, and their models are the game's", async () => {
    const [game, added] = [standInGame('sw'), ['1 1 a.kvx', '2 2 b.kvx']];
    expect(await faultsIn({ ...list(...STOCK_SWVOXFIL, ...added), ...game }, { gameDir: 'game' })).toEqual([]);
    expect(await faultsIn(list(...STOCK_SWVOXFIL, '# Added by voxtool', ...added))).toEqual([]);
    expect(await faultsIn({ ...list(...added), ...game }, { gameDir: 'game' })).toEqual([
      'warning stock-voxels-lost pack/SWVOXFIL.TXT',
    ]);
  });
});

describe('VOXELDEF', () => {
  const doom = (text, more) => ({ VOXELDEF: `MEDIA = "medkit"\n${text}`, 'voxels/medkit.kvx': BOX, ...more });

  test.each([
    ['error missing-file pack/VOXELDEF:2', doom('STIM = "gone"')],
    ['error duplicate-tile pack/VOXELDEF:2', doom('media = "voxels/other.kvx"', { 'voxels/other.kvx': BOX })],
    ['error syntax pack/VOXELDEF:2', doom('STIM = "medkit" { scale = 2 }')],
    [undefined, doom('STIM = "voxels/MedKit.kvx"')],
    ['warning unused-model pack/voxels/crate.kvx', doom('', { 'voxels/crate.kvx': BOX })],
    [undefined, doom('MEDI = "MEDKIT"\n// STIM = "crate"', { 'voxels/crate.kvx': BOX, 'voxels/bon1a.kvx': BOX })],
    [undefined, doom('', { 'voxels/crate.kvx': BOX, 'sprites/CRATE0.png': '' })],
  ])('case %#: %s', async (expected, files) => expect(await packFaults(files)).toEqual(expected ? [expected] : []));

  test("a model's own palette is wrong only if it is overridden", async () => {
    const check = (text) =>
      faultsIn(
        { ...inFolder(doom(text, { 'voxels/medkit.kvx': FOREIGN })), ...standInGame('doom') },
        { gameDir: 'game' },
      );
    expect(await check('')).toEqual(['warning palette-differs pack/voxels/medkit.kvx']);
    expect(await check('{ overridepalette }')).toEqual(['error palette-differs pack/voxels/medkit.kvx']);
  });

  test('a WAD has its models between two markers', async () => {
    const wad = wadOf(['VOXELDEF', 'MEDI = "kit"'], 'VX_START', ['KIT', BROKEN], 'VX_END');
    expect(await faultsIn({ 'a.wad': wad }, { path: 'a.wad' })).toEqual(['error damaged a.wad/KIT']);
  });
});

describe("Blood's chain", () => {
  /** The stand-in game with a model for tile 10, by these three links. */
  function patched({ view = 'voxel', id = 7, resource = {} } = {}) {
    const game = standInGame('blood', 'pack');
    const art = readArt(game['pack/TILES000.ART']);
    art.tiles[STOCK.plain].view = view;
    return {
      ...game,
      'pack/TILES000.ART': writeArt(art),
      'pack/VOXEL.DAT': writeVoxelDat(withVoxelId(readVoxelDat(game['pack/VOXEL.DAT']), STOCK.plain, id)),
      'pack/BLOOD.RFF': writeRff([
        ...readArchive(game['pack/BLOOD.RFF']),
        { name: 'NEW.KVX', bytes: BOX, id: 7, ...resource },
      ]),
    };
  }
  const NEW = 'pack/BLOOD.RFF/NEW.KVX';

  test.each([
    [{}, []],
    [{ view: 'single' }, ['error chain-no-view pack/TILES000.ART']],
    [{ id: -1 }, ['error chain-no-id pack/VOXEL.DAT', `warning unused-model ${NEW}`]],
    [{ id: 8 }, ['error chain-no-model pack/VOXEL.DAT', `warning unused-model ${NEW}`]],
    [{ resource: { id: undefined } }, [`error rff-no-id ${NEW}`, 'error chain-no-model pack/VOXEL.DAT']],
    [{ id: 300, resource: { id: 300 } }, [`error too-many-voxels ${NEW}`]],
    [{ resource: { bytes: changedKvx(({ mips }) => mips.splice(1)) } }, [`error few-mips ${NEW}`]],
    [{ resource: { bytes: FOREIGN } }, [`error palette-differs ${NEW}`]],
  ])('case %#: each link is held against the others', async (links, expected) => {
    expect(await faultsIn(patched(links), { target: 'dos', strict: true })).toEqual(expected);
  });

  test('two models with one id, and a name in lower case, are caught in a plain RFF', async () => {
    const rff = writeRff(['A', 'B', 'C'].map((stem, at) => ({ name: `${stem}.KVX`, bytes: BOX, id: at + 1 })));
    // The cipher is an XOR, so a bit that is flipped in the stored dictionary is flipped in the plain one.
    const entry = (at) => rff.length - 48 * (3 - at);
    rff[entry(0) + 44] ^= 1 ^ 2;
    rff[entry(2) + 36] ^= 32;
    expect(await faultsIn({ 'a.rff': rff }, { path: 'a.rff' })).toEqual([
      'error duplicate-id a.rff/A.KVX',
      'error letter-case a.rff/c.KVX',
    ]);
  });

  test('BLOOD.RFF by itself is checked with the files beside it', async () => {
    expect(await faultsIn(patched({ view: 'single' }), { path: 'pack/BLOOD.RFF' })).toEqual([
      'error chain-no-view pack/TILES000.ART',
    ]);
  });

  test('a link that is left to the game is taken to hold until the game is given', async () => {
    const { 'pack/VOXEL.DAT': table } = patched();
    const files = { 'pack/VOXEL.DAT': table, ...standInGame('blood') };
    expect(await faultsIn(files, { target: 'dos' })).toEqual([]);
    files['game/TILES000.ART'] = patched()['pack/TILES000.ART'];
    expect(await faultsIn(files, { target: 'dos', gameDir: 'game' })).toEqual(['error chain-no-model pack/VOXEL.DAT']);
  });

  test('dummytile breaks the chain, and a voxel from the DEF makes up for it', async () => {
    const check = (text) =>
      faultsIn({ ...inFolder({ ...SOUND, 'blood.def': text }), ...standInGame('blood') }, { gameDir: 'game' });
    expect(await check(`${LINE}dummytile ${STOCK.voxel} 8 8`)).toEqual(['error chain-no-view pack/blood.def:2']);
    expect(await check(`${LINE.replace('1', STOCK.voxel)}dummytile ${STOCK.voxel} 8 8`)).toEqual([]);
  });
});
