import { expect, test } from 'vitest';
import { countCells } from '../../src/core/bit-grid.js';
import { visibleSurface } from '../../src/core/surface.js';
import { cropTogether } from '../../src/voxel/crop.js';
import { fill } from '../../src/voxel/fill.js';
import { flip, rotate } from '../../src/voxel/rearrange.js';
import { modelOf, seededRandom, voxelsOf } from '../support/models.js';
import { randomModel } from '../support/random-models.js';

const ARMS = { '1,0,0': 1, '0,2,0': 2, '0,0,3': 3 };
const arms = modelOf([2, 3, 4], (...at) => ARMS[at], { pivot: [0.25, 0.5, 1] });
const summary = (model) => [model.size, model.pivot, Object.fromEntries(voxelsOf(model))];
const everything = (model) => JSON.stringify([summary(model), [...model.solid.bits], [...model.colours]]);

test('a quarter turn about z takes +x to +y, and the pivot with it', () => {
  expect(summary(rotate(arms, 'z', 1))).toEqual([[3, 2, 4], [2.5, 0.25, 1], { '2,1,0': 1, '0,0,0': 2, '2,0,3': 3 }]);
});

test('a quarter turn about x takes +y to +z, and one about y takes +z to +x', () => {
  expect(summary(rotate(arms, 'x', 1))).toEqual([[2, 4, 3], [0.25, 3, 0.5], { '1,3,0': 1, '0,3,2': 2, '0,0,0': 3 }]);
  expect(summary(rotate(arms, 'y', 1))).toEqual([[4, 3, 2], [1, 0.5, 1.75], { '0,0,0': 1, '0,2,1': 2, '3,0,1': 3 }]);
});

test('a flip mirrors the voxels and the pivot', () => {
  expect(summary(flip(arms, 'x'))).toEqual([[2, 3, 4], [1.75, 0.5, 1], { '0,0,0': 1, '1,2,0': 2, '1,0,3': 3 }]);
});

test('turns and flips add up and undo one another, hidden interior included', () => {
  const random = seededRandom(3);
  for (let round = 0; round < 18; round++) {
    const { model } = visibleSurface(randomModel(random));
    const [axis, ...others] = ['x', 'y', 'z', 'x', 'y'].slice(round % 3, (round % 3) + 3);
    const half = rotate(rotate(model, axis, 1), axis, 1);

    expect(everything(half)).toBe(everything(rotate(model, axis, -2)));
    expect(everything(half)).toBe(everything(others.reduce(flip, model)));
    expect(everything(rotate(rotate(model, axis, 1), axis, -1))).toBe(everything(model));
  }
});

test('cropping leaves the pivot on the same point of the model', () => {
  const padded = modelOf([9, 9, 40], (x, y, z) => (x === 2 && y === 8 && (z === 31 || z === 33) ? z : undefined));

  expect(summary(cropTogether([padded])[0])).toEqual([[1, 1, 3], [2.5, -3.5, -11], { '0,0,0': 31, '0,0,2': 33 }]);
});

test('filling colours a sealed cavity from above, and leaves an open one', () => {
  const sealed = modelOf([3, 3, 3], (x, y, z) => (x === 1 && y === 1 && z === 1 ? undefined : 10 + z));
  const open = modelOf([3, 3, 3], (x, y, z) => (x === 1 && y === 1 && z >= 1 ? undefined : 10 + z));

  expect([fill(sealed).cells.length, countCells(fill(sealed).solid)]).toEqual([27, 27]);
  expect(voxelsOf(fill(sealed))).toEqual(voxelsOf(sealed).set('1,1,1', 10));
  expect(voxelsOf(fill(open))).toEqual(voxelsOf(open));
});
