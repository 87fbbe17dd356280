import { describe, expect, test } from 'vitest';
import { BY_ANGLE } from '../../../src/core/mesh.js';
import { normalize } from '../../../src/core/vec.js';
import { loadMesh } from '../../../src/formats/mesh/index.js';
import { fitGrid } from '../../../src/voxel/fit.js';
import { voxelize } from '../../../src/voxel/voxelize.js';
import { memoryLookup } from '../../support/memory-lookup.js';
import {
  ascText,
  boxShape,
  chunk,
  f32,
  file3ds,
  glbFile,
  load,
  map3ds,
  material3ds,
  md2File,
  md3File,
  object3ds,
  objText,
  playerFiles,
  simple3ds,
  TRIANGLE,
  tga,
  u8,
  u16,
} from '../../support/mesh-files.js';
import { detailAt } from '../../support/meshes.js';

const ALL = { surface: { normals: true, emission: true } };
const BOX = boxShape([0, 0, 0], [4, 4, 4]);
const IMAGES = {
  'n.tga': tga([189, 173, 230]),
  'grey.tga': tga([90, 90, 90], [200, 200, 200]),
  'red.tga': tga([255, 0, 0]),
};

const near = (...values) => values.map((value) => expect.closeTo(value, 1.7));
const firstNormal = ({ normals }) => normalize(normals.subarray(0, 3));
const mapsOf = ({ mesh }) => mesh.materials[0].maps;
const firstTexel = ({ image }) => [...image.rgba.subarray(0, 3)];

