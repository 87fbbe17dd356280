import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { VoxtoolError } from '../../src/core/errors.js';
import { visibleSurface } from '../../src/core/surface.js';
import { isKvx, readKvx, readWholeKvx, writeKvx } from '../../src/formats/voxel/kvx.js';
import { kvxFromModels, kvxLimitExceeded, modelFromKvx } from '../../src/formats/voxel/kvx-model.js';
import { corpus, corpusTest } from '../support/corpus.js';
import { modelOf, seededRandom, TEST_PALETTE, voxelsOf } from '../support/models.js';

const i32 = (...values) => [...new Uint8Array(Int32Array.from(values).buffer)];
const PALETTE = Array.from(TEST_PALETTE.colours, (value) => value >> 2);
const file = (...parts) => Uint8Array.from(parts.flat());

/** A mip of one column, with its pivot at (0.5, 0.5, 1). */
function columnMip(height, slabs) {
  return [
    ...i32(36 + slabs.length, 1, 1, height, 128, 128, 256, 12, 12 + slabs.length),
    0,
    0,
    slabs.length,
    0,
    ...slabs,
  ];
}
const MIP = columnMip(2, [0, 2, 63, 7, 8]);
const FIVE_MIPS = [MIP, MIP, MIP, MIP, MIP].flat();

describe('writing', () => {
  test('three voxels give the bytes worked out by hand', () => {
    const indices = { '0,0,0': 5, '0,0,2': 6, '1,0,2': 7 };
    const model = modelOf([2, 1, 3], (...at) => indices[at], { pivot: [1, -0.5, 1.25] });
    const tables = [...i32(20, 28, 32), 0, 0, 8, 0, 0, 0, 4, 0];
    const slabs = [0, 1, 63, 5, 2, 1, 63 - 2, 6, 2, 1, 63 - 1, 7];

    expect(writeKvx(kvxFromModels([model]))).toEqual(file(i32(56, 2, 1, 3, 256, -128, 320), tables, slabs, PALETTE));
  });

  test('the middle of a cube is a gap between two slabs whose facing bits are clear', () => {
    const [mip] = kvxFromModels([modelOf([3, 3, 3], () => 9)]).mips;
    const middle = mip.planeStarts[1] - mip.planeStarts[0] + mip.columnStarts[5];

    expect(modelFromKvx({ mips: [mip], palette: file(PALETTE) }).cells).toHaveLength(26);
    expect([...mip.slabs.subarray(middle, middle + 8)]).toEqual([0, 1, 16, 9, 2, 1, 32, 9]);
  });

  test("lower pivots are mip 0's shifted down, whatever the lower models say", () => {
    const dot = (pivot) => modelOf([1, 1, 1], () => 1, { pivot });
    const { mips } = kvxFromModels([dot([3 / 256, -3 / 256, 10]), dot([9, 9, 9]), dot([9, 9, 9])]);

    expect(mips.map(({ pivot }) => pivot.map((part) => part * 256))).toEqual([
      [3, -3, 2560],
      [1, -2, 1280],
      [0, -1, 640],
    ]);
  });

  test('an x plane holds 32,767 bytes and no more', () => {
    const sheet = (last) => modelOf([1, 128, 253], (_, y, z) => (y < 127 || z < last ? 1 : undefined));

    expect(kvxFromModels([sheet(252)]).mips[0].slabs.length).toBe(32_767);
    expect(kvxLimitExceeded(sheet(252).solid)).toBeUndefined();
    expect(kvxLimitExceeded(sheet(253).solid)).toMatch(/32,768 bytes/);
    expect(() => kvxFromModels([sheet(253)])).toThrow(expect.objectContaining({ code: 'limit' }));
  });

  test('a crowded plane with holes in it is refused just when it cannot be written', () => {
    const random = seededRandom(2);
    const verdicts = Array.from({ length: 30 }, () => {
      const [depth, holes] = [124 + Math.floor(random() * 5), random() / 50];
      const wall = modelOf([2, depth, 253], (x) => (x === 1 && random() > holes ? 1 : undefined));
      if (kvxLimitExceeded(wall.solid)) expect(() => kvxFromModels([wall])).toThrow(/one x plane/);
      else expect(kvxFromModels([wall]).mips[0].slabs.length).toBeLessThanOrEqual(32_767);
      return kvxLimitExceeded(wall.solid) === undefined;
    });

    expect(new Set(verdicts).size).toBe(2);
  });

  test('a model or a pivot that the fields cannot hold is refused', () => {
    expect(() => kvxFromModels([modelOf([1, 1, 256], () => 1)])).toThrow(/256 voxels tall/);
    expect(() => kvxFromModels([modelOf([1, 1, 1], () => 1, { pivot: [1e8, 0, 0] })])).toThrow(/pivot/);
  });

  test('what can be seen of a random model comes back the same', () => {
    const random = seededRandom(1);
    for (let round = 0; round < 40; round++) {
      const size = [7, 7, 70].map((most) => 1 + Math.floor(random() * most));
      const density = random();
      const model = modelOf(size, () => (random() < density ? Math.floor(random() * 256) : undefined));
      const back = modelFromKvx(readKvx(writeKvx(kvxFromModels([model]))));

      expect(voxelsOf(back)).toEqual(voxelsOf(visibleSurface(model).model));
      expect([back.size, back.pivot, back.indexed.palette]).toEqual([size, model.pivot, TEST_PALETTE]);
    }
  });
});

