import { chmodSync, readFileSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { builtinPalette } from '../../src/assets/builtin-palette.js';
import { readModel, writeModel } from '../../src/assets/model-files.js';
import { writeZip } from '../../src/formats/archive/zip-writer.js';
import { readKvx } from '../../src/formats/voxel/kvx.js';
import { standingHeight } from '../../src/ports/placement.js';
import { EditDocument } from '../../src/viewer/page/edit/document.js';
import { toWire } from '../../src/viewer/shared/wire.js';
import { serve } from '../support/browser.js';
import { repository, workspace } from '../support/cli.js';
import { box, objOf } from '../support/meshes.js';
import { modelOf, voxelsOf } from '../support/models.js';
import { clientOf, markedKvx } from '../support/viewer.js';
import { routesOf } from '../support/viewer-routes.js';

/** Opens the first model of a workspace, with one voxel of index 9 put into its corner. */
async function editing(files, operand, query = {}) {
  const folder = workspace(files);
  const routes = routesOf(folder, operand);
  const [{ id }] = routes.openModels.catalogue().models;
  const document = new EditDocument(id, await routes.get('edit', { id, ...query }));
  document.buffer.limit = [256, 256, 255];
  document.buffer.set(0, 0, 0, 9);
  const save = (more) =>
    routes.post('edit', { id, port: 'eduke32', model: document.model(), checksum: document.file.checksum, ...more });
  const modelAt = (name) => readModel(folder.read(name)).model;
  return { folder, document, save, modelAt, ...routes };
}

test('a save has five mips, keeps the first original, and replaces no other change unasked', async () => {
  const [original, theirs] = [markedKvx(), markedKvx({ mark: 5 })];
  const { folder, document, save, modelAt } = await editing({ 'a.kvx': original }, 'a.kvx');
  const first = save();
  document.buffer.set(1, 0, 0, 8);
  const second = save({ checksum: first.file.checksum });
  expect([first.backup, second.backup, folder.files()]).toEqual(['a.kvx.bak', undefined, ['a.kvx', 'a.kvx.bak']]);
  expect(voxelsOf(modelAt('a.kvx'))).toEqual(voxelsOf(readModel(original).model).set('0,0,0', 9).set('1,0,0', 8));
  expect(readKvx(folder.read('a.kvx')).mips.map(({ size }) => size[0])).toEqual([10, 5, 3, 2, 1]);

  folder.write('a.kvx', theirs);
  expect([save({ checksum: second.file.checksum }), folder.read('a.kvx')]).toEqual([null, theirs]);
  save({ replaces: true });
  expect([folder.read('a.kvx.bak'), folder.read('a.kvx.2.bak')]).toEqual([original, theirs]);

  rmSync(folder.path('a.kvx'));
  expect(save()).toBe(null);
  save({ replaces: true });
  expect(voxelsOf(modelAt('a.kvx')).get('1,0,0')).toBe(8);
});

test("whatever the user is asked about is kept, even if it is another tab's save or an earlier copy", async () => {
  for (const name of [undefined, 'b.kvx']) {
    const { folder, document, save } = await editing({ 'a.kvx': markedKvx() }, 'a.kvx');
    save({ name });
    const first = folder.read(name ?? 'a.kvx');
    document.buffer.set(0, 0, 0, 8);
    expect(save({ name })).toBe(null);
    expect(folder.read(save({ name, replaces: true }).backup)).toEqual(first);
  }
});

test('a KVX keeps its indices and the palette that it carries, whichever it is shown in', async () => {
  const blank = markedKvx().fill(0, -768);
  const project = 'game = "duke3d"\npalette = "builtin"\n[[model]]\nsource = "a.kvx"\ntile = 9\n';
  const cases = [
    [blank, '', builtinPalette()],
    [markedKvx(), `${project}keep-indices = true`, builtinPalette()],
    [markedKvx(), `${project}size = 20`, readModel(markedKvx()).model.indexed.palette],
  ];
  for (const [kvx, text, shownIn] of cases) {
    const { folder, document, save, modelAt } = await editing(
      { 'a.kvx': kvx, 'a.toml': text },
      text ? 'a.toml' : 'a.kvx',
    );
    expect(document.source.palette.colours).toEqual(shownIn.colours);
    save();
    expect(folder.read('a.kvx').slice(-768)).toEqual(kvx.slice(-768));
    expect(voxelsOf(modelAt('a.kvx'))).toEqual(voxelsOf(readModel(kvx).model).set('0,0,0', 9));
  }
});

test('a mesh, a VOX, a read-only file and a member of an archive are saved only as copies', async () => {
  const files = {
    'mesh.obj': objOf(box([0, 0, 0], [1, 1, 1])),
    'scene.vox': writeModel(readModel(markedKvx()).model, { format: 'vox' }),
    'locked.kvx': markedKvx(),
  };
  for (const [name, content] of Object.entries(files)) {
    const { folder, document, save, get, modelAt } = await editing({ [name]: content }, name);
    const before = folder.read(name);
    if (name === 'locked.kvx') chmodSync(folder.path(name), 0o444);
    const { copy } = (await get('edit', { id: document.id })).file;
    expect(copy.name).toBe(name.replace(/\..*/, '-edited.kvx'));
    expect(() => save({ replaces: true })).toThrow('cannot be changed here');
    const saved = save({ name: copy.name });
    expect([voxelsOf(modelAt(copy.name)).get('0,0,0'), folder.read(name)]).toEqual([9, before]);
    expect([saved.file.copy, (await get('edit', { id: saved.id })).file]).toEqual([undefined, saved.file]);
    expect(save({ name: copy.name.toUpperCase() })).toBe(null);
  }
  const { document, save } = await editing({ 'a.zip': writeZip([{ name: 'a.kvx', bytes: markedKvx() }]) }, 'a.zip');
  expect(document.file.copy.reason).toContain('archive');
  expect(() => save({ replaces: true })).toThrow('cannot be changed here');
});

test('a name with a folder, a model that is none, and one that the port cannot take write nothing', async () => {
  const { folder, document, save } = await editing({ 'in/a.kvx': markedKvx() }, 'in');
  for (const name of ['../b.kvx', 'sub\\b.kvx', 'voxtool.toml', 'con.kvx', 'a?.kvx']) {
    expect(() => save({ name })).toThrow('not the plain name of a KVX');
  }
  const model = document.model();
  expect(() => save({ model: { ...model, size: [2, 2, 2] } })).toThrow('do not fit');
  expect(() => save({ model: { ...model, cells: new Uint32Array(), indices: new Uint8Array() } })).toThrow('no voxels');
  document.buffer.set(200, 0, 0, 1);
  expect(() => save({ port: 'dos' })).toThrow('at most 128×128×200');
  expect([folder.files(), folder.read('in/a.kvx')]).toEqual([['in/a.kvx'], markedKvx()]);
});

test('a project takes the copy in place of its mesh, and builds those very bytes', async () => {
  const head = 'game = "duke3d"\r\npalette = "builtin"\r\n[defaults]\r\naspect = "build"\r\n[[model]]\r\n';
  const files = {
    'voxtool.toml': `${head}source = "a.obj" # mine\r\ntile = 9\r\nheight = 4`,
    'a.obj': objOf(box([0, 0, 0], [1, 1, 1])),
  };
  const { folder, document, save, get } = await editing(files, '.');
  expect(document.file.copy.project).toBe('voxtool.toml');
  const { id, file } = save({ name: 'ä.kvx', joinsProject: true });
  expect(folder.text('voxtool.toml')).toBe(
    `${head}source = "ä.kvx"\r\nas-is = true\r\n# source = "a.obj" # mine\r\ntile = 9\r\n# height = 4`,
  );
  expect(folder.files()).toEqual(['a.obj', 'voxtool.toml', 'ä.kvx']);
  expect((await get('model', { id })).checksum).toBe(file.checksum);
});

test('a project whose model one KVX cannot stand for is left as it is', async () => {
  const head = 'game = "duke3d"\npalette = "builtin"\n';
  const models = [
    '[[model]]\nsource = "a.obj"\ntile = 9\nsize = 4\npivot = [\n1, 2, 3]',
    '[[model]]\nsource = "a.obj"\ntile = 9\nsize = 4\n[model.raze]\nsize = 6',
    '[[list]]\nmodels = [{ source = "a.obj", tile = 9, size = 4 }]',
  ];
  for (const text of models) {
    const { folder, document, save } = await editing(
      { 'voxtool.toml': head + text, 'a.obj': objOf(box([0, 0, 0], [1, 1, 1])) },
      '.',
    );
    const { notes } = save({ name: 'b.kvx', joinsProject: true });
    expect([document.file.copy.project, folder.text('voxtool.toml')]).toEqual([undefined, head + text]);
    expect(notes).toEqual([expect.stringContaining('does not use it')]);
  }
});

test('when the grid grows, the voxels stay where the game drew them', async () => {
  const kvx = writeModel(
    modelOf([4, 4, 6], () => 1, { pivot: [1, 2, 2] }),
    { format: 'kvx' },
  );
  const grown = async (files, operand, port) => {
    const { document } = await editing({ 'a.kvx': kvx, ...files }, operand, { port });
    document.buffer.set(-3, 0, -4, 1);
    const { size, pivot } = document.model();
    return { size, pivot };
  };
  for (const port of ['eduke32', 'gzdoom']) {
    const model = await grown({}, 'a.kvx', port);
    expect([model.size, model.pivot[0]]).toEqual([[7, 4, 10], 4]);
    expect(standingHeight(model, port)).toBe(standingHeight(readModel(kvx).model, port));
  }
  // Blood hangs the middle of the box on its own tile, so as many empty rows come below as were added above.
  const inBlood = await grown({ 'blood.def': 'voxel "a.kvx" { tile 9 }' }, 'blood.def', 'eduke32');
  expect(inBlood).toEqual({ size: [7, 4, 14], pivot: [4, 2, 6] });
});

test("the route takes a save only from the viewer's own page, and none into the game's folder", async () => {
  const folder = workspace({
    'a.kvx': markedKvx(),
    'game/b.kvx': markedKvx(),
    'game/PALETTE.DAT': readFileSync(repository('palettes/builtin/PALETTE.DAT')),
  });
  const url = await serve(folder, 'a.kvx', 'game/b.kvx', '--game-dir', 'game');
  const { get, post, headers, idOf } = await clientOf(url);
  const requestFor = async (name) => {
    const document = new EditDocument(idOf(name), await get('edit', { id: idOf(name) }));
    document.buffer.set(0, 0, 0, 9);
    return { id: document.id, model: document.model(), replaces: true };
  };
  const body = toWire(await requestFor('a.kvx'));
  for (const sent of [{ origin: headers.origin }, { ...headers, origin: 'null' }]) {
    expect((await fetch(`${url}api/edit`, { method: 'POST', headers: sent, body })).status).toBe(403);
  }
  await expect(post('edit', await requestFor('b.kvx'))).rejects.toMatchObject({
    hint: expect.stringContaining('game folder'),
  });
  await post('edit', { ...(await requestFor('b.kvx')), name: 'b.kvx' });
  expect(folder.files()).toEqual(['a.kvx', 'b.kvx', 'game/PALETTE.DAT', 'game/b.kvx']);
  expect([folder.read('a.kvx'), folder.read('game/b.kvx')]).toEqual([markedKvx(), markedKvx()]);
});
