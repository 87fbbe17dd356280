import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { getBit } from '../../src/core/bit-grid.js';
import { inKernel } from '../../src/core/kernel.js';
import { cellPosition } from '../../src/core/voxel-model.js';
import { fitTogether } from '../../src/voxel/sculpt/carve/freehand.js';
import { carve, rotationViews } from '../../src/voxel/sculpt/carve/index.js';
import { bestShifts, sheared } from '../../src/voxel/sculpt/carve/shear.js';
import { blankPicture, paste, stretched, trimmed } from '../../src/voxel/sculpt/pixels.js';
import { renderSprites } from '../../src/voxel/sprite.js';
import { cellsOf, modelOf, seededRandom, TEST_PALETTE } from '../support/models.js';

/** In `TEST_PALETTE`, whose indices are three bits of red, three of green and two of blue. */
const [RED, GREEN, BLUE, YELLOW] = [224, 28, 3, 252];

/** Patches of two voxels in colours that are not too dark to dim. */
const patchAt = (x, y, z) => 73 | (Math.floor(seededRandom(7919 * (x >> 1) + 613 * (y >> 1) + (z >> 1))() * 1e6) % 127);

const within = (value, from, to) => value >= from && value < to;

/** It faces +y in mid-stride, and holds one arm out to the side. */
function isInWalker(x, y, z) {
  const head = Math.hypot(x - 13.5, y - 12.5, z - 4) < 4.6;
  const body = Math.hypot((x - 13.5) / 7, (y - 11.5) / 4.5) < 1 && within(z, 8, 22);
  const arm = within(x, 18, 28) && within(y, 10, 14) && within(z, 10, 14);
  const leg = (middle, stride) => within(z, 20, 34) && Math.hypot(x - middle, y - 11.5 - stride * (z - 20)) < 2.8;
  return head || body || arm || leg(10, 0.5) || leg(17, -0.5);
}

const figure = (size, isIn, indexAt = patchAt) =>
  modelOf(size, (x, y, z) => (isIn(x, y, z) ? indexAt(x, y, z) : undefined), {
    pivot: [size[0] / 2, size[1] / 2, size[2]],
  });
const walker = figure([28, 24, 34], isInWalker);

const picturesOf = (model, order) =>
  renderSprites(model, { angles: 8, order }).map(({ width, height, indices }) => ({
    width,
    height,
    indices,
    origin: [width / 2, height],
  }));
const carved = (pictures, order) => carve(rotationViews(pictures, order), TEST_PALETTE);
const withoutOffsets = (picture) => ({ ...trimmed(picture), origin: undefined });

/** The solid cells, from the pivot or from their own middle. */
function solidOf({ solid, size, pivot }, byPivot) {
  const cells = cellsOf(size).filter((cell) => getBit(solid, ...cell));
  const mean = (axis) => cells.reduce((sum, cell) => sum + cell[axis], 0) / cells.length;
  const from = byPivot ? pivot : [0, 1, 2].map(mean);
  return cells.map((cell) => String(cell.map((value, axis) => value - Math.round(from[axis]))));
}

/** Intersection over union. */
function overlap(a, b, { byPivot = true } = {}) {
  const [first, second] = [solidOf(a, byPivot), solidOf(b, byPivot)];
  const union = new Set([...first, ...second]).size;
  return (first.length + second.length - union) / union;
}

