import { expect, test } from 'vitest';
import { lightToByte } from '../../../src/core/colour.js';
import { cornersOf, load, skinColours, tga } from '../../support/mesh-files.js';
import { plyFile } from '../../support/ply-files.js';

const XYZ = ['float x', 'float y', 'float z'];
const INDICES = 'list uchar int vertex_indices';
const POINTS = [
  [0, 0, 0],
  [2, 0, 0],
  [0, 3, 0],
  [0, 0, 4],
];
const FACES = [
  [0, 1, 2],
  [0, 1, 3],
];
const rgb = (type) => ['red', 'green', 'blue'].map((name) => `${type} ${name}`);

/** Two triangles, with more properties and a function that gives their values for each vertex or face. */
const elements = ([ofVertex, vertexValues] = [[]], [ofFace, faceValues] = [[]]) => ({
  vertex: [[...XYZ, ...ofVertex], POINTS.map((point, i) => [...point, ...(vertexValues?.(i) ?? [])])],
  face: [[INDICES, ...ofFace], FACES.map((face, i) => [[...face], ...(faceValues?.(i) ?? [])])],
});
const read = (content, neighbours, options) => load({ 'a.ply': content, ...neighbours }, options);
const coloursOf = ({ triangles, colours }) =>
  Array.from(triangles, (i) => String(Array.from(colours.subarray(3 * i, 3 * i + 3), lightToByte)));

test.each(['ascii', 'binary_little_endian', 'binary_big_endian'])('%s, with every kind of number', async (format) => {
  const vertex = [
    ['char a', 'int16 x', 'double y', 'float32 z', 'ushort b', 'uint c'],
    [
      [-1, -2, 0.5, 3, 9, 9],
      [0, 300, 0, 0, 0, 0],
      [0, 0, 1, 0.25, 0, 0],
    ],
  ];
  const face = [
    ['list uint8 float other', 'list ushort uint vertex_index'],
    [
      [
        [7, 8],
        [2, 0, 1],
      ],
    ],
  ];
  const { mesh } = await read(plyFile({ face, vertex }, { format }));
  expect(cornersOf(mesh).map(String)).toEqual(['0,1,0.25', '-2,0.5,3', '300,0,0']);
  expect(mesh.axes).toEqual({ up: 'z', front: '-y' });
});

test.each(['\n', '\r\n', '\r'])(
  'binary data that starts with a line feed follows a header with %j',
  async (lineEnd) => {
    const vertex = [
      ['uchar x', 'uchar y', 'uchar z'],
      [
        [10, 0, 0],
        [0, 1, 0],
        [0, 0, 1],
      ],
    ];
    const { mesh } = await read(
      plyFile({ vertex, face: [[INDICES], [[[0, 1, 2]]]] }, { format: 'binary_big_endian', lineEnd }),
    );
    expect(cornersOf(mesh)[0]).toEqual([10, 0, 0]);
  },
);

test('a concave polygon keeps its notch', async () => {
  const dart = [
    [0, 0, 0],
    [2, 1, 0],
    [4, 0, 0],
    [2, 4, 0],
  ];
  const { mesh } = await read(plyFile({ vertex: [XYZ, dart], face: [[INDICES], [[[0, 1, 2, 3]]]] }));
  expect([0, 3].map((at) => String(mesh.triangles.slice(at, at + 3).sort())).sort()).toEqual(['0,1,3', '1,2,3']);
});

test.each([
  ['uchar', 1],
  ['ushort', 257],
  ['int', 1],
  ['float', 1 / 255],
  ['float', 1],
])('vertex colours of %s, in steps of %d, are sRGB', async (type, step) => {
  const { mesh } = await read(plyFile(elements([rgb(type), (i) => [200, 100, 10 * i].map((value) => value * step)])));
  expect(coloursOf(mesh).slice(3)).toEqual(['200,100,0', '200,100,10', '200,100,30']);
});

