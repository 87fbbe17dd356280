import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as fbx from '../../support/fbx-files.js';
import { boxShape, cornersOf, faceColours, load, skinColours, TRIANGLE, tga } from '../../support/mesh-files.js';

const { geometry, layer, material, model, object, texture } = fbx;

const RED = tga([255, 0, 0]);
const LIT = { surface: { normals: true, emission: true } };
const TIPS = { points: [0, 1, 2].map((tip) => [0, 1, 2].map((axis) => Number(axis === tip))), faces: [[0, 1, 2]] };
const SQUARE = { points: [...TRIANGLE.points, [4, 2, 1]], faces: [...TRIANGLE.faces, [1, 3, 2]] };

const open = (roots, { file, options, beside } = {}) =>
  load({ 'a.fbx': fbx.fbxBinary(roots, file), ...beside }, options);
const painted = (paint, layers) => [model('m', {}, geometry(TRIANGLE, layers), paint)];
const corners = async (roots, file) => cornersOf((await open(roots, { file })).mesh).join(' ');

describe.each([
  ['binary', fbx.fbxBinary],
  ['64-bit', (roots, file) => fbx.fbxBinary(roots, { version: 7500, ...file })],
  ['text', fbx.fbxText],
])('a %s file', (_, write) => {
  const roots = painted(material('a "b"', {}, ['DiffuseColor', texture('C:\\gone\\red.tga', {}, RED)]));

  test('gives its faces, texture coordinates and embedded skin, whatever it is called', async () => {
    const { mesh, format, notes } = await load({ model: write(roots) });

    expect([format, notes, mesh.materials[0].name]).toEqual(['FBX', [], 'a "b"']);
    expect(cornersOf(mesh)).toEqual(TRIANGLE.points);
    expect(cornersOf(mesh, 'uvs').join(' ')).toBe('0,1 1,1 0,0.25');
    expect(skinColours(mesh)).toEqual([[255, 0, 0]]);
  });

  test('is refused when cut anywhere inside a section', async () => {
    const whole = Buffer.from(write(roots));
    for (let length = 30; length < whole.length - 2; length += 37) {
      await expect(load({ 'a.fbx': whole.subarray(0, length) })).rejects.toThrow(/^damaged FBX file.*truncated/);
    }
  });

  test('of no known version is damaged', async () => {
    await expect(load({ 'a.fbx': write(roots, { version: 0x2020_1c84 }) })).rejects.toThrow('damaged FBX file');
  });

  test('of version 6 is refused by that name', async () => {
    await expect(load({ 'a.fbx': write(roots, { version: 6100 }) })).rejects.toThrow('it is FBX version 6.1');
  });
});