describe('rendered views', () => {
  test.each(['build', 'blood'])('in the order of %s give the figure back, where it stood', (order) => {
    const model = carved(picturesOf(walker, order), order);
    expect(overlap(model, walker)).toBeGreaterThan(0.9);
    expect(fitTogether(rotationViews(picturesOf(walker)), TEST_PALETTE).isFreehand).toBe(false);
  });

  test('show by their colours a hollow that no outline has', () => {
    const isDented = (x, y, z) => !(within(x, 4, 20) && within(z, 4, 20) && y >= 12);
    const { solid, size } = carved(picturesOf(figure([24, 16, 24], isDented)));
    expect(size).toEqual([24, 16, 24]);
    expect([15, 14, 13, 10, 5].map((y) => Boolean(getBit(solid, 12, y, 12)))).toEqual([
      false,
      false,
      false,
      true,
      true,
    ]);
  });

  test('give each side of a box its own colour', () => {
    const sideAt = (x, y) => (y === 11 ? RED : y === 0 ? GREEN : x === 0 ? BLUE : YELLOW);
    const model = carved(picturesOf(figure([16, 12, 10], () => true, sideAt)));
    const faces = [...model.cells].flatMap((cell, at) => {
      const [x, y, z] = cellPosition(model.size, cell);
      return z === 5 && within(x, 2, 14) !== within(y, 2, 10) ? [[model.indexed.indices[at], sideAt(x, y)]] : [];
    });
    expect([faces.length, solidOf(model).length]).toEqual([40, 16 * 12 * 10]);
    expect(faces.filter(([made, wanted]) => made !== wanted)).toEqual([]);
  });

  test('of which three are mirror images give a figure in mid-stride two legs, not four', () => {
    const model = carved(picturesOf(walker).slice(0, 5));
    const feet = (each) => solidOf(each, true).filter((cell) => cell.endsWith(',-2')).length;
    expect(feet(model) / feet(walker)).toBeLessThan(1.3);
    expect(overlap(model, walker)).toBeGreaterThan(0.8);
  });
});

describe('views that disagree', () => {
  test('are lined up, whatever their offsets and their light', () => {
    const dimmed = (index) => (index === 255 ? 255 : index - 36);
    const pictures = picturesOf(walker).map((picture, at) => ({
      ...picture,
      indices: at % 3 === 1 ? picture.indices.map(dimmed) : picture.indices,
      origin: [picture.origin[0] + ((3 * at) % 5) - 2, picture.origin[1] + (at % 3) - 1],
    }));
    expect(overlap(carved(pictures), walker, { byPivot: false })).toBeGreaterThan(0.85);
    expect(overlap(carved(pictures.map(withoutOffsets)), walker, { byPivot: false })).toBeGreaterThan(0.85);
  });

  test.each([
    [8, 0],
    [5, 1],
    [5, 3],
  ])('keep an arm that is cropped off one: of %i views, number %i', (count, cropped) => {
    const pictures = picturesOf(walker).slice(0, count).map(withoutOffsets);
    const part = blankPicture(pictures[cropped].width - 4, pictures[cropped].height);
    paste(pictures[cropped], part, cropped === 3 ? -4 : 0, 0);
    expect(carved(pictures.with(cropped, part)).size[0]).toBeGreaterThanOrEqual(20);
  });

  test('are bent to fit if they lean and differ in height', () => {
    const pictures = picturesOf(walker).map((picture, at) => {
      const tall = stretched(withoutOffsets(picture), 34 + [0, 3, -2, 2, 3, -3, 1, -2][at]);
      const lean = [0, 1, 0, -1, -1, 1, 1, -1][at];
      const shifts = Array.from({ length: tall.height }, (_, row) => Math.round((lean * (row - 17)) / 8));
      return sheared(tall, shifts, 3);
    });
    const model = carved(pictures);
    expect(fitTogether(rotationViews(pictures), TEST_PALETTE).isFreehand).toBe(true);
    expect(model.size[2]).toBe(34);
    expect(overlap(model, walker, { byPivot: false })).toBeGreaterThan(0.65);
  });

  test('leave nothing floating that they show as part of the body, and keep apart what they show apart', () => {
    const isInBody = (x, y, z) => within(x, 2, 10) && within(y, 2, 10) && within(z, 2, 18);
    const isInHand = (x, y, z) => within(x, 17, 22) && within(y, 4, 9) && within(z, 3, 8);
    const isInSliver = (x, y, z) => within(x, 14, 22) && within(y, 2, 10) && z === 14;
    const size = [24, 12, 20];
    const { solid } = figure(size, (...cell) => isInBody(...cell) || isInHand(...cell) || isInSliver(...cell));
    const tidied = (isInArms) => {
      const indices = Uint8Array.from({ length: 24 * 20 }, (_, at) => {
        const [x, z] = [Math.floor(at / 20), at % 20];
        return isInArms(x, z) || getBit(solid, x, 5, z) ? RED : 255;
      });
      const grid = inKernel((kernel) => {
        const front = kernel.call.newView(kernel.put(indices), 20, 1, 0, 0, false, false);
        const shape = kernel.putGrid(solid);
        kernel.call.tidy(shape, kernel.putGrid(solid), kernel.put(Uint32Array.of(front)), true);
        return kernel.takeGrid(shape, size);
      });
      const isAt = (x, z) => [...Array(12).keys()].some((y) => getBit(grid, x, y, z));
      return { arm: isAt(13, 7), hand: isAt(19, 5), sliver: isAt(18, 14) };
    };
    const withArms = (x, z) => within(x, 10, 17) && (z === 7 || z === 14);
    expect(tidied(withArms)).toEqual({ arm: true, hand: true, sliver: false });
    expect(tidied(() => false)).toEqual({ arm: false, hand: true, sliver: true });
  });

  test('have their rows moved together, so that one row cannot go its own way', () => {
    const wanted = (row) => (row === 5 ? -3 : row < 15 ? 0 : 1);
    const misfitsAt = (shift) => Array.from({ length: 30 }, (_, row) => (shift === wanted(row) ? 0 : 4));
    expect(bestShifts(30, misfitsAt)).toEqual([...Array(15).fill(0), ...Array(15).fill(1)]);
  });
});

