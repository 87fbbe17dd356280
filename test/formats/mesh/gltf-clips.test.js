// Poses of glTF clips. The right values are worked out by hand from the specification's formulas.

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { describeMesh } from '../../../src/formats/mesh/index.js';
import { memoryLookup } from '../../support/memory-lookup.js';
import { cornersOf, glbOf, load, TRIANGLE } from '../../support/mesh-files.js';
import { aboutZ, animatedGlb, animatedParts, channel, eachSecond } from '../../support/rig-files.js';

const clipOf = async (channels, json, more) => {
  const file = animatedGlb(TRIANGLE, { A: channels }, json, more);
  return (await load({ 'a.glb': file }, { surface: { normals: true } })).clips[0];
};
/** Where the corner that was saved at 4, 0, 0 is. */
const tipAt = (clip, ...times) => times.map((time) => String(cornersOf(clip.pose(time))[1]));
const normalAt = (clip, time) => {
  const normal = cornersOf(clip.pose(time), 'normals')[1];
  return normal.map((part) => Math.round((100 * part) / Math.hypot(...normal)) + 0);
};
const meshWith = (attributes, rest) => [{ primitives: [{ attributes: { POSITION: 0, ...attributes }, ...rest }] }];
const thrice = (value) => [value, value, value];

describe('interpolation', () => {
  const RISE = [
    [1, [0, 0, 0]],
    [3, [0, 8, 0]],
    [4, [0, 2, 0]],
  ];

  test('LINEAR is the default, and the first and last keys hold outside the clip', async () => {
    const clip = await clipOf([channel(0, 'translation', RISE)]);
    expect(clip.span()).toEqual({ start: 1, end: 4 });
    expect(tipAt(clip, 0, 1.5, 3, 3.5, 9)).toEqual(['4,0,0', '4,2,0', '4,8,0', '4,5,0', '4,2,0']);
  });

  test('STEP holds a key until the next', async () => {
    const clip = await clipOf([channel(0, 'translation', RISE, 'STEP')]);
    expect(tipAt(clip, 2.99, 3, 3.99, 4)).toEqual(['4,0,0', '4,8,0', '4,8,0', '4,2,0']);
  });

  test('a step is taken at a time that 32 bits round up', async () => {
    const keys = [0, 0.1].map((time, y) => [time, [0, y, 0]]);
    expect(tipAt(await clipOf([channel(0, 'translation', keys, 'STEP')]), 0.1)).toEqual(['4,1,0']);
  });

  test("CUBICSPLINE takes the slope out of one key and into the next, times the keys' distance", async () => {
    const keys = [
      [0, [0, 99, 0], [0, 1, 0], [0, 3, 0]],
      [2, [0, -4, 0], [0, 5, 0], [0, 99, 0]],
    ];
    // At a quarter: 27/32 × 1 + 9/64 × 2 × 3 + 5/32 × 5 − 3/64 × 2 × −4.
    const clip = await clipOf([channel(0, 'translation', keys, 'CUBICSPLINE')]);
    expect(tipAt(clip, 0, 0.5, 1, 2)).toEqual(['4,1,0', '4,2.844,0', '4,4.75,0', '4,5,0']);
  });

  test('a LINEAR turn keeps its pace, and takes the shorter arc whatever the sign of a key', async () => {
    for (const sign of [1, -1]) {
      const end = aboutZ(120).map((part) => sign * part);
      const clip = await clipOf([channel(0, 'rotation', eachSecond(aboutZ(0), end))]);
      expect(tipAt(clip, 0.25, 0.75)).toEqual(['3.464,2,0', '0,4,0']);
    }
  });

  test('a CUBICSPLINE turn is brought back to unit length', async () => {
    const flat = [0, 0, 0, 0];
    const keys = [0, 180].map((degrees, time) => [time, flat, aboutZ(degrees), flat]);
    expect(tipAt(await clipOf([channel(0, 'rotation', keys, 'CUBICSPLINE')]), 0.5)).toEqual(['0,4,0']);
  });

  test('no turn stretches the mesh', async () => {
    const turn = fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 4, maxLength: 4 });
    const keepsLength = async (from, to, hundredths) => {
      const clip = await clipOf([channel(0, 'rotation', eachSecond(from, to))]);
      expect(Math.hypot(...cornersOf(clip.pose(hundredths / 100))[1])).toBeCloseTo(4, 2);
    };
    await fc.assert(fc.asyncProperty(turn, turn, fc.nat(100), keepsLength), { seed: 1, numRuns: 40 });
  });

  test('reads keys that are stored as normalized integers', async () => {
    const animations = [
      { samplers: [{ input: 3, output: 4 }], channels: [{ sampler: 0, target: { node: 0, path: 'weights' } }] },
    ];
    const clip = await clipOf([], { animations, meshes: meshWith({}, { targets: [{ POSITION: 0 }] }) }, [
      ['SCALAR', [0, 1, 2, 3]],
      ['SCALAR', [0, 51, 255, 0], 5121, true],
    ]);
    expect([clip.name, ...tipAt(clip, 1, 2)]).toEqual(['animation0', '4.8,0,0', '8,0,0']);
  });
});

test('a node scales, turns and moves, keeps what no channel sets, and carries its children', async () => {
  const nodes = [
    { translation: [10, 0, 0], children: [1] },
    { mesh: 0, translation: [1, 0, 0] },
  ];
  const clip = await clipOf(
    [channel(0, 'rotation', eachSecond(aboutZ(0), aboutZ(90))), channel(1, 'scale', eachSecond([1, 1, 1], [2, 1, 1]))],
    { nodes },
  );
  expect(tipAt(clip, 0, 1)).toEqual(['15,0,0', '10,9,0']);
});

