import { expect, test } from 'vitest';
import { rgbToLinear } from '../../src/core/colour.js';
import { modelFromVoxels } from '../../src/core/voxel-model.js';
import { matchAlongRamps } from '../../src/voxel/match-ramps.js';

/** Colours in even steps, with both ends. */
const run = (from, to, count) =>
  Array.from({ length: count }, (_, step) => from.map((part, i) => part + (step * (to[i] - part)) / (count - 1)));

/** The indices of a rod of one colour that is lit from `dark` to `light`, in a palette that starts with `entries`. */
function litRod(entries, rgb, dark, light) {
  const colours = new Uint8Array(768);
  colours.set(entries.flat());
  const cells = Uint32Array.from({ length: 64 }, (_, cell) => cell);
  const model = modelFromVoxels({
    size: [1, 1, 64],
    cells,
    colours: Float32Array.from([...cells].flatMap(() => rgbToLinear(...rgb))),
  });
  const lightness = Float32Array.from(cells, (cell) => dark + ((light - dark) * cell) / 63);
  return [...new Set(matchAlongRamps([model], [{ lightness }], { colours })[0].indexed.indices)];
}

test('a pastel keeps its form in a ramp that ends far below it', () => {
  const used = litRod(run([8, 30, 8], [70, 140, 70], 12), [170, 235, 170], 0.65, 0.95);
  expect(used.slice(-5)).toEqual([7, 8, 9, 10, 11]);
});

test.each([
  ['at once', run([255, 80, 0], [255, 240, 0], 6)],
  ['slowly', run([244, 30, 0], [255, 170, 0], 15)],
])('red does not follow a ramp that turns orange %s', (_, flames) => {
  const fire = [...run([40, 0, 0], [240, 0, 0], 9), ...flames];
  const used = litRod(fire, [255, 0, 0], 0.45, 0.72);
  expect(Math.max(...used.map((index) => fire[index][1]))).toBeLessThan(75);
  expect(used.length).toBeGreaterThan(3);
});

test('yellow takes its shadows from another ramp, where its own drifts to pink', () => {
  const drifting = [...run([50, 24, 26], [130, 88, 62], 6), ...run([156, 122, 66], [250, 222, 110], 6)];
  const ochre = run([36, 27, 10], [140, 110, 56], 8);
  const used = litRod([...drifting, ...ochre], [240, 205, 90], 0.3, 0.88);
  expect(used.filter((index) => index < 6)).toEqual([]);
  expect(used).toEqual(expect.arrayContaining([14, 10]));
});