describe('sides', () => {
  const drawn = (from, width, height, isIn = () => true) => {
    const indices = new Uint8Array(width * height).map((_, at) =>
      isIn(at % width, Math.floor(at / width)) ? RED : 255,
    );
    return { from, width, height, indices };
  };

  test('of a box give that box', () => {
    const model = carve([drawn('front', 10, 8), drawn('side', 6, 8)], TEST_PALETTE);
    expect([model.size, solidOf(model).length]).toEqual([[10, 6, 8], 480]);
  });

  test('of a ball give a ball, with no square corners', () => {
    const isInDisc = (x, y, z = 9.5) => Math.hypot(x - 9.5, y - 9.5, z - 9.5) < 10;
    const model = carve([drawn('front', 20, 20, isInDisc), drawn('side', 20, 20, isInDisc)], TEST_PALETTE);
    expect(overlap(model, figure([20, 20, 20], isInDisc))).toBeGreaterThan(0.9);
  });

  test('face left in `side` and down in `top`', () => {
    const side = drawn('side', 12, 12, (across, down) => down >= 6 || across < 6);
    const top = drawn('top', 12, 12, (across, down) => down >= 6 || across < 6);
    const { solid } = carve([drawn('front', 12, 12), side, top], TEST_PALETTE);
    const probes = [
      [4, 8, 2],
      [4, 3, 2],
      [3, 4, 9],
      [8, 3, 9],
    ];
    expect(probes.map((cell) => Boolean(getBit(solid, ...cell)))).toEqual([true, false, true, false]);
  });
});

test('any pictures give a model in their own colours, the same each time', () => {
  const sets = [5, 8, ['front', 'side'], ['front', 'back'], ['side', 'top'], ['top', 'back', 'front', 'side']];
  const check = (seed, set, longest, density, hasOffsets) => {
    const random = seededRandom(seed);
    const below = (limit) => Math.floor(random() * limit);
    const pictures = Array.from({ length: set.length ?? set }, () => {
      const [width, height] = [1 + below(longest), 1 + below(longest)];
      const indices = new Uint8Array(width * height).map(() => (random() < density ? 3 * below(80) : 255));
      indices[below(indices.length)] = 0;
      return { width, height, indices, origin: hasOffsets ? [below(300) - 150, below(300) - 150] : undefined };
    });
    const views = set.length ? pictures.map((picture, at) => ({ ...picture, from: set[at] })) : rotationViews(pictures);
    const model = carve(views, TEST_PALETTE);
    const used = new Set(pictures.flatMap(({ indices }) => [...indices]));
    expect(model.cells.length).toBeGreaterThan(0);
    expect(model.indexed.indices.filter((index) => index === 255 || !used.has(index))).toHaveLength(0);
    expect(model.pivot.every(Number.isFinite)).toBe(true);
    expect(carve(views, TEST_PALETTE).indexed.indices).toEqual(model.indexed.indices);
  };
  const inputs = [
    fc.nat(),
    fc.constantFrom(...sets),
    fc.constantFrom(1, 3, 12, 36),
    fc.constantFrom(0, 0.1, 0.6, 1),
    fc.boolean(),
  ];
  fc.assert(fc.property(...inputs, check), { seed: 18, numRuns: Number(process.env.VOXTOOL_FUZZ_ROUNDS ?? 60) });
});
