import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nearestIndices } from '../../src/voxel/match.js';
import { oklabOf } from '../support/oklab.js';

test('the search finds what trying every candidate finds, the first time and from its cache', () => {
  const colour = fc.uint8Array({ minLength: 3, maxLength: 3 });
  const palette = fc.uint8Array({ minLength: 768, maxLength: 768 });
  const indices = fc.uniqueArray(fc.integer({ min: 0, max: 254 }), { minLength: 1, maxLength: 255, size: 'large' });
  const property = fc.property(palette, indices, fc.array(colour, { minLength: 20 }), (colours, candidates, some) => {
    const lab = Array.from({ length: 255 }, (_, index) => oklabOf(colours.subarray(3 * index, 3 * index + 3)));
    const wanted = [...some, [0, 0, 0], [255, 255, 255]];
    const best = wanted.map(oklabOf).map((target) => {
      const distance = (index) => target.reduce((sum, part, i) => sum + (lab[index][i] - part) ** 2, 0);
      return candidates.toSorted((a, b) => distance(a) - distance(b) || a - b)[0];
    });
    const twice = Uint8Array.from([...wanted, ...wanted].flatMap((rgb) => [...rgb]));

    expect([...nearestIndices(twice, { colours }, Uint8Array.from(candidates).sort())]).toEqual([...best, ...best]);
  });
  fc.assert(property, { seed: 3, numRuns: 40 });
});
