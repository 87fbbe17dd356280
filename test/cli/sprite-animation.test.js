import { readFileSync } from 'node:fs';
import { GifReader } from 'omggif';
import { expect, test } from 'vitest';
import { writeModel } from '../../src/assets/model-files.js';
import { convert, writeAnimation } from '../../src/library/index.js';
import { repository, workspace } from '../support/cli.js';
import { memoryLookup } from '../support/memory-lookup.js';
import { modelOf } from '../support/models.js';

const OGRE = { 'ogre.glb': readFileSync(repository('figures/ogre.glb')) };

/** Each frame's hundredths of a second, and its pixels as `#` or `.`. */
function framesOf(bytes) {
  const gif = new GifReader(bytes);
  return Array.from({ length: gif.numFrames() }, (_, frame) => {
    const rgba = new Uint8Array(4 * gif.width * gif.height);
    gif.decodeAndBlitFrameRGBA(frame, rgba);
    const pixels = Array.from({ length: rgba.length / 4 }, (_, at) => (rgba[4 * at + 3] ? '#' : '.'));
    return { delay: gif.frameInfo(frame).delay, pixels: pixels.join('') };
  });
}

test('a clip takes its own time, and the library writes the same GIF', async () => {
  const w = workspace(OGRE);
  const { json } = w.run('sprite', 'ogre.glb', '--frames', 'walk', '--samples', 6, '--size', 20, '--json');
  expect(json).toMatchObject([{ output: 'ogre-walk.gif', frames: 6, rate: 6 }]);
  const frames = framesOf(w.read('ogre-walk.gif'));
  expect(frames.map(({ delay }) => delay)).toEqual([17, 16, 17, 17, 16, 17]);
  expect(new Set(frames.map(({ pixels }) => pixels)).size).toBe(6);

  const { models, clip } = await convert('ogre.glb', memoryLookup(OGRE), { frames: 'walk', samples: 6, size: 20 });
  const same = await writeAnimation(
    models.map(({ model }) => model),
    { rate: clip.rate, loops: clip.loops },
  );
  expect(Buffer.compare(same, w.read('ogre-walk.gif'))).toBe(0);
});

test('a death rests on its last frame', () => {
  const w = workspace(OGRE);
  w.run('sprite', 'ogre.glb', '--frames', 'Death', '--samples', 3, '--size', 16, '--hide', 'Club', '-o', 'a.gif');
  expect(framesOf(w.read('a.gif')).map(({ delay }) => delay)).toEqual([50, 50, 150]);
});

test('voxel files play in counting order, with their pivots together', () => {
  const bar = (width, pivotX) =>
    writeModel(
      modelOf([width, 1, 1], () => 9, { pivot: [pivotX, 0, 0] }),
      { format: 'kvx' },
    );
  const w = workspace({ 'bar9.kvx': bar(1, 2), 'bar10.kvx': bar(2, 0), 'other1.kvx': bar(9, 0) });
  w.run('sprite', 'bar9.kvx', '--sequence', '--rate', 4, '--view-from', '0,0');
  expect(framesOf(w.read('bar.gif'))).toEqual([
    { delay: 25, pixels: '#...' },
    { delay: 25, pixels: '..##' },
  ]);
});

test.each([
  [['--frames', 'Wlak'], 'Walk'],
  [['--light', 'soft'], '--light needs --frames or --sequence'],
  [['--frames', 'Walk', '--angles', 5], '--frames cannot go with --angles'],
  [['--frames', 'Walk', '-o', 'a.png'], 'Use .gif'],
])('sprite %j is refused', (flags, message) => {
  const w = workspace(OGRE);
  const { status, stderr } = w.run('sprite', 'ogre.glb', ...flags);
  expect([status > 0, w.files()]).toEqual([true, ['ogre.glb']]);
  expect(stderr).toContain(message);
});
