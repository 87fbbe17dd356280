// The small hard cases of the corpus with their stated results, and every real mesh in it.

import { expect } from 'vitest';
import { readModel } from '../../src/assets/model-files.js';
import { countCells } from '../../src/core/bit-grid.js';
import { workspace } from '../support/cli.js';
import { buildcheck, checkerTest, corpus, corpusTest } from '../support/corpus.js';
import { colouredVoxels } from '../support/meshes.js';

function converted(name, ...flags) {
  const folder = workspace();
  const { json, stderr } = folder.run('convert', corpus('cases', name), '-o', '.', '--json', ...flags);
  expect(json, stderr).toHaveLength(1);
  return folder.files().map((file) => readModel(folder.read(file)).model);
}

const coloursOf = (model) => colouredVoxels(model).map(({ rgb }) => rgb);
const isOrange = ([red, green, blue]) => red > 180 && green > 80 && green < 160 && blue < 70;

corpusTest('closed.3ds is a whole cube, and sheet.3ds one voxel thick', () => {
  expect(countCells(converted('closed.3ds', '--size', 179)[0].solid)).toBe(179 ** 3);
  expect(converted('sheet.3ds')[0].size).toEqual([64, 64, 1]);
});

corpusTest('all ten rods of rods.3ds are unbroken', () => {
  const [model] = converted('rods.3ds');
  const layers = Array(model.size[2]).fill(0);
  for (const { at } of colouredVoxels(model)) layers[at[2]]++;
  const plate = layers.findIndex((count) => count > 100);

  expect(plate).toBeGreaterThan(30);
  expect(layers.slice(0, plate)).toEqual(Array(plate).fill(10));
});

corpusTest('sphere.3ds is within 1% of the true volume', () => {
  expect(Math.abs(countCells(converted('sphere.3ds')[0].solid) / ((Math.PI / 6) * 64 ** 3) - 1)).toBeLessThan(0.01);
});

corpusTest('alpha, checker, buried and floatcol have their colours', () => {
  expect(coloursOf(converted('alpha.3ds')[0]).every(([red, , blue]) => red < 30 && blue < 30)).toBe(true);
  expect(coloursOf(converted('checker.3ds')[0]).every(([red]) => Math.abs(red - 188) < 4)).toBe(true);
  expect(coloursOf(converted('buried.3ds')[0]).every(isOrange)).toBe(true);
  expect(coloursOf(converted('floatcol.3ds')[0]).every(isOrange)).toBe(true);
});

corpusTest('the base of reach.md2 does not move between its three frames', () => {
  const models = converted('reach.md2', '--frames', 'all');
  const states = models.map((model) => {
    const base = colouredVoxels(model).filter(({ at }) => at[2] === model.size[2] - 1);
    return JSON.stringify([model.size, model.pivot, [...model.indexed.palette.colours], base]);
  });

  expect(states).toEqual([states[0], states[0], states[0]]);
  expect(new Set(models.map(({ cells }) => String(cells))).size).toBe(3);
});

checkerTest.for(['3ds', 'asc', 'md2', 'obj', 'stl', 'gltf', 'openarena.pk3/**/*.md3'])(
  'each mesh in %s passes the independent checker, or lacks a skin or faces',
  (source) => {
    const folder = workspace();
    const { json, stderr } = folder.run('convert', corpus('meshes', source), '--size', 48, '-o', 'out', '--json');
    const refusals = stderr.split('\n').filter((line) => line.startsWith('error:'));

    expect(json.length).toBeGreaterThan(3 * refusals.length);
    expect(refusals.filter((line) => !/cannot find|no faces/.test(line))).toEqual([]);
    expect(buildcheck(json.map(({ output }) => folder.path(output)))).toEqual([]);
  },
);
