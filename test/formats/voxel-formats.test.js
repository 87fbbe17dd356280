import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { limitExceeded, lossesInWriting, readModel, writeModel } from '../../src/assets/model-files.js';
import { countCells } from '../../src/core/bit-grid.js';
import { lightToByte } from '../../src/core/colour.js';
import { visibleSurface } from '../../src/core/surface.js';
import { MODEL_FORMATS } from '../../src/formats/voxel/index.js';
import { corpus, corpusTest } from '../support/corpus.js';
import { modelOf, seededRandom, TEST_PALETTE, voxelsOf } from '../support/models.js';
import { randomModel } from '../support/random-models.js';

const i32 = (...values) => [...new Uint8Array(Int32Array.from(values).buffer)];
const f32 = (...values) => [...new Uint8Array(Float32Array.from(values).buffer)];
const text = (characters) => [...new TextEncoder().encode(characters)];
const file = (...parts) => Uint8Array.from(parts.flat());
const PALETTE = Array.from(TEST_PALETTE.colours, (value) => value >> 2);
const placesIn = (bytes) => Object.fromEntries(voxelsOf(readModel(bytes).model));
const seen = (model) => voxelsOf(visibleSurface(model).model);

/** A VXL is always a whole world in true colour, and has tests of its own. */
const PALETTED_FORMATS = MODEL_FORMATS.filter((format) => format !== 'vxl');

describe.each(PALETTED_FORMATS)('%s', (format) => {
  test('a random model comes back the same, under any name', () => {
    const random = seededRandom(7);
    for (let round = 0; round < 25; round++) {
      const model = randomModel(random);
      const back = readModel(writeModel(model, { format }), 'wrong.kv6');

      expect(back.format).toBe(format);
      expect(back.model.size).toEqual(model.size);
      expect(back.model.pivot).toEqual(format === 'slab6-vox' ? model.size.map((side) => side / 2) : model.pivot);
      expect(back.model.indexed.palette).toEqual(TEST_PALETTE);
      expect([...seen(back.model)].join()).toBe([...seen(model)].join());
    }
  });

  test('index 255 does not turn into air', () => {
    const model = modelOf([2, 1, 1], (x) => 255 * x);
    const [first, second] = readModel(writeModel(model, { format })).model.indexed.indices;

    expect([first, second === 255]).toEqual([0, format === 'kv6']);
    expect(TEST_PALETTE.colours[3 * second]).toBeGreaterThan(200);
    expect(lossesInWriting(model, { format })).toHaveLength(format === 'kv6' ? 0 : 1);
  });

  test('a model with no voxels is refused', () => {
    expect(() =>
      writeModel(
        modelOf([2, 2, 2], () => undefined),
        { format },
      ),
    ).toThrow(/no voxels/);
  });
});

test('an empty file and a foreign one are refused as such', () => {
  expect(() => readModel(new Uint8Array(0), 'a.kvx')).toThrow(/is empty/);
  expect(() => readModel(file(text('just some words')), 'a.txt')).toThrow(/not a KVX, KV6 or VOX/);
});

test('limits depend on the format and the target', () => {
  const rod = (length) => modelOf([length, 1, 1], () => 1);

  expect(limitExceeded(rod(128), { format: 'kvx', target: 'dos' })).toBeUndefined();
  expect(limitExceeded(rod(129), { format: 'kvx', target: 'dos' })).toMatch(/129×1×1.*dos.*128×128×200/);
  expect(limitExceeded(rod(257), { format: 'kv6' })).toBeUndefined();
  expect(readModel(writeModel(rod(256), { format: 'vox' })).model.cells).toHaveLength(256);
  for (const format of ['kvx', 'vox', 'slab6-vox'])
    expect(() => writeModel(rod(257), { format })).toThrow(/at most 256/);
});

describe('KV6', () => {
  const trueColour = file(
    text('Kvxl'),
    i32(1, 2, 3),
    f32(0.25, -1, 3),
    i32(1),
    [30, 20, 10, 128, 2, 0, 63, 255],
    i32(1),
    [0, 0, 1, 0],
  );

  test('colours are blue first, and stay exact without a palette', () => {
    const { model } = readModel(trueColour);

    expect([model.pivot, [...model.cells], Array.from(model.colours, lightToByte)]).toEqual([
      [0.25, -1, 3],
      [5],
      [10, 20, 30],
    ]);
    expect(writeModel(model, { format: 'kv6' })).toEqual(trueColour);
  });

  test("a palette that lacks the model's colours is not used", () => {
    expect(readModel(file([...trueColour], text('SPal'), PALETTE)).model.indexed).toBeUndefined();
  });
});

describe('SLAB6 VOX', () => {
  test('255 is air and 0 is a colour', () => {
    expect(placesIn(file(i32(1, 2, 2), [0, 255, 255, 9], PALETTE))).toEqual({ '0,0,0': 0, '0,1,1': 9 });
  });

  test('a hidden interior is written solid, and a lost pivot is noted', () => {
    const { model } = visibleSurface(modelOf([3, 3, 3], () => 4, { pivot: [0, 0, 0] }));

    expect(writeModel(model, { format: 'slab6-vox' })).toEqual(file(i32(3, 3, 3), Array(27).fill(4), PALETTE));
    expect(lossesInWriting(model, { format: 'slab6-vox' })).toEqual([expect.stringMatching(/no pivot/)]);
  });
});

