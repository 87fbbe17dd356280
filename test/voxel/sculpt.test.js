import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { builtinPalette } from '../../src/assets/builtin-palette.js';
import { readModel, writeModel } from '../../src/assets/model-files.js';
import { getBit } from '../../src/core/bit-grid.js';
import { fullbrightsOf } from '../../src/core/palette.js';
import { cellPosition } from '../../src/core/voxel-model.js';
import { drawingOf } from '../../src/voxel/sculpt/drawing.js';
import { extrude } from '../../src/voxel/sculpt/extrude.js';
import { inflate } from '../../src/voxel/sculpt/inflate.js';
import { lathe } from '../../src/voxel/sculpt/lathe.js';
import { renderSprites } from '../../src/voxel/sprite.js';
import { seededRandom, TEST_PALETTE, voxelsOf } from '../support/models.js';

/** In `TEST_PALETTE`. */
const [BLACK, RED, GREEN, BLUE] = [0, 224, 28, 3];

function drawn(width, height, indexAt, palette = TEST_PALETTE) {
  const indices = new Uint8Array(width * height).map((_, at) => indexAt(at % width, Math.floor(at / width)) ?? 255);
  return drawingOf({ width, height, indices }, palette);
}

const depthAt = ({ solid, size }, x, z) => [...Array(size[1]).keys()].filter((y) => getBit(solid, x, y, z)).length;
const widthAt = ({ solid, size }, z) =>
  [...Array(size[0]).keys()].filter((x) => getBit(solid, x, size[1] >> 1, z)).length;
const inDisc = (x, z, radius) => Math.hypot(x + 0.5 - 12, z + 0.5 - 12) <= radius;

test('seen from the front, an extruded or inflated file is the picture, index for index', () => {
  const side = fc.integer({ min: 1, max: 20 });
  const options = fc.record({ depth: fc.option(side, { nil: undefined }), bevel: fc.integer({ min: 0, max: 4 }) });
  const property = fc.property(
    side,
    side,
    fc.nat(),
    fc.constantFrom(extrude, inflate),
    options,
    (w, h, seed, shape, how) => {
      const random = seededRandom(seed);
      const holes = random() ** 2;
      const drawing = drawn(w, h, (x, z) => (x + z > 0 && random() < holes ? 255 : Math.floor(255 * random())));
      const { model } = readModel(writeModel(shape(drawing, how), { format: 'kvx' }));
      expect(renderSprites(model)[0]).toMatchObject({ width: w, height: h, indices: drawing.indices });
    },
  );
  fc.assert(property, { seed: 18, numRuns: 80 });
});

test("the picture's right is +x and its top is z 0, on the face towards +y, as the engines show a front", () => {
  const voxels = voxelsOf(
    extrude(
      drawn(2, 2, (x, z) => [RED, GREEN, BLUE, RED][2 * z + x]),
      { depth: 3 },
    ),
  );
  expect(['0,2,0', '1,2,0', '0,2,1'].map((place) => voxels.get(place))).toEqual([RED, GREEN, BLUE]);
});

test('a bevel falls away a voxel for each pixel', () => {
  const model = extrude(
    drawn(9, 9, () => RED),
    { depth: 8, bevel: 2 },
  );
  expect([0, 1, 2, 3, 4].map((x) => depthAt(model, x, 4))).toEqual([4, 6, 8, 8, 8]);
});

test('inflating makes a ball of a disc and a thin rod of a line, or keeps to a depth', () => {
  const drawing = drawn(40, 24, (x, z) => (inDisc(x, z, 12) || (z >= 10 && z < 14 && x > 12) ? RED : 255));
  const model = inflate(drawing);
  expect(Math.abs(depthAt(model, 12, 12) - 24)).toBeLessThanOrEqual(2);
  expect(Math.abs(depthAt(model, 12, 3) - 2 * Math.sqrt(144 - 8.5 ** 2))).toBeLessThanOrEqual(2);
  expect(Math.abs(depthAt(model, 34, 12) - 4)).toBeLessThanOrEqual(1);
  expect(inflate(drawing, { depth: 9 }).size).toEqual([40, 9, 24]);
});

