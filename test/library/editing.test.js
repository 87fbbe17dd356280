import fc from 'fast-check';
import { expect, test } from 'vitest';
import { getBit } from '../../src/core/bit-grid.js';
import { lightToByte } from '../../src/core/colour.js';
import * as library from '../../src/library/index.js';
import { diskLookup } from '../../src/library/node.js';
import { workspace } from '../support/cli.js';
import { buildcheck, checkerTest } from '../support/corpus.js';

const { cellPosition, checkModel, createModel, editModel, loadPalette, readModel, writeModel } = library;
const palette = await loadPalette('builtin', diskLookup());
const rgbOf = (index) => [...palette.colours.subarray(3 * index, 3 * index + 3)];

function cellsOf([width, depth, height]) {
  return Array.from({ length: width * depth * height }, (_, cell) => cellPosition([width, depth, height], cell));
}

/** Each voxel's sRGB colour by its `x,y,z`. */
function coloursOf({ size, cells, colours }) {
  const rgbAt = (voxel) => [...colours.subarray(3 * voxel, 3 * voxel + 3)].map(lightToByte);
  return new Map([...cells].map((cell, voxel) => [String(cellPosition(size, cell)), rgbAt(voxel)]));
}

/** A solid box as a KVX gives it, with no colours inside. */
function box(size, indexAt) {
  const model = createModel({ size, palette }, ({ set }) => {
    for (const cell of cellsOf(size)) set(...cell, indexAt(...cell));
  });
  return readModel(writeModel(model, { format: 'kvx' })).model;
}

const place = fc.tuple(fc.nat(99), fc.nat(99), fc.nat(99));
const stroke = fc.record({
  tool: fc.constantFrom('set', 'paint', 'remove'),
  from: place,
  length: fc.integer({ min: 1, max: 9 }),
  index: fc.integer({ min: 1, max: 200 }),
  asRgb: fc.boolean(),
});
const side = fc.integer({ min: 1, max: 6 });
const sessions = fc.record({
  size: fc.tuple(side, side, fc.constantFrom(1, 5, 32, 35)),
  rounds: fc.array(fc.array(stroke, { maxLength: 25, size: 'max' }), { minLength: 1, maxLength: 3 }),
});

/** Makes the same edits to a model and to a map from each solid cell to its colour. */
function editBoth({ size, rounds }) {
  const dense = new Map(cellsOf(size).map((cell) => [String(cell), rgbOf(40)]));
  let model = box(size, () => 40);
  for (const strokes of rounds) {
    model = editModel(model, (voxels) => {
      for (const { tool, from, length, index, asRgb } of strokes) {
        for (let step = 0; step < length; step++) {
          const cell = from.map((part, axis) => (part + (axis === 2 ? step : 0)) % size[axis]);
          expect(voxels.has(...cell)).toBe(dense.has(String(cell)));
          voxels[tool](...cell, asRgb ? rgbOf(index) : index);
          if (tool === 'remove') dense.delete(String(cell));
          else if (tool === 'set' || dense.has(String(cell))) dense.set(String(cell), rgbOf(index));
        }
      }
    });
    // Which colour bared interior takes is tested below.
    const given = new Set([rgbOf(40), ...rounds.flat().map(({ index }) => rgbOf(index))].map(String));
    for (const [cell, rgb] of coloursOf(model)) {
      const isInterior = cell.split(',').every((part, axis) => part > 0 && part < size[axis] - 1);
      if (isInterior && String(dense.get(cell)) === String(rgbOf(40)) && given.has(String(rgb))) dense.set(cell, rgb);
    }
  }
  return { model, dense };
}

test('edits agree with a dense grid', () => {
  const agrees = (session) => {
    const { model, dense } = editBoth(session);
    const cells = cellsOf(model.size);
    expect(
      cells
        .filter((cell) => getBit(model.solid, ...cell))
        .map(String)
        .sort(),
    ).toEqual([...dense.keys()].sort());

    const colours = coloursOf(model);
    const touchesAir = (cell) =>
      [0, 1, 2].some((axis) => [-1, 1].some((step) => !dense.has(String(cell.with(axis, cell[axis] + step)))));
    expect(cells.filter((cell) => dense.has(String(cell)) && touchesAir(cell) && !colours.has(String(cell)))).toEqual(
      [],
    );
    expect([...colours.values()]).toEqual([...colours.keys()].map((cell) => dense.get(cell)));
    expect([...model.indexed.indices].map(rgbOf)).toEqual([...colours.values()]);
  };
  fc.assert(fc.property(sessions, agrees), { seed: 14, numRuns: 60 });
});