describe('glTF', () => {
  // A box whose front, at +z, shows the whole of a map upright.
  const shape = { ...BOX, uvs: BOX.points.map(([x, y]) => [x / 4, 1 - y / 4]) };
  const each = (value) => BOX.points.map(() => value);
  function glb({ material = {}, attributes = {}, data = [], ...json }) {
    const primitives = [{ attributes: { POSITION: 0, TEXCOORD_0: 1, ...attributes }, indices: 2, material: 0 }];
    const names = [...Object.keys(IMAGES), 'lost.png'];
    const images = { textures: names.map((_, source) => ({ source })), images: names.map((uri) => ({ uri })) };
    return {
      'a.glb': glbFile(shape, { materials: [material], meshes: [{ primitives }], ...images, ...json }, data),
      ...IMAGES,
    };
  }
  async function frontOf(files, kind, x = 4) {
    const { mesh } = await load(files, ALL);
    return detailAt(voxelize(mesh, fitGrid([mesh], { size: 9 })), kind, x, 8, 4);
  }

  test('normals stay upright on their faces under a node that mirrors and stretches', async () => {
    const files = glb({
      attributes: { NORMAL: 3 },
      data: [['VEC3', each([1, 1, 0])]],
      nodes: [{ mesh: 0, scale: [-2, 1, 1] }],
    });
    expect(firstNormal((await load(files, ALL)).mesh)).toEqual(near(...normalize([-1, 2, 0])));
  });

  test('normals follow joints', async () => {
    const files = glb({
      attributes: { NORMAL: 3, JOINTS_0: 4, WEIGHTS_0: 5 },
      data: [
        ['VEC3', each([1, 0, 0])],
        ['VEC4', each([0, 0, 0, 0]), 5121],
        ['VEC4', each([1, 0, 0, 0])],
      ],
      nodes: [
        { mesh: 0, skin: 0 },
        { rotation: [0, 0, Math.SQRT1_2, Math.SQRT1_2], translation: [7, 8, 9] },
      ],
      skins: [{ joints: [1] }],
    });
    expect(firstNormal((await load(files, ALL)).mesh)).toEqual(near(0, 1, 0));
  });

  const own = (tangent) => ({
    attributes: { NORMAL: 3, TANGENT: 4 },
    data: [
      ['VEC3', each([0, 0, 1])],
      ['VEC4', each(tangent)],
    ],
  });
  const mirrored = { nodes: [{ mesh: 0, scale: [-1, 1, 1] }] };
  test.each([
    ['by its coordinates', {}, [0.48, 0.8, -0.36]],
    ['by tangents that agree with them', own([1, 0, 0, 1]), [0.48, 0.8, -0.36]],
    ['by left-handed tangents', own([1, 0, 0, -1]), [0.48, 0.8, 0.36]],
    ['mirrored, by its coordinates', mirrored, [-0.48, 0.8, -0.36]],
    ['mirrored, by tangents', { ...mirrored, ...own([1, 0, 0, 1]) }, [-0.48, 0.8, -0.36]],
  ])('a normal map that leans right and up is placed %s', async (_, json, normal) => {
    expect(await frontOf(glb({ material: { normalTexture: { index: 0 } }, ...json }), 'normals')).toEqual(
      near(...normal),
    );
  });

  test('an occlusion map has its own strength, coordinates and transform', async () => {
    const extensions = { KHR_texture_transform: { offset: [0.5, 0] } };
    const files = glb({
      material: { occlusionTexture: { index: 1, strength: 0.5, texCoord: 1, extensions } },
      attributes: { TEXCOORD_1: 3 },
      data: [['VEC2', each([0.75, 0.5])]],
    });
    expect(await frontOf(files, 'occlusion', 2)).toEqual(near(0.5 + 45 / 255));
  });

  test('emission is the factor times the map times the strength, and nothing without a factor', async () => {
    const material = {
      emissiveTexture: { index: 2 },
      extensions: { KHR_materials_emissive_strength: { emissiveStrength: 4 } },
    };
    expect(await frontOf(glb({ material: { ...material, emissiveFactor: [0.5, 1, 1] } }), 'emission')).toEqual(
      near(2, 0, 0),
    );
    expect(mapsOf(await load(glb({ material }), ALL))).toBeUndefined();
  });

  test('a map that is lost or unreadable is a note', async () => {
    const material = { normalTexture: { index: 0 }, emissiveFactor: [1, 1, 1], emissiveTexture: { index: 3 } };
    const asset = await load({ ...glb({ material }), 'n.tga': 'no picture' }, ALL);
    expect(mapsOf(asset)).toBeUndefined();
    expect(asset.notes).toEqual([
      expect.stringMatching(/^cannot read the normal map "n.tga": .*; going on without it$/),
      'cannot find the emission map "lost.png"; going on without it',
    ]);
  });

  test.each([
    [undefined, []],
    [{ emission: true }, ['red.tga']],
    [{ normals: true }, ['n.tga', 'grey.tga']],
  ])('with %j, the pictures that are read are %j', async (surface, pictures) => {
    const maps = { normalTexture: { index: 0 }, occlusionTexture: { index: 1 }, emissiveTexture: { index: 2 } };
    const lookup = memoryLookup(glb({ material: { ...maps, emissiveFactor: [1, 1, 1] } }));
    const paths = [];
    const asset = await loadMesh(
      'a.glb',
      { ...lookup, read: (path) => paths.push(path) && lookup.read(path) },
      { surface },
    );
    expect(paths).toEqual(['a.glb', ...pictures]);
    expect(asset.pose(0).normals !== undefined).toBe(surface?.normals === true);
  });
});

