import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runBatch } from '../../src/cli/batch/batch.js';
import { Terminal } from '../../src/cli/terminal/terminal.js';
import { writeGrp } from '../../src/formats/archive/grp.js';
import { diskLookup } from '../../src/node/disk/disk-lookup.js';
import { cubeKvx, entriesOf, textOf } from '../support/archives.js';
import { repository, workspace } from '../support/cli.js';

const CUBE = cubeKvx();
const CHEST = { 'chest.png': readFileSync(repository('samples/chest.png')) };
const MD2 = readFileSync(repository('samples/chest.md2'));
const PACK = { 'my pack/a.kvx': CUBE, 'my pack/Stühle/B.KVX': CUBE };

/** Runs a command, and gives its result with the files that are new. */
function run(files, ...args) {
  const folder = workspace(files);
  const result = folder.run(...args);
  return { ...result, folder, made: folder.files().filter((name) => !(name in files)) };
}

test.each([
  [['my pack'], ['my pack/Stühle/halved/B.KVX', 'my pack/halved/a.kvx']],
  [
    ['my pack', '-o', 'out'],
    ['out/Stühle/B.KVX', 'out/a.kvx'],
  ],
  [
    ['my pack', '-o', 'out.v2'],
    ['out.v2/Stühle/B.KVX', 'out.v2/a.kvx'],
  ],
  [['my pack\\a.kvx', '-o', 'x\\y.kvx'], ['x/y.kvx']],
  [['my pack/a.kvx', '-o', 'out.v2/'], ['out.v2/a.kvx']],
  [['my pack/a.kvx', '-o', '.'], ['a.kvx']],
  [['mod.grp/c.kvx'], ['halved/C.KVX']],
  [['my pack', '--dry-run'], []],
])('halve %j writes %j', (args, made) => {
  const files = { ...PACK, 'mod.grp': writeGrp(entriesOf({ 'C.KVX': CUBE })) };
  expect(run(files, 'halve', ...args)).toMatchObject({ status: 0, made });
});

test('a second run does not take the outputs of the first for inputs', () => {
  for (const args of [
    ['halve', '.'],
    ['halve', '.', '-o', 'out'],
    ['convert', '.', '--size', 8],
  ]) {
    const { folder } = run({ ...CHEST, 'chest.md2': MD2, 'm/a.kv6': CUBE }, ...args);
    const first = folder.files();
    expect([folder.run(...args).status, folder.files()]).toEqual([0, first]);
  }
});

test('converting a folder again passes over the frames of the first time', () => {
  const args = ['convert', '.', '--frames', '0-1', '--size', 8];
  const { folder, made } = run({ ...CHEST, 'chest.md2': MD2 }, ...args);
  expect(made).toEqual(['chest000.kvx', 'chest001.kvx']);
  expect([folder.run(...args).status, folder.files().length]).toEqual([0, 4]);
});

