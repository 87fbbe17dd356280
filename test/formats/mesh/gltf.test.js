import { expect, test } from 'vitest';
import { cornersOf, glbFile, gltfParts, load, skinColours, TRIANGLE, tga } from '../../support/mesh-files.js';

const SKIN = tga([1, 2, 3], [0, 0, 0, 0]);
const dataUri = (bytes) => `data:application/octet-stream;base64,${Buffer.from(bytes).toString('base64')}`;
const meshOf = async (json, more, shape = TRIANGLE) =>
  (await load({ 'a.glb': glbFile(shape, json, more), 's.tga': SKIN })).mesh;
const primitive = (attributes, rest) => [{ primitives: [{ attributes: { POSITION: 0, ...attributes }, ...rest }] }];

const textured = (texture, material) => ({
  materials: [
    {
      pbrMetallicRoughness: { baseColorFactor: [1, 0.5, 0, 1], baseColorTexture: { index: 0, ...texture } },
      ...material,
    },
  ],
  textures: [{ source: 0, sampler: 0 }],
  samplers: [{ wrapS: 33071, wrapT: 33648 }],
  images: [{ uri: 's.tga' }],
});

test('reads buffers and images from the GLB, from files and from data URIs', async () => {
  const { json, buffer } = gltfParts(TRIANGLE, textured());
  const withUris = (uri, image) => JSON.stringify({ ...json, buffers: [{ uri }], images: [{ uri: image }] });
  const padded = [...SKIN, 0, 0];
  for (const files of [
    { 'a.glb': glbFile(TRIANGLE, { ...textured(), images: [{ bufferView: 3 }] }, [['SCALAR', padded, 5121]]) },
    { 'a.gltf': withUris('My%20Box.bin', 'old%20wood.tga'), 'my box.bin': buffer, 'old wood.tga': SKIN },
    { 'a.gltf': withUris(dataUri(buffer), dataUri(SKIN)) },
  ]) {
    const { mesh } = await load(files);
    expect([cornersOf(mesh), cornersOf(mesh, 'uvs'), skinColours(mesh)]).toEqual([
      TRIANGLE.points,
      TRIANGLE.uvs,
      [[1, 2, 3]],
    ]);
    expect(mesh.materials[0]).toMatchObject({ colour: [1, 0.5, 0], wrap: ['clamp', 'mirror'] });
  }
});

test('places each node of the default scene through its parents', async () => {
  const nodes = [
    { translation: [10, 0, 0], rotation: [0, 0, Math.SQRT1_2, Math.SQRT1_2], children: [1] },
    { mesh: 0, scale: [2, 1, -1] },
    { mesh: 0, matrix: [1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 7, 1] },
    { mesh: 0 },
  ];
  const mesh = await meshOf({ nodes, scene: 1, scenes: [{ nodes: [3] }, { nodes: [0, 2] }] });
  expect(cornersOf(mesh).map(String)).toEqual(['10,0,0', '10,8,0', '8,0,-1', '0,0,7', '4,0,7', '2,2,7']);
});

test.each([
  [5, '012123'],
  [6, '012023'],
  [4, '012'],
])('reads mode %i without indices', async (mode, order) => {
  const shape = { ...TRIANGLE, points: [...TRIANGLE.points, [5, 5, 5]] };
  expect((await meshOf({ meshes: primitive({}, { mode }) }, [], shape)).triangles.join('')).toBe(order);
});

test('reads normalized vertex colours as linear', async () => {
  const colours = ['VEC4', Array(3).fill([255, 51, 0, 255]), 5121, true];
  const mesh = await meshOf({ meshes: primitive({ COLOR_0: 3 }) }, [colours]);
  expect([cornersOf(mesh, 'colours')[2], mesh.materials[0].colour]).toEqual([
    [1, 0.2, 0],
    [1, 1, 1],
  ]);
});

