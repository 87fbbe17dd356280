// From a clip to frames: when they are taken, and that the clips of one figure agree.

import { describe, expect, test } from 'vitest';
import { builtinPalette } from '../../src/assets/builtin-palette.js';
import { cellPosition, convert } from '../../src/library/index.js';
import { memoryLookup } from '../support/memory-lookup.js';
import { boxShape, glbFile, mergeShapes, tga } from '../support/mesh-files.js';
import { seededRandom } from '../support/models.js';
import { animatedGlb, channel, eachSecond, POST_CLIPS, postGlb } from '../support/rig-files.js';

const from = (file, options, more) => convert('a.glb', memoryLookup({ 'a.glb': file, ...more }), options);
const post = (options, file = postGlb()) => from(file, { size: 8, pivot: 'feet', ...options });
const moves = (...places) => [channel(0, 'translation', eachSecond(...places))];

/** Each voxel's corner, from the pivot. */
const placesOf = ({ size, pivot, cells }) =>
  Array.from(cells, (cell) => cellPosition(size, cell).map((value, axis) => value - pivot[axis]));
/** Where the voxels of each frame end along an axis, from the pivot. */
const endsOf = ({ models }, axis) =>
  models.map(({ model }) => 1 + Math.max(...placesOf(model).map((place) => place[axis])));

describe('the times of frames', () => {
  test('a loop leaves out its end, and any other clip ends on its last pose', async () => {
    const hop = await post({ frames: 'Hop', samples: 4 });
    expect(hop.clip).toEqual({ name: 'Hop', duration: 2, times: [0, 0.5, 1, 1.5], loops: true, rate: 2 });
    expect(endsOf(hop, 2)).toEqual([0, -1, -2, -1]);
    expect((await post({ frames: 'Fall', samples: 3 })).clip).toMatchObject({ times: [0, 0.5, 1], loops: false });
    expect((await post({ frames: 'Fall', samples: 1 })).clip.times).toEqual([0]);
    expect((await post({ frames: 'Fall' })).models.map(({ frame }) => frame)).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
  });

  test('one frame is the first, or that at a time, or the last with a note', async () => {
    const poses = await Promise.all([undefined, 1, 5].map((time) => post({ frame: 'Hop', time })));
    expect(poses.flatMap((pose) => endsOf(pose, 2))).toEqual([0, -2, 0]);
    expect(poses.map(({ notes }) => notes)).toEqual([[], [], ['"Hop" ends at 2 s, so this is its last pose']]);
    await expect(post({ time: 1 })).rejects.toThrow('needs a clip');
  });

  test('a clip of one key says that its frames are alike', async () => {
    const { notes } = await post({ frames: 'Dead', samples: 2 }, postGlb({ Dead: moves([0, 0, 0]) }));
    expect(notes).toEqual([expect.stringContaining('"Dead" is a single pose')]);
  });

  test('too many vertices in all are refused before they are posed', async () => {
    const box = boxShape([0, 0, 0], [1, 1, 1]);
    const points = [...box.points, ...Array(50_000).fill([0, 0, 0])];
    const file = animatedGlb({ ...box, points, uvs: points.map(() => [0, 0]) }, POST_CLIPS);
    await expect(post({ frames: 'Hop', samples: 1000 }, file)).rejects.toMatchObject({ code: 'limit' });
  });
});

describe('the name of a clip', () => {
  const names = ['Armature|Walk', 'Death_A', 'Death_B', 'Jump Start', 'A|Run', 'B|Run', '2'];
  const file = postGlb(Object.fromEntries(names.map((name) => [name, POST_CLIPS.Hop])));

  test.each([
    ['walk', 'Armature|Walk'],
    ['death a', 'Death_A'],
    ['jump_start', 'Jump Start'],
    ['2', '2'],
  ])('%s stands for %s', async (frame, name) => expect((await post({ frame }, file)).clip.name).toBe(name));

  test.each([
    ['Deth_B', 'Did you mean "Death_B"?'],
    ['death', 'Did you mean "Death_A" or "Death_B"?'],
    ['run', 'Give the whole name of one: "A|Run", "B|Run".'],
    ['swim', expect.stringMatching(/^The clips are: 2, Armature\|Walk, Death_A/)],
  ])('%s gets a hint', (frames, hint) => expect(post({ frames }, file)).rejects.toMatchObject({ hint, file: 'a.glb' }));

  test('without one, the model is that of the file without its clips, and a note tells of them', async () => {
    const [rigged, plain] = [
      await from(postGlb(), { size: 8 }),
      await from(glbFile(boxShape([-1, 0, -1], [1, 8, 1])), { size: 8 }),
    ];
    expect(rigged.models).toEqual(plain.models);
    expect(rigged.notes).toEqual([expect.stringContaining('it has 3 clips')]);
  });
});

describe('root motion', () => {
  test('steady travel is taken out with a note, and the bounce stays', async () => {
    const stride = await post({ frames: 'Stride', samples: 2 });
    expect([endsOf(stride, 1), endsOf(stride, 2), stride.clip.loops].map(String)).toEqual(['1,1', '0,-1', 'true']);
    expect(stride.notes).toEqual([expect.stringContaining('travel of 6 units')]);
    expect(endsOf(await post({ frames: 'Stride', samples: 3, rootMotion: 'keep' }), 1)).toEqual([1, 4, 7]);
  });

  test('a fall stays where it lands', async () => {
    const file = postGlb({ Thrown: [...POST_CLIPS.Fall, ...moves([0, 0, 0], [0, 1, -5])] });
    expect(endsOf(await post({ frames: 'Thrown', samples: 2 }, file), 1)).toEqual([1, -4]);
  });
});

