import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LIGHT_OF_BYTE, lightToByte, rgbToLinear } from '../../src/core/colour.js';
import { narrowColours, widenColours } from '../../src/core/palette.js';
import { modelFromVoxels } from '../../src/core/voxel-model.js';
import { matchPalette } from '../../src/voxel/match.js';
import { generatePalette } from '../../src/voxel/quantize.js';
import { modelOf, seededRandom, TEST_PALETTE } from '../support/models.js';
import { oklabOf } from '../support/oklab.js';

/** A flat model of `[red, green, blue]` colours in 8-bit sRGB. */
function swatch(rgbs, width = 1) {
  const colours = Float32Array.from(rgbs.flatMap((rgb) => rgbToLinear(...rgb)));
  return modelFromVoxels({ size: [width, 1, rgbs.length / width], cells: Uint32Array.from(rgbs.keys()), colours });
}

function paletteOf(entries) {
  const colours = new Uint8Array(768);
  for (const [index, rgb] of Object.entries(entries)) colours.set(rgb, 3 * index);
  return { colours };
}

const entry = ({ colours }, index) => [...colours.subarray(3 * index, 3 * index + 3)];

test('sRGB survives the trip through linear light, and OKLab has its published values', () => {
  expect([...LIGHT_OF_BYTE].map(lightToByte)).toEqual([...LIGHT_OF_BYTE.keys()]);
  expect(oklabOf([255, 0, 0]).map((value) => value.toFixed(3))).toEqual(['0.628', '0.225', '0.126']);
});

test('the search finds the entry that comparing with all of them finds', () => {
  const byte = fc.integer({ min: 0, max: 255 });
  const property = fc.property(
    fc.uint8Array({ minLength: 768, maxLength: 768 }),
    fc.tuple(byte, byte, byte),
    (colours, rgb) => {
      const wanted = oklabOf(rgb);
      const distance = (index) =>
        Math.hypot(...oklabOf(entry({ colours }, index)).map((value, i) => value - wanted[i]));
      const [found] = matchPalette(swatch([rgb]), { colours }).indexed.indices;
      expect(distance(found)).toBeCloseTo(Math.min(...Array.from({ length: 255 }, (_, index) => distance(index))), 6);
    },
  );
  fc.assert(property, { seed: 5, numRuns: 100 });
});

test('index 255 is never picked, and fullbrights only when asked', () => {
  const palette = paletteOf({ 1: [200, 0, 200], 2: [250, 0, 250], 255: [255, 0, 255] });
  palette.shades = Uint8Array.from({ length: 512 }, (_, i) => (i < 256 || i === 256 + 2 ? i & 255 : 0));
  const magenta = swatch([[255, 0, 255]]);

  expect([...matchPalette(magenta, palette).indexed.indices]).toEqual([1]);
  expect([...matchPalette(magenta, palette, { fullbrights: true }).indexed.indices]).toEqual([2]);
});

test('a model that has the palette keeps its indices, even where entries are the same', () => {
  const palette = paletteOf({ 3: [80, 80, 80], 9: [80, 80, 80] });
  const model = modelOf([2, 1, 1], (x) => [9, 3][x], { palette });
  expect([...matchPalette(model, structuredClone(palette), { dither: true }).indexed.indices]).toEqual([9, 3]);
});

test('dithering mixes two entries to the right light, and leaves exact colours alone', () => {
  const palette = paletteOf({ 1: [100, 100, 100], 2: [140, 140, 140] });
  const dithered = (grey) => matchPalette(swatch(Array(256).fill([grey, grey, grey]), 16), palette, { dither: true });
  const lights = [...dithered(112).indexed.indices].map((index) => LIGHT_OF_BYTE[entry(palette, index)[0]]);

  expect(Math.abs(lightToByte(lights.reduce((a, b) => a + b) / 256) - 112)).toBeLessThanOrEqual(1);
  expect(new Set(dithered(100).indexed.indices)).toEqual(new Set([1]));
});

test('a generated palette is exact for up to 255 colours', () => {
  const rgbs = Array.from({ length: 255 }, (_, index) => entry(TEST_PALETTE, index + 1));
  const palette = generatePalette([swatch(rgbs)]);
  expect([...matchPalette(swatch(rgbs), palette).indexed.indices].map((index) => entry(palette, index))).toEqual(rgbs);
});

test('a generated palette has 6 bits and stays close to thousands of colours', () => {
  const random = seededRandom(6);
  const rgbs = Array.from({ length: 2000 }, () => {
    const [shade, tint] = [60 + 190 * random(), random()];
    return [shade, shade * (0.6 + 0.3 * tint), shade * 0.4].map(Math.round);
  });
  const palette = generatePalette([swatch(rgbs)]);
  const { indices } = matchPalette(swatch(rgbs), palette).indexed;
  const squares = rgbs.flatMap((rgb, i) => rgb.map((value, part) => (value - entry(palette, indices[i])[part]) ** 2));

  expect(widenColours(narrowColours(palette.colours))).toEqual(palette.colours);
  expect(Math.sqrt(squares.reduce((a, b) => a + b) / squares.length)).toBeLessThan(2);
});
