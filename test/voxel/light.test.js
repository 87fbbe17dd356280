import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { builtinPalette } from '../../src/assets/builtin-palette.js';
import { add } from '../../src/core/vec.js';
import { cellPosition, voxelAt } from '../../src/core/voxel-model.js';
import { finishConversion } from '../../src/operations/convert/index.js';
import { settingsOf } from '../../src/operations/convert/options.js';
import { fitGrid } from '../../src/voxel/fit.js';
import { litLightness } from '../../src/voxel/light.js';
import { lightnessOf, lookOfModel, looksFlat } from '../../src/voxel/look.js';
import { voxelize } from '../../src/voxel/voxelize.js';
import { meshOf, quad } from '../support/meshes.js';
import { modelOf, seededRandom, voxelsOf } from '../support/models.js';
import { oklabOf } from '../support/oklab.js';
import { randomModel } from '../support/random-models.js';
import { GAME_PALETTE } from '../support/stand-in-game.js';

const GREYS = { colours: Uint8Array.from({ length: 768 }, (_, at) => Math.floor(at / 3)) };
const greyLightness = (byte) => oklabOf([byte, byte, byte])[0];
const shapeOf = (size, isSolid, grey = 140) =>
  modelOf(size, (...at) => (isSolid(...at) ? grey : undefined), { palette: GREYS });
const inBall = (side) => (x, y, z) => Math.hypot(...[x, y, z].map((part) => part + 0.5 - side / 2)) < side / 2;

const onRim = (step, z) => [Math.cos((step * Math.PI) / 24), Math.sin((step * Math.PI) / 24), z];
const TUBE = Array.from({ length: 48 }, (_, i) => quad([onRim(i, -1), onRim(i + 1, -1), onRim(i + 1, 1), onRim(i, 1)]));

/** A function that gives the lightness at x, y, z. */
function lit(model, options = { light: 'soft' }) {
  const [lightness] = litLightness([model], options);
  return (...at) => lightness[voxelAt(model, ...at)];
}

const bake = (models, options) => finishConversion({ models, notes: [] }, settingsOf(options));

describe('soft light', () => {
  const onFloor = shapeOf([40, 40, 24], (x, y, z) => z >= 20 || (x >= 12 && x < 28 && y >= 12 && y < 28));

  test('tops are lighter than walls, and walls than undersides', () => {
    const at = lit(shapeOf([24, 24, 24], () => true));
    expect(at(12, 12, 0) - at(12, 23, 12)).toBeGreaterThan(0.08);
    expect(at(12, 23, 12) - at(12, 12, 23)).toBeGreaterThan(0.15);
    expect(Math.abs(at(12, 23, 12) - greyLightness(140))).toBeLessThan(0.06);
  });

  test('an edge is lighter than its wall, and a crease darker', () => {
    const at = lit(onFloor);
    expect(at(27, 27, 8) - at(20, 27, 8)).toBeGreaterThan(0.05);
    expect(at(20, 27, 8) - at(20, 27, 19)).toBeGreaterThan(0.1);
  });

  test('it is the same from all four sides', () => {
    const at = lit(onFloor);
    for (let z = 0; z < 20; z++) {
      for (const other of [at(27, 19, z), at(19, 12, z), at(12, 20, z)]) expect(other).toBeCloseTo(at(20, 27, z), 2);
    }
  });

  test.each([16, 40, 64])('a ball of %i darkens from top to bottom without stripes', (side) => {
    const at = lit(shapeOf([side, side, side], inBall(side)));
    const front = (z) => Array.from({ length: side }, (_, y) => y).findLast((y) => inBall(side)(side / 2, y, z));
    const meridian = Array.from({ length: side }, (_, z) => at(side / 2, front(z), z));
    expect(meridian[0] - meridian.at(-1)).toBeGreaterThan(0.25);
    for (let z = 1; z < side; z++) expect(meridian[z] - meridian[z - 1]).toBeLessThan(0.01);
  });

  test('a sheet is as light as a wall, and takes a key light from either side', () => {
    const sheet = shapeOf([24, 1, 24], () => true);
    expect(lit(sheet)(12, 0, 12)).toBeCloseTo(lit(shapeOf([24, 24, 24], () => true))(12, 23, 12), 2);
    const [front, back] = [0, 180].map((yaw) => lit(sheet, { light: 'hard', lightFrom: [yaw, 20] })(12, 0, 12));
    expect(back).toBeCloseTo(front, 3);
    expect(front).toBeGreaterThan(lit(sheet, { light: 'hard', lightFrom: [90, 20] })(12, 0, 12) + 0.1);
  });

  test('a hollow tube is as light all round as a wall, whichever way its sheet slants', () => {
    const tube = voxelize(meshOf(TUBE), fitGrid([meshOf(TUBE)], { size: 48 }));
    const [lightness] = litLightness([tube], { light: 'soft' });
    const ring = lightness.filter((_, voxel) => tube.cells[voxel] % 48 === 24);
    expect(ring.length).toBeGreaterThan(120);
    expect(Math.max(...ring) - Math.min(...ring)).toBeLessThan(0.05);
  });

  test("a mesh's normals and occlusion show on a flat wall", () => {
    const model = shapeOf([9, 2, 9], () => true);
    const wall = (normal, open) => {
      const normals = Float32Array.from([...model.cells].flatMap(() => normal));
      const occlusion = new Float32Array(model.cells.length).fill(open);
      return lit({ ...model, surface: { normals, occlusion } })(4, 1, 4);
    };
    expect(wall([0, 0.8, -0.6], 1)).toBeGreaterThan(wall([0, 1, 0], 1) + 0.03);
    expect(wall([0, 1, 0], 0.3)).toBeLessThan(wall([0, 1, 0], 1) - 0.15);
  });
});

