import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { builtinPalette } from '../../src/assets/builtin-palette.js';
import { rgbToLinear } from '../../src/core/colour.js';
import { cellPosition, modelFromVoxels } from '../../src/core/voxel-model.js';
import { candidatesIn, matchPalette } from '../../src/voxel/match.js';
import { glowNotes, matchAlongRamps } from '../../src/voxel/match-ramps.js';
import { makeMips } from '../../src/voxel/mips.js';
import { generatePalette } from '../../src/voxel/quantize.js';
import { findRamps } from '../../src/voxel/ramps.js';
import { flip, rotate } from '../../src/voxel/rearrange.js';
import { halve } from '../../src/voxel/resample.js';

const palette = builtinPalette();
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, step) => first + step);
const [GREY, WALNUT, RED, GREEN, BLUE] = [
  range(0, 31),
  range(64, 79),
  range(108, 119),
  range(156, 167),
  range(204, 215),
];
const rgbOf = ({ colours }, index) => [...colours.subarray(3 * index, 3 * index + 3)];
const rampsIn = (of, options) => findRamps(of, [...candidatesIn(of, options)]);
const usedIn = ({ indexed }) => [...new Set(indexed.indices)].sort((a, b) => a - b);
const isWithin = (indices, ramp) => indices.every((index) => ramp.includes(index));
const mix = (from, to, share) => from.map((part, i) => Math.round(part + share * (to[i] - part)));

/** A wall one voxel thick, whose sRGB colour and lightness are functions of x and z. */
function wall(colourAt, lightnessAt, { side = 32, pivot = [0, 0, 0], glowsAt } = {}) {
  const size = [side, 1, side];
  const cells = Uint32Array.from(range(0, side * side - 1));
  const each = (at) => [...cells].map((cell) => cellPosition(size, cell)).map(([x, , z]) => at(x, z));
  const colours = Float32Array.from(each(colourAt).flatMap((rgb) => rgbToLinear(...rgb)));
  const shading = { lightness: Float32Array.from(each(lightnessAt)), glows: glowsAt && Uint8Array.from(each(glowsAt)) };
  return { model: modelFromVoxels({ size, pivot, cells, colours }), shading };
}

const match = ({ model, shading }, options, to = palette) => matchAlongRamps([model], [shading], to, options)[0];
const rising = (_, z) => 0.35 + z / 100;
const [wood, grey] = [() => rgbOf(palette, 72), () => [128, 128, 128]];

describe('the ramps of a palette', () => {
  test('are its runs, whichever way they go, and each reaches black', () => {
    const backwards = { colours: Uint8Array.from(range(0, 255).flatMap((i) => rgbOf(palette, Math.max(0, 239 - i)))) };
    for (const run of [WALNUT, RED, GREEN, BLUE]) {
      const [forth, back] = [
        rampsIn(palette).find((ramp) => String(ramp).includes(String(run))),
        rampsIn(backwards).find((ramp) => String(ramp).includes(String(run.map((index) => 239 - index)))),
      ];
      expect([rgbOf(palette, forth[0]), rgbOf(backwards, back[0])]).toEqual([rgbOf(palette, 0), rgbOf(palette, 0)]);
    }
  });

  test('keep to one hue when the palette is in no order', () => {
    const shades = range(1, 12).flatMap((step) => [
      [20 * step, 0, 0],
      [0, 20 * step, 0],
      [0, 0, 20 * step],
    ]);
    const colours = new Uint8Array(768);
    colours.set(shades.flat());
    const ramps = findRamps({ colours }, range(0, 35));
    expect(ramps.map((ramp) => new Set(ramp.map((index) => index % 3)).size)).toEqual([1, 1, 1]);
    expect(ramps.map(({ length }) => length)).toEqual([12, 12, 12]);
  });

  test('hold only candidates, and serve any palette', () => {
    const bytes = fc.uint8Array({ minLength: 768, maxLength: 768 });
    const lit = wall(
      (x, z) => [8 * x, 8 * z, 90],
      (x) => x / 31,
      { side: 8 },
    );
    const property = fc.property(bytes, fc.integer({ min: 0, max: 253 }), (colours, last) => {
      expect(usedIn(match(lit, { avoid: `0-${last}`, grain: 1 }, { colours })).every((i) => i > last && i < 255)).toBe(
        true,
      );
    });
    fc.assert(property, { seed: 1, numRuns: 20 });
  });
});