test('an inflated figure with a flat base stands on all of it, and a ball does not', () => {
  const sack = inflate(drawn(16, 24, () => RED));
  expect([depthAt(sack, 8, 0) < 9, depthAt(sack, 8, 23)]).toEqual([true, depthAt(sack, 8, 12)]);
  const ball = inflate(drawn(24, 24, (x, z) => (inDisc(x, z, 12) ? RED : 255)));
  expect(depthAt(ball, 12, 23)).toBe(depthAt(ball, 12, 0));
});

test.each([
  ['mirror', 3],
  ['copy', 6],
])('a back that is a %s has a mark of column 3 in column %i', (back, column) => {
  const drawing = drawn(13, 7, (x, z) => (x > 9 ? 255 : x === 3 && z === 3 ? GREEN : RED));
  const marks = [...voxelsOf(extrude(drawing, { depth: 3, back }))].filter(([, index]) => index === GREEN);
  expect(marks.map(([place]) => place).sort()).toEqual([`${column},0,3`, '3,2,3'].sort());
});

test.each([inflate, lathe])("in %o the shade towards a picture's edge makes no dark band down the side", (shape) => {
  const colours = new Uint8Array(768).map((_, at) => Math.floor(at / 3));
  const shaded = (x) => Math.round(70 + 130 * (1 - ((x + 0.5 - 16) / 16) ** 2));
  const { size, cells, indexed } = shape(drawn(32, 64, shaded, { colours }));
  const side = indexed.indices.filter((_, at) => {
    const [x, y, z] = cellPosition(size, cells[at]);
    return x < 3 && y < size[1] / 2 && Math.abs(z - 32) < 8;
  });
  expect(shaded(2)).toBeLessThan(110);
  expect(side.reduce((sum, grey) => sum + grey, 0) / side.length).toBeGreaterThan(130);
});

describe.each([1, 2])('an outline of %i pixels', (thickness) => {
  const drawing = drawn(24, 24, (x, z) => (inDisc(x, z, 12 - thickness) ? RED : inDisc(x, z, 12) ? BLACK : 255));

  test.each([extrude, inflate])('stays on the front of %o', (shape) => {
    const { size, cells, solid, indexed } = shape(drawing, { depth: 10 });
    const dark = [...cells].filter((_, at) => indexed.indices[at] === BLACK).map((cell) => cellPosition(size, cell));
    expect(dark.length).toBeGreaterThan(50);
    expect(dark.filter(([x, y, z]) => getBit(solid, x, y + 1, z))).toEqual([]);
  });

  test('is not turned', () => {
    expect(new Set(lathe(drawing).indexed.indices)).toEqual(new Set([RED]));
  });
});

test('a side has the grain of the picture and no streaks, and keeps its materials apart', () => {
  const random = seededRandom(1);
  const grey = (level) => [level, level, level];
  const colours = Uint8Array.from([grey(120), grey(135), grey(150), [200, 0, 0], ...Array(252).fill(grey(0))].flat());
  const drawing = drawn(16, 32, (x, z) => (z >= 24 || x === 2 ? 3 : Math.floor(3 * random())), { colours });
  const voxels = voxelsOf(extrude(drawing, { depth: 16 }));
  const along = (z) => new Set(Array.from({ length: 14 }, (_, y) => voxels.get(`0,${y + 1},${z}`)));
  for (let z = 0; z < 24; z++) expect([along(z).size > 1, along(z).has(3)]).toEqual([true, false]);
  expect(along(24)).toEqual(new Set([3]));
});

test.each([extrude, inflate, lathe])('in %o what glows goes on glowing, and nothing else starts to', (shape) => {
  const palette = builtinPalette();
  const [glow] = fullbrightsOf(palette);
  const { size, cells, indexed } = shape(drawn(12, 20, (_, z) => (z < 6 ? glow : 20), palette));
  const wrong = [...cells].filter((cell, at) => (indexed.indices[at] === glow) !== cellPosition(size, cell)[2] < 6);
  expect(wrong).toEqual([]);
});

