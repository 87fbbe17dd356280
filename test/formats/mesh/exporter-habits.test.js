import { describe, expect, test } from 'vitest';
import { option } from '../../../src/core/option-names.js';
import {
  ascText,
  chunk,
  cornersOf,
  f32,
  faceColours,
  glbFile,
  gltfParts,
  load,
  map3ds,
  md3File,
  objText,
  simple3ds,
  TRIANGLE,
  tga,
} from '../../support/mesh-files.js';

const withMtl = (lines, more) => ({
  'a.obj': `usemtl m\n${objText(TRIANGLE)}`,
  'a.mtl': `newmtl m\n${lines}`,
  ...more,
});
const alphasOf = ({ materials: [{ skin }] }) => [...skin.rgba].filter((_, at) => at % 4 === 3);

describe('an opacity map', () => {
  const images = {
    'dark.tga': tga([20, 10, 0], [250, 240, 200]),
    'holed.tga': tga([20, 10, 0], [250, 240, 200, 0]),
    'grey.tga': tga([255, 255, 255], [9, 9, 9]),
  };
  const forms = {
    map_d: (skin, mask) => withMtl(`map_Kd ${skin}\nmap_d ${mask}`, images),
    'map_d first': (skin, mask) => withMtl(`map_d ${mask}\nmap_Kd ${skin}`, images),
    '3DS': (skin, mask) => ({ 'a.3ds': simple3ds({ skin }, TRIANGLE, map3ds(0xa210, mask)), ...images }),
  };

  test.each(Object.keys(forms))('that is the skin means its alpha, and a grey one its brightness: %s', async (form) => {
    const alphas = async (skin, mask, options) => alphasOf((await load(forms[form](skin, mask), options)).mesh);

    expect(await alphas('dark.tga', 'DARK.TGA')).toEqual([255, 255]);
    expect(await alphas('holed.tga', 'holed.tga')).toEqual([255, 0]);
    expect(await alphas('dark.tga', 'dark.tga', { skin: 'grey.tga' })).toEqual([255, 255]);
    expect(await alphas('dark.tga', 'grey.tga')).toEqual([255, 9]);
  });
});

describe('a colour', () => {
  const NOTE = ['read colours as 0 to 255, not 0 to 1: m'];

  test.each([
    ['Kd 30 144 255', [30, 144, 255], NOTE],
    ['Kd 30.2 143.9 1.0', [30, 144, 1], NOTE],
    ['Kd 4 2 0', [4, 2, 0], NOTE],
    ['Kd 128', [128, 128, 128], NOTE],
    ['Kd 1.05 0.2 1', [255, 51, 255], []],
    ['Kd 2.5 2.5 0', [255, 255, 0], []],
  ])('of "%s" is %j', async (line, colour, expected) => {
    const { mesh, notes } = await load(withMtl(line));

    expect([faceColours(mesh), notes]).toEqual([[colour], expected]);
  });

  test.each([
    ['a.3ds', simple3ds({}, TRIANGLE, chunk(0xa020, chunk(0x10, f32(30, 144, 255))))],
    [
      'a.glb',
      glbFile(TRIANGLE, { materials: [{ name: 'm', pbrMetallicRoughness: { baseColorFactor: [30, 144, 255, 255] } }] }),
    ],
  ])('from 0 to 255 is read so in %s too', async (path, bytes) => {
    const { mesh, notes } = await load({ [path]: bytes });

    expect([faceColours(mesh), notes]).toEqual([[[30, 144, 255]], NOTE]);
  });

  test('that a skin replaces needs no note', async () => {
    expect((await load(withMtl('Kd 255 255 255\nmap_Kd s.tga', { 's.tga': tga([1, 2, 3]) }))).notes).toEqual([]);
  });
});

test.each([
  ['holes', 0, 'auto', [expect.stringContaining(`${option('alpha', 'cutout')} makes them holes): net.tga`)]],
  ['holes', 0, 'cutout', []],
  ['holes', 0, 'ignore', []],
  ['no holes', 255, 'auto', []],
])('an MD3 skin with %s (alpha %i) and no shader, under --alpha %s', async (_, opacity, alpha, notes) => {
  const files = {
    'a.md3': md3File([{ name: 's', shader: 'net.tga', ...TRIANGLE }]),
    'net.tga': tga([9, 9, 9], [255, 0, 255, opacity]),
  };

  expect((await load(files, { alpha })).notes).toEqual(notes);
});

describe('glTF', () => {
  const keyed = { nodes: { root: { meshes: ['box'] } }, meshes: { box: { primitives: [] } } };

  test.each([undefined, {}, { version: 1 }, { version: '1.0' }])(
    '1 is refused as such, with asset %j',
    async (asset) => {
      await expect(load({ 'a.gltf': JSON.stringify({ asset, ...keyed }) })).rejects.toMatchObject({
        code: 'unsupported',
        message: expect.stringContaining('glTF version 1'),
      });
    },
  );

  test('2 is read with a number for its version, and is damaged with none', async () => {
    expect(cornersOf((await load({ 'a.glb': glbFile(TRIANGLE, { asset: { version: 2 } }) })).mesh)).toEqual(
      TRIANGLE.points,
    );
    await expect(load({ 'a.gltf': JSON.stringify(gltfParts(TRIANGLE, { asset: {} }).json) })).rejects.toThrow(
      /states no version/,
    );
  });
});

describe('a mesh far from the origin keeps its shape', () => {
  const FAR = [7_000_000.3, -90_000_000.1, 300_000.7];
  const moved = { ...TRIANGLE, points: TRIANGLE.points.map((point) => point.map((part, axis) => part + FAR[axis])) };
  const joints = { attributes: { POSITION: 0, JOINTS_0: 3, WEIGHTS_0: 4 }, indices: 2 };

  test.each([
    ['a.asc', ascText(moved)],
    ['a.obj', objText(moved)],
    ['stray-vertex.obj', `${objText(moved)}v 0 0 0\n`],
    ['a.stl', `solid a\nouter loop\n${moved.points.map((point) => `vertex ${point.join(' ')}\n`).join('')}endsolid`],
    ['moved.glb', glbFile(TRIANGLE, { nodes: [{ translation: FAR, children: [1] }, { mesh: 0 }] })],
    [
      'matrix.glb',
      glbFile(TRIANGLE, { nodes: [{ mesh: 0, matrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, ...FAR, 1] }] }),
    ],
    [
      'jointed.glb',
      glbFile(
        TRIANGLE,
        {
          nodes: [{ mesh: 0, skin: 0 }, { translation: FAR }],
          skins: [{ joints: [1] }],
          meshes: [{ primitives: [joints] }],
        },
        [
          ['VEC4', Array(3).fill([0, 0, 0, 0]), 5121],
          ['VEC4', Array(3).fill([0.3, 0.7, 0, 0])],
        ],
      ),
    ],
  ])('in %s', async (path, content) => {
    const { mesh, notes } = await load({ [path]: content });

    expect(cornersOf(mesh)).toEqual(TRIANGLE.points);
    expect(notes).toEqual([expect.stringContaining('far from its origin')]);
  });

  test('in an ASC whose objects move together', async () => {
    const above = { ...moved, points: moved.points.map(([x, y, z]) => [x, y, z + 5]) };
    const { mesh } = await load({ 'a.asc': ascText(moved) + ascText(above) });

    expect(cornersOf(mesh).map(([, , z]) => z)).toEqual([0, 0, 1, 5, 5, 6]);
  });
});
