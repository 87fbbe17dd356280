import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { readModel, writeModel } from '../../src/assets/model-files.js';
import { lightToByte } from '../../src/core/colour.js';
import { visibleSurface } from '../../src/core/surface.js';
import { modelFromVoxels } from '../../src/core/voxel-model.js';
import { forEachSlab, readKvx, writeKvx } from '../../src/formats/voxel/kvx.js';
import { kvxFromModels, modelFromKvx } from '../../src/formats/voxel/kvx-model.js';
import { halveFile } from '../../src/operations/halve.js';
import { changedPivot, heightsAboveFloor, setPivot } from '../../src/operations/pivot.js';
import { remapFile } from '../../src/operations/remap.js';
import { transformFile } from '../../src/operations/transform.js';
import { buildcheck, checkerTest, corpus, corpusTest } from '../support/corpus.js';
import { modelOf, seededRandom, TEST_PALETTE, voxelsOf } from '../support/models.js';
import { randomModel } from '../support/random-models.js';

const kvxOf = (model) => writeModel(model, { format: 'kvx' });
const box = (size, options) => kvxOf(modelOf(size, () => 40, options));
const modelIn = ({ bytes }) => readModel(bytes).model;
const REVERSED = { colours: TEST_PALETTE.colours.map((value) => 255 - value) };

const EDITS = [
  (bytes) => halveFile(bytes, ''),
  (bytes) => halveFile(bytes, '', { fit: 3 }),
  (bytes) => remapFile(bytes, '', REVERSED, { dither: true }),
  (bytes) => remapFile(bytes, '', REVERSED, { keepIndices: true }),
  (bytes) => remapFile(bytes, '', TEST_PALETTE),
  (bytes) => transformFile(bytes, '', { turns: [{ axis: 'x', quarters: 3 }], flips: ['y'] }),
  (bytes) => transformFile(bytes, '', { double: true }),
  (bytes) => transformFile(bytes, '', { crop: true, size: 11, fill: true }),
];

/** Every edit of random files with index 255, no cull bits, an 8-bit palette, and one mip or five that are wrong. */
function editsOfOddFiles() {
  const random = seededRandom(21);
  return Array.from({ length: 12 }, (_, round) => {
    const model = randomModel(random, { indices: 256, longest: 9 });
    const { mips } = round % 3 ? kvxFromModels(Array(round % 3 === 1 ? 1 : 5).fill(model)) : readKvx(kvxOf(model));
    for (const mip of mips) forEachSlab(mip, (_, at) => mip.slabs.fill(0, at + 2, at + 3));
    return EDITS.map((edit) => edit(writeKvx({ mips, palette: TEST_PALETTE.colours })).bytes);
  }).flat();
}

describe('every edit of an odd file', () => {
  test('has five mips of halving size, all visible, with no index 255 and a 6-bit palette', () => {
    for (const bytes of editsOfOddFiles()) {
      const kvx = readKvx(bytes);
      const mips = kvx.mips.map((_, level) => modelFromKvx(kvx, level));

      expect(mips.map(({ size }) => size)).toEqual(
        [1, 2, 4, 8, 16].map((by) => mips[0].size.map((side) => Math.ceil(side / by))),
      );
      expect(mips.every(({ cells, indexed }) => cells.length > 0 && !indexed.indices.includes(255))).toBe(true);
      expect(Buffer.compare(writeKvx(kvxFromModels(mips)), bytes)).toBe(0);
    }
  });

  checkerTest('passes the independent checker', () => {
    const folder = mkdtempSync(join(tmpdir(), 'voxtool-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const paths = editsOfOddFiles().map((bytes, i) => {
      writeFileSync(join(folder, `${i}.kvx`), bytes);
      return join(folder, `${i}.kvx`);
    });

    expect(buildcheck(paths)).toEqual([]);
  });
});

describe('halving', () => {
  test.each([
    [{}, [17, 3, 1], [8.25, 1.25, 0.25]],
    [{ times: 2 }, [9, 2, 1], [4.125, 0.625, 0.125]],
    [{ fit: 17 }, [17, 3, 1], [8.25, 1.25, 0.25]],
    [{ fit: 16 }, [9, 2, 1], [4.125, 0.625, 0.125]],
    [{ fit: 33 }, [33, 5, 1], [16.5, 2.5, 0.5]],
  ])('with %o gives %o', (options, size, pivot) => {
    expect(modelIn(halveFile(box([33, 5, 1]), '', options))).toMatchObject({ size, pivot });
  });

  test('a true-colour KV6 stays one, with its colours averaged in light', () => {
    const model = modelFromVoxels({
      size: [2, 1, 1],
      cells: Uint32Array.of(0, 1),
      colours: Float32Array.of(1, 0, 0, 0, 0, 0),
    });
    const halved = modelIn(halveFile(writeModel(model, { format: 'kv6' }), ''));

    expect([halved.indexed, Array.from(halved.colours, lightToByte)]).toEqual([
      undefined,
      [expect.toBeOneOf([187, 188]), 0, 0],
    ]);
  });

  test("the game's shade table says which colours glow", () => {
    const bytes = kvxOf(modelOf([2, 1, 1], (x) => 8 + 8 * x));
    const [mean] = modelIn(halveFile(bytes, '')).indexed.indices;
    const shades = Uint8Array.from({ length: 512 }, (_, at) => (at < 256 || at === 256 + mean ? at : 0));

    expect(mean).toBe(12);
    expect(modelIn(halveFile(bytes, '', { palette: { ...TEST_PALETTE, shades } })).indexed.indices[0]).not.toBe(12);
  });
});

