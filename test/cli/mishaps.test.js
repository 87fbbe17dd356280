import { once } from 'node:events';
import { existsSync, openSync } from 'node:fs';
import { basename } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { cubeKvx } from '../support/archives.js';
import { repository, workspace } from '../support/cli.js';

/** Enough for workers to start at once. */
const COUNT = 130;
const PACK = Object.fromEntries(
  Array.from({ length: COUNT }, (_, i) => [`in/${100 + i}.kvx`, cubeKvx(2 + (i % 5), i)]),
);
const PRELOAD = `--require ${JSON.stringify(repository('test/support/mishaps.cjs'))} --max-old-space-size=100`;

function halve(mishap, ...args) {
  const folder = workspace(PACK);
  const result = folder.runWith({ env: { MISHAP: mishap, NODE_OPTIONS: PRELOAD } }, 'halve', 'in', ...args);
  return { ...result, folder };
}

const contents = (folder, below) => folder.files(below).map((name) => [name, folder.read(`${below}/${name}`)]);

test('the output and its order do not depend on --jobs', () => {
  const alone = halve('none', '-o', 'out', '--jobs', 1);
  const shared = halve('worker survives', '-o', 'out', '--jobs', 3);
  expect(shared.folder.text('worker.txt')).toMatch(/\.kvx$/);
  expect([shared.status, shared.stdout, shared.stderr]).toEqual([0, alone.stdout, alone.stderr]);
  expect(contents(shared.folder, 'out')).toEqual(contents(alone.folder, 'out'));
});

test.each(['exits', 'starves'])('a worker that %s costs the one file that it was working on', (how) => {
  const { status, stderr, folder } = halve(`worker ${how}`, '-o', 'out', '--jobs', 2);
  expect(stderr).toContain(`${COUNT - 1} of ${COUNT} files halved`);
  expect(stderr).toContain(`${basename(folder.text('worker.txt'))}: the worker thread died`);
  expect([status, folder.files('out').length]).toEqual([1, COUNT - 1]);
});

test('if no worker can start, the main thread does everything', () => {
  const { status, folder } = halve('stillborn', '-o', 'out', '--jobs', 2);
  expect([status, folder.files('out').length]).toEqual([0, COUNT]);
});

test.skipIf(process.platform === 'win32').each([
  ['SIGKILL', { status: null, done: 4, litter: 1 }],
  ['SIGINT', { status: 130, done: 5, litter: 0 }],
  ['SIGBREAK', { status: 149, done: 5, litter: 0 }],
  ['SIGTERM', { status: 143, done: 5, litter: 0 }],
])('%s in the middle of a write leaves every file old or new', (signal, { status, done, litter }) => {
  const finished = halve('none', '-o', 'out').folder;
  const { folder, ...result } = halve(`signal ${signal}`, '--in-place', '--jobs', 2);
  for (const [place, [name, old]] of Object.entries(PACK).entries()) {
    expect(folder.read(name)).toEqual(place < done ? finished.read(name.replace('in/', 'out/')) : old);
  }
  expect([result.status, folder.files().length - COUNT]).toEqual([status, litter]);
  expect(folder.run('info', 'in', '--json').json).toHaveLength(COUNT);
});

test.skipIf(process.platform === 'win32').each([
  ['in a write', 'signal SIGINT'],
  ['while a model is read', 'reading SIGINT'],
])('after Ctrl-C %s, the changed files are those listed, and the last line counts them', (_, mishap) => {
  const { status, stdout, stderr, folder } = halve(mishap, '--in-place', '--jobs', 1);
  const changed = Object.keys(PACK).filter((name) => Buffer.compare(folder.read(name), PACK[name]) !== 0);
  expect(changed).toHaveLength(5);
  expect(stdout.match(/^\S+/gm)).toEqual(changed);
  expect([status, stderr]).toEqual([
    130,
    'error: interrupted: 5 of 130 files halved; in/105.kvx and those after it were not\n',
  ]);
});

test('a closed pipe is told of once, and the work is finished', async () => {
  const folder = workspace(PACK);
  const child = folder.start({}, 'halve', 'in', '-o', 'out');
  child.stdout.destroy();
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  expect([status, stderr.match(/pipe was closed/g).length, folder.files('out').length]).toEqual([0, 1, COUNT]);
});

test.skipIf(!existsSync('/dev/full'))('results that a full disk swallows are an error', () => {
  const stdio = ['ignore', openSync('/dev/full', 'w'), 'pipe'];
  const { status, stderr } = workspace(PACK).runWith({ stdio }, 'info', 'in/100.kvx');
  expect([status, stderr]).toEqual([1, expect.stringContaining('standard output: cannot write: the disk is full')]);
});