describe('OBJ', () => {
  const POINTS = 'v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n';
  const withMtl = (mtl, more = '') =>
    load({ 'a.obj': `mtllib a.mtl\nusemtl m\n${objText(BOX)}${more}`, 'a.mtl': `newmtl m\n${mtl}\n`, ...IMAGES }, ALL);

  test('corners take their normals, and one that does not exist is none', async () => {
    const { mesh } = await load({ 'a.obj': `${POINTS}vn 0 0 1\nvn 0 1 1\nf 1//1 2//-1 3//9 4//x\n` }, ALL);
    expect([...mesh.normals]).toEqual([0, 0, 1, 0, 1, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0]);
  });

  test('smoothing groups count, unless there is only "s off"', async () => {
    const smoothingOf = async (...groups) =>
      (await load({ 'a.obj': POINTS + groups.map((name) => `s ${name}\nf 1 2 3\n`).join('') }, ALL)).mesh.smoothing;
    expect([...(await smoothingOf(7, 'off', 900, 7))].filter((_, vertex) => vertex % 3 === 0)).toEqual([1, 0, 2, 1]);
    expect(await smoothingOf('off', 0)).toBeUndefined();
  });

  test.each(['norm -bm 0.5 n.tga', 'map_Bump -bm 0.5 n.tga', 'norm -bm 0.5 n.tga\nbump grey.tga'])(
    '%j is a normal map',
    async (mtl) => {
      const { normal } = mapsOf(await withMtl(mtl));
      expect([normal.factor, firstTexel(normal)]).toEqual([
        [0.5, 0.5, 1],
        [189, 173, 230],
      ]);
    },
  );

  test.each(['grey.tga', 'red.tga'])('the bump map %s is none', async (name) => {
    const asset = await withMtl(`map_Bump ${name}`);
    expect([mapsOf(asset), asset.notes]).toEqual([
      undefined,
      [`left out the bump map "${name}", as it is no normal map`],
    ]);
  });

  test.each([
    ['Ke 1 0.5 0', [1, 0.214, 0]],
    ['Ke 4 2 0', [4, 0.856, 0]],
    ['Ke 1 1 1', [1, 1, 1]],
    ['Ke 1e60 0 1e60', [2 ** 20, 0, 2 ** 20]],
    ['Ke 0 0 0\nmap_Ke red.tga', [1, 1, 1]],
    ['map_Ke red.tga\nKe 0 0 0', [1, 1, 1]],
    ['map_Ke red.tga\nKe 0 1 0', [0, 1, 0]],
  ])('%j emits', async (mtl, factor) => {
    expect(mapsOf(await withMtl(mtl)).emission.factor).toEqual(near(...factor));
  });

  test('black emits nothing, and neither does the same grey on every painted material', async () => {
    expect(mapsOf(await withMtl('Ke 0 0 0'))).toBeUndefined();
    const second = 'usemtl n\nf 1 2 3\n';
    const washed = await withMtl('Kd 1 0 0\nKe 1 1 1\nnewmtl n\nKe 1 1 1', second);
    expect([mapsOf(washed).emission, washed.notes]).toEqual([
      undefined,
      [expect.stringContaining("exporter's default")],
    ]);
    expect(mapsOf(await withMtl('Kd 1 0 0\nKe 1 1 1\nnewmtl n', second)).emission).toBeDefined();
  });

  test('a map has its own placement', async () => {
    const { mesh } = await withMtl('map_Kd red.tga\nmap_Ke -o 0.25 0 0 red.tga');
    expect([mesh.uvs[0], mesh.mapUvs.emission[0]]).toEqual([0.5, 0.75]);
  });
});

describe('3DS and ASC', () => {
  const pair = { ...BOX, faces: BOX.faces.slice(0, 2) };
  const ofFaces = ({ mesh }) => [...mesh.smoothing].filter((_, vertex) => vertex % 3 === 0);

  test('groups follow their faces into materials, and an object with none goes by angle', async () => {
    const scene = [
      material3ds('m'),
      object3ds('a', { ...BOX, faces: BOX.faces.slice(0, 3) }, { materials: { m: [1] }, smoothing: [3, 2 ** 31, 0] }),
      object3ds('b', pair, { smoothing: [0, 0] }),
    ];
    expect(ofFaces(await load({ 'a.3ds': file3ds(scene) }, ALL))).toEqual([3, 0, 2 ** 31, BY_ANGLE, BY_ANGLE]);
    expect(ofFaces(await load({ 'a.asc': ascText(pair, ['RED']) }, ALL))).toEqual([3, 0]);
  });

  test.each([
    ['a percentage', chunk(0xa084, chunk(0x30, u16(50))), [0.5, 0, 0]],
    ['a float', chunk(0xa084, chunk(0x31, f32(0.25))), [0.25, 0, 0]],
    ['a flag', chunk(0xa080), [1, 0, 0]],
    ['a colour in the flag', chunk(0xa080, chunk(0x11, u8(0, 255, 0))), [0, 1, 0]],
    ['a map', map3ds(0xa33d, 'red.tga', chunk(0x30, u16(75))), [0.75, 0.75, 0.75]],
    ['black in the flag', chunk(0xa080, chunk(0x11, u8(0, 0, 0))), undefined],
    ['0 per cent', chunk(0xa084, chunk(0x30, u16(0))), undefined],
  ])('self-illumination as %s', async (_, setting, factor) => {
    const asset = await load({ 'a.3ds': simple3ds({ rgb: [255, 0, 0] }, TRIANGLE, setting), ...IMAGES }, ALL);
    expect(mapsOf(asset)?.emission.factor).toEqual(factor);
  });
});

