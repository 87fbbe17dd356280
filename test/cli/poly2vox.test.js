import { readFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readModel } from '../../src/assets/model-files.js';
import { narrowColours } from '../../src/core/palette.js';
import { readKvx } from '../../src/formats/voxel/kvx.js';
import { openVxl } from '../../src/formats/voxel/vxl.js';
import { repository, workspace } from '../support/cli.js';
import { box, meshOf, objOf } from '../support/meshes.js';
import { TEST_PALETTE, voxelsOf } from '../support/models.js';

/** 4 along X, 2 along Y and 1 along Z, starting at 1, 3, 5. */
const BRICK = box([1, 3, 5], [5, 5, 6]);
const sample = (name) => readFileSync(repository('samples', name));
const fileIn = (folder, name) => readModel(folder.read(name), name);

function ascOf(parts) {
  const lines = objOf(parts).split('\n');
  const fields = (kind) => lines.filter((line) => line[0] === kind).map((line) => line.split(' ').slice(1));
  return [
    `Named object: "brick"\nTri-mesh, Vertices: ${fields('v').length} Faces: ${fields('f').length}\nVertex list:`,
    ...fields('v').map(([x, y, z], i) => `Vertex ${i}: X: ${x} Y: ${y} Z: ${z}`),
    'Face list:',
    ...fields('f').map(([a, b, c], i) => `Face ${i}: A:${a - 1} B:${b - 1} C:${c - 1} AB:1 BC:1 CA:1`),
  ].join('\n');
}

function stlOf(parts) {
  const { positions, triangles } = meshOf(parts);
  const corners = [...triangles].map((vertex) => `vertex ${positions.slice(3 * vertex, 3 * vertex + 3).join(' ')}`);
  const facet = (_, i) =>
    `facet normal 0 0 0\nouter loop\n${corners.slice(3 * i, 3 * i + 3).join('\n')}\nendloop\nendfacet`;
  return `solid a\n${Array.from({ length: corners.length / 3 }, facet).join('\n')}\nendsolid a\n`;
}

test.each([
  // Z-up formats become (Y, X, -Z), OBJ becomes (X, Z, -Y), and STL stays (X, Y, Z) about its own middle.
  ['brick.asc out.kvx /v16', [8, 16, 4], [-12, -4, 2]],
  ['brick.asc out.kv6 -V16', [8, 16, 4], [-12, -4, 24]],
  ['brick.asc out.kvx /v99 /s2 /c', [4, 8, 2], [2, 4, 1]],
  ['brick.obj out.kv6 /s2', [8, 2, 4], [-2, -10, 10]],
  ['brick.stl out.kv6 /v8 /y', [8, 4, 2], [4, 2, 1]],
])('"%s" gives %j with the pivot at %j', (line, size, pivot) => {
  const folder = workspace({ 'brick.asc': ascOf(BRICK), 'brick.obj': objOf(BRICK), 'brick.stl': stlOf(BRICK) });
  const args = line.split(' ');

  expect(folder.run('poly2vox', ...args).status).toBe(0);
  expect(fileIn(folder, args[1]).model).toMatchObject({ size, pivot });
});

test('without an extension or an output it finds the mesh and writes a KV6 of 128', () => {
  const folder = workspace({ 'BRICK.OBJ': objOf(BRICK) });
  folder.run('poly2vox', 'brick');
  expect(fileIn(folder, 'BRICK.kv6')).toMatchObject({ format: 'kv6', model: { size: [128, 32, 64] } });
});

test('a path that starts with a slash is no flag, even before it exists', () => {
  const folder = workspace({ 'brick.obj': objOf(BRICK) });
  folder.run('poly2vox', folder.path('brick.obj'), folder.path('new/brick.vox'), '/v8');
  expect(fileIn(folder, 'new/brick.vox').format).toBe('slab6-vox');
});

test.each([
  ['chest.md2', 32],
  ['robot.md3', 0.32],
])("/s on %s is in POLY2VOX's units", (name, units) => {
  const folder = workspace();
  const [{ scale, size }] = folder.run('convert', repository('samples', name), '-o', 'a.kvx', '--json').json;
  folder.run('poly2vox', repository('samples', name), 'b.kvx', `/s${scale / units}`);
  expect(fileIn(folder, 'b.kvx').model.size).toEqual(size);
});