describe('reading', () => {
  test.each([
    ['one mip', [MIP, PALETTE], 1],
    ['six mips', [FIVE_MIPS, MIP, PALETTE], 6],
    ['an 8-bit palette', [MIP, [...TEST_PALETTE.colours]], 1],
    ['no palette', [FIVE_MIPS], 5],
    ['lower mips of no length', [MIP, i32(0, 0, 0, 0), PALETTE], 1],
    ['lower mips of no size', [MIP, i32(28, 0, 0, 0, 0, 0, 0, 4), i32(24, 0, 0, 0, 0, 0, 0), PALETTE], 3],
    ['a lower mip with a bad slab', [MIP, columnMip(2, [0, 9, 63, 7]), PALETTE], 2],
    ['stray bytes before the palette', [FIVE_MIPS, [1, 2, 3], PALETTE], 5],
    ['no cull bits', [columnMip(2, [0, 2, 0, 7, 8]), PALETTE], 1],
    [
      'slabs that overlap, are empty or are out of order',
      [columnMip(2, [1, 1, 0, 3, 9, 0, 0, 0, 2, 0, 7, 8]), PALETTE],
      1,
    ],
    ['a slab that ends below the grid', [columnMip(1, [0, 2, 63, 7, 8]), PALETTE], 1],
  ])('a file with %s opens, and is written back byte for byte', (_, parts, mips) => {
    const kvx = readKvx(file(...parts));

    expect(kvx.mips).toHaveLength(mips);
    expect(Object.fromEntries(voxelsOf(modelFromKvx(kvx)))).toEqual({ '0,0,0': 7, '0,0,1': 8 });
    expect(writeKvx(kvx)).toEqual(file(...parts));
  });

  test('an x plane whose offsets overflowed 16 bits is read whole', () => {
    const column = [0, 255, 63, ...Array(255).fill(1)];
    const mip = {
      size: [1, 256, 255],
      pivot: [0, 0, 0],
      planeStarts: Int32Array.of(522, 522 + 256 * 258),
      columnStarts: Uint16Array.from({ length: 257 }, (_, y) => y * 258),
      slabs: Uint8Array.from(Array(256).fill(column).flat()),
    };

    expect(modelFromKvx(readKvx(writeKvx({ mips: [mip], palette: file(PALETTE) }))).cells).toHaveLength(256 * 255);
  });

  test('a file cut short at any length is refused', () => {
    const whole = file(FIVE_MIPS, PALETTE);
    for (let length = 0; length < whole.length; length++) {
      expect(() => readWholeKvx(whole.subarray(0, length)), `${length} bytes`).toThrow(VoxtoolError);
    }
  });

  test('a slab that runs past its column is refused', () => {
    expect(() => readKvx(file(columnMip(2, [0, 9, 63, 7]), PALETTE))).toThrow(/column \(0, 0\)/);
  });

  corpusTest('every real file is recognised, and written back byte for byte', () => {
    const names = readdirSync(corpus('voxels')).filter((name) => /\.kvx$/i.test(name));
    expect(names).toHaveLength(12);
    for (const name of names) {
      const bytes = readFileSync(corpus('voxels', name));
      expect(isKvx(bytes), name).toBe(true);
      expect(bytes.equals(writeKvx(readKvx(bytes))), name).toBe(true);
    }
  });
});