describe('MD2 and MD3', () => {
  test('an MD2 is smooth all over', async () => {
    const { mesh } = await load({ 'a.md2': md2File(BOX, { skins: ['red.tga'] }), ...IMAGES }, ALL);
    const [x, y] = detailAt(voxelize(mesh, fitGrid([mesh], { size: 8 })), 'normals', 1, 1, 0);
    expect(Math.max(x, y)).toBeLessThan(-0.3);
  });

  test('each frame of an MD3 has its own normals', async () => {
    const file = md3File([{ ...BOX, shader: 'red', normal: (frame) => [64, 64 * frame] }], { frames: 2 });
    const { pose } = await load({ 'a.md3': file, ...IMAGES }, ALL);
    expect([0, 1].map(pose).map(firstNormal)).toEqual([near(1, 0, 0), near(0, 1, 0)]);
  });

  test("a player's tags turn the normals of what they carry", async () => {
    const tipped = () => [
      [0, 0, 8],
      [0, 0, -1],
      [0, 1, 0],
      [1, 0, 0],
    ];
    const lower = md3File([{ ...BOX, name: 'l_legs' }], { frames: 6, tags: { tag_torso: tipped } });
    const { mesh } = await load(
      { ...playerFiles('models/players/bob'), 'models/players/bob/lower.md3': lower },
      ALL,
      'models/players/bob',
    );
    expect([firstNormal(mesh), [...mesh.normals.slice(-3)]]).toEqual([near(0, 0, 1), near(1, 0, 0)]);
  });

  const SKIN = '{ map grey.tga }';
  test.each([
    ['an added stage', `${SKIN} { map red.tga blendFunc add rgbGen const ( 0.4 1 1 ) }`, [102, 0, 0]],
    ['a flare', '{ map red.tga blendFunc add }', [255, 0, 0]],
    [
      'what moves behind a window',
      `${SKIN} { map red.tga blendFunc add tcMod scroll 1 0 } { map pane.tga blendFunc blend }`,
      [204, 0, 0],
    ],
    ['what moves over all of the skin', `${SKIN} { map red.tga blendFunc add tcMod scroll 1 0 }`, undefined],
    ['a reflection', `${SKIN} { map red.tga blendFunc add tcGen environment }`, undefined],
    ['a highlight', `${SKIN} { map red.tga blendFunc GL_SRC_ALPHA GL_ONE alphaGen lightingSpecular }`, undefined],
    ['a lit stage', `${SKIN} { map red.tga blendFunc add rgbGen lightingDiffuse }`, undefined],
  ])('the emission of %s', async (_, stages, texel) => {
    const files = {
      'a.md3': md3File([{ ...BOX, shader: 'look' }]),
      'a.shader': `look { ${stages} }`,
      'pane.tga': tga([9, 9, 9, 51]),
    };
    const emission = mapsOf(await load({ ...files, ...IMAGES }, ALL))?.emission;
    expect(emission && firstTexel(emission)).toEqual(texel);
  });
});
