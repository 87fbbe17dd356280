import { expect, test } from 'vitest';
import { describeMesh, isPlayerFolder, loadMesh, pickFrames } from '../../../src/formats/mesh/index.js';
import { memoryLookup } from '../../support/memory-lookup.js';
import {
  cornersOf,
  faceColours,
  load,
  md3File,
  playerFiles,
  skinColours,
  TRIANGLE,
  tga,
} from '../../support/mesh-files.js';

const [RED, GREEN, BLUE] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];
const IMAGES = {
  'game/art/red.tga': tga(RED),
  'game/art/green.tga': tga(GREEN),
  'game/art/blue.tga': tga(BLUE),
  'game/art/holed.tga': tga(RED, [0, 0, 0, 0]),
};

/** A model with a surface for each shader name, in a game with one script. */
function loadShaded(shaders, script, options, shape = TRIANGLE) {
  const model = md3File(shaders.map((shader, i) => ({ ...shape, name: `s${i}`, shader })));
  return load({ 'game/models/box/a.md3': model, 'game/Scripts/a.shader': script, ...IMAGES }, options);
}

test('reads several surfaces and frames, and passes over empty surfaces', async () => {
  const surfaces = [
    { ...TRIANGLE, shader: 'art\\RED.jpg' },
    { points: [], uvs: [], faces: [] },
    { ...TRIANGLE, shader: 'art/blue' },
  ];
  const model = md3File(surfaces, { frames: 2, move: ([x, y, z], frame) => [x, y, z - frame / 4] });
  const { mesh, pose, notes } = await load({ 'game/models/a.md3': model, ...IMAGES });
  expect([cornersOf(mesh).slice(3), cornersOf(mesh, 'uvs').slice(3)]).toEqual([TRIANGLE.points, TRIANGLE.uvs]);
  expect(cornersOf(pose(1))[5]).toEqual([0, 2, 0.75]);
  expect([skinColours(mesh), [...mesh.triangleMaterials], notes]).toEqual([[RED, BLUE], [0, 1], []]);
});

test.each([
  ['an environment map', '{ map art/blue.tga\ntcGen environment }\n{ map art/red.tga\nblendFunc blend }', RED],
  ['a lightmap', '{ map $lightmap }\n{ map art/red.tga blendFunc filter }', RED],
  ['a scrolling effect', '{ map art/blue\ntcMod scroll 1 1 }{ clampMap "art\\red.tga"\nblendFunc blend }', RED],
  ['a highlight', '{ map art/red }{ map art/blue\nblendFunc GL_SRC_ALPHA GL_ONE\nalphaGen lightingSpecular }', RED],
  ['later frames', '// { map art/blue }\n/* } */ { animMap 10 art/red.tga art/blue.tga }', RED],
  [
    'nothing, when a stage is painted on',
    '{ map art/red }{ map art/green\nblendFunc add\nrgbGen const ( 1 0.4 1 ) }',
    [255, 102, 0],
  ],
])("a shader's skin is found past %s", async (_, stages, rgb) => {
  const { mesh } = await loadShaded(['Box.tga'], `other { { map art/green } }\r\nBOX\r\n{\r\ncull none\r\n${stages}}`);
  expect(skinColours(mesh)).toEqual([rgb]);
});

test('a reflection alone is placed by the normals, and a sprite covers its square', async () => {
  const shiny = await loadShaded(
    ['a'],
    'a { { map art/blue tcGen environment } }',
    {},
    { ...TRIANGLE, normal: [32, 0] },
  );
  expect(cornersOf(shiny.mesh, 'uvs')[0]).toEqual([0.5, 0]);
  const square = {
    points: [...TRIANGLE.points, [4, 2, 1]],
    uvs: Array(4).fill([0, 0]),
    faces: [
      [0, 1, 2],
      [2, 1, 3],
    ],
  };
  const sprite = await loadShaded(['a'], 'a { deformVertexes autosprite\n{ map art/blue } }', {}, square);
  expect([...sprite.mesh.uvs]).toEqual([0, 0, 1, 0, 0, 1, 1, 1]);
});

