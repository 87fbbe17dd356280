import { expect, test } from 'vitest';
import { option } from '../../../src/core/option-names.js';
import { describeMesh } from '../../../src/formats/mesh/index.js';
import { memoryLookup } from '../../support/memory-lookup.js';
import {
  ascText,
  faceColours,
  file3ds,
  load,
  material3ds,
  object3ds,
  simple3ds,
  skinColours,
  stlFile,
  TRIANGLE,
  tga,
} from '../../support/mesh-files.js';

const [RED, BLUE] = [
  [255, 0, 0],
  [0, 0, 255],
];
const MODEL = '/game/models/box/a.3ds';

test.each([
  ['WOOD.TGA', '/game/models/box/Wood.tga', false],
  ['..\\SKINS\\Wood.TGA', '/game/models/skins/wood.tga', false],
  ['art/wood.tga', '/game/art/wood.tga', false],
  ['/elsewhere/wood.tga', '/elsewhere/wood.tga', false],
  ['wood.pcx', '/game/models/box/wood.tga', true],
  ['..\\SKINS\\Wood.TGA', '/game/models/box/wood.tga', true],
  ['C:\\Documents and Settings\\Me\\wood.tga', '/game/models/box/wood.tga', true],
  ['D:\\quake\\models\\shared\\wood.tga', '/game/models/shared/wood.tga', true],
  ['wood.tga', '/game/models/box/Textures/wood.tga', true],
  ['wood.tga', '/game/models/textures/wood.tga', true],
  ['crate-base.b', '/game/models/box/crate-base.tga', true],
  ['crate-bases.', '/game/models/box/crate-bases.tga', true],
  ['weathered_pl', '/game/models/box/weathered_planks.tga', true],
  ['WEATHERE.TGA', '/game/models/box/weathered_planks.tga', true],
  ['WEATHE~1.TGA', '/game/models/box/weathered_planks.tga', true],
])('finds %s at %s (a guess: %s)', async (name, path, isGuess) => {
  const { mesh, notes } = await load({
    [MODEL]: simple3ds({ skin: name }),
    [path]: tga(RED),
    '/game/models/box/a.tga': tga(BLUE),
  });
  expect(skinColours(mesh)).toEqual([RED]);
  expect(notes).toEqual(isGuess ? [`took ${path} for the skin "${name}"`] : []);
});

test('never follows a name onto a network share', async () => {
  const files = memoryLookup({ 'a.3ds': simple3ds({ skin: '\\\\server\\share\\wood.tga' }), 'wood.tga': tga(RED) });
  const asked = [];
  const { materials } = await describeMesh('a.3ds', { ...files, find: (path) => asked.push(path) && files.find(path) });
  expect(materials[0].skins[0].path).toBe('wood.tga');
  expect(asked.filter((path) => path.startsWith('//'))).toEqual([]);
});

const LOST = {
  [MODEL]: simple3ds({ rgb: [9, 8, 7], skin: 'absent.pcx' }),
  '/game/models/box/skins/other.tga': tga(BLUE),
};

test('a missing skin is an error that says where it was looked for, and the ways out', async () => {
  await expect(load(LOST)).rejects.toMatchObject({
    code: 'missing',
    file: MODEL,
    message:
      'cannot find the skin "absent.pcx" (looked in /game/models/box, and from there in skins, and from the current folder)',
    hint: expect.stringContaining(`${option('skin')}, or pass ${option('allowMissingSkins')}`),
  });
});

test("when allowed, a missing or damaged skin gives the material's colour and a note", async () => {
  const damaged = { ...LOST, '/game/models/box/absent.pcx': 'not a picture' };
  await expect(load(damaged)).rejects.toThrow('cannot read the skin /game/models/box/absent.pcx');
  for (const files of [LOST, damaged]) {
    const { mesh, notes } = await load(files, { allowMissingSkins: true });
    expect([faceColours(mesh), skinColours(mesh)]).toEqual([[[9, 8, 7]], [undefined]]);
    expect(notes).toEqual([expect.stringContaining('absent.pcx')]);
  }
});

test('describing a mesh reads no skin, and takes a missing one calmly', async () => {
  const description = await describeMesh(MODEL, memoryLookup(LOST));
  expect(description).toMatchObject({
    format: '3DS',
    triangles: 1,
    frames: ['still'],
    materials: [{ name: 'm', skins: [{ name: 'absent.pcx', status: 'missing' }] }],
  });
  const { materials } = await describeMesh(MODEL, memoryLookup({ ...LOST, '/game/models/box/absent.pcx': '' }));
  expect(materials[0].skins).toEqual([{ name: 'absent.pcx', status: 'found', path: '/game/models/box/absent.pcx' }]);
});