describe('matching along ramps', () => {
  test('light moves a colour along its own ramp, in order', () => {
    const lit = match(wall(wood, rising));
    expect(isWithin(usedIn(lit), WALNUT)).toBe(true);
    expect(lit.indexed.indices[31] - lit.indexed.indices[0]).toBeGreaterThan(6);
  });

  test('a gradient from white to tan stays in one ramp, though its ends alone would not', () => {
    const [white, tan] = [
      [250, 246, 240],
      [208, 160, 108],
    ];
    const inOneRamp = (colourAt) => {
      const used = usedIn(match(wall(colourAt, rising)));
      return rampsIn(palette).some((ramp) => isWithin(used, ramp));
    };
    expect(inOneRamp((x) => mix(white, tan, x / 31))).toBe(true);
    expect(inOneRamp((x) => (x < 16 ? white : tan))).toBe(false);
  });

  test('a painted spot of one voxel keeps its hue', () => {
    const { indices } = match(wall((x, z) => (x === 9 && z === 9 ? rgbOf(palette, 161) : wood()), rising)).indexed;
    expect(GREEN).toContain(indices[9 * 32 + 9]);
    expect(WALNUT).toContain(indices[9 * 32 + 10]);
  });

  test('a colour has one ramp in all frames, and a call does not depend on the one before', () => {
    const pale = [250, 246, 240];
    const frames = [wall(() => pale, rising), wall((x) => mix(pale, [208, 160, 108], x / 31), rising, { side: 64 })];
    const alone = match(frames[0]);
    const [first, second] = matchAlongRamps(
      frames.map(({ model }) => model),
      frames.map(({ shading }) => shading),
      palette,
    );
    expect(first.indexed.indices.subarray(0, 31)).toEqual(second.indexed.indices.subarray(0, 31));
    expect(match(frames[0]).indexed.indices).toEqual(alone.indexed.indices);
  });

  test('the colours are the lit ones', () => {
    const { colours } = match(
      wall(
        () => [0, 0, 0],
        () => 0.5,
        { side: 1 },
      ),
    );
    for (const part of colours) expect(part).toBeCloseTo(0.125, 4);
  });
});

describe('grain', () => {
  const grainy = (grain, options, colourAt = grey) =>
    match(
      wall(colourAt, () => 0.5, options),
      { grain },
    );
  const spread = ({ indexed: { indices } }) => {
    const mean = indices.reduce((sum, index) => sum + index, 0) / indices.length;
    return Math.sqrt(indices.reduce((sum, index) => sum + (index - mean) ** 2, 0) / indices.length);
  };

  test('is absent at 0, and stays in the ramp at 1', () => {
    expect(usedIn(grainy(0))).toHaveLength(1);
    expect(usedIn(grainy(1)).length).toBeGreaterThan(6);
    expect(isWithin(usedIn(grainy(1)), GREY)).toBe(true);
  });

  test('holds still about the pivot', () => {
    const [here, moved] = [0, 5].map((x) => grainy(1, { pivot: [x, 0, 0] }).indexed.indices);
    expect(moved.subarray(5 * 32)).toEqual(here.subarray(0, 27 * 32));
  });

  test('is weaker on a skin that has detail', () => {
    const chequered = (x, z) => ((x + z) % 2 ? [100, 100, 100] : [160, 160, 160]);
    expect(spread(grainy(1, {}, chequered))).toBeLessThan(0.6 * spread(grainy(1)));
  });
});

