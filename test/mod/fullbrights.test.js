import { describe, expect, test } from 'vitest';
import { builtinPalette } from '../../src/assets/builtin-palette.js';
import { readModel, writeModel } from '../../src/assets/model-files.js';
import { indicesInPalette } from '../../src/assets/tile-picture.js';
import { fullbrightsOf } from '../../src/core/palette.js';
import { makeModel } from '../../src/mod/build/make-model.js';
import { convert } from '../../src/operations/convert/index.js';
import { remapFile } from '../../src/operations/remap.js';
import { memoryLookup } from '../support/memory-lookup.js';
import { boxShape, objText } from '../support/mesh-files.js';
import { modelOf, TEST_PALETTE } from '../support/models.js';

describe('after an edit of other entries, a fullbright keeps its index', () => {
  const game = builtinPalette();
  const colourOf = (index) => game.colours.subarray(3 * index, 3 * index + 3);
  const edited = { colours: game.colours.slice() };
  edited.colours.set(colourOf(150), 3 * 40);
  const [before, after] = [
    [243, 40, 100],
    [243, 150, 100],
  ];
  const torch = modelOf([1, 1, 3], (_x, _y, z) => before[z], { palette: edited });
  const indicesIn = (bytes) => [...readModel(bytes).model.indexed.indices];

  test.each(['kvx', 'kv6', 'vox', 'slab6-vox'])('in convert, palette and build, from a %s', async (format) => {
    const bytes = writeModel(torch, { format });
    const lookup = memoryLookup({ torch: bytes });
    const { models } = await convert('torch', lookup, { palette: game });
    const { pieces } = await makeModel({ source: 'torch', target: 'eduke32', options: {}, drawScale: 1 }, game, lookup);

    expect([...models[0].model.indexed.indices]).toEqual(after);
    expect(indicesIn(remapFile(bytes, '', game, { dither: true }).bytes)).toEqual(after);
    expect(indicesIn(pieces[0].kvx)).toEqual(after);
  });

  test('in a picture', () => {
    const rgba = Uint8Array.from(after.flatMap((index) => [...colourOf(index), 255]));
    const picture = { width: 3, height: 1, rgba, indexed: { palette: edited, indices: Uint8Array.from(before) } };

    expect([...indicesInPalette(picture, game).indices]).toEqual(after);
  });
});

describe('a shade table', () => {
  /** Its second shade takes the indices from 1 to `count` to black. */
  const darkening = (count) => ({
    ...TEST_PALETTE,
    shades: Uint8Array.from({ length: 512 }, (_, at) => (at > 256 && at <= 256 + count ? 0 : at % 256)),
  });
  const NOTE = [expect.stringMatching(/no colour counts as a fullbright/)];

  test.each([0, 15])('that darkens %i colours marks no fullbrights, with a note', async (count) => {
    const palette = darkening(count);
    const lookup = memoryLookup({
      'a.obj': `usemtl red\n${objText(boxShape([0, 0, 0], [1, 1, 1]))}`,
      'a.mtl': 'newmtl red\nKd 1 0 0',
    });
    const { models, notes } = await convert('a.obj', lookup, { palette, size: 2 });
    const other = modelOf([1, 1, 1], () => 1, { palette: builtinPalette() });

    expect([...new Set(models[0].model.indexed.indices)]).toEqual([7 << 5]);
    expect(notes).toEqual(NOTE);
    expect(remapFile(writeModel(other, { format: 'kvx' }), '', palette).notes).toEqual(NOTE);
  });

  test('that darkens 16 marks the rest, but for black', () => {
    expect(fullbrightsOf(darkening(16))).toHaveLength(255 - 16 - 1);
  });
});
