import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { request } from 'node:http';
import { unzipSync, zipSync } from 'fflate';
import { describe, expect, onTestFinished, test } from 'vitest';
import { builtinPalette } from '../../src/assets/builtin-palette.js';
import { readModel, writeModel } from '../../src/assets/model-files.js';
import { setPivot } from '../../src/operations/pivot.js';
import { sequencesOf } from '../../src/viewer/server/preview/sequences.js';
import { TOKEN_HEADER } from '../../src/viewer/shared/protocol.js';
import { fromWire, toWire } from '../../src/viewer/shared/wire.js';
import { serve } from '../support/browser.js';
import { repository, workspace } from '../support/cli.js';
import { corpus, corpusTest } from '../support/corpus.js';
import { TEST_PALETTE } from '../support/models.js';
import { clientOf, markedKvx, RED, WHITE } from '../support/viewer.js';

const sample = (name) => new Uint8Array(readFileSync(repository('samples', name)));
const open = async (folder, ...args) => clientOf(await serve(folder, ...args));
const namesOf = ({ models }) => models.map(({ name }) => name);
const GAME = { 'game/PALETTE.DAT': readFileSync(repository('palettes/builtin/PALETTE.DAT')) };

/** The status with which the test's own server answers a request whose path and headers go as they are. */
function statusOf(url, { body, ...options }) {
  return new Promise((resolve, reject) => {
    request(url, options, (response) => resolve(response.resume().statusCode))
      .on('error', reject)
      .end(body);
  });
}

/** Has the server watch the disk, as an open page does. */
async function listen(url) {
  const controller = new AbortController();
  onTestFinished(() => controller.abort());
  const response = await fetch(`${url}events`, { signal: controller.signal });
  response.body.pipeTo(new WritableStream()).catch(() => {});
}

test('plain data crosses the wire with its typed arrays and maps', () => {
  const shared = Float32Array.of(0.5, -2);
  const value = {
    text: 'é',
    odd: Uint8Array.of(1, 2, 3),
    both: [shared, shared],
    tiles: new Map([[7, Int16Array.of(-1)]]),
  };
  expect(fromWire(toWire(value).buffer)).toEqual(value);
});

test('files that are numbered in a row make a sequence', () => {
  const runs = sequencesOf(['a/run001.kvx', 'a/run000.kvx', 'a/run003.kvx', 'b/run002.kvx', 'a/crate.kvx']);
  expect([...runs.keys()].sort()).toEqual(['a/run000.kvx', 'a/run001.kvx']);
  expect(runs.get('a/run001.kvx')).toEqual(['a/run000.kvx', 'a/run001.kvx']);
});

describe('the command', () => {
  test('shows the samples when given nothing, on loopback', async () => {
    const url = await serve(workspace());
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
    expect(namesOf((await clientOf(url)).catalogue)).toContain('crate.3ds');
  });

  test('fails when there is nothing to show, or its port is taken', async () => {
    const folder = workspace({ 'a.kvx': markedKvx() });
    const missing = folder.run('view', 'b.kvx', '--no-open');
    expect([missing.status, missing.stdout]).toEqual([1, '']);
    expect(missing.stderr).toContain('b.kvx: no such file');
    const { port } = new URL(await serve(folder, 'a.kvx'));
    const taken = folder.run('view', 'a.kvx', '--no-open', '--port', port);
    expect(taken.status).toBe(1);
    expect(taken.stderr).toContain(`port ${port}: it is in use`);
  });

  test.runIf(process.platform === 'linux')('opens the browser at its address', async () => {
    const folder = workspace({ 'a.kvx': markedKvx(), 'bin/xdg-open': '#!/bin/sh\necho "$1" > opened\n' });
    chmodSync(folder.path('bin/xdg-open'), 0o755);
    const child = folder.start({ env: { PATH: folder.path('bin') } }, 'view', 'a.kvx');
    const printed = await new Promise((resolve) => child.stdout.once('data', resolve));
    await expect
      .poll(() => existsSync(folder.path('opened')) && folder.text('opened'), { timeout: 60_000 })
      .toBe(`${printed}`);
  });
});