test.each([
  ['art/holed', 'auto', undefined],
  ['art/holed', 'cutout', 0.5],
  ['tested', 'auto', 0.5],
  ['tested', 'ignore', undefined],
  ['blended', 'auto', 0.5],
  ['backed', 'auto', undefined],
])('alpha in %s with --alpha %s cuts at %s', async (shader, alpha, cutoff) => {
  const script = `tested { { map art/holed alphaFunc GE128 } } blended { { map art/holed blendFunc blend } }
    backed { { map art/blue tcGen environment } { map art/holed alphaFunc GE128 } }`;
  expect((await loadShaded([shader], script, { alpha })).mesh.materials[0].alphaCutoff).toBe(cutoff);
});

test('glowing and undrawn surfaces are left out, unless glow is all there is', async () => {
  const script = 'beam { { map art/holed blendFunc GL_ONE GL_ONE } } clip { surfaceparm nodraw }';
  const gun = await loadShaded(['beam', 'art/blue', 'clip'], script);
  expect([skinColours(gun.mesh), gun.mesh.positions.length]).toEqual([[BLUE], 9]);
  expect(gun.notes).toEqual([expect.stringMatching(/^left out .*: s0$/)]);
  expect(skinColours((await loadShaded(['beam', 'art/blue', 'clip'], script, { alpha: 'ignore' })).mesh)).toEqual([
    RED,
    BLUE,
  ]);
  const [flash] = (await loadShaded(['beam'], script)).mesh.materials;
  expect([flash.alphaCutoff, flash.skin.rgba[3], flash.skin.rgba[7]]).toEqual([0.5, 255, 0]);
  await expect(loadShaded(['clip'], script)).rejects.toThrow('no faces that its shaders draw');
});

test('a white image with a constant colour needs no skin', async () => {
  const { mesh } = await loadShaded(['a'], 'a { { map $whiteimage\nrgbGen const ( 1 0.4 0 ) } }');
  expect(faceColours(mesh)).toEqual([[255, 102, 0]]);
});

test('reads each script and skin once for all the models of a lookup', async () => {
  const model = md3File([{ ...TRIANGLE, shader: 'a' }]);
  const files = memoryLookup({
    'game/a.md3': model,
    'game/b/b.md3': model,
    'game/scripts/a.shader': 'a { { map art/red } }',
    ...IMAGES,
  });
  const reads = [];
  const lookup = { ...files, read: (path) => reads.push(path) && files.read(path) };
  for (const path of ['game/a.md3', 'game/b/b.md3']) await loadMesh(path, lookup);
  expect(reads).toEqual(['game/a.md3', 'game/scripts/a.shader', 'game/art/red.tga', 'game/b/b.md3']);
});

test('.skin files come before the names in the model', async () => {
  const files = {
    'game/gun_1.md3': md3File([
      { ...TRIANGLE, name: 'Body_1', shader: 'art/green' },
      { ...TRIANGLE, name: 'grip', shader: 'art/green' },
    ]),
    'game/gun_default.skin': 'tag_flash,\n\nBODY ,\t"art/red.tga" // new\ngrip,',
    'game/gun_Cold.skin': 'body,art/blue.tga\ngrip,nodraw',
    ...IMAGES,
  };
  expect(skinColours((await load(files)).mesh)).toEqual([RED, GREEN]);
  for (const skin of ['cold', 'game/gun_cold.skin'])
    expect(skinColours((await load(files, { skin })).mesh)).toEqual([BLUE]);
  await expect(load(files, { skin: 'hot' })).rejects.toMatchObject({
    hint: "The model's skin sets are: cold, default.",
  });
});

test('without a default set, another is a guess for surfaces that have nothing', async () => {
  const { mesh, notes } = await load({
    'game/a.md3': md3File([TRIANGLE]),
    'game/a_cold.skin': 'body,art/blue',
    ...IMAGES,
  });
  expect([skinColours(mesh), notes]).toEqual([[BLUE], ['took game/a_cold.skin, as there is no default skin set']]);
});

test.each(['', ' \r\n', 'tag_head,\n// to do'])('a .skin file of %j is ignored with a note', async (text) => {
  const files = (shader) => ({ 'game/a.md3': md3File([{ ...TRIANGLE, shader }]), 'game/a.skin': text, ...IMAGES });
  const note = 'ignored a.skin, as it names no skins';
  const { mesh, notes } = await load(files('art/green'));
  expect([skinColours(mesh), notes]).toEqual([[GREEN], [note]]);
  expect((await describeMesh('game/a.md3', memoryLookup(files('art/green')))).notes).toEqual([note]);
  await expect(load(files('gone'))).rejects.toThrow(new RegExp(`cannot find the skin "gone".*; ${note}$`));
});

