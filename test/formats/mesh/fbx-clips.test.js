import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readFbx } from '../../../src/formats/mesh/fbx.js';
import { eulerTurn, mixTurns } from '../../../src/formats/mesh/fbx-turns.js';
import * as fbx from '../../support/fbx-files.js';
import { memoryLookup } from '../../support/memory-lookup.js';
import { cornersOf, TRIANGLE } from '../../support/mesh-files.js';

const { blendShape, clip, clipLayer, curve, geometry, KEY, model, SECOND, shapeChannel, skin } = fbx;

/** Keys a second apart, from 0. */
const keysOf = (...values) => [...values.entries()];

describe.each([
  ['binary', fbx.fbxBinary],
  ['text', fbx.fbxText],
])('in a %s file', (_, write) => {
  const open = (roots) => readFbx(Buffer.from(write(roots)), { path: 'a.fbx', lookup: memoryLookup({}) });
  const pointsAt = ({ triangles, clips }, time) => cornersOf({ triangles, positions: clips[0].positions(time) });

  /** A triangle, and a clip that moves one of its properties. */
  function moving(property, curves, { props = {}, stack = {} } = {}) {
    const node = model('m', props, geometry(TRIANGLE));
    return open([node, clip('c', stack, clipLayer([node, property, curves]))]);
  }

  test.each([
    ['linear keys', curve(keysOf(0, 8)), 2],
    ['constant keys', curve(keysOf(3, 8), KEY.constant), 3],
    ['keys that hold the next value', curve(keysOf(3, 8), KEY.constant | 0x100), 8],
    ['stated slopes', curve(keysOf(0, 0), KEY.stated, [64, -64, 0]), 12],
    ['automatic slopes, which are flat at an end', curve(keysOf(0, 64), KEY.automatic), 10],
    ['automatic slopes through a middle key', curve(keysOf(0, 64, 128), KEY.automatic), 7],
    ['automatic slopes, which do not overshoot', curve(keysOf(0, 0, 128), KEY.automatic), 0],
    ['handles of no length', curve(keysOf(0, 8), KEY.weighted, [50, 50, 0]), 2],
  ])('a curve follows %s', (_kind, keys, expected) => {
    expect(pointsAt(moving('Lcl Translation', { X: keys }), 0.25)[0][0]).toBeCloseTo(expected, 2);
  });

  test('a whole turn between two keys goes all the way round its pivot', () => {
    const source = moving('Lcl Rotation', { Z: curve(keysOf(0, 360)) }, { props: { RotationPivot: [4, 0, 0] } });

    expect([0.25, 0.5].map((time) => pointsAt(source, time)[0].join())).toEqual(['4,-4,0', '8,0,0']);
  });

  test.each([
    ['a whole turn', { Z: [175, -175] }, [-4, 0, 0]],
    ['half turns, as the middle axis passes 90°', { X: [0, 180], Y: [85, 85], Z: [0, 180] }, [0, 0, -4]],
    ['a step, which is held', { Z: [0, 90] }, [4, 0, 0], KEY.constant],
  ])('between two frames, a joint stays on its way where its angles jump by %s', (_kind, angles, expected, flags) => {
    const framesOf = (values) => values.map((value, frame) => [frame / 30, value]);
    const curves = Object.entries(angles).map(([axis, values]) => [axis, curve(framesOf(values), flags)]);
    const source = moving('Lcl Rotation', Object.fromEntries(curves));

    expect(pointsAt(source, 1 / 60)[1]).toEqual(expected.map((value) => expect.closeTo(value, 2)));
  });

  test.each([
    ['C', -1, '0 8 8'],
    ['K', -1, '-2 10 18'],
    ['R', -1, '6 2 2'],
    ['R', 1, '6 2 8'],
    ['A', -1, '-2 10 18'],
    ['M', -1, '2 6 2'],
  ])('beyond its keys, a curve follows the rule %s with %i repeats', (type, repeats, expected) => {
    const keys = curve(keysOf(0, 8));
    const rule = [
      ['Type', [write === fbx.fbxText ? type : type.charCodeAt(0)]],
      ['Repetition', [repeats]],
    ];
    keys.records.push(['Pre-Extrapolation', [], ...rule], ['Post-Extrapolation', [], ...rule]);
    const source = moving('Lcl Translation', { X: keys });

    expect([-0.25, 1.25, 2.25].map((time) => pointsAt(source, time)[0][0]).join(' ')).toBe(expected);
  });

  test.each([
    ['adds its step', 'Lcl Translation', { Weight: 50 }, [11, 0, 0]],
    ['overrides', 'Lcl Translation', { BlendMode: 1 }, [14, 0, 0]],
    ['lets the lower one through', 'Lcl Translation', { BlendMode: 2, Weight: 25 }, [8, 0, 0]],
    ['is muted', 'Lcl Translation', { Mute: 1 }, [6, 0, 0]],
    ['multiplies its scale', 'Lcl Scaling', {}, [80, 0, 0]],
    ['adds its scale', 'Lcl Scaling', { ScaleAccumulationMode: 1 }, [48, 0, 0]],
  ])('an upper layer %s', (_kind, property, props, expected) => {
    const node = model('m', {}, geometry(TRIANGLE));
    const [lower, upper] = [2, 10].map((value) => clipLayer([node, property, { X: curve(keysOf(value, value)) }]));
    const stated = fbx.object('AnimationLayer', '', '', { props, children: upper.children });

    expect(pointsAt(open([node, clip('c', {}, lower, stated)]), 0.5)[1]).toEqual(expected);
  });

  test('a layer above an empty one adds its turn to the saved one, by a weight that has keys', () => {
    const node = model('m', { 'Lcl Rotation': [90, 0, 0] }, geometry(TRIANGLE));
    const upper = clipLayer([node, 'Lcl Rotation', { X: curve(keysOf(0)), Z: curve(keysOf(90)) }]);
    upper.children.push(...clipLayer([upper, 'Weight', { Weight: curve(keysOf(0, 100)) }]).children);
    const source = open([node, clip('c', {}, clipLayer(), upper)]);

    expect(source.clips[0].span()).toEqual({ start: 0, end: 1 });
    expect([0, 1].map((time) => pointsAt(source, time)[1].join())).toEqual(['4,0,0', '0,0,4']);
  });

  test('an axis without a curve stays as it was saved', () => {
    const source = moving('Lcl Translation', { X: curve(keysOf(0, 2)) }, { props: { 'Lcl Translation': [9, 7, 0] } });

    expect(pointsAt(source, 1)[0]).toEqual([2, 7, 0]);
  });

  test.each([
    [{ LocalStart: SECOND, LocalStop: 2 * SECOND }, 1, 2],
    [{ LocalStop: 10 * SECOND }, 0, 3],
    [{}, 0, 3],
  ])('a clip that states %o runs from %i to %i seconds', (stack, start, end) => {
    expect(moving('Lcl Scaling', { X: curve(keysOf(1, 2, 3, 4)) }, { stack }).clips[0].span()).toEqual({ start, end });
  });

  test('vertices follow their joints, and those without any their own node', () => {
    const [hip, knee] = [model('hip', {}), model('knee', { 'Lcl Translation': [2, 0, 0] })];
    const mesh = geometry(TRIANGLE, [], skin([knee, { 0: 0.5, 1: 1 }, [2, 0, 0]], [hip, { 0: 0.5 }, [0, 0, 0]]));
    const bend = clipLayer([knee, 'Lcl Rotation', { Z: curve(keysOf(0, 90)) }]);
    const source = open([model('m', { 'Lcl Translation': [0, 0, 5] }, mesh), clip('c', {}, bend)]);

    expect(pointsAt(source, 1).join(' ')).toBe('1,-1,0 2,2,0 0,2,6');
  });

  test('a blend shape starts at its saved weight, and passes through its in-between', () => {
    const channel = shapeChannel(25, { 50: { 0: [0, 4, 0] }, 100: { 0: [8, 0, 0] } });
    const slide = clipLayer([channel, 'DeformPercent', { DeformPercent: curve(keysOf(0, 100)) }]);
    const source = open([model('m', {}, geometry(TRIANGLE, [], blendShape(channel))), clip('c', {}, slide)]);

    expect(source.positions(0).slice(0, 3).join()).toBe('0,2,0');
    expect([0, 0.5, 0.75, 1].map((time) => pointsAt(source, time)[0]).join(' ')).toBe('0,0,0 0,4,0 4,2,0 8,0,0');
  });

  test("clips go by their actions' names where those differ, and what is left out of them gets a note", () => {
    const node = model('m', {}, geometry(TRIANGLE));
    const move = (property = 'Lcl Translation', axis = 'X') =>
      clipLayer([node, property, { [axis]: curve(keysOf(0, 1)) }]);
    const { clips, notes } = open([
      node,
      clip('Take 001', {}, clipLayer(), move('Visibility', 'Visibility')),
      clip('Rig|Walk', {}, move(), move()),
      ...['Rig|Die', 'Cape|Die'].map((name) => clip(name, {}, move())),
    ]);

    expect(clips.map(({ name }) => name)).toEqual(['Walk', 'Rig|Die', 'Cape|Die']);
    expect(notes).toEqual(['left out the animation of visibility']);
  });

  test('keys that are out of order are refused', () => {
    const source = moving('Lcl Translation', { X: curve(keysOf(0, 1).reverse()) });

    expect(() => pointsAt(source, 0)).toThrow('damaged FBX file: a curve has a key that is out of order');
  });
});

test('all of the way from one turn to another ends at that one, in any order of axes', () => {
  const angle = fc.oneof(fc.constantFrom(0, 90, -90, 180), fc.integer({ min: -400, max: 400 }));
  const angles = fc.tuple(angle, angle, angle);
  const property = fc.property(angles, angles, fc.shuffledSubarray([0, 1, 2], { minLength: 3 }), (from, to, order) => {
    const wanted = eulerTurn(to, order).flat();
    expect(eulerTurn(mixTurns(from, to, 1, order), order).flat()).toEqual(wanted.map((one) => expect.closeTo(one, 6)));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
