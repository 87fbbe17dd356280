import { expect, test } from 'vitest';
import { addLayer, transparency } from '../../../src/formats/mesh/skin-pixels.js';

const picture = (width, ...pixels) => ({ width, height: pixels.length / width, rgba: Uint8Array.from(pixels.flat()) });

test('one clear texel is found wherever it lies', () => {
  for (let count = 1; count < 14; count++) {
    const row = (alphaAt) => picture(count, ...Array.from({ length: count }, (_, at) => [0, 255, 0, alphaAt(at)]));
    expect(
      [128, 127].map((alpha) =>
        transparency(
          row(() => alpha),
          0.5,
        ),
      ),
    ).toEqual(['none', 'all']);
    for (let hole = 0; hole < count && count > 1; hole++) {
      expect(
        transparency(
          row((at) => (at === hole ? 127 : 128)),
          0.5,
        ),
      ).toBe('some');
    }
  }
});

test.each([
  ['add', [255, 200, 50, 77]],
  ['multiply', [78, 39, 0, 77]],
  ['over', [180, 100, 40, 77]],
  ['mask', [200, 100, 50, 183]],
])('a layer that is to %s', (blend, mixed) => {
  const layer = { blend, tint: [1, 0.5, 0] };
  expect([...addLayer(picture(1, [200, 100, 50, 77]), picture(1, [100, 200, 250, 51]), layer).rgba]).toEqual(mixed);
});

test('a skin is stretched to the size of a larger mask, and takes its alpha', () => {
  const mask = picture(3, ...[0, 50, 100, 150, 200, 250].map((alpha) => [9, 9, 9, alpha]));
  const [red, blue] = [
    [255, 0, 0],
    [0, 0, 255],
  ];
  expect(addLayer(picture(2, [...red, 255], [...blue, 255]), mask, { blend: 'mask' })).toEqual(
    picture(3, ...[red, red, blue, red, red, blue].map((colour, at) => [...colour, 50 * at])),
  );
});
