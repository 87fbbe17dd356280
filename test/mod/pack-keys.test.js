// The keys by which a project says what the large packs say, and the scripts that each port gets for them.

import { crc32 } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { EMPTY_TILE } from '../../src/core/tile.js';
import { writeGrp } from '../../src/formats/archive/grp.js';
import { writeArt } from '../../src/formats/game/art.js';
import { readKvx } from '../../src/formats/voxel/kvx.js';
import { BOX, changedKvx, faultsIn, onDisk } from '../support/packs.js';
import { builtProject } from '../support/projects.js';
import { STOCK, standInGame } from '../support/stand-in-game.js';

/** No writer of ours would give these bytes again. */
const ODD = changedKvx(({ mips, palette }) => mips.splice(1) && palette.reverse());
const DEFS = { eduke32: 'duke3d.def', raze: 'duke3d-raze.def', buildgdx: 'dukegdx.def' };

async function build(body, { top = 'palette = "a.kvx"', game = 'duke3d', files } = {}) {
  const head = `name = "mod"\ngame = "${game}"\ntargets = ["eduke32", "raze", "buildgdx"]\n${top}`;
  const text = `${head}\n[defaults]\nas-is = true\nfallback = false\n${body}`;
  const built = await builtProject(onDisk({ 'a.kvx': BOX, 'Sub/B.KVX': ODD, 'voxtool.toml': text, ...files }).root);
  return { ...built, def: (target) => built.lines(target, DEFS[target]) };
}
const list = (...rows) => `[[list]]\nmodels = [\n${rows.map((row) => `{ source = "a.kvx", ${row} },\n`).join('')}]\n`;