describe('hard light', () => {
  test('yaw 0 is the front and 90 is +x', () => {
    const cube = shapeOf([16, 16, 16], () => true);
    const sides = { 0: [8, 15, 8], 90: [15, 8, 8], 180: [8, 0, 8], 270: [0, 8, 8] };
    for (const yaw of Object.keys(sides)) {
      const at = lit(cube, { light: 'hard', lightFrom: [Number(yaw), 10] });
      expect(Object.keys(sides).filter((side) => at(...sides[side]) > 0.6)).toEqual([yaw]);
    }
  });

  test('a wall 12 high casts a shadow 12 long at 45 degrees', () => {
    const scene = shapeOf([60, 40, 16], (x, _, z) => z >= 12 || (x >= 28 && x < 32));
    const at = lit(scene, { light: 'hard', lightFrom: [90, 45] });
    expect(at(40, 20, 12) - at(19, 20, 12)).toBeGreaterThan(0.15);
    expect(at(11, 20, 12)).toBeCloseTo(at(48, 20, 12), 2);
  });
});

describe('the tone curve', () => {
  const wedge = modelOf([256, 1, 1], (x) => x, { palette: GREYS });
  const curve = (options) => litLightness([wedge], options)[0];

  test('changes nothing by default', () => {
    for (const [byte, value] of curve({}).entries()) expect(value).toBeCloseTo(greyLightness(byte), 4);
  });

  test('a stop about halves a light grey, and spares a dark one', () => {
    const share = (byte) => (curve({ exposure: -1 })[byte] / greyLightness(byte)) ** 3;
    expect(share(170)).toBeGreaterThan(0.5);
    expect(share(170)).toBeLessThan(0.6);
    expect(share(25)).toBeGreaterThan(0.85);
    expect((curve({ exposure: 1 })[60] / greyLightness(60)) ** 3).toBeCloseTo(2, 3);
  });

  test('contrast spreads dark and light apart', () => {
    const more = curve({ contrast: 1.5 });
    expect(more[50]).toBeLessThan(greyLightness(50) - 0.02);
    expect(more[140]).toBeGreaterThan(greyLightness(140) + 0.04);
  });

  test('keeps greys in order, and clips none', () => {
    const between = (min, max) => fc.double({ min, max, noNaN: true });
    const holds = fc.property(between(-8, 4), between(0.2, 3.5), (exposure, contrast) => {
      const values = curve({ exposure, contrast });
      return values.every((value, byte) => value >= 0 && value <= 1 && (byte === 0 || value > values[byte - 1]));
    });
    fc.assert(holds, { seed: 15 });
  });

  test('a darkened skin keeps the step between its fine stripes', () => {
    const striped = modelOf([24, 4, 24], (x) => (x % 2 ? 75 : 95), { palette: GREYS });
    const at = lit(striped, { light: 'soft', exposure: -3 });
    expect(at(12, 3, 12) - at(13, 3, 12)).toBeGreaterThan(0.75 * (greyLightness(95) - greyLightness(75)));
  });

  test('white keeps its form in the light', () => {
    const at = lit(shapeOf([24, 24, 24], () => true, 255));
    expect(at(12, 12, 0) - at(12, 23, 12)).toBeGreaterThan(0.08);
    expect(at(12, 12, 0)).toBeLessThan(0.98);
  });
});