describe('MagicaVoxel', () => {
  const chunk = (kind, ...parts) => [...text(kind), ...i32(parts.flat().length, 0), ...parts.flat()];
  const vox = (...chunks) => file(text('VOX '), i32(150), text('MAIN'), i32(0, chunks.flat().length), ...chunks);
  const string = (value) => [...i32(value.length), ...text(value)];
  const dictionary = (entries = {}) => [
    ...i32(Object.keys(entries).length),
    ...Object.entries(entries).flat().flatMap(string),
  ];
  const model = (size, ...voxels) => [...chunk('SIZE', i32(...size)), ...chunk('XYZI', i32(voxels.length), ...voxels)];
  const transform = (id, child, frame, { layer = 0, ...attributes } = {}) =>
    chunk('nTRN', i32(id), dictionary(attributes), i32(child, -1, layer, 1), dictionary(frame));
  const group = (id, ...children) => chunk('nGRP', i32(id), dictionary(), i32(children.length, ...children));
  const shape = (id, shown) => chunk('nSHP', i32(id), dictionary(), i32(1, shown), dictionary());
  const DOT = model([1, 1, 1], [0, 0, 0, 1]);
  const BAR = model([2, 1, 1], [0, 0, 0, 2], [1, 0, 0, 3]);

  test('z is up and the front is at -y, with nothing mirrored', () => {
    const arms = model([2, 2, 2], [1, 0, 0, 1], [0, 1, 0, 2], [0, 0, 1, 3]);

    expect(placesIn(vox(arms))).toEqual({ '1,1,1': 0, '0,0,1': 1, '0,1,0': 2 });
  });

  test('without a palette chunk the default one applies', () => {
    const { colours } = readModel(vox(DOT)).model.indexed.palette;
    const hex = (index) => Buffer.from(colours.subarray(3 * index, 3 * index + 3)).toString('hex');

    expect([0, 1, 6, 36, 214, 215, 224, 225, 235, 245, 254].map(hex).join(' ')).toBe(
      'ffffff ffffcc ffccff ccffff 000033 ee0000 110000 00ee00 0000ee eeeeee 111111',
    );
  });

  test("objects are moved and turned by their own transforms and their groups'", () => {
    const quarterTurn = '17'; // +x goes to +y
    const scene = [
      [transform(0, 1), group(1, 2, 4), transform(2, 3), shape(3, 0)],
      [transform(4, 5, { _r: quarterTurn, _t: '0 0 1' }), group(5, 6), transform(6, 7, { _t: '3 -1 0' }), shape(7, 1)],
    ];
    const bytes = vox(DOT, BAR, ...scene.flat());

    expect(placesIn(bytes)).toEqual({ '0,3,1': 0, '0,1,0': 1, '0,0,0': 2 });
    expect(readModel(bytes).notes).toEqual(['merged its 2 objects into one model']);
  });

  test('hidden objects and hidden layers are left out, with a note', () => {
    const objects = [transform(2, 5), transform(3, 6, {}, { _hidden: '1' }), transform(4, 6, {}, { layer: 7 })];
    const layer = chunk('LAYR', i32(7), dictionary({ _hidden: '1' }), i32(-1));
    const bytes = vox(DOT, BAR, transform(0, 1), group(1, 2, 3, 4), ...objects, shape(5, 0), shape(6, 1), layer);

    expect(placesIn(bytes)).toEqual({ '0,0,0': 0 });
    expect(readModel(bytes).notes).toEqual(['left out 2 hidden objects']);
  });

  test('of an old animation the first frame is taken, with a note', () => {
    expect(readModel(vox(DOT, BAR))).toMatchObject({
      model: { size: [1, 1, 1] },
      notes: [expect.stringMatching(/first frame/)],
    });
  });

  test.each([
    ['holds itself', [DOT, transform(0, 1), group(1, 0, 0)]],
    ['lacks node 9', [DOT, transform(0, 9)]],
    ['shows model 4', [DOT, transform(0, 1), shape(1, 4)]],
    ['not a rotation', [DOT, transform(0, 1, { _r: '0' }), shape(1, 0)]],
    ['lies outside', [model([1, 1, 1], [1, 0, 0, 1])]],
    ['limit of 2,048', [DOT, group(0, 1, 2), transform(1, 2, { _t: '9999 0 0' }), shape(2, 0)]],
  ])('a bad scene is refused: %s', (message, chunks) => {
    expect(() => readModel(vox(...chunks))).toThrow(message);
  });
});

describe('real files', () => {
  const real = (name) => readModel(readFileSync(corpus('voxels', name)));

  corpusTest('each is told apart by content, and survives every format', () => {
    for (const name of readdirSync(corpus('voxels'))) {
      const { format, model } = real(name);
      expect(format).toBe(name === 'slab6_vox_test.vox' ? 'slab6-vox' : name.split('.')[1].toLowerCase());
      for (const other of PALETTED_FORMATS.filter((id) => id !== 'kvx')) {
        const back = readModel(writeModel(model, { format: other })).model;
        expect(countCells(visibleSurface(back).model.solid), name).toBe(countCells(visibleSurface(model).model.solid));
      }
    }
  });

  corpusTest('one model saved by SLAB6 as KV6 and as VOX reads the same', () => {
    const [kv6, vox] = ['kv6', 'vox'].map(
      (extension) => visibleSurface(real(`slab6_vox_test.${extension}`).model).model,
    );

    expect(kv6.cells).toHaveLength(1531);
    expect([kv6.size, kv6.pivot, kv6.cells, kv6.colours]).toEqual([vox.size, vox.pivot, vox.cells, vox.colours]);
  });
});
