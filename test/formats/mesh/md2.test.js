import { expect, test } from 'vitest';
import { pickFrame, pickFrames } from '../../../src/formats/mesh/index.js';
import { cornersOf, load, md2File, skinColours, TRIANGLE, tga } from '../../support/mesh-files.js';

const RED = tga([255, 0, 0]);
const BLUE = tga([0, 0, 255]);

function animated(names) {
  const frames = Object.fromEntries(
    names.map((name, frame) => [name, TRIANGLE.points.map(([x, y, z]) => [x, y, z - frame])]),
  );
  return load({ 'a.md2': md2File(TRIANGLE, { frames }), 'a.tga': RED });
}

test("reads triangles without GL commands, and divides texels by the header's skin size", async () => {
  const { mesh, notes, animations } = await load({ 'a.md2': md2File(TRIANGLE, { skins: ['s.tga'] }), 's.tga': RED });
  expect([cornersOf(mesh), cornersOf(mesh, 'uvs')]).toEqual([TRIANGLE.points, TRIANGLE.uvs]);
  expect([mesh.axes, notes, animations]).toEqual([{ up: 'z', front: 'x' }, [], []]);
});

test('reads strips and fans when there are only GL commands', async () => {
  const points = [0, 1, 2, 3].map((i) => [i, i * i, 0]);
  const shape = { points, uvs: points.map(([x]) => [x / 4, 0]), faces: [] };
  const { mesh } = await load({
    'a.md2': md2File(shape, {
      gl: [
        [4, 0, 1, 2, 3],
        [-4, 0, 1, 2, 3],
      ],
    }),
    'a.tga': RED,
  });
  expect(
    cornersOf(mesh)
      .map(([x]) => x)
      .join(''),
  ).toBe('012123012023');
  expect(cornersOf(mesh, 'uvs')[5]).toEqual([0.75, 0]);
});

test.each([
  ['its own name', [], { 'blade/tris.tga': RED, 'blade/other.tga': BLUE }],
  ["its folder's name", ['x'], { 'blade/BLADE.TGA': RED, 'blade/other.tga': BLUE }],
  ['a renamed folder', ['players/tekk-blade/war.pcx'], { 'blade/war.tga': RED, 'blade/other.tga': BLUE }],
  ['its second skin', ['lost.pcx', 'war.tga'], { 'blade/war.tga': RED, 'blade/other.tga': BLUE }],
  [
    'the only one that is no icon or weapon',
    [],
    { 'blade/war.tga': RED, 'blade/war_i.tga': BLUE, 'blade/weapon.tga': BLUE, 'blade/weapon.md2': '' },
  ],
])('guesses a skin by %s, and says so', async (_, skins, files) => {
  const { mesh, notes } = await load({ 'blade/tris.md2': md2File(TRIANGLE, { skins }), ...files });
  expect(skinColours(mesh)).toEqual([[255, 0, 0]]);
  expect(notes).toEqual([expect.stringContaining(`took ${Object.keys(files)[0]} for the skin`)]);
});

test('does not guess among several skins, take an icon, or replace a named image by a stranger', async () => {
  const nameless = md2File(TRIANGLE);
  await expect(load({ 'a.md2': nameless, 'b.tga': RED, 'c.tga': BLUE })).rejects.toThrow('it names no skin');
  await expect(load({ 'a.md2': nameless, 'a_i.tga': BLUE })).rejects.toThrow('it names no skin');
  await expect(load({ 'a.md2': md2File(TRIANGLE, { skins: ['lost.pcx'] }), 'b.tga': RED })).rejects.toThrow(
    '"lost.pcx"',
  );
  expect(skinColours((await load({ 'a.md2': nameless, 'b.tga': RED, 'c.tga': BLUE }, { skin: 'c' })).mesh)).toEqual([
    [0, 0, 255],
  ]);
});

test.each([
  [['stand01', 'stand02', 'run1', 'run2', 'run3'], 'stand 0 2, run 2 3'],
  [['pain101', 'pain102', 'pain201', 'death301', 'death302'], 'pain1 0 2, pain2 2 1, death3 3 2'],
  [['Frame 99', 'Frame 100', 'Frame 101'], 'frame 0 3'],
  [['wave1', 'wave2', 'wave01', 'skinref'], 'wave 0 2, wave-2 2 1'],
])('finds the animations in %j', async (names, expected) => {
  const { animations } = await animated(names);
  expect(animations.map(({ name, first, count }) => `${name} ${first} ${count}`).join(', ')).toBe(expected);
});

test('poses differ only in their positions', async () => {
  const { pose } = await animated(['a1', 'a2']);
  expect(cornersOf(pose(1))[0]).toEqual([0, 0, -1]);
  for (const key of ['triangles', 'uvs', 'materials', 'triangleMaterials']) expect(pose(1)[key]).toBe(pose(0)[key]);
  expect(() => pose(2)).toThrow('there is no frame 2');
});

test('picks frames by number, name, range and animation', async () => {
  const asset = await animated(['skinref', 'stand1', 'run1', 'run2', 'run3']);
  expect(asset.defaultFrame).toBe(1);
  expect([3, '3', 'RUN2', 'run', 'skinref'].map((choice) => pickFrame(asset, choice))).toEqual([3, 3, 3, 2, 0]);
  expect(['1-2', 'Run', 'all', '4', 'run2'].map((choice) => pickFrames(asset, choice).join(''))).toEqual([
    '12',
    '234',
    '1234',
    '4',
    '3',
  ]);
});

test('a frame or animation that does not exist lists those that do', async () => {
  const asset = await animated(['stand1', 'run1', 'run2']);
  const listing = expect.objectContaining({
    code: 'missing',
    hint: 'The frames are 0-2, and the animations are: stand (0), run (1-2).',
  });
  for (const choice of [3, -1, 0.5, 'walk']) expect(() => pickFrame(asset, choice)).toThrow(listing);
  for (const choice of ['1-3', 'walk', '0-99999999999']) expect(() => pickFrames(asset, choice)).toThrow(listing);
  expect(() => pickFrames(asset, '2-1')).toThrow('run backwards');
});
