// The readers as a user meets them, through the convert command.
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readKvx } from '../../../src/formats/voxel/kvx.js';
import { modelFromKvx } from '../../../src/formats/voxel/kvx-model.js';
import { workspace } from '../../support/cli.js';
import {
  ascText,
  boxShape,
  chunk,
  f32,
  glbFile,
  md2File,
  md3File,
  mergeShapes,
  objText,
  playerFiles,
  simple3ds,
  stlFile,
  tga,
} from '../../support/mesh-files.js';
import { colouredVoxels } from '../../support/meshes.js';

const BOX = boxShape([0, 0, 0], [8, 4, 2]);
const COLOURS = {
  white: [255, 255, 255],
  red: [255, 0, 0],
  green: [0, 255, 0],
  blue: [0, 0, 255],
  orange: [255, 128, 0],
};

/** A written KVX's size, and its voxels under the name of their colour. */
function inspect(folder, name) {
  const model = modelFromKvx(readKvx(folder.read(name)));
  const voxels = {};
  for (const { at, rgb } of colouredVoxels(model)) {
    const colour =
      Object.keys(COLOURS).find((key) => COLOURS[key].every((value, i) => Math.abs(value - rgb[i]) < 8)) ?? 'other';
    voxels[colour] ??= [];
    voxels[colour].push(at);
  }
  return { size: model.size, colours: Object.keys(voxels).sort(), voxels };
}

/** A white hub with a red arm 20 long on +X, a green one of 14 on +Y and a blue one of 8 on +Z. */
const ARMS = [
  [
    [-2, -2, -2],
    [2, 2, 2],
  ],
  [
    [2, -1, -1],
    [20, 1, 1],
  ],
  [
    [-1, 2, -1],
    [1, 14, 1],
  ],
  [
    [-1, -1, 2],
    [1, 1, 8],
  ],
].map(([min, max], i) => boxShape(min, max, [(i + 0.5) / 4, 0.5]));
const AXIS = mergeShapes(ARMS);
const eachFace = (...values) => values.flatMap((value) => Array(12).fill(value));

const AXIS_FILES = {
  'axis.tga': tga(COLOURS.white, COLOURS.red, COLOURS.green, COLOURS.blue),
  'axis.3ds': simple3ds({ skin: 'axis.tga' }, AXIS),
  'axis.asc': ascText(AXIS, eachFace('r255g255b255a0', 'r255g0b0a0', 'r0g255b0a0', 'r0g0b255a0')),
  'axis.stl': stlFile(AXIS, { words: eachFace(0xffff, 0xfc00, 0x83e0, 0x801f) }),
  'axis.md2': md2File(AXIS, { skins: ['axis.tga'] }),
  'axis.md3': md3File([{ ...AXIS, shader: 'axis' }]),
  'axis.obj': `mtllib axis.mtl\nusemtl m\n${objText(AXIS)}`,
  'axis.mtl': 'newmtl m\nmap_Kd axis.tga',
  'axis.glb': glbFile(AXIS, {
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ uri: 'axis.tga' }],
  }),
};

test.each([
  ['3ds', '+x -y -z'],
  ['asc', '+x -y -z'],
  ['stl', '+x -y -z'],
  ['md2', '+y +x -z'],
  ['md3', '+y +x -z'],
  ['obj', '+x -z +y'],
  ['glb', '+x -z +y'],
])('the red, green and blue arms of axis.%s point along %s', (extension, expected) => {
  const folder = workspace(AXIS_FILES);
  expect(folder.run('convert', `axis.${extension}`, '--size', 22).status).toBe(0);
  const { voxels } = inspect(folder, 'axis.kvx');
  const middleOf = (points) => [0, 1, 2].map((axis) => points.reduce((sum, at) => sum + at[axis], 0) / points.length);
  const directions = ['red', 'green', 'blue'].map((colour) => {
    const step = middleOf(voxels[colour]).map((value, axis) => value - middleOf(voxels.white)[axis]);
    return step.map((part, axis) => (Math.abs(part) > 2 ? (part > 0 ? '+' : '-') + 'xyz'[axis] : '')).join('');
  });
  expect(directions.join(' ')).toBe(expected);
});

test.each([
  ['.', 'art/boxes/box.3ds'],
  ['art/boxes', 'box.3ds'],
  ['other', '../art/boxes/box.3ds'],
])('a skin with a Windows path is found from the folder %s, and the guess is told', (cwd, model) => {
  const folder = workspace({
    'art/boxes/box.3ds': simple3ds({ skin: '..\\SKINS\\Paint.PNG' }, BOX),
    'art/boxes/paint.tga': tga(COLOURS.red),
    'other/paint.tga': tga(COLOURS.blue),
  });
  const { status, stderr } = folder.runWith({ cwd }, 'convert', model, '--size', 8);
  expect([status, inspect(folder, 'art/boxes/box.kvx').colours]).toEqual([0, ['red']]);
  expect(stderr).toMatch(/took .*paint\.tga/);
});

test("the game's root is found above the working folder", () => {
  const folder = workspace({
    'game/models/box/box.md3': md3File([{ ...BOX, shader: 'box' }]),
    'game/scripts/box.shader': 'box { { map textures/paint.jpg } }',
    'game/textures/Paint.TGA': tga(COLOURS.green),
  });
  expect(folder.runWith({ cwd: 'game/models/box' }, 'convert', 'box.md3', '--size', 8).status).toBe(0);
  expect(inspect(folder, 'game/models/box/box.kvx').colours).toEqual(['green']);
});

