import { expect, test } from 'vitest';
import { cornersOf, faceColours, load, objText, skinColours, TRIANGLE, tga } from '../../support/mesh-files.js';
import { seededRandom } from '../../support/models.js';

const BODY = objText(TRIANGLE);
const POINTS = 'v 0 0 0\nv 4 0 0\nv 0 2 1\n';

test.each([
  ['plain', `${POINTS}f 1 2 3`],
  ['negative numbers', `v 9 9 9\n${POINTS}f -3 -2 -1\nv 8 8 8`],
  ['normals', `${POINTS}vn 0 0 1\nf 1//1 2//1 3//1`],
  ['faces first', `f 1 2 3\n${POINTS}`],
  ['untidy', '\ufeff# é \\\r\nV\t0 0 0 1\r\n\r\n v 4,0 0 0 # far\r\nv 0 2e0 +1\r\nl 1 2\r\nF 1 \\\r\n 2  3 '],
])('reads faces: %s', async (_, text) => {
  const { mesh } = await load({ 'a.obj': text });
  expect([cornersOf(mesh), faceColours(mesh), mesh.axes]).toEqual([
    TRIANGLE.points,
    [[200, 200, 200]],
    { up: 'y', front: 'z' },
  ]);
});

test('the triangles of any concave polygon cover exactly its area', async () => {
  const random = seededRandom(4);
  const areaOf = (points) =>
    Math.abs(points.reduce((sum, [u, v], i) => sum + u * points.at(i - 1)[1] - v * points.at(i - 1)[0], 0));
  for (let round = 0; round < 60; round++) {
    const count = 4 + (round % 13);
    const outline = Array.from({ length: count }, (_, i) => {
      const [radius, angle] = [10 + 90 * random(), (round % 2 ? 2 : -2) * Math.PI * (i / count)];
      return [Math.round(radius * Math.cos(angle)), Math.round(radius * Math.sin(angle))];
    });
    const axis = round % 3;
    const text = objText({
      points: outline.map((point) => point.toSpliced(axis, 0, 5)),
      uvs: outline,
      faces: [[...outline.keys()]],
    });
    const corners = cornersOf((await load({ 'a.obj': text })).mesh).map((point) => point.toSpliced(axis, 1));
    expect(corners.reduce((sum, _, i) => sum + (i % 3 ? 0 : areaOf(corners.slice(i, i + 3))), 0)).toBe(areaOf(outline));
  }
});

test.each(['1 0.5 0', '255 127.5 0'])('reads the vertex colour %s as sRGB', async (colour) => {
  const { mesh } = await load({ 'a.obj': `v 0 0 0\nv 4 0 0 ${colour}\nv 0 2 1\nf 1 2 3` });
  expect(cornersOf(mesh, 'colours').flat()).toEqual([1, 1, 1, 1, 0.214, 0, 1, 1, 1]);
  expect(mesh.materials[0].colour).toEqual([1, 1, 1]);
});

test('reads libraries, materials and maps with spaces in their names, and map options', async () => {
  const { mesh, notes } = await load({
    'a.obj': `mtllib My Box.mtl\nusemtl old wood\n${BODY}usemtl PAINT\nf 1 2 3`,
    'my box.mtl':
      'newmtl old wood\nKd 0 0 0\nmap_Kd -bm 1 -s 2 2 1 -o 0.5 -clamp on 2 old planks.tga\nnewmtl paint\n\tKD 1 0.4 0',
    '2 old planks.tga': tga([1, 2, 3]),
  });
  expect([skinColours(mesh), faceColours(mesh).map(String), notes]).toEqual([
    [[1, 2, 3], undefined],
    ['255,255,255', '255,102,0'],
    [],
  ]);
  expect(cornersOf(mesh, 'uvs').slice(0, 3).flat()).toEqual([0.5, 1, 2.5, 1, 0.5, -0.5]);
  expect(mesh.materials[0].wrap).toEqual(['clamp', 'clamp']);
});

test("finds a map beside its library, and takes Blender's colours as linear", async () => {
  const { mesh } = await load({
    'a.obj': `mtllib lib/one.mtl two.mtl\nusemtl a\n${BODY}usemtl b\nf 1 2 3`,
    'lib/one.mtl': 'newmtl a\nmap_Kd s.tga\nmap_d s.tga',
    'lib/s.tga': tga([1, 2, 3], [0, 0, 0, 0]),
    'two.mtl': '# Blender 4.2 MTL File\nnewmtl b\nKd 0.2',
  });
  expect([...mesh.materials[0].skin.rgba]).toEqual([1, 2, 3, 255, 0, 0, 0, 0]);
  expect(faceColours(mesh)[1]).toEqual([124, 124, 124]);
});

test('a lost library is a missing skin, unless one has the name of the model', async () => {
  const files = { 'a.obj': `mtllib lost.mtl\nusemtl m\n${BODY}`, 's.tga': tga([1, 2, 3]) };
  await expect(load(files)).rejects.toThrow('"lost.mtl"');
  expect(skinColours((await load(files, { skin: 's.tga' })).mesh)).toEqual([[1, 2, 3]]);
  const { mesh, notes } = await load({ ...files, 'a.mtl': 'newmtl m\nKd 1 0 0' });
  expect([faceColours(mesh), notes]).toEqual([[[255, 0, 0]], ['took a.mtl for the materials "lost.mtl"']]);
});

test.each([
  ['f 1 2 4', 'vertex 4, but there are only 3'],
  ['f 0 1 2', 'vertex "0"'],
  ['f -4 1 2', 'vertex "-4"'],
  ['f 1 2', 'fewer than three corners'],
  ['v 1 2', 'too few numbers'],
  ['v 1 2 nan', '"nan" is not a finite number'],
])('refuses "%s" with its line', async (text, cause) => {
  await expect(load({ 'a.obj': POINTS + text })).rejects.toMatchObject({
    line: 4,
    message: expect.stringContaining(cause),
  });
});

test.each(['f 1/1 2/1 3', 'f 1/1 2/1 3/', 'f 1/1/1 2/1/1 3/1', 'f 1//1 2//1 3/'])(
  'refuses the last line %s',
  async (end) => {
    await expect(load({ 'a.obj': `${POINTS}vt 0 0\n${end}` })).rejects.toThrow('its last face is unfinished');
  },
);

test('warns of vertices whose faces never came', async () => {
  const { notes } = await load({ 'a.obj': `${POINTS}${POINTS}f 1 2 3\n` });
  expect(notes).toEqual(['no face uses its last 3 vertices: it may be truncated']);
});

test('keeps the shape of a small mesh in map coordinates', async () => {
  const points = TRIANGLE.points.map((point) => point.map((value) => 5e6 + value / 8));
  const { mesh, notes } = await load({ 'a.obj': objText({ ...TRIANGLE, points }) });
  expect(cornersOf(mesh)).toEqual(TRIANGLE.points.map((point) => point.map((value) => value / 8)));
  expect(notes).toEqual([expect.stringContaining('far from its origin')]);
});
