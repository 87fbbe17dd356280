import { expect, test } from 'vitest';
import { voxelAt } from '../../src/core/voxel-model.js';
import { modelAnchor, tileAnchor } from '../../src/ports/placement.js';
import { drawText } from '../../src/voxel/font.js';
import { layOutSheet, renderCard } from '../../src/voxel/sheet.js';
import { renderSprites, renderTurntable } from '../../src/voxel/sprite.js';
import { cellsOf, modelOf, seededRandom, TEST_PALETTE } from '../support/models.js';

/** A 3×3×1 cross whose arms are 10 in front, 20 at +x, 30 behind and 40 at -x. */
const CROSS = modelOf([3, 3, 1], (x, y) => ({ '1,2': 10, '2,1': 20, '1,0': 30, '0,1': 40, '1,1': 50 })[[x, y]]);
const opaque = (indices) => [...indices].filter((index) => index !== 255);

function scatter(seed, size, pivot) {
  const random = seededRandom(seed * 7919);
  return modelOf(size, () => (random() < 0.3 ? Math.floor(random() * 255) : undefined), { pivot });
}

test('the front view shows the voxel with the highest y, x to the right and z down', () => {
  for (let seed = 1; seed <= 20; seed++) {
    const model = scatter(seed, [7, 5, 6], [seed / 3, 1, seed / 7]);
    const nearest = ([z, x]) => [4, 3, 2, 1, 0].map((y) => voxelAt(model, x, y, z)).find((voxel) => voxel >= 0);
    const [{ width, height, indices }] = renderSprites(model);
    expect([width, height]).toEqual([7, 6]);
    expect([...indices]).toEqual(cellsOf([6, 7, 1]).map((place) => model.indexed.indices[nearest(place)] ?? 255));
  }
});

test('the offsets follow the pivot and the scale', () => {
  const model = modelOf([10, 4, 20], () => 1, { pivot: [2, 2, 20] });
  expect(renderSprites(model)[0]).toMatchObject({ width: 10, height: 20, offset: [-3, 10] });
  expect(renderSprites(model, { scale: 0.5 })[0]).toMatchObject({ width: 5, height: 10, offset: [-1, 5] });
});

test('a scale of 2 doubles each pixel, and one of 0.25 keeps a thin rod', () => {
  expect([...renderSprites(CROSS, { scale: 2 })[0].indices]).toEqual([40, 40, 10, 10, 20, 20, 40, 40, 10, 10, 20, 20]);
  for (let rod = 0; rod < 8; rod++) {
    const model = modelOf([8, 1, 8], (x) => (x === rod ? 7 : undefined));
    expect(opaque(renderSprites(model, { scale: 0.25 })[0].indices)).toEqual([7, 7]);
  }
});

test("in Build's order the third view shows the +x side, and in Blood's the -x side", () => {
  const quarters = (order) => renderSprites(CROSS, { angles: 8, order }).filter((_, view) => view % 2 === 0);
  expect(quarters('build').map(({ indices }) => opaque(indices))).toEqual([
    [40, 10, 20],
    [10, 20, 30],
    [20, 30, 40],
    [30, 40, 10],
  ]);
  expect(opaque(quarters('blood')[1].indices)).toEqual([30, 40, 10]);
  expect(renderSprites(CROSS, { angles: 5 })).toEqual(renderSprites(CROSS, { angles: 8 }).slice(0, 5));
});

test('a set shares one size and anchor, about which the model turns', () => {
  const model = modelOf([9, 5, 4], (x, y) => (x === 2 && y === 1 ? 99 : x === 8 && y === 4 ? 1 : undefined), {
    pivot: [2.5, 1.5, 4],
  });
  const sprites = renderSprites(model, { angles: 8, scale: 2 });
  expect(new Set(sprites.map(({ width, height, offset }) => String([width, height, offset]))).size).toBe(1);
  for (const sprite of sprites) {
    const [column, row] = tileAnchor(sprite);
    expect(row).toBe(2 * modelAnchor(model, 'eduke32')[2]);
    expect([sprite.indices[column - 1], sprite.indices[column]]).toEqual([99, 99]);
    expect(sprite.indices).toContain(1);
  }
});

test('a solid box has no holes from any side, even in index 255', () => {
  const model = modelOf([6, 8, 3], () => 255);
  const rows = renderSprites(model, { angles: 8 }).map(({ indices, width }) => indices.subarray(0, width));
  expect(rows.map((row) => opaque(row).length)).toEqual([6, 10, 8, 10, 6, 10, 8, 10]);
  const { width, height, frames } = renderTurntable(model, 3);
  for (const frame of frames) {
    for (let y = 0; y < height; y++) {
      const row = Array.from(frame.subarray(y * width, (y + 1) * width), (index) => (index === 255 ? ' ' : '#'));
      expect(row.join('').trim()).not.toContain(' ');
    }
  }
});

test('a turntable looks down on the model', () => {
  const model = modelOf([8, 8, 2], (_, y, z) => (y === 7 ? 3 : z + 1));
  expect(new Set(opaque(renderTurntable(model, 2).frames[0]))).toEqual(new Set([1, 3]));
});

test('every letter of a label looks different', () => {
  const drawn = (text) => {
    const picture = { width: 6, height: 7, rgba: new Uint8Array(4 * 6 * 7) };
    drawText(picture, text, [0, 0], [1, 1, 1]);
    return picture.rgba.join('');
  };
  const letters = [...'abcdefghijklmnopqrstuvwxyz0123456789.,-_+×/()[]!?#&=~…@ '];
  expect(new Set(letters.map(drawn)).size).toBe(letters.length);
  expect([drawn('é'), drawn('字')]).toEqual([drawn('E'), drawn('?')]);
});

test('a card shows the model, its name, its size and its pivot', () => {
  const card = (name, size, pivot) =>
    renderCard(
      modelOf(size, () => 224, { pivot }),
      name,
    );
  const plain = card('a', [9, 9, 9], [0, 0, 0]);
  const middle = 4 * (70 * plain.width + 70);
  expect(plain.rgba.subarray(middle, middle + 3)).toEqual(TEST_PALETTE.colours.subarray(3 * 224, 3 * 225));
  const label = ({ rgba, width }) => rgba.subarray(4 * 140 * width).join();
  const others = [card('b', [9, 9, 9], [0, 0, 0]), card('a', [9, 9, 8], [0, 0, 0]), card('a', [9, 9, 9], [0, 0, 0.5])];
  expect(new Set([plain, ...others].map(label)).size).toBe(4);
  expect(layOutSheet([plain])).toMatchObject({ width: plain.width + 4, height: plain.height + 4 });
});