describe('as-is', () => {
  test('one entry reaches every port with its bytes and its path', async () => {
    const { zips, def } = await build('[[model]]\nsource = "sub/b.kvx"\ntile = ["5-7", 9]');
    for (const target of Object.keys(DEFS)) {
      expect(def(target)).toEqual(['voxel "Sub/B.KVX" { tile0 5 tile1 7 tile 9 }']);
      expect(zips[target]['Sub/B.KVX']).toEqual(ODD);
    }
  });

  test('a model that asks for a change gets it, in that target alone', async () => {
    const { zips } = await build(list('tile = 1, raze.size = 4'));
    expect(readKvx(zips.raze['mod/a.kvx']).mips[0].size).toEqual([4, 4, 4]);
    expect(zips.eduke32['a.kvx']).toEqual(BOX);
  });

  test('BuildGDX gets a scaled model resized, unless it is to stay as it is', async () => {
    const { def, zips, notes } = await build(
      list('tile = 1, draw-scale = 0.5', 'tile = 2, draw-scale = 0.5, as-is = false'),
    );
    expect(def('buildgdx')).toEqual(['voxel "a.kvx" { tile 1 scale 0.5 }', 'voxel "mod/a-2.kvx" { tile 2 }']);
    expect(readKvx(zips.buildgdx['mod/a-2.kvx']).mips[0].size).toEqual([4, 4, 4]);
    expect(notes).toEqual([expect.stringMatching(/^voxtool.toml:10: only BuildGDX's classic renderer scales/)]);
  });
});

describe('if-match', () => {
  test.each(['"36x20 0xAD28D280"', '"size 36 20 crc32 2905133696"', '"crc32 -1389833600 size 36 20"'])(
    '%s is written for the one port that has conditions',
    async (match) => {
      const { def } = await build(list(`tile = 1, if-match = ${match}`));
      expect(def('eduke32')).toEqual(['voxel "a.kvx" { ifmatch { size 36 20 crc32 0xAD28D280 } tile 1 }']);
      expect([...def('raze'), ...def('buildgdx')]).toEqual(Array(2).fill('voxel "a.kvx" { tile 1 }'));
    },
  );

  test("true sums the game's tile by columns, or the add-on's, and a fallback comes after the test", async () => {
    const tile = { ...EMPTY_TILE, width: 3, height: 2, indices: Uint8Array.of(1, 2, 3, 4, 5, 255) };
    const art = { name: 'TILES000.ART', bytes: writeArt({ first: STOCK.plain, tiles: [tile] }) };
    const rows = list('tile = 10, if-match = true, fallback = true', 'tile = 10, if-match = true, group = "sea"');
    const { def } = await build(`[group.sea]\ngrp = "sea.dat"\nfilter = "duke.sea"\n${rows}`, {
      top: 'game-dir = "game"',
      files: { ...standInGame('duke3d'), 'game/sea.dat': writeGrp([art]) },
    });
    const sums = [Buffer.alloc(16 * 24, 40), Buffer.of(1, 4, 2, 5, 3, 255)].map((bytes) => crc32(bytes));
    const tests = def('eduke32').map((line) => /^(\w+) .*size (\d+ \d+) crc32 (\w+)/.exec(line));
    expect(tests.map(([, word, size, crc]) => [word, size, Number(crc)])).toEqual([
      ['voxel', '16 24', sums[0]],
      ['voxel', '3 2', sums[1]],
      ['tilefromtexture', '16 24', sums[0]],
    ]);
  });
});

describe('a group', () => {
  test("for an add-on loads by each port's own means", async () => {
    const rows = list('tile = 1, if-match = "8x8"', 'tile = 1, if-match = "9x9", group = "sea"');
    const { def, lines, notes } = await build(`[group.sea]\nfilter = "duke.vacation"\ngrp = "vacation.grp"\n${rows}`);
    const plain = 'voxel "a.kvx" { tile 1 }';
    expect(def('eduke32')).toEqual([8, 9].map((side) => `voxel "a.kvx" { ifmatch { size ${side} ${side} } tile 1 }`));
    expect(def('raze')).toEqual([plain]);
    expect(lines('raze', 'filter/duke.vacation/duke3d-raze.def')).toEqual(['include "mod/sea.def"']);
    expect(def('buildgdx')).toEqual([plain, 'includeif "vacation.grp" "mod/sea.def"']);
    expect([lines('raze', 'mod/sea.def'), lines('buildgdx', 'mod/sea.def'), notes]).toEqual([[plain], [plain], []]);
  });

  test('is left to the player, unless it is enabled: then it wins its tiles', async () => {
    const rows = list('tile = 1, spin = true, group = "more"', 'tile = 1');
    const [plain, spinning] = ['voxel "a.kvx" { tile 1 }', 'voxel "a.kvx" { tile 1 rotate }'];
    const optional = await build(`[group.more]\ndef = "extra.def"\n${rows}`);
    expect(optional.def('raze')).toEqual([plain, '// include "extra.def"']);
    expect(optional.lines('raze', 'extra.def')).toEqual([spinning]);
    expect((await build(`[group.more]\nenabled = true\n${rows}`)).def('raze')).toEqual([plain, spinning]);
  });
});

test('a tile animates through others, and BuildGDX is known not to run backward', async () => {
  const { def, notes } = await build(
    list(
      'tile = 4, animate = "oscillate", animate-to = 6',
      'tile = 9, animate = "backward", animate-to = 7, animation-speed = 2',
    ),
  );
  expect(def('eduke32').filter((line) => line.startsWith('anim'))).toEqual([
    'animtilerange 4 6 4 1',
    'animtilerange 9 7 2 3',
  ]);
  expect(notes).toEqual([expect.stringMatching(/:11: BuildGDX runs a tile .* none before/)]);
});

test("extras go to their ports, and a user's text stays a comment", async () => {
  const top = `palette = "a.kvx"\ntitle = "Urns"\nmod-version = "2.1"\nauthor = "Ann\\ninclude x.def"
def-lines = ['echo "Urns"']\nraze.includes = ["sky.def"]\nbuildgdx.extra-files = ["gdx.txt"]`;
  const files = { 'sky.def': 'skybox { }', 'gdx.txt': '' };
  const { def, zips } = await build(list('tile = 1, heading = "Pots", note = "a */ b\\rvoxel x { }"'), { top, files });
  expect(def('raze')).toEqual([
    '// Urns, version 2.1',
    '// By Ann',
    '// include x.def',
    '// Pots',
    'voxel "a.kvx" { tile 1 } // a * / b // voxel x { }',
    'echo "Urns"',
    'include "sky.def"',
  ]);
  expect(Object.values(zips).map((zip) => Object.keys(zip).slice(2))).toEqual([[], ['sky.def'], ['gdx.txt']]);
});

test('a project in several files is one, and a mistake is told in the file that has it', async () => {
  const split = (more) =>
    build(list('tile = 1'), {
      top: 'palette = "a.kvx"\nmodel-files = ["more/b.toml"]',
      files: { 'more/b.toml': more },
    });
  expect((await split(list('tile = 2'))).def('raze')).toEqual([1, 2].map((tile) => `voxel "a.kvx" { tile ${tile} }`));
  expect((await split(`name = "b"\n${list('tile = 2', 'tile = 1')}`)).mistakes).toEqual([
    'b.toml:1: a file of models cannot have "name"',
    'b.toml:5: tile 1 is used twice: a.kvx on line 11 of voxtool.toml has it too',
  ]);
});

test.each([
  [list('tile = 1, as-is = true, size = 4'), ':10: as-is and size do not go together'],
  [list('tile = 1, if-match = "36 by 20"'), ':10: if-match must be'],
  [list('tile = 1, if-match = true'), ":10: if-match = true needs the game's tiles"],
  [list('tile = 1, if-match = "8x8"', 'tile = 1, if-match = "9x9"'), ':11: tile 1 is used twice'],
  [list('tile = 5, animate = "forward", animate-to = 4'), ':10: tile 5 cannot animate to tile 4'],
  [list('tile = 9472'), ':10: tile 9472 is out of range'],
  [`[group.trees]\n${list('tile = 1, group = "tres"')}`, ':11: there is no group "tres"'],
  [`[group.a]\ndef = "DukeGDX.def"\n${list('tile = 1, group = "a"')}`, ':8: two DEFs are called DukeGDX.def'],
])('%j is refused at its line', async (body, message) => {
  expect((await build(body)).mistakes).toEqual([expect.stringContaining(message)]);
});

describe('BuildGDX', () => {
  test('needs the model on each view of a Blood tile', async () => {
    const options = { game: 'blood', top: 'game-dir = "game"', files: standInGame('blood') };
    const viewNotes = async (row) =>
      (await build(list(row), options)).notes.filter((note) => note.includes('each side'));
    expect(await viewNotes(`tile = ${STOCK.fiveViews}`)).toEqual([expect.stringContaining('tile = "30-34"')]);
    expect(await viewNotes('tile = 30, buildgdx.tile = "30-34"')).toEqual([]);
  });

  test('is checked by its own DEF and its own rules', async () => {
    const files = {
      'pack/a.kvx': BOX,
      'pack/duke3d.def': 'voxel gone.kvx { tile 1 }',
      'pack/dukegdx.def':
        'define URN 5\nvoxel a.kvx { tile 0x10 }\nvoxel a.kvx { tile 9472 }\nincludeif sea.grp sea.def',
    };
    const faults = await faultsIn(files, { target: 'buildgdx' });
    const lines = faults.filter((fault) => fault.startsWith('error')).map((fault) => fault.split(' ')[2]);
    expect(lines.sort()).toEqual([1, 2, 3, 4].map((line) => `pack/dukegdx.def:${line}`));
  });
});
