// Clips in a project, and from the command.

import { expect, test, vi } from 'vitest';
import { builtinPalette } from '../../src/assets/builtin-palette.js';
import { readArchive } from '../../src/formats/archive/memory.js';
import { buildMod, cellPosition, convert, readArt, readModel, writeModel } from '../../src/library/index.js';
import { makeRecordedModel } from '../../src/node/workers/make-model.js';
import { workspace } from '../support/cli.js';
import { boxShape, objText, tga } from '../support/mesh-files.js';
import { onDisk } from '../support/packs.js';
import { POST_CLIPS, postGlb } from '../support/rig-files.js';
import { standInGame } from '../support/stand-in-game.js';

const SKINNED = {
  'post.glb': postGlb(POST_CLIPS, {
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ uri: 's.tga' }],
  }),
  's.tga': tga([200, 90, 20]),
};

/** A hop and a fall of two frames each. The fall ends two voxels deep in the floor. */
function project(game, target) {
  const slots = game === 'doom' ? ['sprite = "POSTA"', 'sprite = "POSTC"'] : ['tile = 100', 'tile = 102'];
  const models = ['Hop', 'Fall'].map(
    (clip, at) => `[[model]]\nsource = "post.glb"\nframes = "${clip}"\n${slots[at]}\n`,
  );
  const top = `game = "${game}"\ntargets = ["${target}"]\ngame-dir = "game"\n[defaults]\nsize = 16\nsamples = 2\n`;
  return onDisk({ ...standInGame(game), ...SKINNED, 'voxtool.toml': top + models.join('') });
}

/** The row that is on the floor, by the table in docs/placement.md. Blood sets a centred sprite down by its tile. */
const FLOOR_ROWS = [
  ['duke3d', 'eduke32', (pivot, height) => [pivot + height / 2]],
  ['sw', 'raze', (pivot, height) => [pivot + height / 2]],
  ['doom', 'gzdoom', (pivot) => [pivot]],
  ['sw', 'dos', (pivot, height, { offset }) => [2 * pivot + offset[1], pivot + height / 2 + offset[1]]],
  ['blood', 'dos', (pivot, height, tile) => [pivot + tile.height / 2, height / 2 + tile.height / 2]],
];

test.each(FLOOR_ROWS)('in %s for %s, every clip has its feet on the floor', async (game, target, floorRows) => {
  const { root, lookup } = project(game, target);
  const [{ files }] = (await buildMod(root, lookup)).mods;
  const all = files.flatMap((file) => (/\.(zip|pk3|rff)$/i.test(file.name) ? readArchive(file.bytes) : file));
  const art = all.find(({ name }) => name === 'TILES000.ART');
  const models = all.filter(({ name }) => /(?<!stock)\.kvx$/i.test(name)).map(({ bytes }) => readModel(bytes).model);
  const heights = models.map(({ size, pivot, cells }, at) => {
    const bottom = 1 + Math.max(...Array.from(cells, (cell) => cellPosition(size, cell)[2]));
    return floorRows(pivot[2], size[2], art && readArt(art.bytes).tiles[100 + at]).map((row) => row - bottom);
  });
  expect(heights).toEqual([0, 4, 0, -2].map((height) => heights[0].map(() => height)));
});

test('in Blood, the ports set each clip down by a fallback that ends at its feet', async () => {
  const { root, lookup } = project('blood', 'eduke32');
  const entries = readArchive((await buildMod(root, lookup)).mods[0].files[0].bytes);
  const withExtension = (end) =>
    entries.filter(({ name }) => name.endsWith(end)).map(({ bytes }) => Buffer.from(bytes));
  const offsets = [...String(withExtension('.def')).matchAll(/yoffset (-?\d+)/g)].map(([, offset]) => offset);
  const floors = withExtension('.kvx').map(
    (kvx, at) => readModel(kvx).model.pivot[2] + withExtension('.png')[at].readUInt32BE(20) / 2 - offsets[at],
  );
  // The hop's grid starts 4 rows above the post, and the fall's at its top.
  expect(floors).toEqual([20, 20, 16, 16]);
});

test('a build warns when hiding a part gives one clip another scale', async () => {
  const nodes = [{ mesh: 0 }, { name: 'Hat', mesh: 0, translation: [0, 2, 0] }];
  const entry = (keys, tile) => `[[model]]\nsource = "post.glb"\ntile = ${100 + tile}\n${keys}\n`;
  const entries = ['frame = "Hop"', 'frame = "Fall"', 'frame = "Fall"\nhide = "Hat"', 'frame = "Hop"\nsize = 5'];
  const { root, lookup } = onDisk({
    ...standInGame('sw'),
    'post.glb': postGlb(POST_CLIPS, { nodes, scenes: [] }),
    'voxtool.toml': `game = "sw"\ngame-dir = "game"\n[defaults]\nsize = 10\n${entries.map(entry).join('')}`,
  });
  expect((await buildMod(root, lookup)).warnings).toMatchObject([
    { line: 13, message: expect.stringContaining('25% larger than in "Hop"; give both scale = 1 ') },
  ]);
});