describe('transforming', () => {
  test('doubling and resizing take the pivot along', () => {
    const bytes = box([4, 2, 8], { pivot: [1, 0.5, 8] });

    expect(modelIn(transformFile(bytes, '', { double: true }))).toMatchObject({ size: [8, 4, 16], pivot: [2, 1, 16] });
    expect(modelIn(transformFile(bytes, '', { size: 12 }))).toMatchObject({ size: [6, 3, 12], pivot: [1.5, 0.75, 12] });
  });

  test('a result that is too large for the target is refused', () => {
    expect(() => transformFile(box([65, 1, 1]), '', { double: true, target: 'dos' })).toThrow(/130×2×2.*128×128×200/);
    expect(() => transformFile(box([256, 1, 1]), '', { turns: [{ axis: 'y', quarters: 1 }] })).toThrow(/1×1×256/);
  });

  test('filling makes a hollow MagicaVoxel model solid', () => {
    const hollow = writeModel(visibleSurface(modelOf([4, 4, 4], () => 1)).model, { format: 'vox' });

    expect([false, true].map((fill) => modelIn(transformFile(hollow, '', { fill })).cells.length)).toEqual([56, 64]);
  });

  test('a crop that makes the model stand at another height in Build says so', () => {
    const padded = (top) => kvxOf(modelOf([3, 3, 6], (x, _, z) => (x === 1 && z >= top ? 1 : undefined)));

    expect(transformFile(padded(0), '', { crop: true }).notes).toEqual([]);
    expect(transformFile(padded(4), '', { crop: true }).notes).toEqual([expect.stringMatching(/2 voxels lower/)]);
  });
});

describe('remapping', () => {
  const stripes = modelOf([16, 4, 4], (x) => 16 * x);

  test("to the model's own palette changes nothing, even where entries are duplicates", () => {
    const palette = { colours: TEST_PALETTE.colours.map((_, at) => TEST_PALETTE.colours[at % 48]) };
    const bytes = kvxOf(modelOf([16, 4, 4], (x, y) => 16 * x + y, { palette }));
    const eightBit = { colours: palette.colours.map((value) => value ^ 1) };

    expect(remapFile(bytes, '', eightBit, { dither: true })).toEqual({
      bytes,
      error: { mean: 0, worst: 0 },
      notes: [],
    });
  });

  test('keeping the indices swaps the last 768 bytes alone', () => {
    const bytes = kvxOf(stripes);
    const swapped = remapFile(bytes, '', REVERSED, { keepIndices: true }).bytes;

    expect(swapped.subarray(0, -768)).toEqual(bytes.subarray(0, -768));
    expect(swapped.subarray(-768)).toEqual(REVERSED.colours.map((value) => value >> 2));
  });

  test('to the same colours in another order moves the indices, with no error', () => {
    const palette = { colours: TEST_PALETTE.colours.map((_, at) => TEST_PALETTE.colours[(at + 765) % 768]) };
    const result = remapFile(kvxOf(stripes), '', palette);

    expect(modelIn(result).indexed.indices).toEqual(
      visibleSurface(stripes).model.indexed.indices.map((index) => index + 1),
    );
    expect(result.error).toEqual({ mean: 0, worst: 0 });
  });

  test('the error is 100 from black to white', () => {
    const palette = { colours: new Uint8Array(768).fill(255, 3) };
    const bytes = kvxOf(modelOf([4, 1, 1], (x) => Math.min(x, 1), { palette }));
    const { mean, worst } = remapFile(bytes, '', { colours: new Uint8Array(768).fill(255) }).error;

    expect([mean, worst]).toEqual([expect.closeTo(25), expect.closeTo(100)]);
  });

  test('a file that ends before its palette gets one only if its indices are to be kept', () => {
    const cut = kvxOf(stripes).subarray(0, -768);

    expect(() => remapFile(cut, '', TEST_PALETTE)).toThrow(/truncated/);
    expect(remapFile(cut, '', TEST_PALETTE, { keepIndices: true }).bytes).toEqual(kvxOf(stripes));
  });

  test('a file with an all-black palette keeps its indices, and other edits refuse it', () => {
    const bare = kvxOf(stripes).fill(0, -768);

    expect(remapFile(bare, '', TEST_PALETTE)).toEqual({
      bytes: kvxOf(stripes),
      notes: [expect.stringMatching(/all black/)],
    });
    expect(() => halveFile(bare, '')).toThrow(/palette is all black/);
  });
});

