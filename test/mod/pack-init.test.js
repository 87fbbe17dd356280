// `init` on a pack loses nothing in silence.

import fc from 'fast-check';
import { zipSync } from 'fflate';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { checkProjectMaphacks } from '../../src/mod/checks/maphacks.js';
import { readProject } from '../../src/mod/project/read.js';
import { bytesOf, textOf } from '../support/archives.js';
import { initAndBuild } from '../support/moving-over.js';
import { onDisk } from '../support/packs.js';
import { boxKvx } from '../support/stand-in-game.js';

const MODELS = Object.fromEntries(
  ['urn', 'lamp', 'palm', 'spare'].map((name, at) => [`vox/${name}.kvx`, boxKvx([2, 2, 2 + at])]),
);
const DEFS = { eduke32: 'duke3d.def', raze: 'duke3d-raze.def', buildgdx: 'dukegdx.def' };

const movedOver = (files, source, options) => initAndBuild(source ? files : { ...MODELS, ...files }, source, options);

const PACK = {
  'duke3d.def': `// Urns by Ann

echo "Urns"
include crc.def
include maps/maps.def`,
  'crc.def': `// Pots

voxel "vox/urn.kvx" { ifmatch { size 8 8 crc32 0x10 } tile0 1 tile1 3 } // Urn // Ann
// Made by Bob
voxel "vox/lamp.kvx" { tile 7 scale 0.5 }
animtilerange 1 3 2 2
voxel "vox/palm.kvx" { ifmatch { size 9 9 } tile 1 }`,
  'plain.def': 'voxel vox/urn.kvx { tile0 1 tile1 3 }\nanimtilerange 1 3 2 2\necho "Urns"',
  'duke3d-raze.def': 'include plain.def\nvoxel vox/lamp.kvx { tile 7 scale 0.5 }\ninclude maps/maps.def',
  'dukegdx.def': 'include plain.def\nvoxel vox/lamp.kvx { tile 7 scale 0.5 rotate }\nincludeif vacation.grp sea.def',
  'filter/duke.vacation/duke3d-raze.def': 'include sea.def',
  'sea.def': 'voxel vox/palm.kvx { tile 1 }\nanimtilerange 1 3 2 2',
  'more.def': 'voxel vox/palm.kvx { tile 20 }',
  'maps/maps.def': 'mapinfo { mapfile "E1L1.map" mhkfile "maps/e1l1.mhk" }',
  'maps/e1l1.mhk': 'sprite 1 angoff 512',
  LICENSE: 'Free to all',
  'readme.txt': 'Urns',
};
const RUN = { animate: 'forward', 'animate-to': 3, 'animation-speed': 2 };

test('three ports become one list, in which only their differences stand', async () => {
  const { toml, text, warnings } = await movedOver(PACK);
  const urn = { source: 'vox/urn.kvx', 'if-match': '8x8 0x00000010', heading: 'Pots', note: 'Urn, Ann' };
  expect(toml.model).toEqual([
    { ...urn, tile: 1, ...RUN },
    { ...urn, tile: [2, 3] },
    { source: 'vox/lamp.kvx', tile: 7, 'draw-scale': 0.5, buildgdx: { spin: true }, heading: 'Pots' },
    { source: 'vox/palm.kvx', tile: 1, 'if-match': '9x9', ...RUN, group: 'vacation', heading: 'Pots' },
    { source: 'vox/palm.kvx', tile: 20, group: 'more' },
  ]);
  expect(toml).toMatchObject({
    targets: ['eduke32', 'raze', 'buildgdx'],
    description: 'Urns by Ann',
    'def-lines': ['echo "Urns"'],
    raze: { includes: ['maps/maps.def'] },
    group: { vacation: { filter: 'duke.vacation', grp: 'vacation.grp', def: 'sea.def' }, more: { def: 'more.def' } },
  });
  expect([text.includes('# Made by Bob\n[[model]]'), warnings]).toEqual([true, []]);
});

test.each(['folder', 'ZIP', 'ZIP with one folder'])(
  'from a %s, models, maphacks and texts keep their bytes and paths',
  async (kind) => {
    const files = Object.entries({ ...PACK, ...MODELS }).map(([name, data]) => [
      name,
      data.buffer ? data : bytesOf(data),
    ]);
    const inside = Object.fromEntries(files);
    const zipped = { 'pack.zip': zipSync(kind === 'ZIP' ? inside : { 'urns-main': inside }) };
    const { zips } = await (kind !== 'folder' ? movedOver(zipped, 'pack.zip') : movedOver(PACK));
    const kept = Object.fromEntries(files.filter(([name]) => !name.endsWith('.def')));
    for (const target of Object.keys(DEFS)) expect(zips[target]).toMatchObject(kept);
  },
);

