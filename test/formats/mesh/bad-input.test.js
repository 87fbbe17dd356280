import { describe, expect, test } from 'vitest';
import { VoxtoolError } from '../../../src/core/errors.js';
import {
  ascText,
  file3ds,
  glbFile,
  load,
  material3ds,
  md2File,
  md3File,
  node3ds,
  object3ds,
  objText,
  stlFile,
  TRIANGLE,
  tga,
} from '../../support/mesh-files.js';

const NODES = [node3ds('o'), node3ds('o', { parent: 0, position: [1, 2, 3], turn: [1, 0, 0, 1], scale: [1, 2, 1] })];
const TEXTURED = {
  materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
  textures: [{ source: 0 }],
  images: [{ uri: 's.tga' }],
};

const BUILDERS = {
  '3ds': (shape) =>
    file3ds(
      [
        material3ds('m', { rgb: [1, 2, 3], skin: 's.tga' }),
        object3ds('o', shape, { materials: { m: [...shape.faces.keys()] } }),
      ],
      NODES,
    ),
  md2: (shape) => md2File(shape, { skins: ['s.tga'], gl: shape.faces.map((face) => [3, ...face]) }),
  md3: (shape) => md3File([{ ...shape, shader: 's.tga' }], { frames: 2 }),
  stl: stlFile,
  glb: (shape) => glbFile(shape, TEXTURED),
  asc: (shape) => Buffer.from(ascText(shape, ['RED'])),
  obj: (shape) => Buffer.from(objText(shape)),
};

/** Loading must give a sound mesh, in every frame, or our own error. */
async function outcomeOf(files, path) {
  try {
    const { frames, pose } = await load({ ...files, 's.tga': tga([1, 2, 3]) }, {}, path);
    for (const { positions, uvs = [], triangles, triangleMaterials, materials } of frames.map((_, frame) =>
      pose(frame),
    )) {
      expect([...positions, ...uvs, ...materials.flatMap(({ colour }) => colour)].every(Number.isFinite)).toBe(true);
      expect(triangles.every((vertex) => vertex * 3 < positions.length)).toBe(true);
      expect(triangleMaterials.filter((place) => place < materials.length).length * 3).toBe(triangles.length);
    }
    return 'loaded';
  } catch (error) {
    if (!(error instanceof VoxtoolError)) throw error;
    return `${error.file}: ${error.message}`;
  }
}

describe.each(Object.entries(BUILDERS))('%s', (extension, build) => {
  const path = `a.${extension}`;
  const good = build(TRIANGLE);
  const outcome = (bytes) => outcomeOf({ [path]: bytes });

  test('is known by its content under any name', async () => {
    expect(await outcomeOf({ 'a.bin': good })).toBe('loaded');
  });

  test('refuses an empty file, a foreign file and a mesh without faces', async () => {
    expect(await outcome(new Uint8Array())).toBe(`${path}: the file is empty`);
    expect(await outcome('<html>Not found</html>'.repeat(9))).toMatch(`${path}: `);
    expect(await outcome(build({ ...TRIANGLE, faces: [] }))).toMatch(`${path}: it has no faces`);
  });

  test.skipIf(extension === 'stl')('refuses a vertex that does not exist', async () => {
    const shape = {
      ...TRIANGLE,
      uvs: extension === 'md2' ? [...TRIANGLE.uvs, [0, 0]] : TRIANGLE.uvs,
      faces: [[0, 1, 3]],
    };
    expect(await outcome(build(shape))).toMatch(/uses vertex \d, but there are only 3/);
  });

  test.skipIf(extension.startsWith('md'))('refuses coordinates that are not finite', async () => {
    for (const bad of [Number.NaN, Number.POSITIVE_INFINITY, 1e39]) {
      expect(await outcome(build({ ...TRIANGLE, points: TRIANGLE.points.with(1, [0, bad, 0]) }))).toMatch(
        'not a finite number',
      );
    }
  });

  test('refuses every truncation that loses geometry', async () => {
    const needed = { asc: Buffer.from(good).indexOf(' AB:'), obj: good.length - 3 }[extension] ?? good.length;
    for (let length = 0; length < needed; length++) expect(await outcome(good.subarray(0, length))).not.toBe('loaded');
  });
});

test('says when a path is no mesh, is a folder or does not exist', async () => {
  const files = { 'notes/a.txt': 'hello' };
  expect(await outcomeOf(files, 'notes/a.txt')).toMatch('not a mesh');
  expect(await outcomeOf(files, 'notes')).toMatch('it is a folder');
  expect(await outcomeOf(files, 'b.3ds')).toBe('b.3ds: there is no such file');
});