test('a missing skin gives no output, until it is supplied or allowed', () => {
  const folder = workspace({
    'art/box.3ds': simple3ds({ rgb: COLOURS.blue, skin: 'absent.pcx' }, BOX),
    'mine.tga': tga(COLOURS.red),
  });
  const { status, stderr } = folder.run('convert', 'art/box.3ds');
  expect([status, folder.files('art')]).toEqual([1, ['box.3ds']]);
  expect(stderr).toMatch(/box\.3ds.*absent\.pcx.*looked in .*art.*--skin.*--allow-missing-skins/s);
  folder.run('convert', 'art/box.3ds', '--size', 8, '--skin', 'mine.tga', '-o', 'supplied.kvx');
  expect(
    folder.run('convert', 'art/box.3ds', '--size', 8, '--allow-missing-skins', '-o', 'allowed.kvx').stderr,
  ).toContain('absent.pcx');
  expect(['supplied.kvx', 'allowed.kvx'].map((name) => inspect(folder, name).colours)).toEqual([['red'], ['blue']]);
});

test('float colours, decimal commas and negative indices convert', () => {
  const folder = workspace({
    'floats.3ds': simple3ds({}, BOX, chunk(0xa020, chunk(0x10, f32(1, 0.5, 0)))),
    'commas.asc': ascText(boxShape([0, 0, 0], [1.5, 0.75, 0.375]))
      .replaceAll('.', ',')
      .replaceAll('\n', '\r\n'),
    'negative.obj': 'v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf -4 -3 -2\nf -4 -2 -1\nf -4 -1 -3\nf -3 -1 -2\n',
  });
  expect(folder.run('convert', 'floats.3ds', 'commas.asc', 'negative.obj').status).toBe(0);
  expect(inspect(folder, 'floats.kvx').colours).toEqual(['orange']);
  expect(inspect(folder, 'commas.kvx').size).toEqual([64, 32, 16]);
  const { size, voxels } = inspect(folder, 'negative.kvx');
  const reach = voxels.other.map(([x, y, z]) => x + y + (63 - z));
  expect([size, Math.min(...reach)]).toEqual([[64, 64, 64], 0]);
  expect(Math.abs(Math.max(...reach) - 63)).toBeLessThanOrEqual(2);
});

test("a player's folder converts as one figure, on disk and in a PK3", () => {
  const files = playerFiles('models/players/bob');
  const members = Object.entries(files).map(([name, content]) => [name, new Uint8Array(Buffer.from(content))]);
  const folder = workspace({ ...files, 'paks/pak0.pk3': zipSync(Object.fromEntries(members)) });
  expect(folder.run('convert', 'models/players/bob', '--scale', 1, '-o', 'disk.kvx').status).toBe(0);
  expect(folder.run('convert', 'paks/pak0.pk3/models/players/bob', '--scale', 1, '--skin', 'red').status).toBe(0);
  expect(inspect(folder, 'disk.kvx')).toMatchObject({ size: [8, 6, 16], colours: ['green'] });
  expect(inspect(folder, 'bob.kvx')).toMatchObject({ size: [8, 6, 16], colours: ['red'] });
});

test('bad files are each named with their cause, and give no output', () => {
  const halves = Object.entries(AXIS_FILES)
    .filter(([name]) => !/tga|mtl|obj/.test(name))
    .map(([name, content]) => [
      `cut-${name.slice(-3)}.${name.slice(-3)}`,
      content.slice(0, content.length / 2),
      'truncated',
    ]);
  const cases = [
    ...halves,
    ['empty.3ds', '', 'empty'],
    ['foreign.md2', '<html>Not found</html>', 'IDP2'],
    ['faceless.obj', 'v 0 0 0\n', 'no faces'],
    ['stray.3ds', simple3ds({}, boxShape([0, 0, 0], [1, Number.NaN, 1])), 'not a finite number'],
  ];
  const folder = workspace(Object.fromEntries(cases));
  const { status, stderr } = folder.run('convert', ...cases.map(([name]) => name));
  expect([status, folder.files().length]).toEqual([1, cases.length]);
  for (const [name, , cause] of cases) expect(stderr).toMatch(new RegExp(`${name}.*${cause}`));
  expect(stderr).not.toMatch(/^\s+at /m);
});

test.each(['base/pak0.pk3/models/a.md3', 'base/models/loose.md3'])(
  '%s takes its shader and skin from the other packs of its game, the last one first',
  (path) => {
    const model = md3File([{ ...BOX, shader: 'models/painted' }]);
    const script = new TextEncoder().encode('models/painted\n{\n{\nmap textures/paint.tga\n}\n}\n');
    const folder = workspace({
      'base/pak0.pk3': zipSync({ 'models/a.md3': model, 'scripts/a.shader': script }),
      'base/pak1.pk3': zipSync({ 'textures/paint.tga': tga(COLOURS.red) }),
      'base/pak2.pk3': zipSync({ 'Textures/Paint.tga': tga(COLOURS.green) }),
      'base/pak3.pk3': 'PK\x03\x04 and no more',
      'base/models/loose.md3': model,
    });
    expect(folder.run('convert', path, '--size', 8, '-o', 'a.kvx').status).toBe(0);
    expect(inspect(folder, 'a.kvx').colours).toEqual(['green']);
  },
);
