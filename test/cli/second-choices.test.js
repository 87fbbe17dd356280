import { expect, test } from 'vitest';
import { workspace } from '../support/cli.js';
import { fbxBinary, geometry, model, object } from '../support/fbx-files.js';
import { boxShape, objText, tga } from '../support/mesh-files.js';

const BOX = boxShape([0, 0, 0], [1, 1, 1]);
const FBX = fbxBinary([model('m', {}, geometry(BOX))]);
const NO_MESH = fbxBinary([object('Model', 'hips', 'LimbNode')]);
const PACK = { 'p/a.fbx': FBX, 'p/a.obj': objText(BOX), 'p/b.fbx': FBX };
const filesOf = ({ json }) => json.map(({ file }) => file);

test('a search takes a model once, each time, and passes over an FBX that it cannot convert', () => {
  const w = workspace({ ...PACK, 'p/walk.fbx': NO_MESH });
  for (const _ of ['first', 'with its results beside them']) {
    const result = w.run('convert', 'p', '--size', 2, '--json');
    expect([result.status, filesOf(result)]).toEqual([0, ['p/a.obj', 'p/b.fbx']]);
    expect(result.stderr).toMatch(/a\.fbx: passed over for a\.obj[\s\S]*walk\.fbx: passed over: it has a skeleton/);
  }
});

test('an FBX that was named, or is among its own kind, fails as any file does', () => {
  const w = workspace({ ...PACK, 'q/b.fbx': FBX, 'q/walk.fbx': NO_MESH });
  expect(w.run('convert', 'q', '--size', 2).status).toBe(1);
  expect(w.run('convert', 'p/a.fbx', 'p/a.obj').stderr).toContain('both p/a.fbx and p/a.obj');
});

test('a KVX that convert left beside its mesh gives way to it, unless it is named', () => {
  const w = workspace({ 'p/a.obj': PACK['p/a.obj'] });
  w.run('convert', 'p', '--size', 2);
  w.write('p/alone.kvx', w.read('p/a.kvx'));
  const result = w.run('convert', 'p', '--size', 3, '-o', 'out', '--json');
  expect([result.status, filesOf(result)]).toEqual([0, ['p/a.obj', 'p/alone.kvx']]);
  expect(result.stderr).toMatch(/a\.kvx: passed over for a\.obj/);
  expect(w.run('convert', 'p/a.obj', 'p/a.kvx', '-o', 'out').stderr).toContain('would write this output');
});

test('init and art add take it once too', () => {
  const w = workspace({ ...PACK, 't/a.tga': tga([9, 9, 9]), 't/a.webp': 'RIFF' });
  w.run('init', 'p', '--game', 'duke3d');
  expect(w.text('p/voxtool.toml').match(/\b\w\.(obj|fbx)/g)).toEqual(['a.obj', 'b.fbx']);
  const added = w.run('art', 'add', 'TILES000.ART', 't', '--tile', 1, '--palette', 'builtin', '--json');
  expect(filesOf(added)).toEqual(['t/a.tga']);
});