describe('a skin', () => {
  // The elbow is at x = 2. The mesh's own node is far away, which must not count.
  const skinned = (attributes) => ({
    meshes: meshWith(attributes),
    nodes: [{ mesh: 0, skin: 0, translation: [50, 0, 0] }, { children: [2] }, { translation: [2, 0, 0] }],
    scenes: [{ nodes: [0, 1] }],
    skins: [{ joints: [2, 1], inverseBindMatrices: 3 }],
  });
  const BINDS = ['MAT4', [-2, 0].map((x) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, 0, 1])];
  const BEND = [channel(2, 'rotation', eachSecond(aboutZ(0), aboutZ(90)))];
  const JOINTS = ['VEC4', thrice([0, 1, 0, 0]), 5121];

  test('takes a vertex and its normal to the weighted mean of its joints', async () => {
    const clip = await clipOf(BEND, skinned({ JOINTS_0: 4, WEIGHTS_0: 5, NORMAL: 6 }), [
      BINDS,
      JOINTS,
      ['VEC4', thrice([0.75, 0.25, 0, 0])],
      ['VEC3', thrice([1, 0, 0])],
    ]);
    // The elbow takes the tip to 2, 2, 0.
    expect(tipAt(clip, 0, 1)).toEqual(['4,0,0', '2.5,1.5,0']);
    expect([normalAt(clip, 0), normalAt(clip, 1)].map(String)).toEqual(['100,0,0', '32,95,0']);
  });

  test('may give a vertex more than four joints, with weights that do not add up to 1', async () => {
    const clip = await clipOf(BEND, skinned({ JOINTS_0: 4, WEIGHTS_0: 5, JOINTS_1: 4, WEIGHTS_1: 6 }), [
      BINDS,
      JOINTS,
      ['VEC4', thrice([0, 0.25, 0, 0])],
      ['VEC4', thrice([0.25, 0, 0, 0])],
    ]);
    expect(tipAt(clip, 1)).toEqual(['3,1,0']);
  });
});

test('morph targets add up before the node moves, and bend the normals', async () => {
  const targets = [{ POSITION: 4 }, { POSITION: 5, NORMAL: 5 }];
  const clip = await clipOf(
    [channel(0, 'weights', eachSecond([0, 0], [1, 0.5]))],
    { meshes: meshWith({ NORMAL: 3 }, { targets }), nodes: [{ mesh: 0, scale: [2, 2, 2], weights: [9, 9] }] },
    [
      ['VEC3', thrice([1, 0, 0])],
      ['VEC3', thrice([0, 0, 3])],
      ['VEC3', thrice([0, 2, 0])],
    ],
  );
  expect(tipAt(clip, 0, 0.5, 1)).toEqual(['8,0,0', '8,1,3', '8,2,6']);
  expect(normalAt(clip, 1)).toEqual([71, 71, 0]);
});

test('a normal stays at right angles to a surface that is stretched', async () => {
  const stretch = [channel(0, 'scale', eachSecond([1, 1, 1], [3, 1, 1]))];
  const clip = await clipOf(stretch, { meshes: meshWith({ NORMAL: 3 }) }, [['VEC3', thrice([1, 1, 0])]]);
  expect(normalAt(clip, 1)).toEqual([32, 95, 0]);
});

describe('a damaged clip', () => {
  const MOVE = eachSecond([0, 0, 0], [1, 0, 0]);
  const moving = (keys, interpolation) => channel(0, 'translation', keys, interpolation);

  test.each([
    ['moves node 7, but there are only 1', channel(7, 'translation', MOVE)],
    ['has keys whose times do not rise', moving(MOVE.toReversed())],
    ['has a key that is not a finite number', moving(eachSecond([0, Number.NaN, 0]))],
    ['has 6 numbers for 2 keys of a rotation', channel(0, 'rotation', MOVE)],
    ['has 6 numbers for 2 keys of a translation', moving(MOVE, 'CUBICSPLINE')],
    ['has the unknown interpolation "BEZIER"', moving(MOVE, 'BEZIER')],
  ])('that %s is refused by name, and spoils no other', async (cause, broken) => {
    const files = { 'a.glb': animatedGlb(TRIANGLE, { Bad: [broken], Good: [moving(MOVE)] }) };
    const { clips } = await load(files);
    expect(() => clips[0].pose(0)).toThrow(`the clip "Bad" ${cause}`);
    expect(tipAt(clips[1], 1)).toEqual(['5,0,0']);
    expect(await describeMesh('a.glb', memoryLookup(files))).toMatchObject({
      clips: [{ name: 'Good', duration: 1 }],
      notes: [expect.stringContaining(cause)],
    });
  });

  test('that overflows a coordinate is refused', async () => {
    const clip = await clipOf([channel(0, 'scale', eachSecond([3e38, 1, 1]))]);
    expect(() => clip.pose(0)).toThrow('the clip "A" takes a vertex out of the range of numbers');
  });

  test.each([
    ['clips', ({ animations: [clip] }) => (clip.channels = Array(9000).fill(clip.channels[0]))],
    ['morph targets', ({ meshes }) => (meshes[0].primitives[0].targets = Array(9000).fill({ POSITION: 4 }))],
  ])('is refused before it is read if %s use one accessor over and over', async (what, repeat) => {
    const parts = animatedParts(TRIANGLE, { A: [moving(eachSecond(...Array(9000).fill([0, 0, 0])))] });
    repeat(parts.json);
    const { clips } = await load({ 'a.glb': glbOf(parts) });
    expect(clips[0].span).toThrow(`numbers in ${what} are more than voxtool's limit of 240,000,000`);
  });
});
