import { rmSync } from 'node:fs';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { OpenModels } from '../../src/viewer/server/open-models.js';
import { workspace } from '../support/cli.js';
import { markedKvx } from '../support/viewer.js';
import { routesOf } from '../support/viewer-routes.js';

const zipOf = (script, text) => zipSync({ [script]: Buffer.from(text), 'voxels/a.kvx': markedKvx() });
const DEF = 'voxel "voxels/a.kvx" { tile 40 }';
const MODS = {
  'doom/voxtool.toml': 'game = "doom"\n[[model]]\nsource = "a.kvx"\nsprite = "BAR1A"\n',
  'doom/a.kvx': markedKvx(),
  'raze/voxtool.toml':
    'game = "duke3d"\ntargets = ["raze"]\npalette = "builtin"\n[[model]]\nsource = "a.kvx"\ntile = 40',
  'raze/a.kvx': markedKvx(),
  'doom.pk3': zipOf('VOXELDEF', 'BAR1A = "a" {}'),
  'raze.zip': zipOf('duke3d-raze.def', DEF),
  'both.zip': zipOf('duke3d.def', DEF),
  'loose/VOXELDEF.txt': 'BAR1A = "a" {}',
  'loose/voxels/a.kvx': markedKvx(),
};

test.each([
  ['doom', 'gzdoom'],
  ['raze', 'raze'],
  ['doom.pk3', 'gzdoom'],
  ['raze.zip', 'raze'],
  ['both.zip', 'eduke32'],
  ['loose/VOXELDEF.txt', 'gzdoom'],
])('%s opens in %s, with its model bound', (operand, port) => {
  const catalogue = new OpenModels({ operands: [workspace(MODS).path(operand)] }).catalogue();
  expect([catalogue.port, catalogue.models[0].uses.length]).toEqual([port, 1]);
});

test('a port that is asked for stays', () => {
  expect(new OpenModels({ operands: [workspace(MODS).path('doom')], port: 'raze' }).catalogue().port).toBe('raze');
});

test('a model says when its project is not built for the chosen port', async () => {
  const { get } = routesOf(workspace(MODS), 'doom');
  const notesIn = async (port) => (await get('model', { id: '0', port })).notes;
  expect(await notesIn('gzdoom')).toEqual([]);
  expect(await notesIn('raze')).toEqual(['the project is not built for raze, so this is the model that gzdoom gets']);
});

test('a dropped mod names its port, unless the page shows one that loads it', async () => {
  const { post } = routesOf(workspace(MODS), 'doom/a.kvx');
  const portAfter = async (name, port, bytes = MODS[name]) =>
    (await post('drop', { files: [{ name, bytes }], port })).port;
  expect(await portAfter('doom.pk3', 'eduke32')).toBe('gzdoom');
  expect(await portAfter('both.zip', 'gzdoom')).toBe('eduke32');
  expect(await portAfter('both.zip', 'raze')).toBeUndefined();
  expect(await portAfter('models/a.kvx', 'raze', markedKvx())).toBeUndefined();
});

test("a pack's tiles and scales are those of the DEF that the chosen port reads", async () => {
  const own = 'voxel "voxels/a.kvx" { tile 41 scale 2 }';
  const folder = workspace({ 'duke3d.def': DEF, 'duke3d-raze.def': own, 'voxels/a.kvx': markedKvx() });
  const { get } = routesOf(folder, '.');
  const [[plain], [raze]] = ['eduke32', 'raze'].map((port) => get('catalogue', { port }).models);
  expect([plain.uses[0].tile, raze.uses[0].tile, raze.id]).toEqual([40, 41, plain.id]);
  expect((await get('model', { id: plain.id, port: 'raze' })).scale).toBe(2);
});

const projectOf = (...models) =>
  `game = "duke3d"\npalette = "builtin"\n${models.map((model) => `[[model]]\n${model}\n`).join('')}`;

test("a project's list is what is built for the chosen port", () => {
  const project = projectOf(
    'source = "a.kvx"\ntile = 9\n[model.raze]\ntile = 12\nspin = true\nsource = "c.kvx"',
    'source = "b.kvx"\ntile = 10\nspin = true\n[model.eduke32]\nskip = true',
    'source = "b.kvx"\ntile = 11\nspin = true',
  );
  const models = { 'a.kvx': markedKvx(), 'b.kvx': markedKvx(), 'c.kvx': markedKvx() };
  const { get } = routesOf(workspace({ 'voxtool.toml': project, ...models }), '.');
  const listOf = (port) =>
    get('catalogue', { port }).models.map(({ id, name, uses: [use] }) => [id, name, use.tile, use.spin]);
  // EDuke32 cannot spin a model.
  expect(listOf('eduke32')).toEqual([
    ['0', 'a.kvx', 9, false],
    ['1', 'b.kvx', 11, false],
  ]);
  expect(listOf('raze')).toEqual([
    ['0', 'c.kvx', 12, true],
    ['2', 'b.kvx', 10, true],
    ['1', 'b.kvx', 11, true],
  ]);
  expect(get('unlisted', { id: '2', port: 'eduke32' }).message).toBe('the project leaves it out of eduke32');
});

test("the advice names a port's own table where the ports get different models", async () => {
  const project = projectOf(
    'source = "a.kvx"\ntile = 9\n[model.raze]\npivot = [1, 2, 3]',
    'source = "a.kvx"\ntile = 10\n[model.raze]\ntile = 11',
  );
  const { get } = routesOf(workspace({ 'voxtool.toml': project, 'a.kvx': markedKvx() }), '.');
  const advice = async (id, port) => (await get('model', { id, port })).readOnly;
  expect(await advice('0', 'raze')).toContain('[model.raze]');
  expect(await advice('0', 'eduke32')).toContain('[model.eduke32]');
  expect(await advice('1', 'raze')).toBe('To keep it, set pivot = [X,Y,Z] for this model in voxtool.toml.');
});

test('a model keeps its id on another tile, and one that leaves the list is not said to be gone unless it is', () => {
  const folder = workspace({
    'voxtool.toml': projectOf('source = "a.kvx"\ntile = 9'),
    'own.def': 'voxel "b.kvx" { tile 1 }\nvoxel "c.kvx" { tile 2 }',
    ...Object.fromEntries(['a', 'b', 'c'].map((name) => [`${name}.kvx`, markedKvx()])),
  });
  const { get, openModels } = routesOf(folder, 'voxtool.toml', 'own.def');
  const after = (name, text) => {
    folder.write(name, text);
    openModels.refresh();
    return get('catalogue').models;
  };
  expect(after('voxtool.toml', projectOf('source = "a.kvx"\ntile = 77'))[0]).toMatchObject({
    id: '0',
    uses: [{ tile: 77 }],
  });
  after('voxtool.toml', projectOf('source = "a.kvx"\ntile = '));
  expect(get('unlisted', { id: '0' })).toMatchObject({ file: folder.path('voxtool.toml'), line: 5 });
  after('own.def', 'voxel "c.kvx" { tile 2 }');
  expect(get('unlisted', { id: '1' }).message).toBe('no open script names it');
  rmSync(folder.path('b.kvx'));
  expect(get('unlisted', { id: '1' }).message).toBe('the file is not there now');
});