test('what cannot move is told in one line for each kind', async () => {
  const { warnings } = await movedOver({
    'duke3d.def': `voxel vox/gone.kvx { tile 1 }\nvoxel vox/lost.kvx { tile 2 }
voxel vox/urn.kvx { tile 3 }\nvoxel vox/lamp.kvx { tile 3 wobble }
voxel urn.kv6 { ifmatch { size 4 4 } tile 4 }\ndummytile 4 8 8\nvoxel vox/palm.kvx { ifmatch { size 8 8 } tile 4 }`,
    'urn.kv6': MODELS['vox/urn.kvx'],
    'make.bat': '',
    'art/urn.psd': '',
  });
  expect(warnings).toEqual([
    'voxel has no option "wobble"',
    '"vox/gone.kvx", "vox/lost.kvx" are missing, so they are left out',
    '"urn.kv6" is not named .kvx, so it is converted',
    '"vox/palm.kvx" needs a change to its tile that now comes after it; move that from def-lines to early-def-lines',
    '"vox/urn.kvx", "urn.kv6" give way to later models on their tiles',
    '"art/urn.psd", "make.bat" stay out of the mods, unless extra-files names them',
  ]);
});

test.each([
  [undefined, 'blood', 'vox/urn.kvx', '"sw.def" is for another game'],
  ['sw', 'sw', 'vox/lamp.kvx', '"blood.def" is for another game'],
])('of a pack for two games, asking for %s gives %s alone', async (asked, game, source, warning) => {
  const files = {
    'blood.def': 'voxel vox/urn.kvx { tile 1 }',
    'sw.def': 'include b.def',
    'b.def': 'voxel vox/lamp.kvx { tile 2 }',
  };
  const { toml, warnings } = await movedOver(files, '', { game: asked });
  expect([toml.game, toml.model.map((model) => model.source)]).toEqual([game, [source]]);
  expect(warnings[0]).toContain(warning);
});

const URN = 'voxel "vox/urn.kvx" { tile 4 }';
const URN_IF = 'voxel "vox/urn.kvx" { ifmatch { size 8 8 } tile 4 }';

test.each([
  ['a tile that is erased first', ['undefinetilerange 2 5', URN]],
  ['a picture that a condition tests', ['define POT 4', 'dummytile POT 8 8', URN_IF]],
  ['an ART file that a condition tests', ['artfile { file "readme.txt" }', URN_IF]],
  ['a fallback after its condition', [URN_IF, 'tilefromtexture 4 { file "readme.txt" ifcrc 5 }']],
  ['an animation after its blank tile', [URN, 'dummytile 4 8 8', 'animtilerange 4 6 2 2']],
])('%s keeps its place', async (_, script) => {
  const { lines, warnings } = await movedOver({
    'duke3d.def': script.join('\n'),
    'duke3d-raze.def': URN,
    'readme.txt': '',
  });
  expect([lines('eduke32', 'duke3d.def').slice(-script.length), warnings]).toEqual([script, []]);
});

test('a DEF that is included again takes its tiles back', async () => {
  const { toml, warnings } = await movedOver({
    'duke3d.def': 'include a.def\nvoxel vox/lamp.kvx { tile 4 }\ninclude a.def',
    'a.def': URN,
  });
  expect(toml.model).toEqual([{ source: 'vox/urn.kvx', tile: 4 }]);
  expect(warnings).toEqual(['"vox/lamp.kvx" gives way to a later model on its tile']);
});

test('a list of maphacks stays among the includes, and a DEF in filter/ keeps the name that Raze gives it', async () => {
  const { toml, zips } = await movedOver({
    'duke3d-raze.def': `include maps/maps.def\n${URN}\nundefmodel 4`,
    'filter/duke.vacation/duke3d-raze.def': 'voxel vox/palm.kvx { tile 4 }\ninclude sky.def',
    'filter/duke.vacation/sky.def': 'undefmodel 5',
    'maps/maps.def': PACK['maps/maps.def'],
  });
  expect(toml).toMatchObject({
    includes: ['maps/maps.def'],
    group: { vacation: { 'def-lines': ['include sky.def'] } },
  });
  expect(Object.keys(zips.raze)).toContain('filter/duke.vacation/sky.def');
});

