import { readdirSync, readFileSync, statSync, truncateSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readChunks, writeChunks } from '../../src/formats/voxel/magica-chunks.js';
import { cubeKvx } from '../support/archives.js';
import { repository, workspace } from '../support/cli.js';

const sample = (name) => new Uint8Array(readFileSync(repository('samples', name)));

describe('what is in the way of an output', () => {
  test.each([
    ['crate.png', '.'],
    ['crate.png', 'crate.png'],
    ['skins/crate.png', 'skins'],
  ])('the skin %s survives sprite -o %s', (skin, output) => {
    const folder = workspace({ 'crate.kvx': cubeKvx(4, 1), [skin]: sample('crate.png') });
    const { status, stderr } = folder.run('sprite', 'crate.kvx', '--format', 'png', '-o', output);
    expect([status, stderr]).toEqual([0, expect.stringContaining('crate.png.bak')]);
    expect(folder.read(`${skin}.bak`)).toEqual(sample('crate.png'));
  });

  test('an earlier result in a folder named with -o is replaced', () => {
    const folder = workspace({ 'crate.kvx': cubeKvx(4, 1) });
    for (const size of [4, 6]) {
      folder.write('crate.kvx', cubeKvx(size, 1));
      folder.run('sprite', 'crate.kvx', '-o', 'out');
      folder.run('convert', 'crate.kvx', '--format', 'vox', '-o', 'out');
    }
    expect(folder.files('out')).toEqual(['crate.gif', 'crate.vox']);
  });

  test('a scene with materials is kept', () => {
    const folder = workspace({ 'a.kvx': cubeKvx(4, 1) });
    folder.run('convert', 'a.kvx', '--format', 'vox', '-o', 'scenes');
    const scene = writeChunks([...readChunks(folder.read('scenes/a.vox')).chunks, ['MATL', new Uint8Array(8)]]);
    folder.write('scenes/a.vox', scene);
    folder.run('convert', 'a.kvx', '--format', 'vox', '-o', 'scenes');
    expect(folder.read('scenes/a.vox.bak')).toEqual(scene);
  });

  test.each([
    ['--sheet', 'skin.png', 'sheet.png'],
    ['--turntable', 'skin.gif', 'a-turntable.gif'],
  ])('sprite %s keeps %s, and replaces %s', (flag, skin, earlier) => {
    const folder = workspace({ 'a.kvx': cubeKvx(4, 1), [skin]: 'mine', [earlier]: 'old' });
    for (const output of [skin, earlier]) folder.run('sprite', 'a.kvx', flag, '-o', output);
    expect(
      folder
        .files()
        .filter((name) => name.endsWith('.bak'))
        .map(folder.text),
    ).toEqual(['mine']);
  });
});

describe('what an earlier series leaves', () => {
  const leftOver = ({ stderr }) => stderr.match(/named like its .*/g);

  test('stale parts are named and kept, and files of other names are not named', () => {
    const old = ['cannon.kvx', 'cannon_3.kvx', 'cannon_10.kvx', 'cannon_old.kvx', 'cannon_4.gif', 'gun_3.kvx'];
    const folder = workspace({ 'cannon.asc': sample('cannon.asc') });
    for (const name of old) folder.write(`parts/${name}`, 'old');
    const run = folder.run('convert', 'cannon.asc', '--split', '--target', 'dos', '--size', 150, '-o', 'parts');
    expect(leftOver(run)).toEqual([
      'named like its parts, but not written by this run: cannon.kvx, cannon_3.kvx, cannon_10.kvx',
    ]);
    expect(folder.files('parts')).toEqual([...old, 'cannon_1.kvx', 'cannon_2.kvx'].sort());
  });

  test('so are frames and views, but not those that this run wrote', () => {
    const folder = workspace({ 'a.kvx': cubeKvx(4, 1), 'out/robot099.kvx': 'old' });
    const robot = ['convert', repository('samples/robot.md3'), '--frames', 'all', '--size', 8, '-o', 'out'];
    expect(leftOver(folder.run(...robot))).toEqual([expect.stringMatching(/frames.*: robot099.kvx$/)]);
    expect(leftOver(folder.run('sprite', 'a.kvx', '--angles', 8))).toBeNull();
    expect(leftOver(folder.run('sprite', 'a.kvx', '--angles', 5))).toEqual([
      expect.stringMatching(/: a-5.gif, a-6.gif, a-7.gif$/),
    ]);
  });
});