describe('smaller copies', () => {
  const striped = wall((x) => rgbOf(palette, x < 4 ? 72 : x % 2 ? 114 : 161), rising);
  /** The indices of the right half, which has no wood. */
  const ofStripes = ({ indexed: { indices } }) => [...indices.subarray(Math.ceil(indices.length / 2))];

  test('of a lit model stay in the ramps of the voxels below them', () => {
    const lit = match(striped, { grain: 0.5 });
    const allowed = ofStripes(lit);
    for (const smaller of [
      ...makeMips(lit).slice(1),
      halve(lit),
      halve(lit, 2),
      halve(flip(lit, 'z')),
      halve(rotate(lit, 'x', 2)),
    ]) {
      expect(isWithin(ofStripes(smaller), allowed)).toBe(true);
    }
    expect(isWithin(ofStripes(halve(matchPalette(striped.model, palette))), [...RED, ...GREEN])).toBe(false);
  });
});

describe('glow', () => {
  const lamp = (rgb) =>
    wall(
      () => rgb,
      () => 0.75,
      { glowsAt: (x) => Number(x < 16) },
    );

  test.each([
    ['fire', [255, 140, 20], range(240, 247)],
    ['slime', [60, 240, 40], range(248, 250)],
    ['plasma', [40, 160, 255], range(251, 254)],
  ])('takes the fullbrights of %s, and nothing else takes any', (_, rgb, expected) => {
    const { indices } = match(lamp(rgb), { fullbrights: true, grain: 1 }).indexed;
    expect(isWithin([...indices.subarray(0, 512)], expected)).toBe(true);
    expect(Math.max(...indices.subarray(512))).toBeLessThan(240);
  });

  test('has a note where the palette has no fullbrights for it', () => {
    const blue = lamp([40, 60, 255]);
    const notesOf = (...rest) => glowNotes([match(blue, ...rest)], [blue.shading]).join();
    expect(notesOf()).toBe('');
    expect(notesOf({ avoid: '248-254' })).toMatch(/no fullbrights of the right hue/);
    expect(notesOf({}, { colours: palette.colours })).toMatch(/no shade table/);
  });
});

describe('indices to avoid', () => {
  const avoid = '64-79, 255';
  const isClear = (model) => !usedIn(model).some((index) => WALNUT.includes(index) || index === 255);
  const plank = wall(wood, rising);

  test('are picked by no matching, in any mip', () => {
    for (const model of [match(plank, { avoid }), matchPalette(plank.model, palette, { avoid, dither: true })]) {
      expect(makeMips(model).every(isClear)).toBe(true);
    }
  });

  test('leave a model that has them, and do not stand in for index 255', () => {
    const colours = palette.colours.slice();
    colours.set(wood(), 3 * 255);
    const indices = Uint8Array.of(72, 255, 245, 9);
    const list = { size: [1, 1, 4], cells: Uint32Array.of(0, 1, 2, 3) };
    const model = modelFromVoxels({ ...list, colours: { palette: { colours }, indices } });
    for (const to of [{ colours }, { colours: colours.with(0, 99) }]) {
      const matched = matchPalette(model, to, { avoid });
      expect(isClear(matched)).toBe(true);
      expect([...matched.indexed.indices.subarray(2)]).toEqual([245, 9]);
    }
  });

  test("take none of the colours of a model's own palette", () => {
    expect(rgbOf(generatePalette([plank.model], range(0, 15)), 16)).toEqual(rgbOf(generatePalette([plank.model]), 0));
  });

  test('must leave a colour', () => {
    expect(() => match(plank, { avoid: '0-254' })).toThrow(/leaves no colour of the palette$/);
    expect(() => matchPalette(plank.model, palette, { avoid: '0-239' })).toThrow(/but fullbrights/);
  });
});