describe('the pivot', () => {
  const model = modelOf([4, 6, 8], (x, y, z) => x + y + z, { pivot: [1, 2, 3] });

  test('is set, named, matched and moved, to 1/256 voxel', () => {
    const tile = { width: 4, height: 8, offset: [1, -2] };

    expect(changedPivot(model, { move: [-3, 0.3, 0.5] })).toEqual([-2, 2 + 77 / 256, 3.5]);
    expect(changedPivot(model, { set: 'center' })).toEqual([2, 3, 4]);
    expect(changedPivot(model, { set: 'feet', move: [0, 0, -1] })).toEqual([2, 3, 7]);
    expect(changedPivot(model, { match: { tile, port: 'eduke32' } })).toEqual([3, 2, 2]);
  });

  test.each(['kvx', 'kv6', 'vox'])('of a %s changes, and changes back to the same bytes', (format) => {
    const bytes = writeModel(model, { format });
    const moved = setPivot(bytes, [-7.25, 0, 300 + 1 / 256]);

    expect(readModel(moved).model).toEqual({ ...readModel(bytes).model, pivot: [-7.25, 0, 300 + 1 / 256] });
    expect(setPivot(moved, model.pivot)).toEqual(bytes);
  });

  test('changes in every mip of a KVX', () => {
    const { mips } = readKvx(setPivot(kvxOf(model), [16, -8, 1]));

    expect(mips.map(({ pivot }) => pivot)).toEqual([1, 2, 4, 8, 16].map((by) => [16 / by, -8 / by, 1 / by]));
  });

  test("moves each lower mip's own by the change, so that undoing it gives the same bytes", () => {
    const kvx = readKvx(kvxOf(model));
    const bytes = writeKvx({ ...kvx, mips: kvx.mips.map((mip, level) => ({ ...mip, pivot: [1, 2 + level, 3] })) });

    expect(readKvx(setPivot(bytes, [17, 2, 3])).mips.map(({ pivot }) => pivot)).toEqual([
      [17, 2, 3],
      [9, 3, 3],
      [5, 4, 3],
      [3, 5, 3],
      [2, 6, 3],
    ]);
    expect(setPivot(setPivot(bytes, [1 + 3 / 256, -5 / 256, 9.3]), [1, 2, 3])).toEqual(bytes);
  });

  test('of a SLAB6 VOX, or one too far out, is refused', () => {
    expect(() => setPivot(writeModel(model, { format: 'slab6-vox' }), [0, 0, 0])).toThrow(/no pivot/);
    expect(setPivot(writeModel(model, { format: 'slab6-vox' }), [2, 3, 4])).toHaveLength(780 + 4 * 6 * 8);
    expect(() => setPivot(kvxOf(model), [1e9, 0, 0])).toThrow(/cannot be at/);
  });

  test('heights count the empty rows under a model', () => {
    const hanging = modelOf([1, 1, 10], (_x, _y, z) => (z < 7 ? 1 : undefined));

    expect(heightsAboveFloor(hanging)).toMatchObject({ eduke32: 3, dos: 3, gzdoom: -2 });
  });

  corpusTest('of every real file changes with no voxel moved', () => {
    for (const name of readdirSync(corpus('voxels')).filter((file) => file !== 'slab6_vox_test.vox')) {
      const bytes = readFileSync(corpus('voxels', name));
      const moved = setPivot(bytes, [1.5, -2, 3.25], name);
      const [before, after] = [bytes, moved].map((content) => readModel(content).model);

      expect(after.pivot, name).toEqual([1.5, -2, 3.25]);
      expect([...voxelsOf(after)].join(), name).toBe([...voxelsOf(before)].join());
      if (!/\.kvx$/i.test(name)) continue;
      const { mips } = readKvx(bytes);
      expect(moved.filter((byte, at) => byte !== bytes[at]).length, name).toBeLessThanOrEqual(12 * mips.length);
      const slabsOf = (levels) => Buffer.concat(levels.map(({ slabs }) => slabs));
      expect(slabsOf(readKvx(moved).mips).equals(slabsOf(mips)), name).toBe(true);
    }
  });
});