test('a build reads a figure and its skin once for all of its clips, and each depends on both', async () => {
  const { lookup, at } = onDisk(SKINNED);
  const disk = { ...lookup, read: vi.fn(lookup.read) };
  const make = (options) =>
    makeRecordedModel({ source: at('post.glb'), target: 'raze', drawScale: 1, options }, builtinPalette(), disk);
  const skinReads = () => disk.read.mock.calls.filter(([path]) => path === at('s.tga')).length;
  await make({ frames: 'Hop', size: 4 });
  const { outcome, named } = await make({ frames: 'Fall', samples: 3, size: 6 });
  expect([outcome.value.pieces.length, skinReads()]).toEqual([3, 1]);
  expect([...named.answers.keys()]).toEqual(expect.arrayContaining([`read ${at('s.tga')}`, `read ${at('post.glb')}`]));
  expect((await make({ frames: 'Fall', hide: 'gun' })).outcome.problem.message).toContain('no part is named "gun"');
});

test('a project takes the options of clips, parts and sequences as keys', async () => {
  const { root, lookup } = onDisk({
    'post.glb': postGlb(POST_CLIPS, {
      nodes: [
        { name: 'Post', mesh: 0 },
        { name: 'Gun', mesh: 0, translation: [4, 0, 0] },
      ],
      scenes: [],
    }),
    'flag/1.obj': objText(boxShape([0, 0, 0], [1, 1, 1])),
    'flag/2.obj': objText(boxShape([0, 0, 0], [3, 1, 1])),
    'voxtool.toml': `game = "duke3d"\ntargets = ["raze"]\npalette = "builtin"\nmodel = [
      { source = "post.glb", tile = 100, frame = "Hop", time = 1, hide = "Gun" },
      { source = "post.glb", tile = 101, frames = "Stride", samples = 2, root-motion = "keep", only = ["Post"] },
      { source = "flag", tile = 103, sequence = true, animate = "forward" },
    ]\n[defaults]\nscale = 1`,
  });
  const entries = readArchive((await buildMod(root, lookup)).mods[0].files[0].bytes);
  const sizes = entries.flatMap(({ name, bytes }) =>
    name.endsWith('.kvx') ? String(readModel(bytes).model.size) : [],
  );
  expect(sizes.sort()).toEqual(['2,2,10', '2,8,8', '2,8,8', '3,1,1', '3,1,1']);
});

test('the command lists clips and parts, and writes the frames that the library makes', async () => {
  const nodes = ['Post', 'Gun', 'Hat'].map((name, x) => ({ name, mesh: 0, translation: [x, 0, 0] }));
  const w = workspace({ 'post.glb': postGlb(POST_CLIPS, { nodes, scenes: [] }) });
  expect(w.run('info', 'post.glb').stdout).toMatch(/clip +Hop +2 s\n.*Stride +2 s\n.*Fall +1 s\n +part +Post +12 tri/);

  const flags = '--frames fall --samples 2 --hide Gun --hide Hat --size 8 -o out --json'.split(' ');
  const [{ clip }] = w.run('convert', 'post.glb', ...flags).json;
  const options = { frames: 'Fall', samples: 2, only: 'Post', size: 8 };
  const made = await convert(w.path('post.glb'), onDisk({}).lookup, options);
  expect([clip, w.files('out')]).toEqual([made.clip, ['post000.kvx', 'post001.kvx']]);
  expect(w.read('out/post001.kvx')).toEqual(writeModel(made.models[1].model, { format: 'kvx' }));
});

test('the command takes its inputs as a sequence, which is named as they are', () => {
  const tower = (height) => objText(boxShape([0, 0, 0], [1, height, 1]));
  const w = workspace({ 'up_10.obj': tower(3), 'up_9.obj': tower(2) });
  expect(w.run('convert', 'up_*.obj', '--sequence', '--scale', 1, '-o', 'out').status).toBe(0);
  const voxelsIn = (name) => `${name} ${readModel(w.read(`out/${name}`)).model.cells.length}`;
  expect(w.files('out').map(voxelsIn)).toEqual(['up000.kvx 2', 'up001.kvx 3']);
});

test('no frame of a sequence is replaced by an output, nor blamed for another', () => {
  const frame = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n';
  const w = workspace({ 'f000.obj': frame, 'f001.obj': frame });
  const { status } = w.run('convert', 'f000.obj', '--sequence', '--format', 'obj', '--size', 2);
  expect([status, w.text('f001.obj'), w.files()]).toEqual([1, frame, ['f000.obj', 'f001.obj']]);
  w.write('f001.obj', `${frame}f 1 2 9`);
  expect(w.run('convert', 'f000.obj', '--sequence').stderr).toMatch(/^error: f\*\.obj: f001\.obj:5: /);
});