describe('lathe', () => {
  const bottle = (x, z, axis) => Math.abs(x + 0.5 - axis) < (z < 10 ? 2 : 8);
  const handle = (x, z, axis) => {
    const across = Math.abs(x + 0.5 - axis);
    return z >= 13 && z < 26 && across < 16 && (across > 13 || z < 16 || z >= 23);
  };

  test.each([8, 19, 19.5])('turns about an axis at %f', (axis) => {
    const model = lathe(drawn(32, 30, (x, z) => (bottle(x, z, axis) ? RED : 255)));
    const x = Math.floor(axis);
    expect([depthAt(model, x, 2), depthAt(model, x, 20)]).toEqual([widthAt(model, 2), widthAt(model, 20)]);
    expect(widthAt(model, 20)).toBe(Number.isInteger(axis) ? 16 : 15);
    expect(depthAt(model, x + 6, 20)).toBeLessThan(12);
  });

  test.each([
    ['one handle', (x) => x > 18],
    ['two handles', () => true],
  ])('leaves %s thin, and makes no flange where it joins', (_, isOnSide) => {
    const indexAt = (x, z) => (bottle(x, z, 18) ? RED : isOnSide(x) && handle(x, z, 18) ? GREEN : 255);
    const model = lathe(drawn(36, 30, indexAt));
    expect(model.size[1]).toBe(16);
    for (const [x, z] of [
      [33, 19],
      [29, 14],
      [29, 24],
    ])
      expect([2, 4]).toContain(depthAt(model, x, z));
    expect(depthAt(model, 29, 19)).toBe(0);
  });

  test('gives a barrel that was drawn from above a flat top and bottom, with its lid on the top alone', () => {
    const inEllipse = (x, z, middle) => Math.hypot((x + 0.5 - 14) / 14, (z + 0.5 - middle) / 4) <= 1;
    const indexAt = (x, z) => (inEllipse(x, z, 4) ? GREEN : (z >= 4 && z < 34) || inEllipse(x, z, 34) ? RED : 255);
    const model = lathe(drawn(28, 38, indexAt));
    const rows = [...Array(38).keys()].filter((z) => widthAt(model, z) > 0);
    expect([rows.at(-1), Math.abs(rows.length - 30) <= 2]).toEqual([37, true]);
    expect(Math.min(...rows.map((z) => widthAt(model, z)))).toBeGreaterThanOrEqual(26);
    const voxels = voxelsOf(model);
    expect([4, 14, 23].map((y) => voxels.get(`14,${y},${rows[0]}`))).toEqual([GREEN, GREEN, GREEN]);
    expect([0, 27].map((y) => voxels.get(`14,${y},${rows[2]}`))).toEqual([RED, RED]);
  });

  test('keeps round what leans away from the axis', () => {
    const model = lathe(drawn(32, 40, (x, z) => (Math.abs(x + 0.5 - Math.max(8, 24 - z)) < 8 ? RED : 255)));
    expect(depthAt(model, 16, 8)).toBeGreaterThanOrEqual(10);
  });

  test('takes a ball for a ball', () => {
    const model = lathe(drawn(24, 24, (x, z) => (inDisc(x, z, 12) ? RED : 255)));
    expect([model.size, widthAt(model, 0) > 0, widthAt(model, 23) > 0]).toEqual([[24, 24, 24], true, true]);
  });

  test('makes a model of any picture', () => {
    const side = fc.integer({ min: 1, max: 16 });
    const property = fc.property(side, side, fc.nat(), fc.constantFrom(undefined, 1, 20, 45), (w, h, seed, tilt) => {
      const random = seededRandom(seed);
      const holes = random() ** 2;
      const model = lathe(
        drawn(w, h, (x, z) => (x + z > 0 && random() < holes ? 255 : RED)),
        { tilt },
      );
      expect(new Set(model.indexed.indices)).toEqual(new Set([RED]));
    });
    fc.assert(property, { seed: 18, numRuns: 300 });
  });
});
