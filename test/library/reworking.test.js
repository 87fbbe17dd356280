import { describe, expect, test } from 'vitest';
import { visibleSurface } from '../../src/core/surface.js';
import { convert, fill, merge, resize, swapIndices, writeMesh } from '../../src/library/index.js';
import { decodePng } from '../../src/node/disk/png.js';
import { memoryLookup } from '../support/memory-lookup.js';
import { modelOf, seededRandom, TEST_PALETTE, voxelsOf } from '../support/models.js';
import { randomModel } from '../support/random-models.js';

const block = (size, index, options) => modelOf(size, () => index, options);
const indicesOf = (model) => [...model.indexed.indices];

/** A model's voxels by their places from its pivot. */
function fromPivot(model, move = [0, 0, 0]) {
  const place = (key) => String(key.split(',').map((part, axis) => part - model.pivot[axis] + move[axis]));
  return new Map([...voxelsOf(model)].map(([key, index]) => [place(key), index]));
}

describe('merge', () => {
  test('random models come out as their voxels laid over one another, or taken away', () => {
    const random = seededRandom(19);
    for (let round = 0; round < 40; round++) {
      const [a, b] = [0, 1].map(() => randomModel(random, { longest: 7 }));
      for (const model of [a, b]) model.pivot = model.pivot.map(Math.round);
      const at = [0, 1, 2].map(() => Math.floor(7 * random()) - 3);
      expect(fromPivot(merge([a, b], { at: [at] }))).toEqual(new Map([...fromPivot(a), ...fromPivot(b, at)]));

      const cutter = fromPivot(b, at);
      const left = new Map([...fromPivot(a)].filter(([key]) => !cutter.has(key)));
      const cut = () => merge([a, b], { at: [at], subtract: true });
      if (left.size === 0) expect(cut).toThrow('nothing is left');
      else expect(fromPivot(cut())).toEqual(left);
    }
  });

  test('a cut gives the interior that it lays bare a colour, and a buried voxel is gone', () => {
    const shell = visibleSurface(block([5, 5, 5], 9)).model;
    const cut = merge([shell, block([1, 1, 1], 3)], { at: [[0, 2, 0]], subtract: true });
    expect([voxelsOf(cut).get('2,4,2'), voxelsOf(cut).get('2,3,2')]).toEqual([undefined, 9]);
    expect(new Set(indicesOf(fill(merge([block([1, 1, 1], 3), shell]))))).toEqual(new Set([9]));
  });

  test("a model in another palette keeps its colours, in the first one's", () => {
    const colours = TEST_PALETTE.colours.slice();
    colours.set(TEST_PALETTE.colours.subarray(3 * 28, 3 * 29), 3 * 5);
    const merged = merge([block([1, 1, 1], 5), block([1, 1, 1], 5, { palette: { colours } })], { at: [[1, 0, 0]] });
    expect(indicesOf(merged)).toEqual([5, 28]);
  });

  test('there must be a place for each later model', () => {
    const one = block([1, 1, 1], 5);
    expect(() => merge([one, one, one], { at: [[1, 0, 0]] })).toThrow('`at` gives 1 place for 2 models');
  });
});

describe('swapIndices', () => {
  const row = modelOf([8, 1, 1], (x) => 16 + x);
  test.each([
    ['16-19:64-67', [64, 65, 66, 67, 20, 21, 22, 23]],
    ['16-19:64-70', [64, 66, 68, 70, 20, 21, 22, 23]],
    ['16-23:64-67', [64, 64, 65, 65, 66, 66, 67, 67]],
    ['16-19:67-64', [67, 66, 65, 64, 20, 21, 22, 23]],
    ['17-19:5', [16, 5, 5, 5, 20, 21, 22, 23]],
    [
      ['16-19:20-23', '20-23:16-19'],
      [20, 21, 22, 23, 16, 17, 18, 19],
    ],
  ])('%s', (swaps, indices) => {
    expect(indicesOf(swapIndices(row, swaps))).toEqual(indices);
  });

  test.each(['16-19', '16-19:250-255', '16-300:1-2', 'a:b', '1:2:3'])('refuses %s', (swap) => {
    expect(() => swapIndices(row, swap)).toThrow('a swap cannot be');
  });

  test('refuses to move an index to two places', () => {
    expect(() => swapIndices(row, ['16-19:0-3', '19:9'])).toThrow('both move index 19');
  });
});

test('resize stretches one axis and shrinks another, and the pivot follows', () => {
  const halves = modelOf([2, 3, 8], (x) => (x === 0 ? 224 : 28), { pivot: [1, 3, 2] });
  const stretched = resize(halves, [6, 3, 4]);
  expect(stretched).toMatchObject({ size: [6, 3, 4], pivot: [3, 3, 1] });
  for (const [key, index] of voxelsOf(stretched)) expect(index).toBe(Number(key[0]) < 3 ? 224 : 28);
});

describe.each(['glb', 'obj', 'ply'])('writeMesh as %s', (format) => {
  test('converts back to the same voxels, colours and pivot', async () => {
    const random = seededRandom(7);
    for (let round = 0; round < 6; round++) {
      const model = randomModel(random, { longest: 6, indices: round % 2 ? 3 : 255 });
      const files = await writeMesh(model, { format, name: 'my jug' });
      const lookup = { ...memoryLookup(Object.fromEntries(files.map(({ name, bytes }) => [name, bytes]))), decodePng };
      const options = { scale: 1, pivot: 'origin', palette: TEST_PALETTE };
      const { models } = await convert(`my jug.${format}`, lookup, options);
      expect(fromPivot(visibleSurface(models[0].model).model)).toEqual(fromPivot(visibleSurface(model).model));
    }
  });
});

test('an OBJ has y up and its front at +z, and its faces wind anticlockwise from outside', async () => {
  const [obj] = await writeMesh(block([1, 2, 3], 9, { pivot: [0, 0, 3] }), { format: 'obj' });
  const lines = new TextDecoder().decode(obj.bytes).split('\n');
  const rows = (word) => lines.filter((line) => line.startsWith(`${word} `)).map((line) => line.split(' ').slice(1));
  const vertices = rows('v').map((row) => row.map(Number));
  expect([0, 1, 2].map((axis) => Math.max(...vertices.map((vertex) => vertex[axis])))).toEqual([1, 3, 2]);
  expect(rows('f')).toHaveLength(6);
  const volumes = rows('f').map((face) => {
    const [a, b, c] = face.map((corner) => vertices[Number.parseInt(corner, 10) - 1]);
    return a.reduce(
      (sum, part, i) => sum + part * (b[(i + 1) % 3] * c[(i + 2) % 3] - b[(i + 2) % 3] * c[(i + 1) % 3]),
      0,
    );
  });
  expect(volumes.reduce((sum, volume) => sum + volume) / 3).toBe(6);
});