const FOLDER = 'models/players/bob';
const PLAYER = playerFiles(FOLDER);

/** The lowest corner of the legs, the torso and the head. */
const partsAt = (mesh) => [0, 36, 72].map((corner) => cornersOf(mesh)[corner].join());

test('a player is joined at its tags, and stands idle by default', async () => {
  const { mesh, format, frames, defaultFrame } = await load(PLAYER, {}, FOLDER);
  expect([format, frames.length, defaultFrame]).toEqual(['MD3 player', 9, 8]);
  expect(partsAt(mesh)).toEqual(['4,-1,0', '2,1,8', '3,2,14']);
  expect(skinColours(mesh)).toEqual([GREEN, GREEN, GREEN]);
  expect([FOLDER, 'models', `${FOLDER}/head.md3`].map((path) => isPlayerFolder(path, memoryLookup(PLAYER)))).toEqual([
    true,
    false,
    false,
  ]);
});

test("a player's animations move the body, the torso or the legs", async () => {
  const asset = await load(PLAYER, {}, FOLDER);
  const lastOf = (name) => partsAt(asset.pose(pickFrames(asset, name).at(-1)));
  expect(lastOf('death1')).toEqual(['0,-1,0', '-2,-2,8', '-1,-1,14']);
  expect(lastOf('attack')).toEqual(['4,-1,0', '2,0,8', '3,1,14']);
  expect(lastOf('LEGS_RUN')).toEqual(['3,-1,0', '1,1,8', '2,2,14']);
});

test('a tag turns what it carries', async () => {
  const tags = {
    tag_torso: () => [
      [0, 0, 8],
      [0, 1, 0],
      [-1, 0, 0],
      [0, 0, 1],
    ],
  };
  const files = {
    ...PLAYER,
    [`${FOLDER}/lower.md3`]: md3File([{ ...TRIANGLE, name: 'l_legs' }], { tags }),
    [`${FOLDER}/animation.cfg`]: '',
  };
  const { pose, notes } = await load(files, {}, FOLDER);
  expect(cornersOf(pose(1))[3]).toEqual([2, -3, 8]);
  expect(notes.join()).toContain('animation.cfg');
});

test.each(['red', 'RED', `${FOLDER}/upper_red.skin`])('the skin %s dresses the whole player', async (skin) => {
  expect(skinColours((await load(PLAYER, { skin }, FOLDER)).mesh)).toEqual([RED, RED, RED]);
});

test('the legs alone have their rows moved past the frames of the torso', async () => {
  const { animations } = await describeMesh(`${FOLDER}/lower.md3`, memoryLookup(PLAYER));
  expect(animations.find(({ name }) => name === 'run')).toEqual({ name: 'run', first: 2, count: 3, rate: 15 });
  expect(animations.map(({ name }) => name)).not.toContain('attack');
});

test("other models' rows are named by their comments", async () => {
  const files = { 'a.md3': md3File([TRIANGLE], { frames: 3 }), 'animation.cfg': '0 1 0 20 // Fire\n1 9 0 10' };
  const { animations } = await describeMesh('a.md3', memoryLookup(files));
  expect(animations.map(({ name, count }) => [name, count])).toEqual([
    ['fire', 1],
    ['animation2', 2],
  ]);
});

test('a part that is damaged or lacks its tag is named', async () => {
  const upper = `${FOLDER}/upper.md3`;
  for (const bytes of [PLAYER[upper].subarray(0, 500), md3File([TRIANGLE])]) {
    await expect(load({ ...PLAYER, [upper]: bytes }, {}, FOLDER)).rejects.toMatchObject({
      code: 'damaged',
      file: upper,
    });
  }
});

test("a player's empty .skin file is named in the error that it causes", async () => {
  const lookup = memoryLookup({ ...PLAYER, [`${FOLDER}/head_default.skin`]: '' });
  await expect(loadMesh(FOLDER, lookup)).rejects.toThrow('ignored head_default.skin, as it names no skins');
});
