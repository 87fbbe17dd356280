import { execFileSync } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { expect, onTestFinished, test, vi } from 'vitest';
import { inKernel } from '../../src/core/kernel.js';
import { expectWork, withSecondThread } from '../../src/core/second-thread.js';
import { readStl } from '../../src/formats/mesh/stl.js';
import { fitGrid } from '../../src/voxel/fit.js';
import { voxelize } from '../../src/voxel/voxelize.js';
import { repository, VOXTOOL, workspace } from '../support/cli.js';
import { ball, box, meshOf, skinOf, soup, turned } from '../support/meshes.js';
import { seededRandom } from '../support/models.js';

/** The thread that ships, which counts the offers that it takes, and may be made to fail at them. */
const WATCHED_THREAD = `
  const { offers, fails } = require('node:worker_threads').workerData;
  const { Instance } = WebAssembly;
  WebAssembly.Instance = function (...parts) {
    const { exports } = new Instance(...parts);
    const workOnOffer = () => {
      Atomics.add(offers, 0, 1);
      if (fails) throw new Error('made to fail');
      exports.workOnOffer();
    };
    return { exports: { ...exports, workOnOffer } };
  };
  require(${JSON.stringify(repository('dist/cli/kernel-thread.cjs'))});`;

/** Runs `work` once a second thread has started. It can ask how many offers that has taken. */
async function onTwoThreads(work, { fails } = {}) {
  const offers = new Int32Array(new SharedArrayBuffer(4));
  let ended;
  function start(newParts) {
    const worker = new Worker(WATCHED_THREAD, { eval: true, workerData: { ...newParts(), offers, fails } });
    ended = new Promise((resolve) => worker.on('error', () => {}).on('exit', resolve));
    onTestFinished(() => worker.terminate());
  }
  await withSecondThread(start, async () => {
    expectWork(Infinity);
    await vi.waitUntil(() => inKernel(({ call }) => call.hasSecondThread()), { timeout: 60_000 });
    work(() => Atomics.load(offers, 0));
  });
  return ended;
}

/** On a busy machine the first thread may be done before the second wakes, so this goes on until that has had a share. */
function expectSameOnTwoThreads(make) {
  const alone = make();
  return onTwoThreads((offers) => {
    do expect(make().equals(alone)).toBe(true);
    while (offers() < 20);
  });
}

const bytesOf = (...arrays) => Buffer.concat(arrays.map((array) => Buffer.from(array?.slice().buffer ?? [])));

function voxelized(mesh, options, filter) {
  // New materials make the threads meet at skins that are not yet halved.
  const { solid, colours, surface } = voxelize(
    { ...mesh, materials: [...mesh.materials] },
    fitGrid([mesh], options),
    filter,
  );
  return bytesOf(solid.bits, colours, surface?.normals, surface?.occlusion, surface?.emission);
}

/** A binary STL of `count` triangles on a strip, so that each shares two corners with the one before. */
function stripStl(count, colouredAt = -1) {
  const bytes = Buffer.alloc(84 + 50 * count);
  bytes.writeUInt32LE(count, 80);
  const point = (step) => [Math.cos(step / 200), Math.sin(step / 200), step / count + (step % 2) / 200];
  for (let triangle = 0; triangle < count; triangle++) {
    const numbers = [0, 1, 2].flatMap((corner) => point(triangle + corner));
    for (const [i, value] of numbers.entries()) bytes.writeFloatLE(value, 96 + 50 * triangle + 4 * i);
    if (triangle === colouredAt) bytes.writeUInt16LE(0xfc00, 132 + 50 * triangle);
  }
  return new Uint8Array(bytes);
}

test.each([1, 2, 3, 4])('two threads make the same voxels of random triangles as one, with seed %i', async (seed) => {
  const mesh = soup(seededRandom(seed), 4000);
  await expectSameOnTwoThreads(() => voxelized(mesh, { height: 70 }, seed % 2 ? 'area' : 'nearest'));
});

test('and of a ball with maps, among thin rods', async () => {
  const random = seededRandom(5);
  const image = () => skinOf(256, 256, () => [0, 1, 2].map(() => 256 * random()));
  const map = () => ({ factor: [1, 1, 1], image: image() });
  const material = { skin: image(), maps: { normal: map(), occlusion: map(), emission: map() } };
  const rods = Array.from({ length: 300 }, () =>
    turned(box([0, 0, 0], [1.2, 0.002, 0.002]), [random(), 7 * random(), 7 * random()]),
  );
  const mesh = { ...meshOf([...ball(1, 30, material), ...rods.flat()]), normals: new Float32Array(0) };

  await expectSameOnTwoThreads(() => voxelized(mesh, { size: 150 }));
});