describe('inputs', () => {
  const DEF = 'voxel "models/a.kvx" { tile 40 scale 0.5 }\nvoxel "models/gone.kvx" { tile 41 }\n';
  const pack = {
    'duke3d.def': new TextEncoder().encode(DEF),
    'models/a.kvx': markedKvx(),
    'models/b.kvx': markedKvx(),
  };

  test('a folder and an archive give all their models, and a DEF those that it names', async () => {
    const folder = workspace({ ...pack, 'other/mod.zip': zipSync(pack) });
    for (const [operand, names] of [
      ['.', ['a.kvx', 'b.kvx']],
      ['other/mod.zip', ['a.kvx', 'b.kvx']],
      ['duke3d.def', ['a.kvx']],
    ]) {
      const { catalogue, get, idOf } = await open(folder, operand);
      expect(namesOf(catalogue)).toEqual(names);
      expect(catalogue.models[0].uses).toEqual([{ tile: 40, scale: 0.5, spin: false }]);
      expect(catalogue.problems).toMatchObject([{ line: 2, message: expect.stringContaining('gone.kvx') }]);
      expect((await get('model', { id: idOf('a.kvx') })).frames[0].mips.map(({ size }) => size[0])).toEqual([
        10, 5, 3, 2, 1,
      ]);
    }
  });

  test('a mesh is the very model that convert writes, and its animations have frames', async () => {
    const folder = workspace({ 'chest.md2': sample('chest.md2'), 'chest.png': sample('chest.png') });
    const { get, post, idOf } = await open(folder, 'chest.md2', '--size', 20);
    const id = idOf('chest.md2');
    folder.run('convert', 'chest.md2', '--size', 20, '--pivot', '1,2,3');
    expect(await post('copy', { id, pivot: [1, 2, 3] })).toEqual({
      name: 'chest.kvx',
      bytes: folder.read('chest.kvx'),
    });
    const { animations } = await get('model', { id });
    const { frames } = await get('model', { id, animation: animations[0] });
    expect(frames.length).toBeGreaterThan(1);
    expect((await get('source', { id, animation: animations[0] })).poses.length).toBe(frames.length);

    folder.run('convert', 'chest.md2', '--size', 20, '--pivot', '1,2,3', '--frames', animations[0], '-o', 'frames');
    const { name, bytes } = await post('copy', { id, animation: animations[0], pivot: [1, 2, 3] });
    const written = readdirSync(folder.path('frames')).map((frame) => [frame, folder.read(`frames/${frame}`)]);
    expect([name, unzipSync(bytes)]).toEqual(['chest.zip', Object.fromEntries(written)]);
  });

  test('the server goes on answering while a mesh is converted', async () => {
    const folder = workspace({ 'cannon.asc': sample('cannon.asc'), 'a.kvx': markedKvx() });
    const { get, idOf } = await open(folder, '.', '--size', 200);
    let isConverted = false;
    const conversion = get('model', { id: idOf('cannon.asc') }).then(() => {
      isConverted = true;
    });
    for (let turn = 0; turn < 5; turn++) await get('model', { id: idOf('a.kvx') });
    expect(isConverted).toBe(false);
    await conversion;
  });

  test('a model that is resized for DOS has a pixel to each voxel', async () => {
    const project =
      'game = "blood"\ntargets = ["eduke32", "dos"]\ngame-dir = "game"\n[[model]]\nsource = "a.kvx"\ntile = 9\ndraw-scale = 0.5\n';
    const { get, idOf } = await open(workspace({ ...GAME, 'voxtool.toml': project, 'a.kvx': markedKvx() }), '.');
    for (const port of ['eduke32', 'dos']) {
      const { frames, scale } = await get('model', { id: idOf('a.kvx'), port });
      expect([frames[0].sprite.height, scale * frames[0].mips[0].size[2]]).toEqual([4, 4]);
    }
  });

  test("a project's model has the project's palette, and each target's own options", async () => {
    const project =
      'game = "duke3d"\npalette = "builtin"\n[[model]]\nsource = "a.kvx"\ntile = 9\n[model.raze]\npivot = [1, 2, 3]\n';
    const { get, catalogue } = await open(workspace({ 'voxtool.toml': project, 'a.kvx': markedKvx() }), '.');
    const [{ id, uses }] = catalogue.models;
    const [plain, raze] = [await get('model', { id }), await get('model', { id, port: 'raze' })];
    expect(uses).toMatchObject([{ tile: 9 }]);
    expect(plain.palette.colours).toEqual(builtinPalette().colours);
    expect([plain, raze].map(({ frames }) => frames[0].mips[0].pivot)).toEqual([
      [5, 3, 4],
      [1, 2, 3],
    ]);
  });

  test("a project's missing source spoils that model alone, until it turns up", async () => {
    const models = ['a', 'gone'].map((name, tile) => `[[model]]\nsource = "${name}.kvx"\ntile = ${tile + 9}\n`);
    const project = `game = "duke3d"\npalette = "builtin"\n${models.join('')}`;
    const folder = workspace({ 'voxtool.toml': project, 'a.kvx': markedKvx() });
    const url = await serve(folder, '.');
    const { get, catalogue, idOf } = await clientOf(url);
    await listen(url);
    const sizeOf = async (name) => (await get('thumbnail', { id: idOf(name) })).size;
    expect(catalogue.problems).toMatchObject([{ line: 7, message: expect.stringContaining('gone.kvx') }]);
    expect(await sizeOf('a.kvx')).toEqual([10, 6, 8]);
    await expect(sizeOf('gone.kvx')).rejects.toHaveProperty('file', expect.stringContaining('gone.kvx'));
    folder.write('gone.kvx', markedKvx());
    await expect.poll(async () => (await get('catalogue')).problems, { timeout: 60_000 }).toEqual([]);
    expect(await sizeOf('gone.kvx')).toEqual([10, 6, 8]);
  });

  test("a KVX's indices go into the game's palette, except in the ports that heed its own", async () => {
    const { get, idOf } = await open(workspace({ ...GAME, 'a.kvx': markedKvx() }), 'a.kvx', '--game-dir', 'game');
    const load = (query) => get('model', { id: idOf('a.kvx'), ...query });
    const [eduke32, raze, matched] = [await load(), await load({ port: 'raze' }), await load({ palette: 'game' })];
    expect(eduke32.palette).toEqual({ colours: builtinPalette().colours, shades: builtinPalette().shades });
    expect([...eduke32.frames[0].mips[0].indices]).toContain(RED);
    expect(eduke32.findings.map(({ code }) => code).join()).toContain('palette');
    expect(raze.palette.colours).toEqual(TEST_PALETTE.colours);
    expect(matched.frames[0].mips[0].indices).not.toEqual(eduke32.frames[0].mips[0].indices);
    expect(matched.colourError).toBeGreaterThan(0);
  });

  corpusTest('every real voxel file can be shown', async () => {
    const { get, catalogue } = await open(workspace(), corpus('voxels'));
    expect(catalogue.models.length).toBe(readdirSync(corpus('voxels')).length);
    for (const { id } of catalogue.models) {
      const [{ mips }] = (await get('model', { id })).frames;
      expect(mips[0].indices.length).toBe(mips[0].cells.length);
      expect((await get('thumbnail', { id })).picture.rgba.some(Boolean)).toBe(true);
    }
  });
});