describe('the clips of one figure', () => {
  const clipsOf = (file, options, more) =>
    Promise.all(Object.keys(POST_CLIPS).map((frames) => from(file, { frames, pivot: 'feet', ...options }, more)));

  test.each([{}, { size: 13 }, { height: 10, aspect: 'build' }, { scale: 1.7 }])(
    'have the scale of its saved pose, and the same cells, with %j',
    async (options) => {
      const clips = await clipsOf(postGlb(), { samples: 2, ...options });
      const { scale } = await from(postGlb(), options);
      for (const clip of clips) {
        expect([clip.scale, endsOf(clip, 2)[0]]).toEqual([scale, 0]);
        expect(placesOf(clip.models[0].model)).toEqual(placesOf(clips[0].models[0].model));
        expect(new Set(clip.models.map(({ model }) => `${model.size} ${model.pivot}`)).size).toBe(1);
      }
    },
  );

  test('have the same light, grain and ramps', async () => {
    const random = seededRandom(5);
    const skin = tga(...Array.from({ length: 8 }, () => [0, 0, 0].map(() => 40 + Math.floor(200 * random()))));
    const parts = [boxShape([-1, 0, -1], [1, 6, 1]), boxShape([-3, 6, -3], [3, 8, 3])];
    const mushroom = mergeShapes(parts);
    const file = animatedGlb(
      { ...mushroom, uvs: mushroom.points.map(([x, y]) => [(x + y + 1) / 12, 0.5]) },
      { ...POST_CLIPS, Fall: [...POST_CLIPS.Fall, ...moves([0, 0, 0], [-12, 3, 0])] },
      {
        materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
        textures: [{ source: 0 }],
        images: [{ uri: 's.tga' }],
      },
    );
    const options = { size: 32, samples: 2, light: 'hard', grain: 0.3, palette: builtinPalette() };
    const [hop, , fall] = (await clipsOf(file, options, { 's.tga': skin })).map(({ models }) => models[0].model);
    const differing = hop.indexed.indices.filter((index, voxel) => index !== fall.indexed.indices[voxel]);
    expect(differing.length / hop.cells.length).toBeLessThan(0.01);
  });

  test("stand on the origin's plane if they were animated there, wherever the figure was saved", async () => {
    const sunk = postGlb(POST_CLIPS, { nodes: [{ mesh: 0, translation: [0, -4, 0] }] });
    expect(endsOf(await post({ frames: 'Hop', samples: 2 }, sunk), 2)).toEqual([0, -2]);
  });

  test('stand on the bottom of a figure that was animated away from the origin', async () => {
    const nodes = [{ mesh: 0 }, { translation: [30, -2, 0], children: [0] }];
    const hop = await post({ frames: 'Hop', samples: 2 }, postGlb(POST_CLIPS, { nodes, scenes: [{ nodes: [1] }] }));
    expect([endsOf(hop, 0), endsOf(hop, 2)].map(String)).toEqual(['1,1', '0,-2']);
  });

  test('keep the air below a pose that never lands, and tell of one that sinks', async () => {
    const file = postGlb({ Fly: moves([0, 3, 0]), Sink: moves([0, -3, 0]) });
    expect(endsOf(await post({ frame: 'Fly' }, file), 2)).toEqual([-3]);
    expect((await post({ frame: 'Sink' }, file)).notes).toEqual([expect.stringContaining('3 voxels below the floor')]);
  });
});

test.each([
  ['a limp', [0, 3, 4, 7, 8], true],
  ['a leap from a standstill', [0, 0, 4, 8, 8], false],
  ['being knocked back', [0, -7, -8, -8, -8], false],
])('travel is steady in %s: %j, %s', async (_, places, isSteady) => {
  const file = postGlb({ A: [channel(0, 'translation', eachSecond(...places.map((z) => [0, 0, z])))] });
  const { clip, models } = await post({ frames: 'A', samples: 4 }, file);
  expect([clip.loops, models[0].model.size[1]]).toEqual(isSteady ? [true, 3] : [false, 10]);
});

test('a time before the first key gets a note', async () => {
  const late = eachSecond([0, 0, 0], [0, 1, 0]).map(([time, place]) => [time + 2, place]);
  const { notes } = await post({ frame: 'A', time: 0.5 }, postGlb({ A: [channel(0, 'translation', late)] }));
  expect(notes).toEqual(['"A" starts at 2 s, so this is its first pose']);
});

test.each([0, 0.001, 0.01])('a prop that a clip shrinks to %s leaves no voxel in the air', async (factor) => {
  const nodes = [{ mesh: 0 }, { children: [2], translation: [10, 0, 0] }, { mesh: 0 }];
  const clips = { A: [channel(1, 'scale', eachSecond([factor, factor, factor]))] };
  const file = postGlb(clips, { nodes, scenes: [{ nodes: [0, 1] }] });
  expect((await from(file, { frame: 'A', scale: 1 })).models[0].model.size).toEqual([2, 2, 8]);
});