test.each(['"My Game"', '"My Game" ', "'My Game'"])('VOXTOOL_GAME_DIR=%s gives the palette and is guarded', (value) => {
  const palette = readFileSync(repository('palettes/builtin/PALETTE.DAT'));
  const folder = workspace({ 'cannon.asc': sample('cannon.asc'), 'My Game/PALETTE.DAT': palette });
  const convert = (output) =>
    folder.runWith({ env: { VOXTOOL_GAME_DIR: value } }, 'convert', 'cannon.asc', '-o', output);
  folder.run('convert', 'cannon.asc', '--palette', 'builtin', '-o', 'plain.kvx');
  expect([convert('a.kvx').status, folder.read('a.kvx')]).toEqual([0, folder.read('plain.kvx')]);
  expect(convert('My Game/a.kvx').stderr).toContain('in the game folder');
  const packed = folder.runWith({ env: { VOXTOOL_GAME_DIR: value } }, 'pack', 'a.kvx', '-o', 'My Game/a.grp');
  expect([packed.status, folder.files('My Game')]).toEqual([1, ['PALETTE.DAT']]);
});

test('a search takes a KVX with no extension, and the lumps between the markers of a WAD', () => {
  const model = cubeKvx(4, 1);
  const names = ['OUTSIDE', 'VX_START', 'BON1A', 'VX_END'];
  const wad = Buffer.concat([Buffer.from('PWAD'), Buffer.alloc(8), model, Buffer.alloc(16 * names.length)]);
  wad.writeUInt32LE(names.length, 4);
  wad.writeUInt32LE(12 + model.length, 8);
  for (const [i, name] of names.entries()) {
    const at = 12 + model.length + 16 * i;
    wad.writeUInt32LE(12, at);
    wad.writeUInt32LE(name.startsWith('VX') ? 0 : model.length, at + 4);
    wad.write(name, at + 8);
  }
  const folder = workspace({ 'm.wad': wad, 'in/CLIPA': model, 'in/LICENSE': 'Free for all.', 'in/a.kvx': model });
  for (const input of ['in', 'm.wad']) expect(folder.run('halve', input, '-o', 'out').status).toBe(0);
  expect(folder.files('out')).toEqual(['BON1A', 'CLIPA', 'a.kvx']);
  expect([folder.read('out/BON1A'), folder.read('out/CLIPA')]).toEqual(Array(2).fill(folder.read('out/a.kvx')));
});

test('a KVX with no extension gives way to its twin that has one', () => {
  const folder = workspace({ 'in/CLIPA': cubeKvx(4, 1), 'in/clipa.kvx': cubeKvx(6, 1) });
  const { status, stderr, json } = folder.run('sprite', 'in', '-o', 'out', '--json');
  expect([status, stderr, json]).toMatchObject([0, expect.stringContaining('CLIPA: passed over'), [{ width: 6 }]]);
});

describe.skipIf(process.platform !== 'linux')('the bytecode cache', () => {
  const version = (folder) => folder.runWith({ env: { XDG_CACHE_HOME: folder.path('cache') } }, '--version');
  const WORKS = { status: 0, stdout: expect.stringMatching(/^\d+\.\d+/), stderr: '' };

  test('is written once, under the version of Node, and again when it is damaged', () => {
    const folder = workspace();
    expect(version(folder)).toMatchObject(WORKS);
    const names = folder.files('cache');
    expect(names).toEqual([expect.stringContaining(`${process.version}-${process.arch}`)]);
    const path = folder.path('cache', names[0]);
    const first = statSync(path);
    version(folder);
    expect(statSync(path).mtimeMs).toBe(first.mtimeMs);
    truncateSync(path, 1000);
    expect(version(folder)).toMatchObject(WORKS);
    expect(statSync(path).size).toBeGreaterThan(first.size / 2);
  });

  test('keeps few files, and is done without where it cannot be written', () => {
    const full = workspace(
      Object.fromEntries([...'abcdefghijkl'].map((name) => [`cache/voxtool/bytecode/${name}`, ''])),
    );
    version(full);
    expect(readdirSync(full.path('cache/voxtool/bytecode'))).toHaveLength(8);
    expect(version(workspace({ cache: 'a file' }))).toMatchObject(WORKS);
  });
});