test('the comments of a SWVOXFIL.TXT come along', async () => {
  const list = '# Urns by Ann\r\n4 70 vox/urn.kvx # Urn\r\n5 71 vox/lamp.kvx\r\n# The end';
  const { toml, text } = await movedOver({ 'SWVOXFIL.TXT': list });
  expect(toml.model.map(({ note }) => note)).toEqual(['Urn', undefined]);
  expect(text).toMatch(/# Urns by Ann\n\[\[model\]\][\s\S]*# The end\n$/);
});

test('all that a manifest loses is named', async () => {
  const dependencies = { addons: [{ id: 'a', version: '>2' }], features: ['Models'] };
  const manifest = { id: 'urns', type: 'TC', game: { name: 'Duke3D', version: 'Duke3D_13D' }, dependencies };
  const { warnings } = await movedOver({ 'duke3d.def': URN, 'addon.json': JSON.stringify(manifest) });
  const lost = '"type", "game.version", "dependencies.features", "dependencies.addons.version"';
  expect(warnings).toEqual([`${lost} have no keys in a project, so addon.json loses them`]);
});

test('a source that is not in source-dir is told where paths start', async () => {
  const project = 'game = "sw"\npalette = "builtin"\nsource-dir = "vox"\n[[model]]\nsource = "new.3ds"\ntile = 1';
  const { lookup, at } = onDisk({ ...MODELS, 'new.3ds': '', 'voxtool.toml': project });
  expect(readProject(at('voxtool.toml'), lookup).mistakes[0].hint).toContain('start at source-dir');
});

test('a mapinfo among the models is still checked, and reaches Refreshed Supply', async () => {
  const files = {
    'blood.def': `${URN}\nmapinfo { mapfile "E1M1.MAP" mapmd4 ${'a'.repeat(32)} mhkfile "m/a.mhk" }`,
    'm/a.mhk': 'sprite 1 notmd\nsprite 2 angof 5',
  };
  const { text, zips } = await movedOver(files, '', { targets: ['eduke32', 'refreshed-supply'] });
  expect(textOf(zips['refreshed-supply']['defs/levelHacks/E1M1.txt'])).toContain('sprite 1 novoxel');
  const { lookup, at } = onDisk({ ...MODELS, ...files, 'voxtool.toml': text });
  const { project } = readProject(at('voxtool.toml'), lookup);
  expect(checkProjectMaphacks(project, 'eduke32', [], lookup)).toMatchObject([{ code: 'unknown-statement', line: 2 }]);
});

test('a long pack gets a line for each model, under its headings, and an idle model can be turned on', async () => {
  const urns = Array.from({ length: 21 }, (_, at) => `voxel vox/urn.kvx { tile ${100 + at} } // Urn ${at}\r\n`).join(
    '',
  );
  const def = `// Urns\r\n\r\n${urns}\r\n// Lamps\r\n\r\n// voxel "vox\\spare.kvx" { tile 8 } // Bob\r\nvoxel vox/lamp.kvx { tile 9 }`;
  const { text } = await movedOver({ 'sw.def': def });
  const lists = parse(text.replace('# { source', '{ source')).list;
  expect(lists.map(({ heading, models }) => [heading, models.length, models[0]])).toEqual([
    ['Urns', 21, { source: 'vox/urn.kvx', tile: 100, note: 'Urn 0' }],
    ['Lamps', 2, { source: 'vox/spare.kvx', tile: 8, note: 'Bob' }],
  ]);
});

/** What each tile ends up with, by its conditions, in a script that has one block on a line. */
function tilesOf(lines, hasConditions) {
  const tiles = {};
  for (const line of lines.filter((each) => each.startsWith('voxel'))) {
    const [first, last] = /tile0 (\d+) tile1 (\d+)/.exec(line)?.slice(1).map(Number) ?? [];
    const listed = [...line.matchAll(/tile (\d+)/g)].map(([, tile]) => Number(tile));
    const condition = (hasConditions && /size \d+/.exec(line)?.[0]) || '';
    const look = line.match(/vox\/\w+|scale [\d.]+|rotate/g).join();
    for (const tile of [1, 2, 3, 4].filter((each) => listed.includes(each) || (each >= first && each <= last))) {
      tiles[tile] = { ...(condition && tiles[tile]), [condition]: look };
    }
  }
  return tiles;
}

test('whatever the three scripts say, each port gets the same again', async () => {
  const block = fc
    .tuple(
      fc.constantFrom('urn', 'lamp', 'palm'),
      fc.constantFrom('', '', 'ifmatch { size 8 8 } ', 'ifmatch { size 9 9 } '),
      fc.constantFrom('tile 1', 'tile 2', 'tile 1 tile 4', 'tile0 1 tile1 3'),
      fc.constantFrom('', '', ' rotate', ' scale 0.5'),
    )
    .map(([name, ...words]) => `voxel "vox/${name}.kvx" { ${words.join('')} }`);
  const script = fc.array(block, { minLength: 1, maxLength: 5 });
  const property = fc.asyncProperty(fc.record({ eduke32: script, raze: script, buildgdx: script }), async (scripts) => {
    const files = Object.entries(DEFS).map(([target, name]) => [name, scripts[target].join('\n')]);
    const { lines, mistakes } = await movedOver(Object.fromEntries(files));
    expect(mistakes).toEqual([]);
    for (const [target, name] of Object.entries(DEFS)) {
      const hasConditions = target === 'eduke32';
      expect(tilesOf(lines(target, name), hasConditions)).toEqual(tilesOf(scripts[target], hasConditions));
    }
  });
  await fc.assert(property, { seed: 17, numRuns: 40 });
});
