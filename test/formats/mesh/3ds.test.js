import { expect, test } from 'vitest';
import {
  chunk,
  cornersOf,
  f32,
  faceColours,
  file3ds,
  load,
  map3ds,
  material3ds,
  node3ds,
  object3ds,
  simple3ds,
  TRIANGLE,
  tga,
  u8,
  u16,
} from '../../support/mesh-files.js';

const meshOf = async (bytes, more) => (await load({ 'a.3ds': bytes, ...more })).mesh;

test('reads stored vertices as they are, with v counted from the top', async () => {
  const axes = [2, 0, 0, 0, 2, 0, 0, 0, 2, 5, 5, 5];
  const mesh = await meshOf(file3ds([object3ds('o', TRIANGLE, { axes })], [node3ds('o', { position: [9, 9, 9] })]));
  expect(mesh.axes).toEqual({ up: 'z', front: '-y' });
  expect(cornersOf(mesh)).toEqual(TRIANGLE.points);
  expect(cornersOf(mesh, 'uvs').flat()).toEqual([0, 1, 1, 1, 0, 0.25]);
  expect(faceColours(mesh)).toEqual([[200, 200, 200]]);
});

test('gives each face its material, whatever the order of the lists', async () => {
  const shape = {
    points: TRIANGLE.points,
    faces: [
      [0, 1, 2],
      [1, 2, 0],
      [2, 0, 1],
      [0, 2, 1],
    ],
  };
  const materials = [material3ds('a', { rgb: [255, 0, 0] }), material3ds('b', { rgb: [0, 9, 0] })];
  const unused = material3ds('unused', { skin: 'absent.pcx' });
  const mesh = await meshOf(
    file3ds([object3ds('o', shape, { materials: { a: [2, 0], B: [1] } }), ...materials, unused]),
  );
  expect(faceColours(mesh).map(String)).toEqual(['255,0,0', '255,0,0', '0,9,0', '200,200,200']);
  expect(cornersOf(mesh)[3]).toEqual(TRIANGLE.points[2]);
});

test.each([
  ['floats', [chunk(0x10, f32(1, 0.4, 0))], [255, 102, 0]],
  ['both kinds of bytes', [chunk(0x12, u8(1, 2, 3)), chunk(0x11, u8(10, 20, 30))], [10, 20, 30]],
  ['linear floats', [chunk(0x13, f32(1, 0.2, 0))], [255, 124, 0]],
])('reads a colour of %s', async (_, chunks, rgb) => {
  expect(faceColours(await meshOf(simple3ds({}, TRIANGLE, chunk(0xa020, chunks))))).toEqual([rgb]);
});

test('a map replaces the colour, and is scaled, offset, turned and mirrored', async () => {
  const mapped = (...settings) =>
    meshOf(simple3ds({ rgb: [9, 9, 9] }, TRIANGLE, map3ds(0xa200, 's.tga', ...settings)), { 's.tga': tga([1, 2, 3]) });
  const scaled = await mapped(
    chunk(0xa354, f32(2)),
    chunk(0xa356, f32(4)),
    chunk(0xa358, f32(0.5)),
    chunk(0xa351, u16(2)),
  );
  expect(cornersOf(scaled, 'uvs').flat()).toEqual([0.5, 1, 2.5, 1, 0.5, -2]);
  expect(scaled.materials[0]).toMatchObject({ colour: [1, 1, 1], wrap: ['mirror', 'mirror'] });
  expect(cornersOf(await mapped(chunk(0xa35c, f32(90))), 'uvs').flat()).toEqual([0, 0, 0, 1, 0.75, 0]);
});

test('an opacity map cuts holes, with a diffuse map or without', async () => {
  const images = { 'o.tga': tga([255, 255, 255], [0, 0, 0]), 's.tga': tga([1, 2, 3]) };
  const opacity = map3ds(0xa210, 'o.tga');
  const [both] = (await meshOf(simple3ds({ skin: 's.tga' }, TRIANGLE, opacity), images)).materials;
  expect([both.alphaCutoff, ...both.skin.rgba]).toEqual([0.5, 1, 2, 3, 255, 1, 2, 3, 0]);
  const alone = await meshOf(simple3ds({ rgb: [9, 8, 7] }, TRIANGLE, opacity), images);
  expect([faceColours(alone)[0], alone.materials[0].skin.rgba[7]]).toEqual([[9, 8, 7], 0]);
});

test('faces without texture coordinates take the colour of a material that has a map', async () => {
  const { mesh, notes } = await load({
    'a.3ds': simple3ds({ rgb: [9, 8, 7], skin: 's.tga' }, { ...TRIANGLE, uvs: undefined }),
    's.tga': tga([1, 2, 3]),
  });
  expect([faceColours(mesh)[0], mesh.materials[0].skin]).toEqual([[9, 8, 7], undefined]);
  expect(notes.join()).toContain('no texture coordinates');
});

test('further nodes place copies, through parents that are counted with the cameras', async () => {
  const object = object3ds('o', TRIANGLE, { axes: [1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 0, 0] });
  const nodes = [
    node3ds('camera', { kind: 0xb003 }),
    node3ds('o'),
    node3ds('$$$DUMMY', { position: [0, 0, 10] }),
    node3ds('o', {
      parent: 2,
      pivot: [1, 0, 0],
      scale: [2, 1, 1],
      turn: [Math.PI / 2, 0, 0, 1],
      position: [100, 0, 0],
    }),
  ];
  // Less the origin and the pivot, x doubled, a quarter turn clockwise, and moved.
  expect(
    cornersOf(await meshOf(file3ds([object], nodes)))
      .slice(3)
      .flat(),
  ).toEqual([100, 4, 10, 100, -4, 10, 102, 4, 11]);
});

test('a copy of a mirrored object is not mirrored back', async () => {
  const object = object3ds('o', TRIANGLE, { axes: [-1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0] });
  expect(cornersOf(await meshOf(file3ds([object], [node3ds('o'), node3ds('o')]))).slice(3)).toEqual(TRIANGLE.points);
});

test('hidden objects are left out, unless there is nothing else', async () => {
  const hidden = object3ds('h', TRIANGLE, { hidden: true });
  const { mesh, notes } = await load({ 'a.3ds': file3ds([hidden, object3ds('o', TRIANGLE)]) });
  expect([mesh.triangles.length, notes]).toEqual([3, ['left out 1 hidden object']]);
  expect((await meshOf(file3ds([hidden]))).triangles).toHaveLength(3);
});

test('refuses a loop of parents', async () => {
  const nodes = [node3ds('o', { number: 7, parent: 8 }), node3ds('o', { number: 8, parent: 7 })];
  await expect(meshOf(file3ds([object3ds('o', TRIANGLE)], nodes))).rejects.toThrow('its own parent');
});
