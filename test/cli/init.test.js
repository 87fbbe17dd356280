import { readFileSync } from 'node:fs';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { readBindings } from '../../src/mod/packs/index.js';
import { diskLookup } from '../../src/node/disk/disk-lookup.js';
import { absolutePath } from '../../src/node/disk/user-paths.js';
import { repository, workspace } from '../support/cli.js';
import { playerFiles } from '../support/mesh-files.js';
import { boxKvx, standInGame } from '../support/stand-in-game.js';

const sample = (name) => readFileSync(repository('samples', name));
const projectIn = (w, folder = '.') => parse(w.text(`${folder}/voxtool.toml`));

/** Each tile or sprite of a mod with its scale, its spin and the bytes of its model. */
function mappingOf(w, name, target) {
  const lookup = diskLookup();
  const { bindings } = readBindings(absolutePath(w.path(name)), lookup, { target });
  return bindings.flatMap(({ tile, sprite, scale, spin, path }) =>
    path ? [[tile ?? sprite, scale, spin, lookup.read(path)]] : [],
  );
}

const PACK = {
  'pack/blood.def': 'include defs\\all.def\r\ninclude "hacks/maps.def"\r\n',
  'pack/defs/all.def': `define LAMP 700
voxel "kvx/a.kvx" { tile 10 tile0 20 tile1 23 scale 0.5 }
voxel "KVX/B #1.KVX" { tile LAMP rotate }
voxel "kvx/a.kvx" { tile 30 }
// voxel "kvx/a.kvx" { tile 40 }
voxel "kvx/gone.kvx" { tile 50 }
tint { pal 1 red 3 }`,
  'pack/kvx/a.kvx': boxKvx([4, 4, 6], { pivot: [1, 2.5, 6] }),
  'pack/kvx/b #1.kvx': boxKvx([6, 4, 4], { index: 245 }),
  'pack/hacks/maps.def': 'mapinfo { mapfile "E1M1.MAP" mhkfile "hacks/e1m1.mhk" }',
  'pack/hacks/e1m1.mhk': 'sprite 1 angoff 512',
};

test.each(['pack/blood.def', 'pack'])('from %s, a build gives the same tiles, scales, spins and models', (source) => {
  const w = workspace(PACK);
  const { status, stderr } = w.run('init', source);
  expect(status).toBe(0);
  expect(stderr).toMatch(/all\.def:6: "kvx\/gone.kvx" is missing/);
  expect(projectIn(w, 'pack')).toMatchObject({
    game: 'blood',
    'def-lines': ['define LAMP 700', 'tint { pal 1 red 3 }'],
    includes: ['hacks/maps.def'],
    'extra-files': ['hacks/e1m1.mhk'],
    model: [{ tile: [10, '20-23'], 'draw-scale': 0.5 }, { tile: 700, spin: true }, { tile: 30 }],
  });
  expect(w.run('build', 'pack')).toMatchObject({ status: 0, stderr: '' });
  for (const target of ['eduke32', 'raze']) {
    expect(mappingOf(w, `pack/dist/${target}/pack.zip`, target)).toEqual(mappingOf(w, 'pack/blood.def', 'eduke32'));
  }
});

test("a VOXELDEF's frame wins over its whole sprite", () => {
  const kvx = boxKvx([4, 4, 4], { pivot: [2, 2, 4] });
  const list = 'MEDI = "one" { scale = 0.5 }\nMEDIB = "two" { spin = 70 }\nSTIM = "one" {}';
  const w = workspace({ VOXELDEF: list, 'voxels/one.kvx': kvx, 'voxels/two.kvx': kvx });
  w.run('init', 'VOXELDEF');
  const { game, model } = projectIn(w);
  expect([game, model[1], model[0].sprite.length, model[2].sprite]).toEqual([
    'doom',
    { source: 'voxels/two.kvx', sprite: 'MEDIB', 'spin-speed': 70 },
    28,
    'STIM',
  ]);
  expect(w.run('build').status).toBe(0);
});

test('from a folder, models take the tiles that they are named after, or else free ones', () => {
  const models = {
    'mod/0517.kvx': boxKvx(),
    'mod/meshes/crate.3ds': sample('crate.3ds'),
    'mod/meshes/crate.png': sample('crate.png'),
  };
  const w = workspace({ ...standInGame('sw'), ...models, 'mod/z.kvx': boxKvx(), 'mod/dist/dos/Z.KVX': boxKvx() });
  expect(w.run('init', 'mod', '--game-dir', 'game', '--tile', '19').status).toBe(0);
  expect(projectIn(w, 'mod')).toMatchObject({
    game: 'sw',
    'game-dir': '../game',
    model: [
      { source: '0517.kvx', tile: 517 },
      { source: 'meshes/crate.3ds', tile: 19 },
      { source: 'z.kvx', tile: 25 },
    ],
  });
  expect(w.run('build', 'mod')).toMatchObject({ status: 0, stderr: '' });
});

test('a KVX that has been changed since, as its backup shows, is taken in place of its mesh', () => {
  const w = workspace({ 'crate.3ds': sample('crate.3ds'), 'CRATE.KVX': boxKvx(), 'CRATE.KVX.bak': boxKvx([4, 4, 4]) });
  expect(w.run('init').stderr).toContain('note: left out crate.3ds: the KVX of that name has been changed');
  expect(projectIn(w).model).toEqual([{ source: 'CRATE.KVX', tile: 6000 }]);
});

