import { describe, expect, test } from 'vitest';
import { describeMesh } from '../../../src/formats/mesh/index.js';
import { convert } from '../../../src/library/index.js';
import * as fbx from '../../support/fbx-files.js';
import { memoryLookup } from '../../support/memory-lookup.js';
import * as mesh from '../../support/mesh-files.js';

const { TRIANGLE, boxShape, load, objText } = mesh;
const at = (x) => ({ ...TRIANGLE, points: TRIANGLE.points.map((point) => [x + point[0], point[1], point[2]]) });
/** The x at which each triangle starts. */
const shown = async (files, options) =>
  mesh.cornersOf((await load(files, options)).mesh).flatMap(([x], corner) => (corner % 3 ? [] : x));

const PARTS = Object.entries({ Body: at(0), Sword: at(10), Shield: at(20) });
const vertices = (word, { points }) => points.map((point) => `${word} ${point.join(' ')}\n`).join('');
const inText = (write) => PARTS.map(([name, shape]) => write(name, shape)).join('');

describe.each(
  Object.entries({
    'objects.obj': inText((name, shape) => `o ${name}\n${vertices('v', shape)}f -3 -2 -1\n`),
    'groups.obj': inText((name, shape) => `g ${name}\n${vertices('v', shape)}f -3 -2 -1\n`),
    'a.3ds': mesh.file3ds(PARTS.map(([name, shape]) => mesh.object3ds(name, shape))),
    'a.asc': inText((name, shape) => mesh.ascText(shape).replace('"o"', `"${name}"`)),
    'a.stl': inText(
      (name, shape) =>
        `solid ${name}\nfacet normal 0 0 1\nouter loop\n${vertices('vertex', shape)}endloop\nendfacet\nendsolid\n`,
    ),
    'a.md3': mesh.md3File(PARTS.map(([name, shape]) => ({ name, shader: 's.tga', ...shape }))),
    'a.glb': mesh.glbFile(TRIANGLE, {
      nodes: PARTS.map(([name], place) => ({ name, mesh: 0, translation: [10 * place, 0, 0] })),
      scenes: undefined,
    }),
  }),
)('the parts of %s', (path, content) => {
  const files = { [path]: content, 's.tga': mesh.tga([1, 2, 3]) };

  test('are listed, and chosen by name or glob in any letter case', async () => {
    const { parts } = await describeMesh(path, memoryLookup(files));
    expect(parts.map(({ name }) => name.toLowerCase())).toEqual(['body', 'sword', 'shield']);
    expect(await shown(files, { hide: 'sword' })).toEqual([0, 20]);
    expect(await shown(files, { only: ['Body', 'Shield'] })).toEqual([0, 20]);
    expect(await shown(files, { only: 'S*', hide: '*ield' })).toEqual([10]);
  });
});

