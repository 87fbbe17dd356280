import { describe, expect, test } from 'vitest';
import * as inner from '../../src/assets/model-files.js';
import { modelFromKvx } from '../../src/formats/voxel/kvx-model.js';
import * as library from '../../src/library/index.js';
import { diskLookup } from '../../src/library/node.js';
import { repository } from '../support/cli.js';

const { cellPosition, convert, flip, halve, loadPalette, matchPalette, readKvx, readModel } = library;
const { renderSprites, resize, rotate, writeModel } = library;

const lookup = diskLookup();
const palette = await loadPalette('builtin', lookup);
const crate = async (options) =>
  (await convert(repository('samples/crate.3ds'), lookup, { size: 32, palette, ...options })).models[0].model;
const kvxOf = (model) => writeModel(model, { format: 'kvx' });

const isBlue = ({ colours }, index) =>
  colours[3 * index + 2] > 30 + Math.max(colours[3 * index], colours[3 * index + 1]);
const blues = [...Array(224).keys()].filter((index) => isBlue(palette, index)).slice(2, 4);
const blueShare = ({ palette, indices }) => indices.filter((index) => isBlue(palette, index)).length / indices.length;
const mipsOf = (model) => [0, 1, 2, 3, 4].map((mip) => modelFromKvx(readKvx(kvxOf(model)), mip));
const isHigh = (model, voxel) => cellPosition(model.size, model.cells[voxel])[2] < 24;

const blueIndices = (model) => model.indexed.indices.map((index, i) => (isHigh(model, i) ? blues[i % 2] : index));
const blueColours = (model) =>
  model.colours.map((part, i) => (isHigh(model, (i / 3) | 0) ? [0, 0.02, 0.6][i % 3] : part));

const EDITS = {
  'indices in place': (model) => {
    model.indexed.indices.set(blueIndices(model));
    return model;
  },
  'new indices': (model) => ({ ...model, indexed: { palette, indices: blueIndices(model) } }),
  'colours in place, on another thread': (model) => {
    const copy = structuredClone(model);
    copy.colours.set(blueColours(model));
    return copy;
  },
  'new colours': (model) => ({ ...model, colours: blueColours(model) }),
  'new colours for a model from a file': (model) => EDITS['new colours'](readModel(kvxOf(model)).model),
  'new colours for a model that was turned': (model) => EDITS['new colours'](rotate(model, 'z', 1)),
};

const STEPS = {
  writeModel: (model) => model,
  halve: (model) => halve(model),
  resize: (model) => resize(model, 24),
  rotate: (model) => rotate(model, 'z', 1),
  flip: (model) => flip(model, 'x'),
  matchPalette: (model) => matchPalette(model, palette),
  'another palette': (model) =>
    matchPalette(model, { colours: palette.colours.map((_, i, all) => all[(i + 30) % 768]) }),
};

describe.each(Object.entries(EDITS))('a crate made blue by %s', async (_, edit) => {
  const model = edit(await crate());

  test.each(Object.entries(STEPS))('is blue in every mip after %s', (_, step) => {
    for (const { indexed } of mipsOf(step(model))) expect(blueShare(indexed)).toBeGreaterThanOrEqual(0.4);
  });

  test('has a sprite with 24 blue rows', () => {
    expect(blueShare({ palette, indices: renderSprites(model)[0].indices })).toBe(24 / 32);
  });
});

test('an untouched model keeps its exact colours, however it travels', async () => {
  const model = await crate({ dither: true });
  const expected = inner.writeModel(model, { format: 'kvx' });
  for (const copy of [model, { ...model }, structuredClone(model)]) expect(kvxOf(copy)).toEqual(expected);
});

test('each voxel follows its own edit, and the others keep their dither', async () => {
  const model = await crate({ dither: true });
  const edited = structuredClone(model);
  edited.indexed.indices[0] = blues[0];
  edited.colours.set([0, 0, 1], 3);
  const before = structuredClone(edited);
  const { indexed, colours } = matchPalette(edited, palette);
  expect([indexed.indices[0], isBlue(palette, indexed.indices[1])]).toEqual([blues[0], true]);
  expect(indexed.indices.slice(2)).toEqual(model.indexed.indices.slice(2));
  expect(colours.slice(3)).toEqual(before.colours.slice(3));
  expect(edited).toEqual(before);
});

test('a changed palette shows in every mip', async () => {
  const model = structuredClone(await crate());
  model.indexed.palette.colours.forEach((_, i, all) => {
    if (i % 3 === 0) all.subarray(i, i + 3).reverse();
  });
  const rebuilt = { ...model, indexed: { palette: model.indexed.palette, indices: model.indexed.indices } };
  expect(kvxOf(model)).toEqual(kvxOf(rebuilt));
  expect(kvxOf(model)).not.toEqual(inner.writeModel(model, { format: 'kvx' }));
});