describe('baking', () => {
  const palette = builtinPalette();
  const OPTIONS = { light: 'hard', exposure: -1, contrast: 1.2, grain: 0.5 };

  test('changes only colours, and the same way each time', () => {
    const holds = fc.property(fc.nat(), fc.constantFrom({ palette }, { aspect: 'build' }), (seed, more) => {
      const model = randomModel(seededRandom(seed));
      fc.pre(model.cells.length > 0);
      const before = structuredClone(model);
      const [first, second] = [0, 1].map(() => bake([model], { ...OPTIONS, ...more }).models[0].model);
      expect(model).toEqual(before);
      for (const key of ['size', 'pivot', 'solid', 'cells']) expect(first[key]).toEqual(model[key]);
      expect(first.colours.every((part) => part >= 0 && part <= 1)).toBe(true);
      expect(second).toEqual(first);
    });
    fc.assert(holds, { seed: 15, numRuns: 30 });
  });

  test('what stands still keeps its indices beside what moves', () => {
    const frames = [0, 5, 11].map((top) =>
      shapeOf([20, 10, 20], (x, _, z) => x < 8 || (x >= 10 && z >= top && z < top + 7)),
    );
    const still = bake(frames, { ...OPTIONS, lightFrom: [90, 30], palette }).models.map(({ model }) =>
      [...voxelsOf(model)].filter(([at]) => Number.parseInt(at, 10) < 8),
    );
    expect(new Set(still[0].map(([, index]) => index)).size).toBeGreaterThan(4);
    expect(still.slice(1)).toEqual([still[0], still[0]]);
  });

  test('parts have the indices of the whole', () => {
    const beam = shapeOf([300, 4, 6], (x, _, z) => z > 2 || x % 20 < 8);
    const whole = voxelsOf(bake([beam], { ...OPTIONS, palette, format: 'kv6' }).models[0].model);
    const { models } = bake([beam], { ...OPTIONS, palette, split: true });
    expect(models.length).toBeGreaterThan(1);
    for (const { model, place } of models) {
      const expected = model.cells.map((cell) => whole.get(String(add(cellPosition(model.size, cell), place.corner))));
      expect([...model.indexed.indices]).toEqual([...expected]);
    }
  });

  test("a voxel file's fullbrights keep their indices", () => {
    const lamp = modelOf([8, 8, 8], (_, __, z) => (z < 4 ? 20 : 240 + z), { palette: GAME_PALETTE });
    const { indices } = bake([lamp], { ...OPTIONS, palette: GAME_PALETTE }).models[0].model.indexed;
    const glowing = (list) => list.map((index) => (index >= 240 ? index : 0));
    expect(glowing(indices)).toEqual(glowing(lamp.indexed.indices));
    expect(indices).not.toEqual(lamp.indexed.indices);
  });

  test('grain varies true colours about their own lightness', () => {
    const wall = { ...shapeOf([32, 1, 32], () => true), indexed: undefined };
    const [{ model }] = bake([wall], { grain: 0.5, format: 'kv6' }).models;
    const values = lightnessOf(model.colours);
    expect(model.indexed).toBeUndefined();
    expect(values.reduce((sum, value) => sum + value) / values.length).toBeCloseTo(greyLightness(140), 2);
    expect(lookOfModel(model).spread).toBeGreaterThan(0.04);
  });
});

describe('measuring', () => {
  const board = modelOf([12, 12, 12], (x, y, z) => ((x + y + z) % 2 ? 60 : 160), { palette: GREYS });

  test('a chequer has its step as spread and as grain', () => {
    const step = greyLightness(160) - greyLightness(60);
    expect(lookOfModel(board).spread).toBeCloseTo(step, 2);
    expect(lookOfModel(board).grain).toBeCloseTo(step, 4);
  });

  test('a few plain colours look flat, and a pattern does not', () => {
    expect(looksFlat(modelOf([30, 30, 30], (x) => (x < 15 ? 60 : 160), { palette: GREYS }))).toBe(true);
    expect(looksFlat(board)).toBe(false);
  });
});