test('binary and text give the same mesh', async () => {
  const point = fc.array(fc.double({ min: -99, max: 99, noNaN: true }), { minLength: 3, maxLength: 3 });
  const property = fc.asyncProperty(point, point, async (angles, corner) => {
    const roots = [model('m', { 'Lcl Rotation': angles }, geometry(boxShape([100, 100, 100], corner)))];
    expect(cornersOf((await load({ a: fbx.fbxText(roots) })).mesh)).toEqual(cornersOf((await open(roots)).mesh));
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

test('a changed bit in a deflated list is found', async () => {
  const bytes = Buffer.from(fbx.fbxBinary([model('m', {}, geometry(TRIANGLE))]));
  const start = bytes.indexOf('Vertices') + 21;
  for (let at = start + 2; at < start + bytes.readUint32LE(start - 4) - 5; at++) {
    const changed = bytes.map((byte, place) => (place === at ? byte ^ 16 : byte));
    await expect(load({ 'a.fbx': changed })).rejects.toThrow('damaged FBX file');
  }
});

describe('nodes', () => {
  test.each([
    ['turn about x first', { 'Lcl Rotation': [90, 0, 90] }, '0,1,0 0,0,1 1,0,0'],
    ['turn in their own order', { 'Lcl Rotation': [90, 0, 90], RotationOrder: 5 }, '0,0,1 -1,0,0 0,-1,0'],
    ['turn by the pre-rotation last', { 'Lcl Rotation': [90, 0, 0], PreRotation: [0, 0, 90] }, '0,1,0 0,0,1 1,0,0'],
    ['undo the post-rotation', { PostRotation: [0, 0, 90] }, '0,-1,0 1,0,0 0,0,1'],
    ['may have those switched off', { PreRotation: [0, 0, 90], RotationActive: 0 }, '1,0,0 0,1,0 0,0,1'],
    ['turn about a pivot', { 'Lcl Rotation': [0, 0, 90], RotationPivot: [1, 0, 0] }, '1,0,0 0,-1,0 1,-1,1'],
    ['scale about a pivot', { 'Lcl Scaling': [2, 2, 2], ScalingPivot: [1, 0, 0] }, '1,0,0 -1,2,0 -1,0,2'],
    [
      'turn the scaling offset, and not the rotation offset',
      { 'Lcl Rotation': [0, 0, 90], ScalingOffset: [1, 0, 0], RotationOffset: [5, 0, 0] },
      '5,2,0 4,1,0 5,1,1',
    ],
    ['mirror', { 'Lcl Scaling': [-1, 1, 1], 'Lcl Translation': [0, 0, 3] }, '-1,0,3 0,1,3 0,0,4'],
  ])('%s', async (_, props, expected) => {
    expect(await corners([model('m', props, geometry(TIPS))])).toBe(expected);
  });

  test('share a mesh, and keep a geometric transform from their children', async () => {
    const mesh = geometry(TIPS);
    const props = { GeometricTranslation: [10, 0, 0], 'Lcl Translation': [0, 5, 0] };

    expect(await corners([model('a', props, mesh, model('b', {}, mesh))])).toBe(
      '11,5,0 10,6,0 10,5,1 1,5,0 0,6,0 0,5,1',
    );
  });

  test.each([
    [0, '2,2,0 1,0,0 2,0,1'],
    [1, '2,1,0 0,0,0 2,0,1'],
    [2, '2,1,0 1,0,0 2,0,1'],
  ])("inherit a parent's scale in way %i, which the template may state", async (way, expected) => {
    const child = model('b', { 'Lcl Translation': [1, 0, 0], 'Lcl Rotation': [0, 0, 90] }, geometry(TIPS));
    const file = { templates: { Model: { InheritType: way } } };

    expect(await corners([model('a', { 'Lcl Scaling': [2, 1, 1] }, child)], file)).toBe(expected);
  });

  test('that are hidden, or are a coarser level of detail, are left out with a note', async () => {
    const at = (x) => model('m', { 'Lcl Translation': [x, 0, 0] }, geometry(TIPS));
    const levels = object('Model', 'levels', 'LodGroup', { children: [at(1), at(2)] });
    const { mesh, notes } = await open([model('off', { Visibility: 0 }, at(3)), levels]);

    expect(cornersOf(mesh).join(' ')).toBe('2,0,0 1,1,0 1,0,1');
    expect(notes).toEqual(['took only the finest level of detail', 'left out 1 hidden object']);
  });

  test('that lie too deep inside one another are refused', async () => {
    const top = Array.from({ length: 1000 }).reduce((inner) => model('n', {}, inner), model('m', {}, geometry(TIPS)));

    await expect(load({ a: fbx.fbxText([top]) })).rejects.toThrow('1,001 nodes inside one another');
  });

  test('that are their own parents are refused', async () => {
    const inner = model('b', {}, geometry(TIPS));
    inner.children.push(['', model('a', {}, inner)]);

    await expect(open([inner])).rejects.toThrow('a node is its own parent');
  });
});

describe('axes and units', () => {
  const roots = [model('m', {}, geometry(TIPS))];

  test("are the file's own, in metres", async () => {
    const settings = { UpAxis: 2, FrontAxis: 1, FrontAxisSign: -1, UnitScaleFactor: 50 };
    const { mesh } = await open(roots, { file: { settings } });

    expect(mesh.axes).toEqual({ up: 'z', front: '-y' });
    expect(cornersOf(mesh).join(' ')).toBe('0.5,0,0 0,0.5,0 0,0,0.5');
  });

  test('that are left-handed do not mirror the model', async () => {
    expect(await corners(roots, { settings: { CoordAxisSign: -1 } })).toBe('-1,0,0 0,1,0 0,0,1');
  });

  test('far from the origin lose no detail', async () => {
    const far = { ...TIPS, points: TIPS.points.map(([x, y, z]) => [x + 1e9, y, z]) };

    expect(await corners([model('m', {}, geometry(far))])).toBe('1,0,0 0,1,0 0,0,1');
  });
});

describe('meshes', () => {
  test('have concave polygons cut inside their outline', async () => {
    const points = ['000', '210', '400', '240'].map((point) => [...point].map(Number));
    const { mesh } = await open([model('m', {}, geometry({ points, faces: [[0, 1, 2, 3]] }))]);
    const tips = cornersOf(mesh).map((point) => point.join(''));

    expect(tips.sort()).toEqual(['000', '210', '210', '240', '240', '400']);
  });

  test.each([
    ['sRGB', 'FBX SDK', 128],
    ['linear from Blender', 'Blender (stable FBX IO)', 188],
  ])('have a material for each polygon, whose colour is %s', async (_, creator, half) => {
    const mesh = geometry(SQUARE, [layer('Material', 'Materials', 'ByPolygon', [1, 0])]);
    const paints = [material('a', { DiffuseColor: [1, 0, 0] }), material('b', { DiffuseColor: [0, 0.502, 0] })];
    const asset = await open([model('m', {}, mesh, ...paints)], { file: { creator } });

    expect(faceColours(asset.mesh).join(' ')).toBe(`0,${half},0 255,0,0`);
  });

  test('have vertex colours, unless all are black', async () => {
    const colours = (values) => [layer('Color', 'Colors', 'ByVertice', values, { indices: [1, 0, 1] })];
    const withColours = (...values) => open([model('m', {}, geometry(TIPS, colours(values)))]);
    const black = await withColours([0, 0, 0, 1], [0, 0, 0, 1]);

    expect(cornersOf((await withColours([1, 0, 0, 1], [0, 0.5, 0, 1])).mesh, 'colours').join(' ')).toBe(
      '0,0.214,0 1,0,0 0,0.214,0',
    );
    expect([black.mesh.colours, black.notes]).toEqual([undefined, ['left out vertex colours that are all black']]);
  });

  test('have normals that turn with their node, or else smoothing groups', async () => {
    const normals = geometry(TIPS, [layer('Normal', 'Normals', 'ByPolygon', [1, 0, 0])]);
    const groups = geometry(SQUARE, [layer('Smoothing', 'Smoothing', 'ByPolygon', [1, 4])]);
    const turned = await open([model('m', { 'Lcl Rotation': [0, 0, 90] }, normals)], { options: LIT });

    expect(cornersOf(turned.mesh, 'normals').join(' ')).toBe('0,1,0 0,1,0 0,1,0');
    expect((await open([model('m', {}, groups)], { options: LIT })).mesh.smoothing.join('')).toBe('111444');
  });

  test('whose faces use what is not there are refused', async () => {
    await expect(corners([model('m', {}, geometry({ ...TIPS, faces: [[0, 1, 7]] }))])).rejects.toThrow('vertex 7');
    await expect(corners([model('m', {}, geometry({ ...TIPS, uvs: [[0, 0]] }))])).rejects.toThrow('too few');
  });
});

describe('textures', () => {
  const skinned = (...description) => painted(material('m', {}, ['DiffuseColor', texture(...description)]));

  test.each([
    ['tex\\red.tga', 'tex/red.tga'],
    ['D:\\art\\red.tga', 'textures/RED.TGA'],
    ['D:\\art\\red.tga', 'a.fbm/red.tga'],
  ])('named %s are found at %s', async (name, path) => {
    expect(skinColours((await open(skinned(name), { beside: { [path]: RED } })).mesh)).toEqual([[255, 0, 0]]);
  });

  test('of one name keep their own embedded images', async () => {
    const { mesh } = await open([...skinned('a.tga', {}, RED), ...skinned('a.tga', {}, tga([0, 0, 255]))]);

    expect(skinColours(mesh).join(' ')).toBe('255,0,0 0,0,255');
  });

  test.each(['.', 'a.fbm'])('that Blender calls "%s" go by the names of their images', async (folder) => {
    const [coat, boots] = [texture(folder, {}, RED), texture(folder)];
    coat.children[0][1].name = 'coat';
    boots.children[0][1].name = 'boots';
    const roots = [coat, boots].flatMap((one) => painted(material('m', {}, ['DiffuseColor', one])));
    const { mesh } = await open(roots, { beside: { 'boots.tga': tga([0, 0, 255]) } });

    expect(skinColours(mesh).join(' ')).toBe('255,0,0 0,0,255');
    await expect(open(roots)).rejects.toThrow('cannot find the skin "boots"');
  });

  test('that are missing are named', async () => {
    await expect(open(skinned('red.tga'))).rejects.toThrow('cannot find the skin "red.tga"');
  });

  test.each([
    ['FBX SDK', { Scaling: [2, 2, 1], Translation: [0.5, 0, 0] }, '0.5,1 2.5,1 0.5,-0.5'],
    ['Blender', { Scaling: [0.5, 0.5, 1], Rotation: [0, 0, -Math.PI / 2] }, '0,1 0,-1 -1.5,1'],
  ])('are placed as %s means it', async (creator, props, expected) => {
    const { mesh } = await open(skinned('red.tga', props, RED), { file: { creator } });

    expect(cornersOf(mesh, 'uvs').join(' ')).toBe(expected);
  });

  test('use their own set of texture coordinates, and may clamp', async () => {
    const paint = material('m', {}, ['Maya|baseColor', texture('red.tga', { UVSet: 'second', WrapModeV: 1 }, RED)]);
    const { mesh } = await open(painted(paint, [layer('UV', 'UV', 'AllSame', [0.25, 0.25], { set: 'second' })]));

    expect([cornersOf(mesh, 'uvs')[1].join(), mesh.materials[0].wrap]).toEqual(['0.25,0.75', ['repeat', 'clamp']]);
  });

  test.each([
    [['DiffuseColor'], undefined],
    [['DiffuseColor', 'TransparentColor'], 0.5],
  ])('in %s have the alpha cutoff %s', async (slots, cutoff) => {
    const holed = texture('a.tga', {}, tga([9, 9, 9, 255], [9, 9, 9, 0]));
    const { mesh } = await open(painted(material('m', {}, ...slots.map((slot) => [slot, holed]))));

    expect(mesh.materials[0].alphaCutoff).toBe(cutoff);
  });

  test('give light a normal map, and glow an emission', async () => {
    const props = { EmissiveColor: [1, 0, 0], EmissiveFactor: 3 };
    const paint = material('m', props, ['NormalMap', texture('n.tga', {}, tga([160, 128, 250]))]);
    const { normal, emission } = (await open(painted(paint), { options: LIT })).mesh.materials[0].maps;

    expect([normal.image.rgba[0], emission.factor]).toEqual([160, [3, 0, 0]]);
  });
});

describe('what voxtool lacks', () => {
  const skinned = geometry(TIPS, [], fbx.skin());
  const nurbs = model('n', {}, object('Geometry', '', 'NurbsSurface'));

  test.each([
    ['NURBS', nurbs],
    ['copies of a skinned', model('a', {}, skinned, model('b', {}, skinned))],
    ['constraints', object('Constraint', '', 'Aim')],
    ['vertex cache', object('Deformer', '', 'VertexCacheDeformer')],
    ['dual quaternion', object('Deformer', '', 'Skin', { records: [['SkinningType', ['DualQuaternion']]] })],
  ])('gets a note: %s', async (words, extra) => {
    const { notes } = await load({ a: fbx.fbxText([model('m', {}, geometry(TIPS)), extra]) });

    expect(notes).toEqual([expect.stringContaining(words)]);
  });

  test('is named if the file has nothing else', async () => {
    await expect(open([nurbs])).rejects.toThrow('it has only NURBS');
    await expect(open([object('Model', 'hips', 'LimbNode')])).rejects.toThrow('it has a skeleton, but no mesh');
  });
});