describe('choosing parts', () => {
  const FIGURE = {
    'a.glb': mesh.glbFile(TRIANGLE, {
      materials: [{ name: 'cloth' }, { name: 'steel', pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
      textures: [{ source: 0 }],
      images: [{ uri: 'lost.png' }],
      meshes: [0, 1].map((material) => ({
        name: `Cube.00${material}`,
        primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, material }],
      })),
      nodes: [
        { name: 'Body', mesh: 0 },
        { name: 'hand', children: [2] },
        { name: 'Sword [old]', mesh: 1, translation: [10, 0, 0] },
      ],
      scenes: [{ nodes: [0, 1] }],
    }),
  };

  test.each(['Sword [old]', 'Cube.001', 'hand', 'steel'])(
    '%s hides the sword, whose skin is not needed',
    async (hide) => expect(await shown(FIGURE, { hide })).toEqual([0]),
  );

  test("a part is listed under its node's name", async () => {
    expect((await describeMesh('a.glb', memoryLookup(FIGURE))).parts).toEqual([
      { name: 'Body', triangles: 1, within: ['Cube.000'], materials: ['cloth'] },
      { name: 'Sword [old]', triangles: 1, within: ['Cube.001', 'hand'], materials: ['steel'] },
    ]);
  });

  test.each([
    [{ hide: 'swrod' }, 'no part is named "swrod"', 'Did you mean "Sword [old]"?'],
    [{ only: 'Bdoy' }, 'no part is named "Bdoy"', 'Did you mean "Body"?'],
    [{ only: 'Body,hand' }, 'no part is named "Body,hand"', 'Give each name by itself.'],
    [{ hide: '*' }, 'leave nothing of it', 'lists them'],
  ])('%j is refused', async (options, message, hint) => {
    await expect(load(FIGURE, options)).rejects.toMatchObject({
      message: expect.stringContaining(message),
      hint: expect.stringContaining(hint),
    });
  });

  test.each([
    ['a.stl', mesh.stlFile(TRIANGLE)],
    ['a.md2', mesh.md2File(TRIANGLE)],
  ])('%s names no parts, and says so', async (path, bytes) => {
    await expect(load({ [path]: bytes }, { hide: 'gun' })).rejects.toThrow('no part is named "gun"');
  });

  test("a player's parts go by their file too", async () => {
    const { mesh: legless } = await load(mesh.playerFiles('bob'), { hide: 'lower' }, 'bob');
    expect(Math.min(...mesh.cornersOf(legless).map(([, , z]) => z))).toBe(8);
  });

  test('what is hidden has no say in the size', async () => {
    const lookup = memoryLookup({
      'a.obj': `o Box\n${objText(boxShape([0, 0, 0], [2, 4, 1]))}o Sky\nv 99 0 0\nf 1 7 9`,
    });
    expect((await convert('a.obj', lookup, { size: 8, hide: 'Sky' })).models[0].model.size).toEqual([4, 2, 8]);
  });
});

describe.each(
  Object.entries({
    OBJ: (opacity) => ({ 'a.obj': `usemtl m\n${objText(TRIANGLE)}`, 'a.mtl': `newmtl m\nd ${opacity}` }),
    '3DS': (opacity) => ({
      'a.3ds': mesh.simple3ds({}, TRIANGLE, mesh.chunk(0xa050, mesh.chunk(0x30, mesh.u16(100 - 100 * opacity)))),
    }),
    glTF: (opacity) => ({
      'a.glb': mesh.glbFile(TRIANGLE, {
        meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
        materials: [{ name: 'm', alphaMode: 'BLEND', pbrMetallicRoughness: { baseColorFactor: [1, 1, 1, opacity] } }],
      }),
    }),
    "Blender's FBX": (Opacity) => fbxWith({ Opacity, TransparencyFactor: 1 - Opacity, TransparentColor: [0, 0, 0] }),
    "Maya's FBX": (opacity) => fbxWith({ TransparencyFactor: 1, TransparentColor: [0, 1 - opacity, 0] }),
  }),
)('a material of %s', (_, filesOf) => {
  test('gets a note if it is translucent', async () => {
    expect((await load(filesOf(0.5))).notes).toEqual([expect.stringMatching(/^translucent.*: m$/)]);
    expect((await load(filesOf(1))).notes).toEqual([]);
  });
});

function fbxWith(properties) {
  return { 'a.fbx': fbx.fbxBinary([fbx.model('o', {}, fbx.geometry(TRIANGLE), fbx.material('m', properties))]) };
}

