import fc from 'fast-check';
import { expect, test } from 'vitest';
import { countCells, getBit } from '../../src/core/bit-grid.js';
import { fillEnclosed } from '../../src/core/flood.js';
import { surfaceOf } from '../../src/core/surface.js';
import { makeMips } from '../../src/voxel/mips.js';
import { halve, resize } from '../../src/voxel/resample.js';
import { shrink } from '../../src/voxel/shrink.js';
import { cellsOf, modelOf, seededRandom, voxelsOf } from '../support/models.js';
import { pieceCount } from '../support/shapes.js';

const ball = (side) =>
  modelOf([side, side, side], (...at) => (Math.hypot(...at.map((v) => v + 0.5 - side / 2)) < side / 2 ? 7 : undefined));
const greys = { colours: Uint8Array.from({ length: 768 }, (_, i) => Math.floor(i / 3)) };

test('each side halves, rounded up, and the pivot halves exactly', () => {
  const half = halve(modelOf([7, 4, 1], () => 3, { pivot: [3.25, -1, 0.5] }));

  expect(half.size).toEqual([4, 2, 1]);
  expect(half.pivot).toEqual([1.625, -0.5, 0.25]);
  expect(countCells(half.solid)).toBe(8);
});

test.each([1, 2, 3])('a ball halved %i times does not swell', (times) => {
  const whole = ball(64);
  const ratio = (countCells(halve(whole, times).solid) * 8 ** times) / countCells(whole.solid);
  expect(ratio).toBeGreaterThan(0.93);
  expect(ratio).toBeLessThan(1.1);
});

test('a box keeps its edges wherever it lies in the grid', () => {
  const box = modelOf([12, 12, 12], (...at) => (at.every((v) => v >= 1 && v <= 9) ? 1 : undefined));
  expect(countCells(halve(box).solid)).toBe(5 ** 3);
});

test('a plate two voxels thick becomes one thick, also across two cells', () => {
  const plate = modelOf([8, 8, 8], (_x, y) => (y === 3 || y === 4 ? 1 : undefined));
  expect(halve(plate).cells.length).toBe(16);
});

test('a rod one voxel thick keeps its whole length in every mip', () => {
  const rod = modelOf([64, 16, 16], (_x, y, z) => (y === 5 && z === 10 ? 9 : undefined));
  expect(makeMips(rod).map(({ cells }) => cells.length)).toEqual([64, 32, 16, 8, 4]);
});

test('a slanted wall one voxel thick gets no holes', () => {
  const wall = modelOf([40, 40, 40], (x, y, z) => (y === Math.round(5 + 0.45 * x + 0.3 * z) ? 1 : undefined));
  const { solid, size } = halve(wall);
  const columns = cellsOf([size[0], 1, size[2]]);
  const covered = columns.filter(([x, , z]) => cellsOf([1, size[1], 1]).some(([, y]) => getBit(solid, x, y, z)));
  expect(covered.length).toBe(columns.length);
});

test('colours are averaged in linear light from the visible surface alone', () => {
  const isRim = (at) => at.some((v) => v === 0 || v === 7);
  const box = modelOf([8, 8, 8], (...at) => (isRim(at) ? ((at[0] + at[1] + at[2]) % 2) * 200 : 30), { palette: greys });
  // Half of the light of sRGB 200 is sRGB 146.
  expect(voxelsOf(halve(box)).get('0,1,1')).toBe(146);
});

test('an average never lands on a fullbright, and a glowing part stays so', () => {
  const shades = Uint8Array.from({ length: 512 }, (_, i) => (i < 256 || i === 256 + 146 ? i & 255 : 0));
  const palette = { ...greys, shades };
  const strip = modelOf([4, 1, 1], (x) => [0, 200, 146, 146][x], { palette });
  const [mixed, glowing] = halve(strip).indexed.indices;

  expect([145, 147]).toContain(mixed);
  expect(glowing).toBe(146);
});

test('without a shade table an average avoids the end of the palette, where games keep fullbrights', () => {
  const colours = greys.colours
    .slice()
    .fill(146, 3 * 245, 3 * 246)
    .fill(0, 3 * 140, 3 * 150);
  const strip = modelOf([2, 1, 1], (x) => x * 200, { palette: { colours } });
  expect([...halve(strip).indexed.indices]).toEqual([150]);
});

test('resizing up repeats voxels and moves the pivot along', () => {
  const doubled = resize(
    modelOf([2, 1, 1], (x) => 10 + x, { pivot: [0.25, 1, 0] }),
    4,
  );

  expect(doubled.size).toEqual([4, 2, 2]);
  expect(doubled.pivot).toEqual([0.5, 2, 0]);
  expect([...doubled.indexed.indices]).toEqual([...Array(8).fill(10), ...Array(8).fill(11)]);
});

test('any model shrinks to a valid one that falls into no more pieces', () => {
  const side = fc.integer({ min: 1, max: 14 });
  const property = fc.property(
    fc.tuple(side, side, fc.integer({ min: 1, max: 70 })),
    fc.nat(),
    side,
    (size, seed, longest) => {
      const random = seededRandom(seed);
      const density = random() ** 2;
      const model = modelOf(size, (...at) =>
        random() < density || String(at) === '0,0,0' ? 1 + Math.floor(random() * 255) : undefined,
      );
      const mips = makeMips(model);
      const used = new Set(mips[0].indexed.indices);
      for (const small of [
        ...mips.slice(1),
        halve(model, 2),
        ...(longest < Math.max(...size) ? [resize(model, longest)] : []),
      ]) {
        expect(small.cells.length).toBeGreaterThan(0);
        expect(small.cells).toEqual(surfaceOf(fillEnclosed(small.solid)).cells);
        expect(small.indexed.indices).not.toContain(255);
        expect(small.colours.every((light) => light >= 0 && light <= 1.001)).toBe(true);
        expect(pieceCount(small)).toBeLessThanOrEqual(pieceCount(mips[0]));
      }
      if (used.size > 1)
        expect(mips.every(({ indexed }) => indexed.indices.every((index) => used.has(index)))).toBe(true);
    },
  );
  fc.assert(property, { seed: 4, numRuns: 30 });
});

test('a model of one index gets the mips that averaging would give', () => {
  const [top, mip] = makeMips(ball(21));
  const averaged = shrink(top, [11, 11, 11], [2, 2, 2], 'used');
  expect([mip.pivot, voxelsOf(mip)]).toEqual([averaged.pivot, voxelsOf(averaged)]);
  expect(makeMips(modelOf([4, 4, 4], () => 255))[1].indexed.indices).not.toContain(255);
});