test('/n and /r blend towards another frame', () => {
  const folder = workspace();
  const pose = (...flags) => {
    folder.run('poly2vox', repository('samples/chest.md2'), 'a.kv6', '/v32', ...flags);
    return [...voxelsOf(fileIn(folder, 'a.kv6').model).keys()];
  };

  expect(pose('/f0', '/n2', '/r1')).toEqual(pose('/f2'));
  expect([pose('/f0'), pose('/f2')]).not.toContainEqual(pose('/f0', '/n2', '/r.5'));
});

test('/p, /m1 and /cm set the palette, the mips and the pivot', () => {
  const lopsided = objOf([...box([0, 0, 0], [3, 1, 1]), ...box([0, 0, 1], [1, 1, 2])]);
  const folder = workspace({ 'l.obj': lopsided, 'game.pal': narrowColours(TEST_PALETTE.colours) });
  folder.run('poly2vox', 'l.obj', 'l.kvx', '/s1', '/p', 'game.pal', '/m1', '/cm');

  expect(readKvx(folder.read('l.kvx'))).toMatchObject({
    palette: folder.read('game.pal'),
    mips: [{ pivot: [1.25, 0.75, 0.5] }],
  });
});

test('a mesh and its skin are found in a ZIP of its name, or in one that /z names', () => {
  const folder = workspace({
    'box.zip': zipSync({ 'art/crate.3ds': sample('crate.3ds'), 'art/crate.png': sample('crate.png') }),
    'skins.zip': zipSync({ 'crate.png': sample('crate.png') }),
    'crate.3ds': sample('crate.3ds'),
  });
  folder.run('poly2vox', 'box', 'a.kvx', '/v16');
  folder.run('poly2vox', '/zbox.zip', 'art/crate.3ds', 'b.kvx', '/v16');
  folder.run('poly2vox', 'crate', 'c.kvx', '/v16', '/z', 'skins.zip');

  expect([folder.read('b.kvx'), folder.read('c.kvx')]).toEqual([folder.read('a.kvx'), folder.read('a.kvx')]);
});

test('a mesh fills a VXL, whatever /v says', () => {
  const folder = workspace({ 'strip.obj': 'v 0 0 0\nv 64 0 0\nv 64 0 1\nv 0 0 1\nf 1 2 3 4\n' });
  expect(folder.run('poly2vox', 'strip', 'strip.vxl', '/v8').stdout).toMatch(/(1024×16|16×1024)×1\n/);
  const runs = [];
  const sink = { run: (_x, _y, top, bottom) => runs.push([top, bottom]), voxel() {} };
  const world = openVxl(folder.read('strip.vxl'));
  for (const at of [512, 0]) world.read({ min: [at, at, 0], max: [at + 1, at + 1, 256] }, sink);
  expect(runs).toEqual([
    [127, 256],
    [255, 256],
  ]);
});

test.each([
  ['a.qb', /QB output is not supported/],
  ['a.kvx /w2', /\/w2 is not supported/],
  ['a.kvx /bu-1.2', /\/bu-1.2 is not supported/],
  ['a.kvx /ka', /\/ka is not supported/],
  ['a.kvx /q', /\/q is not a POLY2VOX flag/],
  ['a.kvx /vbig', /\/vbig needs a number/],
  ['a.kvx b.kvx', /one file too many/],
])('"%s" is refused by name', (line, message) => {
  const folder = workspace({ 'brick.obj': objOf(BRICK) });
  const run = folder.run('poly2vox', 'brick.obj', ...line.split(' '));

  expect(run.status).toBe(2);
  expect(run.stderr).toMatch(message);
  expect(folder.files()).toEqual(['brick.obj']);
});

test.each(['absent a.kvx', 'brick a.kvx /f7', 'brick a.kvx /pabsent.dat'])('"%s" exits 1 with no output', (line) => {
  const folder = workspace({ 'brick.obj': objOf(BRICK) });
  expect(folder.run('poly2vox', ...line.split(' ')).status).toBe(1);
  expect(folder.files()).toEqual(['brick.obj']);
});

test.each([
  ['crate a.kvx', /Supply the image with \/t/],
  ['crate a.kvx /tabsent.png', /which \/t names/],
  ['brick a.kvx /v600', /use \/v\d+/],
])('the way out of "%s" is one of its own flags', (line, hint) => {
  const folder = workspace({ 'brick.obj': objOf(BRICK), 'crate.3ds': sample('crate.3ds') });
  const { stderr } = folder.run('poly2vox', ...line.split(' '));

  expect(stderr).toMatch(hint);
  expect(stderr).not.toContain('--');
});