test('follows a texture transform, and its set of coordinates', async () => {
  const extensions = {
    KHR_texture_transform: { offset: [0, 1], rotation: Math.PI / 2, scale: [0.5, 0.5], texCoord: 1 },
  };
  const meshes = primitive({ TEXCOORD_0: 1, TEXCOORD_1: 3 }, { material: 0 });
  const json = { ...textured({ extensions }), meshes, extensionsRequired: ['KHR_texture_transform'] };
  const mesh = await meshOf(json, [
    [
      'VEC2',
      [
        [0, 0],
        [1, 0],
        [0, 1],
      ],
    ],
  ]);
  // The lower left quarter of the image.
  expect(cornersOf(mesh, 'uvs').flat()).toEqual([0, 1, 0, 0.5, 0.5, 1]);
});

test.each([
  [{}, undefined],
  [{ alphaMode: 'MASK', alphaCutoff: 0.25 }, 0.25],
  [{ alphaMode: 'BLEND' }, 0.5],
])('the material %j cuts at %s', async (material, cutoff) => {
  expect((await meshOf(textured({}, material))).materials[0].alphaCutoff).toBe(cutoff);
});

test('a skinned mesh follows its morphs and joints, and not its own node', async () => {
  const [{ primitives }] = primitive({ JOINTS_0: 3, WEIGHTS_0: 4 }, { targets: [{ POSITION: 0 }] });
  const json = {
    meshes: [{ primitives, weights: [0.5] }],
    nodes: [{ mesh: 0, skin: 0, translation: [99, 0, 0] }, { translation: [0, 0, 1] }, { translation: [0, 0, 11] }],
    skins: [{ joints: [1, 2], inverseBindMatrices: 5 }],
    scenes: [{ nodes: [0, 1, 2] }],
  };
  const more = [
    ['VEC4', Array(3).fill([0, 1, 0, 0]), 5121],
    [
      'VEC4',
      [
        [1, 0, 0, 0],
        [0.5, 0.5, 0, 0],
        [0, 1, 0, 0],
      ],
    ],
    ['MAT4', Array(2).fill([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -1, 1])],
  ];
  expect(cornersOf(await meshOf(json, more)).map(String)).toEqual(['0,0,0', '6,0,5', '0,3,11.5']);
});

test.each([
  [{ extensionsRequired: ['EXT_texture_avif'] }, 'AVIF textures (EXT_texture_avif)'],
  [{ extensionsRequired: ['ACME_magic'] }, 'ACME_magic'],
  [{ asset: { version: '1.0' } }, 'version 1.0'],
  [{ buffers: [{ uri: 'lost.bin' }] }, 'cannot find "lost.bin"'],
  [{ ...textured(), images: [{ uri: 'lost.png' }] }, 'cannot find the skin "lost.png"'],
  [{ accessors: [{ bufferView: 0, type: 'VEC3', componentType: 5126, count: 4 }] }, 'accessor 0 does not fit'],
  [{ accessors: [{ type: 'VEC3', componentType: 5126, count: 5e6 }] }, 'accessor 0 does not fit'],
  [{ meshes: primitive({}, { mode: 1 }) }, 'no faces'],
  [{ nodes: [{ mesh: 0, children: [1] }, { children: [0] }], scenes: undefined }, 'its own parent'],
  [{ nodes: 7 }, 'do not fit together'],
])('refuses %j', async (json, cause) => {
  await expect(meshOf(json)).rejects.toMatchObject({ name: 'VoxtoolError', message: expect.stringContaining(cause) });
});

test('gives the true reason when every face is transparent', async () => {
  const materials = [{ alphaMode: 'BLEND', pbrMetallicRoughness: { baseColorFactor: [1, 1, 1, 0] } }];
  await expect(meshOf({ materials })).rejects.toThrow('all of its faces are transparent');
});

test('names AVIF when a texture has nothing else', async () => {
  const textures = [{ extensions: { EXT_texture_avif: { source: 0 } } }];
  const json = { ...textured(), textures, images: [{ uri: dataUri('0000ftypavif') }] };
  await expect(meshOf(json)).rejects.toThrow('does not read AVIF');
});