describe('a sequence', () => {
  const tower = (height) => boxShape([0, 0, 0], [1, height, 1]);
  const FILES = {
    'd/up_10.obj': objText(mesh.mergeShapes([tower(2), boxShape([0, 2, 0], [1, 5, 1])])),
    'd/up_2.obj': objText(tower(3)),
    'd/UP_1.obj': objText(tower(2)),
    'd/down_1.obj': objText(tower(1)),
  };
  const voxelsIn = async (path, options, files = FILES) => {
    const { models, notes } = await convert(path, memoryLookup(files), { sequence: true, scale: 1, ...options });
    return { models, notes, counts: models.map(({ model }) => model.cells.length) };
  };

  test('is the files that are numbered like one, in counting order, on one grid, whatever their faces', async () => {
    const { models, counts, notes } = await voxelsIn('d/up_2.obj');
    expect([counts, notes]).toEqual([[2, 3, 5], [expect.stringContaining('a frame may be missing')]]);
    expect(models.map(({ frame, model }) => `${frame} ${model.size} ${model.pivot}`)).toEqual(
      [0, 1, 2].map((frame) => `${frame} 1,1,5 0.5,0.5,2.5`),
    );
  });

  test('is all of a folder, with a note if they are not named alike', async () => {
    expect(await voxelsIn('d')).toMatchObject({ counts: [1, 2, 3, 5], notes: [expect.stringContaining('not named')] });
  });

  test('is the files that a script lists, or some of its frames', async () => {
    const sequenceFiles = ['d/up_10.obj', 'd/UP_1.obj'];
    expect(await voxelsIn('up', { sequenceFiles })).toMatchObject({ counts: [2, 5], notes: [] });
    expect((await voxelsIn('d/up_2.obj', { frames: '1-2' })).counts).toEqual([3, 5]);
    await expect(voxelsIn('up', { sequenceFiles: [] })).rejects.toMatchObject({ code: 'usage' });
    await expect(voxelsIn('up', { sequenceFiles: 'd/up_2.obj' })).rejects.toMatchObject({ code: 'usage' });
  });

  test('names the frame that is damaged', async () => {
    const files = { ...FILES, 'd/up_3.obj': 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9' };
    await expect(voxelsIn('d/up_2.obj', {}, files)).rejects.toMatchObject({ file: 'd/up_3.obj' });
  });

  test.each([
    ['a missing skin', { 'a2.3ds': mesh.simple3ds({ skin: 'lost.tga' }) }, {}],
    ['nothing left to show', { 'a2.3ds': mesh.file3ds([mesh.object3ds('Sky', TRIANGLE)]) }, { hide: 'Sky' }],
  ])('names the frame with %s', async (_, second, options) => {
    const files = { 'a1.3ds': mesh.simple3ds({}, tower(1)), ...second };
    await expect(voxelsIn('a1.3ds', options, files)).rejects.toMatchObject({ file: 'a2.3ds' });
  });

  test.each([
    ['1.obj 3.obj 5.obj', []],
    ['1.obj 2.obj 4.obj', [expect.stringContaining('skip from 2.obj to 4.obj')]],
    ['run/1.obj walk/1.obj', [expect.stringContaining('several folders, such as run and walk')]],
  ])('of %s has the notes %j', async (names, notes) => {
    const sequenceFiles = names.split(' ');
    const files = Object.fromEntries(sequenceFiles.map((name) => [name, objText(tower(1))]));
    expect((await voxelsIn('a', { sequenceFiles }, files)).notes).toEqual(notes);
  });

  test('of voxel files is refused as that', async () => {
    await expect(voxelsIn('a1.vox', {}, { 'a1.vox': 'VOX ' })).rejects.toThrow('these are voxel files');
  });

  test('reads a skin once for all frames', async () => {
    const frame = mesh.simple3ds({ skin: 's.tga' }, tower(1));
    const lookup = memoryLookup({ 'a1.3ds': frame, 'a2.3ds': frame, 's.tga': mesh.tga([9, 9, 9]) });
    const reads = [];
    await convert(
      'a1.3ds',
      { ...lookup, read: (path) => reads.push(path) && lookup.read(path) },
      { sequence: true, size: 2 },
    );
    expect(reads).toEqual(['a1.3ds', 'a2.3ds', 's.tga']);
  });
});