test.each([
  ['a whole number of pieces', 4 * 8192],
  ['a part of a piece more', 4 * 8192 + 5],
  ['a colour in a late piece', 4 * 8192, 30_000],
])('two threads read the same of an STL with %s', async (_, count, colouredAt) => {
  const file = stripStl(count, colouredAt);
  const { positions, triangles, colours } = readStl(file);
  const last = 3 * triangles.at(-1);

  expect([...positions().subarray(last, last + 3)]).toEqual([...new Float32Array(file.slice(-14, -2).buffer)]);
  expect(colours !== undefined).toBe(colouredAt !== undefined);
  await expectSameOnTwoThreads(() => {
    const mesh = readStl(file);
    return bytesOf(mesh.positions(), mesh.triangles, mesh.colours);
  });
});

test('a second thread ends with its work, and the kernel goes on without it', async () => {
  const mesh = meshOf(ball(1, 30));
  const before = voxelized(mesh);

  expect(await onTwoThreads(() => {})).toBe(0);
  expect(voxelized(mesh).equals(before)).toBe(true);
});

test('a failure on the second thread is one on the first, which does not wait for ever', async () => {
  const mesh = meshOf(ball(1, 60));
  const work = (offers) => {
    while (offers() === 0) voxelized(mesh);
  };

  await expect(onTwoThreads(work, { fails: true })).rejects.toThrow(WebAssembly.RuntimeError);
});

test('light work asks for no thread', async () => {
  const start = vi.fn();
  await withSecondThread(start, () => voxelized(meshOf(ball(1, 30))));

  expect(start).not.toHaveBeenCalled();
});

test('the frames of one item share a thread', async () => {
  const start = vi.fn((newParts) => void newParts());
  await withSecondThread(start, async () => {
    for (let frame = 0; frame < 3; frame++) await withSecondThread(start, () => expectWork(Infinity));
  });

  expect(start).toHaveBeenCalledOnce();
});

/** Makes the command say which file each of its threads starts from, and whether that exists. */
const SHOW_THREADS = `
  const threads = require('node:worker_threads');
  threads.Worker = class extends threads.Worker {
    constructor(url, options) {
      super(url, options);
      console.error('thread', require('node:path').basename(url.pathname), require('node:fs').existsSync(url));
    }
  };`;

test.skipIf(availableParallelism() < 2).each([
  [2, ['thread kernel-thread.cjs true']],
  [1, []],
])('with --jobs %i the command starts the threads that it may', (jobs, expected) => {
  const folder = workspace({ 'show.cjs': SHOW_THREADS });
  const args = [
    'convert',
    repository('samples/crate.3ds'),
    '--size',
    190,
    '--light',
    'soft',
    '--jobs',
    jobs,
    '-o',
    'a.kvx',
  ];
  const { status, stderr } = folder.runWith({ env: { NODE_OPTIONS: '--require ./show.cjs' } }, ...args);

  expect([status, stderr.match(/^thread.*/gm) ?? []]).toEqual([0, expected]);
});

test('a heavy model comes out the same on any number of cores, and where address space is short', () => {
  const folder = workspace({ 'coil.stl': stripStl(600_000) });
  const convert = (output) => ['convert', 'coil.stl', '--size', '128', '-o', output];

  expect(folder.run(...convert('one.kvx'), '--jobs', 1).status).toBe(0);
  expect(folder.run(...convert('all.kvx')).status).toBe(0);
  expect(Buffer.compare(folder.read('all.kvx'), folder.read('one.kvx'))).toBe(0);
  if (process.platform !== 'linux') return;
  // There is room for one memory of WebAssembly, and none for a thread.
  const limited = ['-c', 'ulimit -v 12000000 && exec "$@"', 'sh', process.execPath, VOXTOOL, ...convert('short.kvx')];
  execFileSync('sh', limited, { cwd: folder.root, stdio: 'pipe' });
  expect(Buffer.compare(folder.read('short.kvx'), folder.read('one.kvx'))).toBe(0);
});
