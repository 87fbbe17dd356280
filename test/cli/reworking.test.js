import { unzipSync } from 'fflate';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { readModel, writeModel } from '../../src/assets/model-files.js';
import { packArchive } from '../../src/library/index.js';
import { workspace } from '../support/cli.js';
import { modelOf, voxelsOf } from '../support/models.js';

const kvx = (size, index) =>
  writeModel(
    modelOf(size, () => index),
    { format: 'kvx' },
  );
const modelIn = (folder, name) => readModel(folder.read(name)).model;

test('merge takes one model twice, tells how the taller box moves it, and spares its inputs', () => {
  const folder = workspace({ 'a.kvx': kvx([2, 2, 2], 5), 'b.kvx': kvx([2, 2, 2], 9) });
  const run = folder.run(
    'merge',
    'a.kvx',
    'b.kvx',
    'b.kvx',
    '--at',
    '-2,0,0',
    '--at',
    '0,0,-2',
    '-o',
    'c.kvx',
    '--json',
  );
  expect(run.json).toMatchObject([{ output: 'c.kvx', size: [4, 2, 4], pivot: [3, 1, 3] }]);
  expect(run.stderr).toContain('stand 1 voxel higher');
  const voxels = voxelsOf(modelIn(folder, 'c.kvx'));
  expect(['0,0,3', '3,0,3', '3,0,0', '0,0,0'].map((key) => voxels.get(key))).toEqual([9, 5, 9, undefined]);

  expect(folder.run('merge', 'a.kvx', 'b.kvx', '-o', 'a.kvx').stderr).toContain('it is an input');
  expect(folder.run('merge', 'a.kvx', 'b.kvx').status).toBe(2);
  expect(folder.files()).toEqual(['a.kvx', 'b.kvx', 'c.kvx']);
});

test('palette --swap needs no palette, and transform takes a size for each axis', () => {
  const folder = workspace({ 'a.kvx': kvx([2, 2, 2], 17) });
  expect(folder.run('palette', 'a.kvx', '--swap', '16-19:64-70', '--json').json).toMatchObject([{ swapped: 8 }]);
  expect([...modelIn(folder, 'remapped/a.kvx').indexed.indices]).toEqual(Array(8).fill(66));
  expect(folder.run('transform', 'a.kvx', '--size', '6,1,4', '--json').json).toMatchObject([{ size: [6, 1, 4] }]);
  expect(folder.run('transform', 'a.kvx', '--size', '6,1,400').stderr).toContain('Ask for a smaller size');
});

test("an export replaces its own earlier files, and keeps somebody's mesh and MTL", () => {
  const folder = workspace({ 'a.kvx': kvx([2, 3, 4], 17), 'out/a.obj': '# mine', 'out/a.mtl': '# mine too' });
  expect(folder.run('convert', 'a.kvx', '-o', 'out/a.obj', '--json').json).toMatchObject([{ triangles: 12 }]);
  folder.run('convert', 'a.kvx', '--size', 8, '--format', 'obj', '-o', 'out');
  expect(folder.files('out')).toEqual(['a-colours.png', 'a.mtl', 'a.mtl.bak', 'a.obj', 'a.obj.bak']);
  expect(folder.text('out/a.obj.bak')).toBe('# mine');
  expect(folder.run('convert', 'out/a.obj', '--format', 'obj', '--in-place').status).toBe(2);
});

test('diff ends with 0, 1 or 2, and goes on past a damaged model', () => {
  const [old, now] = [kvx([2, 2, 2], 5), kvx([2, 2, 2], 9)];
  const entries = ['a', 'b', 'c'].map((name) => ({ name: `pack-1.0/${name}.kvx`, bytes: old }));
  const folder = workspace({
    'old.zip': packArchive(entries, { format: 'zip' }),
    ...{ 'new/a.kvx': old, 'new/b.kvx': now.slice(0, 70), 'new/c.kvx': now },
  });
  expect(folder.run('diff', 'old.zip', 'new/a.kvx')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('the same'),
  });
  expect(folder.run('diff', 'new/a.kvx', 'new/c.kvx', '--json')).toMatchObject({
    status: 1,
    json: [{ added: 0, removed: 0, recoloured: 8, pivotMoved: false }],
  });
  const run = folder.run('diff', 'old.zip', 'new', '-o', 'diff.png');
  expect(run).toMatchObject({
    status: 2,
    stdout: 'c.kvx: 8 recoloured\n',
    stderr: expect.stringContaining('error: new/b.kvx'),
  });
  expect(PNG.sync.read(Buffer.from(folder.read('diff.png'))).width).toBeGreaterThan(1000);
  expect(folder.run('diff', 'old.zip', 'nowhere').status).toBe(2);
});

test('diff replaces its own picture, and keeps any other that is in its way', () => {
  const folder = workspace({ 'a.kvx': kvx([2, 2, 2], 5), 'b.kvx': kvx([2, 2, 2], 9), 'b.png': 'a skin' });
  folder.run('diff', 'a.kvx', 'b.kvx', '-o', 'b.png');
  folder.run('diff', 'b.kvx', 'a.kvx', '-o', 'b.png');
  expect([folder.files(), folder.text('b.png.bak')]).toEqual([['a.kvx', 'b.kvx', 'b.png', 'b.png.bak'], 'a skin']);
});

test('backups stay out of an archive, a project, a mod and a diff, unless they are named', () => {
  const [model, old] = [kvx([2, 2, 2], 5), kvx([2, 2, 2], 9)];
  const folder = workspace({
    'mod/duke3d.def': 'voxel "v/a.kvx" { tile 9 }',
    ...{ 'mod/v/a.kvx': model, 'mod/v/a.kvx.bak': old, 'mod/v/a.kvx.2.bak': old },
    ...{ 'mod/more/GAME.BAK': 'a file of the game', 'mod/more/b.kvx': model, 'mod/more/b.kvx.bak': old },
  });
  const bakIn = (name) => Object.keys(unzipSync(folder.read(name))).filter((entry) => /bak$/i.test(entry));
  expect(folder.run('pack', '-o', 'a.zip', 'mod').stderr).toContain('left out mod/more/b.kvx.bak');
  expect(bakIn('a.zip')).toEqual(['more/GAME.BAK']);
  expect(folder.run('diff', 'a.zip', 'mod')).toMatchObject({ status: 0, stderr: '2 models: 2 the same\n' });
  folder.run('pack', '-o', 'b.zip', 'mod/v/a.kvx.bak');
  expect(bakIn('b.zip')).toEqual(['a.kvx.bak']);

  expect(folder.run('init', 'mod').stderr).not.toContain('.bak');
  const head = 'name = "m"\ngame = "duke3d"\npalette = "builtin"\ntargets = ["eduke32"]\nextra-files = ["more"]\n';
  folder.write('mod/voxtool.toml', `${head}[[model]]\nsource = "v/a.kvx"\ntile = 9`);
  folder.run('build', 'mod');
  expect(bakIn('mod/dist/eduke32/m.zip')).toEqual(['more/GAME.BAK']);
});