describe('nothing is lost', () => {
  test('an input is replaced only with --in-place', () => {
    const { folder, status, stderr } = run({ 'a.kvx': CUBE }, 'halve', 'a.kvx', '-o', '.');
    expect([status, stderr, folder.read('a.kvx')]).toEqual([1, expect.stringContaining('--in-place'), CUBE]);
    expect(folder.run('halve', 'a.kvx', '--in-place').status).toBe(0);
    expect([folder.files(), folder.run('info', 'a.kvx', '--json').json[0].size]).toEqual([['a.kvx'], [2, 2, 2]]);
  });

  test('a file that was edited by hand is kept, unless -o names it', () => {
    const files = { 'a.kvx': CUBE, 'halved/a.kvx': 'by hand' };
    const { folder, stderr } = run(files, 'halve', 'a.kvx');
    expect([folder.text('halved/a.kvx.bak'), stderr]).toEqual(['by hand', expect.stringContaining('a.kvx.bak')]);
    expect(run(files, 'halve', 'a.kvx', '-o', 'halved').made).toEqual([]);
  });

  test('outputs that differ only in letter case are refused before any is written', () => {
    const files = { '0.kv6': CUBE, 'a.kv6': CUBE, 'A.vox': CUBE };
    expect(run(files, 'convert', '.')).toMatchObject({
      status: 1,
      made: [],
      stderr: expect.stringMatching(/A.vox and a.kv6/),
    });
  });

  test('so are outputs that meet only through their suffixes', async () => {
    const folder = workspace({ '0.txt': '_x', 'a.txt': '00', 'a0.txt': '1' });
    const task = { load: async () => (job, _, lookup) => textOf(lookup.read(job.path)) };
    const present = (suffix) => ({ outputs: [{ suffix, bytes: CUBE }] });
    const terminal = Object.assign(new Terminal(), { quiet: true });
    const batch = (output) =>
      runBatch(
        { operands: [folder.path('*.txt')], options: { output: folder.path(output) }, terminal, lookup: diskLookup() },
        { takes: { what: 'texts' }, writes: { extension: 'kvx', several: true }, task, present, done: 'done' },
      );
    await batch('out');
    folder.write('a0.txt', '0');
    await expect(batch('refused')).rejects.toThrow(/a.txt and .*a0.txt would write/);
    expect(folder.files().filter((name) => name.endsWith('.kvx'))).toEqual([
      'out/0_x.kvx',
      'out/a00.kvx',
      'out/a01.kvx',
    ]);
  });

  test('the game folder is not written to, by any name', () => {
    const folder = workspace({ 'game/a.kvx': CUBE, 'b.kvx': CUBE });
    symlinkSync(folder.path('game'), folder.path('link'), 'junction');
    const lines = ['halve game', 'halve b.kvx -o link/new', 'pack -o game/mod.grp b.kvx'];
    for (const line of lines) {
      const result = folder.runWith({ env: { VOXTOOL_GAME_DIR: 'game' } }, ...line.split(' '));
      expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('game folder') });
    }
    expect(folder.files('game')).toEqual(['a.kvx']);
  });
});

describe('a batch with bad files', () => {
  const files = { 'a-empty.kvx': '', 'b.kvx': CUBE, 'c-cut.kvx': CUBE.subarray(0, 90) };

  test('does the rest, and ends with the count and the list', () => {
    const { status, made, stdout, stderr } = run(files, 'halve', '.', 'absent.kvx');
    expect([status, made]).toEqual([1, ['halved/b.kvx']]);
    expect(stdout).toContain(`b.kvx → ${join('halved', 'b.kvx')}`);
    expect(stderr).toMatch(/^1 of 4 files halved; 3 failed:\n.*absent.kvx: .*a-empty.kvx: .*c-cut.kvx: damaged/s);
    expect(stderr).not.toContain('\x1b');
  });

  test('prints only objects with --json, and only errors with --quiet', () => {
    expect(run(files, 'halve', '.', '--json').json).toMatchObject([{ file: 'b.kvx', output: join('halved', 'b.kvx') }]);
    expect(run(files, 'halve', '.', '--quiet')).toMatchObject({
      stdout: '',
      stderr: expect.stringMatching(/^error: /),
    });
  });
});

test('advice that every file gives is printed once', () => {
  const { stderr } = run({ ...CHEST, 'a.md2': MD2, 'b.md2': MD2 }, 'convert', '*.md2', '--size', 4);
  expect(stderr.match(/--palette/g)).toHaveLength(1);
});

test('an -o that is named like a file, and becomes a folder, gets a warning', () => {
  const w = workspace({ 'a.kvx': CUBE, 'b.kvx': CUBE });
  const halveTo = (output) => w.run('halve', 'a.kvx', 'b.kvx', '-o', output);
  expect(halveTo('x.kvx')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('warning: "x.kvx" is a folder and not a file, since there are 2 results'),
  });
  for (const output of ['y.kvx/', 'v1.2']) expect(halveTo(output).stderr).not.toContain('warning');
  expect(w.run('halve', 'a.kvx', '-o', 'z.kvx').stderr).not.toContain('warning');
});