test('a KVX that convert wrote beside its mesh is left out, with a note', () => {
  const others = { 'crate.kv6': boxKvx(), 'old/crate.kvx': boxKvx() };
  const w = workspace({ 'crate.3ds': sample('crate.3ds'), 'crate.png': sample('crate.png'), ...others });
  w.run('convert', 'crate.3ds', '--size', 8);
  expect(w.run('init').stderr).toContain('note: left out crate.kvx: where a mesh and a KVX share a name');
  expect(projectIn(w).model).toMatchObject([
    { source: 'crate.3ds', tile: 6000 },
    { source: 'crate.kv6', tile: 6001 },
    { source: 'old/crate.kvx', tile: 6002 },
  ]);
});

test('a mesh that has a KVX in another folder is left out, and one of the same name that has none stays', () => {
  const meshes = ['a/tris', 'b/tris', 'chest'].map((name) => [`meshes/${name}.md2`, sample('chest.md2')]);
  const w = workspace({ ...Object.fromEntries(meshes), 'voxels/a/tris.kvx': boxKvx(), 'voxels/CHEST.KVX': boxKvx() });
  expect(w.run('init').stderr).toMatch(/left out \S+, \S+: another folder has a KVX of that name/);
  const sources = projectIn(w).model.map(({ source }) => source);
  expect(sources.sort()).toEqual(['meshes/b/tris.md2', 'voxels/CHEST.KVX', 'voxels/a/tris.kvx']);
});

test('the frames that convert wrote are one animation on tiles in a row, and other numbered files are not', () => {
  const boxes = ['6002', 'tile000', 'tile001', 'tree001', 'tree002', 'urn000'].map((name) => [`${name}.kvx`, boxKvx()]);
  const w = workspace({ ...Object.fromEntries(boxes), 'urn001.kvx': boxKvx([4, 4, 4]) });
  w.run('convert', repository('samples/chest.md2'), '--frames', '0-2', '--size', 8, '-o', 'lid');
  expect(w.run('init', '--palette', 'builtin').stderr).toContain('chest002.kvx as the frames of one animation');
  expect(projectIn(w).model).toEqual([
    { source: '6002.kvx', tile: 6002 },
    { source: 'lid/chest000.kvx', tile: 6003, animate: 'forward', 'animate-to': 6005 },
    { source: 'lid/chest001.kvx', tile: 6004 },
    { source: 'lid/chest002.kvx', tile: 6005 },
    { source: 'tile000.kvx', tile: 0 },
    { source: 'tile001.kvx', tile: 1 },
    { source: 'tree001.kvx', tile: 6000 },
    { source: 'tree002.kvx', tile: 6001 },
    { source: 'urn000.kvx', tile: 6006 },
    { source: 'urn001.kvx', tile: 6007 },
  ]);
  expect(w.run('build', '--target', 'raze').status).toBe(0);
  w.run('init', 'lid', '--game', 'doom');
  expect(projectIn(w, 'lid').model.map(({ sprite }) => sprite)).toEqual(['V001A', 'V001B', 'V001C']);
});

test("the mesh keeps the tile that it shares a name with, in any letter case and as a player's folder", () => {
  const copies = { 'TILE17.KVX': boxKvx(), 'bob.v2.kvx': boxKvx() };
  const w = workspace({ 'tile17.md2': sample('chest.md2'), ...playerFiles('bob.v2'), ...copies });
  expect(w.run('init').status).toBe(0);
  expect(projectIn(w).model).toMatchObject([
    { source: 'bob.v2', tile: 6000 },
    { source: 'tile17.md2', tile: 17 },
  ]);
});

test.each(['blood', 'doom'])('with no game installed, a project for %s builds all the same', (game) => {
  const w = workspace({ 'cannon.asc': sample('cannon.asc') });
  expect(w.run('init', '--game', game).status).toBe(0);
  expect(w.run('build').status).toBe(0);
});

test('an earlier project is kept, also with -o', () => {
  const w = workspace({ 'a.kvx': boxKvx(), 'voxtool.toml': '# mine', 'other/p.toml': '# mine too' });
  w.run('init');
  w.run('init', '-o', 'other/p.toml');
  expect([w.text('voxtool.toml.bak'), w.text('other/p.toml.bak')]).toEqual(['# mine', '# mine too']);
  expect(parse(w.text('other/p.toml')).model[0].source).toBe('../a.kvx');
});

test('it writes nothing for an empty folder or an impossible target', () => {
  const w = workspace({ 'empty/readme.txt': '', 'a.kvx': boxKvx() });
  expect(w.run('init', 'empty', '--game', 'sw')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no models'),
  });
  expect(w.run('init', '--game', 'duke3d', '--target', 'dos').status).toBe(2);
  expect(w.files()).toEqual(['a.kvx', 'empty/readme.txt']);
});

test('new tiles start lower if they would run past the last one of DOS', () => {
  const w = workspace({
    ...standInGame('blood'),
    'mod/a.kvx': boxKvx(),
    'mod/b.kvx': boxKvx(),
    'mod/6143.kvx': boxKvx(),
  });
  expect(w.run('init', 'mod', '--game-dir', 'game', '--target', 'dos', '--tile', '6142').stderr).toBe('');
  expect(projectIn(w, 'mod').model.map(({ tile }) => tile)).toEqual([6143, 6141, 6142]);
});

test('it tells if the project that it wrote will not build', () => {
  const w = workspace({ 'blood.def': 'voxel a.kvx { tile 1 scale 40 }', 'a.kvx': boxKvx() });
  expect(w.run('init').stderr).toMatch(/voxtool\.toml:\d+: mend this before building: draw-scale must be/);
});