describe('changes on disk', () => {
  test('a skin that turns up renews its mesh alone, and files come and go', async () => {
    const folder = workspace({ 'm/crate.3ds': sample('crate.3ds'), 'v/a.kvx': markedKvx() });
    const url = await serve(folder, 'm', 'v', '--size', 12);
    const { get, idOf, catalogue } = await clientOf(url);
    await listen(url);
    const now = (pick) => expect.poll(async () => pick(await get('catalogue')), { timeout: 60_000 });
    await get('model', { id: idOf('a.kvx') });
    expect((await get('model', { id: idOf('crate.3ds') })).notes.join()).toContain('crate.png');

    folder.write('m/crate.png', sample('crate.png'));
    await now(({ models }) => models.map(({ revision }, i) => revision > catalogue.models[i].revision)).toEqual([
      true,
      false,
    ]);
    await expect
      .poll(async () => (await get('model', { id: idOf('crate.3ds') })).notes, { timeout: 60_000 })
      .toEqual([]);
    folder.write('v/b.kvx', markedKvx());
    rmSync(folder.path('v/a.kvx'));
    await now(namesOf).toEqual(['crate.3ds', 'b.kvx']);
  });

  test('a file that is deleted and written again keeps its id', async () => {
    const folder = workspace({ 'a.kvx': markedKvx() });
    const url = await serve(folder, 'a.kvx');
    const { get } = await clientOf(url);
    await listen(url);
    rmSync(folder.path('a.kvx'));
    await expect.poll(async () => namesOf(await get('catalogue')), { timeout: 60_000 }).toEqual([]);
    folder.write('a.kvx', markedKvx());
    await expect.poll(async () => (await get('catalogue')).models, { timeout: 60_000 }).toMatchObject([{ id: '0' }]);
  });
});

