import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { ogre } from '../../scripts/samples/ogre.js';
import { makeSamples } from '../../scripts/samples/samples.js';
import { builtinPalette } from '../../src/assets/builtin-palette.js';
import { repository, workspace } from '../support/cli.js';
import { decode } from '../support/pictures.js';

test.each(Object.entries(makeSamples()))('the script makes samples/%s', (name, bytes) => {
  // Versions of zlib pack the same pixels differently.
  const content = (file) => (name.endsWith('.png') ? PNG.sync.read(file).data : file);
  expect(Buffer.compare(content(bytes), content(readFileSync(repository('samples', name))))).toBe(0);
});

test('the script makes figures/ogre.glb', async () => {
  expect(Buffer.compare(await ogre(), readFileSync(repository('figures/ogre.glb')))).toBe(0);
});

test('the chest has a named animation', () => {
  const w = workspace();
  w.run('convert', repository('samples/chest.md2'), '--frames', 'open', '--size', 16, '-o', 'out');
  expect(new Set(w.files('out').map((name) => w.read(`out/${name}`).join())).size).toBe(6);
});

test('the robot faces the front, and its raised red hand is on the right', async () => {
  const w = workspace();
  w.run('convert', repository('samples/robot.md3'), '--palette', 'builtin', '-o', 'robot.kvx');
  w.run('sprite', 'robot.kvx');
  const { width, rgba, indexed } = await decode(w.read('robot.gif'));
  const upperColumns = (isColour) =>
    [...Array(22 * width).keys()]
      .filter((at) => at >= 8 * width && rgba[4 * at + 3] > 0 && isColour(...rgba.subarray(4 * at, 4 * at + 3)))
      .map((at) => at % width);
  expect(indexed.palette.colours).toEqual(builtinPalette().colours);
  expect(upperColumns((red, green, blue) => red > 200 && green > 170 && blue < 120).length).toBeGreaterThan(20);
  const hand = upperColumns((red, green) => red > 150 && green < 80);
  expect([hand.length > 20, Math.min(...hand) > 0.75 * width]).toEqual([true, true]);
});