test('face colours beat vertex colours that are all alike, and else are left out with a note', async () => {
  const withVertices = (colourOf) =>
    read(plyFile(elements([rgb('uchar'), colourOf], [rgb('uchar'), (i) => [i * 90, 0, 0]])));
  const [alike, varied] = [await withVertices(() => [255, 255, 255]), await withVertices((i) => [0, i, 0])];
  expect([coloursOf(alike.mesh).slice(2, 4), alike.notes]).toEqual([['0,0,0', '90,0,0'], []]);
  expect([coloursOf(varied.mesh)[5], varied.notes]).toEqual([
    '0,3,0',
    [expect.stringContaining('colours of its faces')],
  ]);
});

test('normals and texture coordinates of vertices, with a skin in place of their colours', async () => {
  const more = [
    ['float nx', 'float ny', 'float nz', 'float s', 'float t', ...rgb('uchar')],
    (i) => [0, 1, 0, i / 4, 0.25, 192, 192, 192],
  ];
  const file = plyFile(elements(more), { comments: ['TextureFile Old Wood.tga'] });
  const { mesh, notes } = await read(file, { 'Old Wood.tga': tga([9, 8, 7]) }, { surface: { normals: true } });
  expect([cornersOf(mesh, 'uvs')[5], cornersOf(mesh, 'normals')[5]]).toEqual([
    [0.75, 0.75],
    [0, 1, 0],
  ]);
  expect([skinColours(mesh), mesh.colours, notes]).toEqual([[[9, 8, 7]], undefined, []]);
});

test("MeshLab's faces have texture coordinates and skins of their own", async () => {
  const more = [['list uchar float texcoord', 'int texnumber'], (i) => [[i, 0, 0.5, 0.25, 0, 1], 1 - i]];
  const file = plyFile(elements(undefined, more), { comments: ['TextureFile a.tga', 'TextureFile b.tga'] });
  const { mesh } = await read(file, { 'a.tga': tga([1, 1, 1]), 'b.tga': tga([2, 2, 2]) });
  expect(cornersOf(mesh, 'uvs').join(' ')).toBe('0,1 0.5,0.75 0,0 1,1 0.5,0.75 0,0');
  expect(Array.from(mesh.triangleMaterials, (place) => skinColours(mesh)[place][0])).toEqual([2, 1]);
});

test('edges, alpha and a skin that cannot be placed get notes', async () => {
  const parts = {
    ...elements([[...rgb('uchar'), 'uchar alpha'], (i) => [1, 2, 3, i]]),
    edge: [['int a', 'int b'], [[0, 1]]],
  };
  expect((await read(plyFile(parts, { comments: ['TextureFile a.tga'] }))).notes).toEqual([
    'left out the alpha of its vertex colours',
    'left out 1 "edge" element',
    'it has no texture coordinates, so "a.tga" is not used',
  ]);
});

const TEXT = plyFile(elements());

test.each([
  ['it is a point cloud: it has 4 points and no faces', plyFile({ vertex: [XYZ, POINTS] })],
  ['4 Gaussian splats', plyFile({ vertex: elements([['float f_dc_0'], () => [0]]).vertex })],
  ['less than its header lists', TEXT.replace('face 2', 'face 99999999999')],
  ['less than its header lists', plyFile(elements(), { format: 'binary_little_endian' }).subarray(0, -1)],
  ['too few numbers', TEXT.replace('2 0 0', '2 0')],
  ['more numbers than its header lists', TEXT.replace('2 0 0', '2 0 0 5')],
  ['more than its header lists', TEXT.replace('face 2', 'face 1')],
  ['"two" is not a number', TEXT.replace('2 0 0', 'two 0 0')],
  ['not a finite number', TEXT.replace('2 0 0', 'nan 0 0')],
  ['uses vertex 4', TEXT.replace('0 1 3', '0 1 4')],
  ['"property half x"', TEXT.replace('float x', 'half x')],
])('refuses: %s', async (cause, content) => {
  await expect(read(content)).rejects.toThrow(cause);
});

test('an error names its line', async () => {
  await expect(read(TEXT.replace('2 0 0', 'two 0 0'))).rejects.toMatchObject({ line: 11 });
});
