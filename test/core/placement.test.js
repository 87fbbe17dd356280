import { expect, test } from 'vitest';
import { PORTS } from '../../src/ports/index.js';
import {
  fallbackTile,
  modelAnchor,
  pivotForTile,
  pixelSize,
  standingHeight,
  tileAnchor,
} from '../../src/ports/placement.js';
import { seededRandom } from '../support/models.js';

const size = [20, 10, 40];
const heights = (pivot, sprite) =>
  Object.fromEntries(PORTS.map((port) => [port, standingHeight({ size, pivot }, port, sprite)]));

test('a centred pivot stands on the floor in every Build port, and is half sunk in GZDoom', () => {
  for (const centred of [false, true]) {
    expect(heights([10, 5, 20], { centred })).toEqual({
      eduke32: 0,
      raze: 0,
      blood: 0,
      dos: 0,
      'jfbuild-polymost': 0,
      gzdoom: -20,
      buildgdx: 0,
      'buildgdx-classic': 0,
    });
  }
});

test('a pivot at the feet floats by half the height in the ports, and by all of it in DOS', () => {
  expect(heights([10, 5, 40])).toEqual({
    eduke32: 20,
    raze: 20,
    blood: 20,
    dos: 40,
    'jfbuild-polymost': 20,
    gzdoom: 0,
    buildgdx: 20,
    'buildgdx-classic': 40,
  });
});

test.each([
  ['eduke32', 27, 7],
  ['raze', 27, 7],
  ['blood', 30, 23],
  ['dos', 17, 10],
  ['jfbuild-polymost', 27, 12],
  ['gzdoom', 7, 7],
])('%s puts row %d on a standing sprite and row %d on a centred one', (port, standing, centred) => {
  const model = { size, pivot: [1, 2, 7] };
  const tile = { width: 20, height: 30, offset: [5, 3] };

  expect(modelAnchor(model, port, { tile })).toEqual([1, 2, standing]);
  expect(modelAnchor(model, port, { tile, centred: true })).toEqual([1, 2, centred]);
});

test("a fallback tile's offsets follow the pivot and the scale", () => {
  expect(fallbackTile({ size, pivot: [10, 5, 20] })).toEqual({ width: 20, height: 40, offset: [0, 0] });
  expect(fallbackTile({ size, pivot: [4, 5, 40] })).toEqual({ width: 20, height: 40, offset: [-6, 20] });
  expect(fallbackTile({ size, pivot: [4, 5, 40] }, 0.5)).toEqual({ width: 10, height: 20, offset: [-3, 10] });
});

test("a model matched to a tile has the tile's anchor, and that tile as its fallback", () => {
  const random = seededRandom(5);
  const between = (low, high) => low + Math.floor(random() * (high - low));
  for (let round = 0; round < 100; round++) {
    const tile = { width: between(1, 99), height: between(1, 99), offset: [between(-60, 60), between(-60, 60)] };
    const box = { size: [tile.width, 9, tile.height], pivot: [0, 3, 0] };
    const [x, z] = tileAnchor(tile);
    for (const port of PORTS) {
      expect(modelAnchor({ ...box, pivot: pivotForTile(box, tile, port) }, port, { tile })).toEqual([x, 3, z]);
    }
    expect(fallbackTile({ ...box, pivot: pivotForTile(box, tile, 'eduke32') })).toEqual(tile);
  }
});

test('a model of another size than its tile shares its middle and its bottom', () => {
  expect(pivotForTile({ size, pivot: [0, 5, 0] }, { width: 64, height: 64, offset: [2, -3] }, 'raze')).toEqual([
    12, 5, 17,
  ]);
});

test('a pixel is 4/5 as wide as tall unless the sprite is wall-aligned', () => {
  expect(pixelSize({ xRepeat: 64, yRepeat: 64 })).toEqual([12.8, 16]);
  expect(pixelSize({ xRepeat: 64, yRepeat: 64, wallAligned: true })).toEqual([16, 16]);
});

test("a centred sprite is set down by its tile's bottom, offset and all", () => {
  // The tile's anchor is 20 + 6 rows down, so it lies 14 above the floor. A pivot 26 down leaves 14 below it.
  const tile = { width: 20, height: 40, offset: [0, 6] };
  expect(heights([10, 5, 26], { centred: true, tile })).toMatchObject({ eduke32: 0, blood: 0, dos: 6 });
});
