import fc from 'fast-check';
import { expect, test } from 'vitest';
import { oklabOfBytes } from '../../src/core/colour.js';
import { NearestColour } from '../../src/voxel/nearest-colour.js';

test('the search finds what trying every candidate finds, the first time and from its cache', () => {
  const colour = fc.uint8Array({ minLength: 3, maxLength: 3 });
  const palette = fc.uint8Array({ minLength: 768, maxLength: 768 });
  const indices = fc.uniqueArray(fc.integer({ min: 0, max: 254 }), { minLength: 1, maxLength: 255, size: 'large' });
  const property = fc.property(palette, indices, fc.array(colour, { minLength: 20 }), (colours, candidates, wanted) => {
    const nearest = new NearestColour(colours, candidates);
    const lab = oklabOfBytes(colours);
    for (const rgb of [...wanted, Uint8Array.of(0, 0, 0), Uint8Array.of(255, 255, 255)]) {
      const target = [...oklabOfBytes(rgb)];
      const distance = (index) => target.reduce((sum, part, i) => sum + (lab[3 * index + i] - part) ** 2, 0);
      const [best] = candidates.toSorted((a, b) => distance(a) - distance(b) || a - b);
      expect([nearest.ofRgb(...rgb), nearest.ofRgb(...rgb)]).toEqual([best, best]);
    }
  });
  fc.assert(property, { seed: 3, numRuns: 40 });
});