describe('saving', () => {
  test('gives the bytes of "voxtool pivot" in each format, and refuses a stale file', async () => {
    const { model } = readModel(markedKvx());
    const files = Object.fromEntries(
      ['kvx', 'kv6', 'vox'].map((format) => [`a.${format}`, writeModel(model, { format })]),
    );
    const folder = workspace(files);
    const { get, post, idOf } = await open(folder, '.');
    folder.run('pivot', '.', '--set', '1,2.5,-3');
    for (const name of Object.keys(files)) {
      const edit = { id: idOf(name), pivot: [1, 2.5, -3] };
      const { checksum } = await get('model', { id: edit.id });
      expect(await post('pivot', { ...edit, checksum: checksum + 1 })).toBe(null);
      expect(folder.read(name)).toEqual(files[name]);
      await post('pivot', { ...edit, checksum });
      expect(folder.read(name)).toEqual(folder.read(`pivoted/${name}`));
    }
  });

  test('changes all frames of an animation, or none if one is stale or damaged', async () => {
    const folder = workspace({ 'run00.kvx': markedKvx(), 'run01.kvx': markedKvx() });
    const { get, post, idOf } = await open(folder, '.');
    const run = { id: idOf('run01.kvx'), animation: 'run00.kvx to run01.kvx' };
    const edit = { ...run, pivot: [6, 3, 4] };
    const { checksum } = await get('model', run);
    folder.write('run01.kvx', markedKvx().subarray(0, 100));
    expect(await post('pivot', { ...edit, checksum })).toBe(null);
    await expect(post('pivot', edit)).rejects.toHaveProperty('file', expect.stringContaining('run01.kvx'));
    expect(folder.read('run00.kvx')).toEqual(markedKvx());

    folder.write('run01.kvx', markedKvx({ pivot: [1, 1, 1] }));
    await post('pivot', edit);
    expect(folder.read('run00.kvx')).toEqual(setPivot(markedKvx(), [6, 3, 4]));
    expect(folder.read('run01.kvx')).toEqual(setPivot(markedKvx({ pivot: [1, 1, 1] }), [2, 1, 1]));
  });

  test('leaves the game folder, archives and meshes alone, and offers a copy', async () => {
    const files = {
      ...GAME,
      'game/a.kvx': markedKvx(),
      'mod.zip': zipSync({ 'b.kvx': markedKvx() }),
      'c.asc': sample('cannon.asc'),
    };
    const folder = workspace(files);
    const { post, catalogue } = await open(folder, 'game/a.kvx', 'mod.zip', 'c.asc', '--game-dir', 'game');
    const pivot = [0, 0, 0];
    expect(catalogue.models.length).toBe(3);
    for (const { id } of catalogue.models) await expect(post('pivot', { id, pivot })).rejects.toHaveProperty('hint');
    for (const [name, bytes] of Object.entries(files)) expect(folder.read(name)).toEqual(new Uint8Array(bytes));
    expect((await post('copy', { id: catalogue.models[1].id, pivot })).bytes).toEqual(setPivot(markedKvx(), pivot));
  });
});