test('the skin option fills in missing skins, or else replaces them all', async () => {
  const scene = ['a', 'b'].flatMap((name) => [
    material3ds(name, { skin: `${name}.tga` }),
    object3ds(name, TRIANGLE, { materials: { [name]: [0] } }),
  ]);
  const files = { 'box/m.3ds': file3ds(scene), 'box/a.tga': tga(RED), 'mine.tga': tga(BLUE) };
  expect(skinColours((await load(files, { skin: 'mine.tga' })).mesh)).toEqual([RED, BLUE]);
  expect(skinColours((await load({ ...files, 'box/b.tga': tga(RED) }, { skin: 'mine.tga' })).mesh)).toEqual([
    BLUE,
    BLUE,
  ]);
  await expect(load(files, { skin: 'typo.tga', allowMissingSkins: true })).rejects.toThrow(
    `"typo.tga", which ${option('skin')} names`,
  );
});

test('the skin option covers a bare mesh only if it has texture coordinates', async () => {
  const options = { skin: 's.tga' };
  expect(skinColours((await load({ 'a.asc': ascText(TRIANGLE), 's.tga': tga(RED) }, options)).mesh)).toEqual([RED]);
  const { mesh, notes } = await load({ 'a.stl': stlFile(TRIANGLE), 's.tga': tga(RED) }, options);
  expect([skinColours(mesh), notes]).toEqual([[undefined], [expect.stringContaining(`${option('skin')} is not used`)]]);
});

test.each([
  [[255, 0], 'auto', 0.5],
  [[255, 0], 'ignore', undefined],
  [[9, 0], 'auto', undefined],
  [[9, 0], 'cutout', 0.5],
  [[255, 200], 'auto', undefined],
])('a skin with alphas %j and --alpha %s cuts at %s', async (alphas, alpha, cutoff) => {
  const { mesh } = await load(
    { 'a.3ds': simple3ds({ skin: 's.tga' }), 's.tga': tga(...alphas.map((a) => [...RED, a])) },
    { alpha },
  );
  expect(mesh.materials[0].alphaCutoff).toBe(cutoff);
});

test.each([
  ['art\\wood.tga', 'art/wood.tga'],
  ['C:\\Desktop\\WOOD.TGA', 'wood.tga'],
])('guesses that %s is %s, from the current folder', async (name, path) => {
  const { mesh, notes } = await load({ [MODEL]: simple3ds({ skin: name }), [path]: tga(RED) });
  expect([skinColours(mesh), notes]).toEqual([[RED], [`took ${path} for the skin "${name}"`]]);
});

test('prefers a skin near the model to one in the current folder', async () => {
  const files = { 'wood.tga': tga(BLUE), '/game/models/textures/wood.tga': tga(RED) };
  expect(skinColours((await load({ [MODEL]: simple3ds({ skin: 'wood.tga' }), ...files })).mesh)).toEqual([RED]);
});

/** A 3DS whose skin's name is these four bytes and `.tga`. */
function namingBytes(bytes) {
  const file = simple3ds({ skin: '####.tga' });
  file.set(bytes, Buffer.from(file).indexOf('####'));
  return file;
}

test.each([
  ['UTF-8', Buffer.from('éta'), 'éta', 0],
  ['Windows-1252', [0xe9, 0x74, 0xe9, 0x80], 'été€', 1],
  ['code page 437', [0x82, 0x74, 0x82, 0x73], 'étés', 1],
  ['Windows-1251', [0xff, 0xf9, 0xe8, 0xea], 'ящик', 1],
])('finds a skin that is named in %s', async (_, bytes, stem, guesses) => {
  const { mesh, notes } = await load({ 'a.3ds': namingBytes(bytes), [`${stem}.tga`]: tga(RED), 'b.tga': tga(BLUE) });
  expect([skinColours(mesh), notes.length]).toEqual([[RED], guesses]);
});

test('does not choose between two names that an unknown code page could spell', async () => {
  const files = { 'a.3ds': namingBytes([0xff, 0xf9, 0xe8, 0xea]), 'ящик.tga': tga(RED), 'стол.tga': tga(BLUE) };
  await expect(load(files)).rejects.toThrow('cannot find the skin');
});

test.each([
  ['DDS', 'DDS |'],
  ['AVIF', '0000ftypavif'],
  ['Photoshop', '8BPS'],
])('refuses a %s skin by name, whatever its extension', async (kind, start) => {
  const files = { 'a.3ds': simple3ds({ skin: 'a.png' }), 'a.png': start };
  await expect(load(files)).rejects.toThrow(`voxtool does not read ${kind} pictures`);
});

test('says that a picture under the name of a mesh is a picture', async () => {
  await expect(load({ 'a.stl': 'GIF89a' })).rejects.toThrow('it is a GIF picture, not a mesh');
});