checkerTest('edited models pass both checkers', () => {
  const models = fc.sample(sessions, { seed: 7, numRuns: 25 }).map((session) => editBoth(session).model);
  const written = models
    .filter(({ cells }) => cells.length > 0)
    .flatMap((model, i) => ['kvx', 'kv6', 'vox'].map((format) => [`${i}.${format}`, writeModel(model, { format })]));
  const kvxFiles = written.filter(([name]) => name.endsWith('kvx'));
  const folder = workspace(Object.fromEntries(kvxFiles));
  expect(buildcheck(kvxFiles.map(([name]) => folder.path(name)))).toEqual([]);
  const findings = written.flatMap(([name, bytes]) => checkModel(bytes, name));
  expect(findings.filter(({ severity }) => severity === 'error')).toEqual([]);
});

test('bared interior takes the colour of the nearest voxel, and the model that was given stays as it is', () => {
  const model = box([9, 9, 9], (x) => (x === 0 ? 50 : x === 8 ? 90 : 20));
  const before = structuredClone(model);
  const dented = coloursOf(
    editModel(model, ({ remove }) => {
      remove(0, 4, 4);
      remove(8, 4, 4);
      remove(4, 4, 0);
    }),
  );
  expect(['1,4,4', '7,4,4', '4,4,1', '4,4,4'].map((cell) => dented.get(cell))).toEqual([
    ...[50, 90, 20].map(rgbOf),
    undefined,
  ]);
  expect(model).toEqual(before);
});

test('a model without a palette keeps its true colours', () => {
  const model = createModel({ size: [2, 1, 4], pivot: 'feet' }, ({ set }) => {
    set(1, 0, 3, '#FF8001');
    set(0, 0, 0, [1, 2, 3]);
  });
  const read = readModel(writeModel(model, { format: 'kv6' })).model;
  expect(Object.fromEntries(coloursOf(read))).toEqual({ '0,0,0': [1, 2, 3], '1,0,3': [255, 128, 1] });
  expect([model.indexed, read.pivot]).toEqual([undefined, [1, 0.5, 4]]);
});

const draw = (edit, options) => () => createModel({ size: [2, 2, 2], ...options }, edit);

test.each([
  ['size cannot be undefined', () => createModel({}, () => {})],
  ['the options cannot be 2,2,2', () => createModel([2, 2, 2], () => {})],
  ['size cannot be 2,0,2', draw(() => {}, { size: [2, 0, 2] })],
  ['palette cannot be a promise', draw(() => {}, { palette: Promise.resolve(palette) })],
  ['the edit cannot be undefined', draw()],
  ['the edit cannot be async', draw(async () => {})],
  ["0, 2, 0 lies outside the model's box of 2×2×2", draw(({ set }) => set(0, 2, 0, '#000000'))],
  ["-1, 0, 0 lies outside the model's box of 2×2×2", draw(({ remove }) => remove(-1, 0, 0))],
  ['x, y and z cannot be 0.5,0,0', draw(({ has }) => has(0.5, 0, 0))],
  ['colour cannot be undefined', draw(({ set }) => set(0, 0, 0))],
  ['colour cannot be 256', draw(({ set }) => set(0, 0, 0, 256), { palette })],
  ['colour cannot be 1,0.5,0', draw(({ paint }) => paint(0, 0, 0, [1, 0.5, 0]))],
  ['colour cannot be "red"', draw(({ set }) => set(0, 0, 0, 'red'))],
  ['the model has no palette for the index 3', draw(({ set }) => set(0, 0, 0, 3))],
  ['that is not a model', () => editModel({ model: box([1, 1, 1], () => 1) }, () => {})],
])('a wrong argument is refused: %s', (message, call) => {
  expect(call).toThrow(expect.objectContaining({ name: 'VoxtoolError', code: 'usage', message }));
});

test('an unknown option is refused with a suggestion', () => {
  expect(draw(() => {}, { pallete: palette })).toThrow(
    expect.objectContaining({ message: 'there is no option "pallete"', hint: 'Did you mean palette?' }),
  );
});

test('an edit of the colours counts when the script also makes `indexed` anew', () => {
  const model = createModel({ size: [2, 1, 1], palette }, (voxels) => {
    voxels.set(0, 0, 0, 40);
    voxels.set(1, 0, 0, 90);
  });
  const white = { ...model, colours: model.colours.map(() => 1), indexed: { palette, indices: model.indexed.indices } };
  const greys = { colours: new Uint8Array(768).map((_, at) => at / 3) };
  expect([...library.matchPalette(white, greys).indexed.indices]).toEqual([254, 254]);
});