describe('guards', () => {
  test('it answers only to its own name, and serves only its own files', async () => {
    const folder = workspace({ 'a.kvx': markedKvx(), 'other.kvx': markedKvx({ mark: WHITE }) });
    const url = await serve(folder, 'a.kvx');
    const { port } = new URL(url);
    const { get } = await clientOf(url);
    expect(await statusOf(url, { headers: { host: `localhost:${port}` } })).toBe(200);
    for (const path of ['/', '/api/catalogue', '/events']) {
      expect(await statusOf(url, { path, headers: { host: `elsewhere.invalid:${port}` } })).toBe(403);
      expect(await statusOf(url, { path, headers: { origin: 'http://elsewhere.invalid' } })).toBe(403);
    }
    for (const path of ['/other.kvx', '/../cli/main.js', '/..%2fcli%2fmain.js', '/api/pivot', '/api/constructor']) {
      expect(await statusOf(url, { path })).toBe(404);
    }
    for (const id of ['1', 'other.kvx', folder.path('other.kvx')])
      await expect(get('model', { id })).rejects.toThrow('no such model');
  });

  test('it takes a save only from its own page', async () => {
    const folder = workspace({ 'a.kvx': markedKvx() });
    const url = await serve(folder, 'a.kvx');
    const { headers, idOf } = await clientOf(url);
    const body = toWire({ id: idOf('a.kvx'), pivot: [0, 0, 0] });
    const save = (sent) => statusOf(url, { method: 'POST', path: '/api/pivot', headers: sent, body });
    expect(await save({ origin: headers.origin })).toBe(403);
    expect(await save({ [TOKEN_HEADER]: headers[TOKEN_HEADER] })).toBe(403);
    expect(await save({ ...headers, [TOKEN_HEADER]: 'a guess' })).toBe(403);
    expect(await save({ ...headers, origin: 'http://elsewhere.invalid' })).toBe(403);
    expect(folder.read('a.kvx')).toEqual(markedKvx());
    expect(await save(headers)).toBe(200);
    expect(readModel(folder.read('a.kvx')).model.pivot).toEqual([0, 0, 0]);
  });

  test.skipIf(process.platform === 'win32')(
    'dropped files stay in a folder of their own, which goes at the end',
    async () => {
      const folder = workspace({ 'a.kvx': markedKvx() });
      mkdirSync(folder.path('temp'));
      const child = folder.start({ env: { TMPDIR: folder.path('temp') } }, 'view', 'a.kvx', '--no-open');
      const { post, get } = await clientOf(
        String(await new Promise((resolve) => child.stdout.once('data', resolve))).trim(),
      );
      const { selected } = await post(
        'drop',
        ['../../b.kvx', 'c.kvx'].map((name) => ({ name, bytes: markedKvx() })),
      );
      const inside = expect.stringMatching(/^temp\/voxtool-view-\w+\//);
      expect(folder.files()).toEqual(['a.kvx', inside, inside]);
      expect((await get('model', { id: selected })).readOnly).toContain('dropped');
      await new Promise((resolve) => child.once('exit', resolve).kill('SIGINT'));
      expect(readdirSync(folder.path('temp'))).toEqual([]);
    },
  );
});
