import { expect, test } from 'vitest';
import { workspace } from '../support/cli.js';
import { BOX } from '../support/packs.js';

const FILES = {
  'blood.def': 'include more.def\ndummytile 9 8 8',
  'more.def': 'voxel "a.kvx" { tile 5 tile 6 scale 2 rotate }\nvoxel "gone.kvx" { tile 700 }',
  'SWVOXFIL.TXT': '1803 0 a.kvx',
  VOXELDEF: 'MEDIA = "a.kvx" { scale = 1 }',
  'voxtool.toml': 'name = "crates"\ngame = "sw"\npalette = "builtin"\n[[model]]\nsource = "a.kvx"\ntile = 4000',
  'a.kvx': BOX,
};

test('a DEF is listed tile by tile, with what it includes', () => {
  expect(workspace(FILES).run('info', 'blood.def').stdout.trimEnd().split('\n')).toEqual([
    'blood.def: DEF, 2 models on 3 tiles, 1 picture replaced',
    '    5  a.kvx     scale 2, spins',
    '    6  a.kvx     scale 2, spins',
    '  700  gone.kvx  missing',
  ]);
});

test('SWVOXFIL.TXT, VOXELDEF and a project are described, and faults are pointed out', () => {
  const { json, stderr } = workspace(FILES).run('info', 'SWVOXFIL.TXT', 'VOXELDEF', 'voxtool.toml', '--json');
  expect(json).toMatchObject([
    { format: 'swvoxfil', bindings: [{ tile: 1803, model: 'a.kvx', found: true }] },
    { format: 'voxeldef', bindings: [{ sprite: 'MEDIA' }] },
    { format: 'project', name: 'crates', game: 'sw', models: [{ source: 'a.kvx', slots: [4000] }] },
  ]);
  expect(stderr).toContain('VOXELDEF: it has 1 fault');
});

test('models that are written as inline tables are each listed', () => {
  const models = 'model = [{ source = "a.kvx", tile = 1 }, { source = "a.kvx", tile = 2 }]';
  const project = `game = "sw"\npalette = "builtin"\n${models}`;
  const { json } = workspace({ ...FILES, 'voxtool.toml': project }).run('info', 'voxtool.toml', '--json');
  expect(json[0].models.map(({ slots }) => slots)).toEqual([[1], [2]]);
});
