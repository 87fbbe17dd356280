import { readFileSync } from 'node:fs';
import { parse } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import * as library from '../../src/library/index.js';
import { lightnessOf } from '../../src/voxel/look.js';
import { repository, workspace } from '../support/cli.js';
import { memoryLookup } from '../support/memory-lookup.js';
import { ball, objOf } from '../support/meshes.js';
import { modelOf } from '../support/models.js';
import { GAME_PALETTE, standInGame } from '../support/stand-in-game.js';

const BALL = objOf(ball(1, 8));
const GREYS = { colours: Uint8Array.from({ length: 768 }, (_, at) => Math.floor(at / 3)) };
const greyKvx = (grey, step = 0) =>
  library.writeModel(
    modelOf([12, 12, 12], (x, y, z) => grey + step * ((x + y + z) % 2), { palette: GREYS }),
    { format: 'kvx' },
  );
const sample = (name) => readFileSync(repository('samples', name));
const PAINTED = { 'crate.3ds': sample('crate.3ds'), 'crate.png': sample('crate.png') };

describe('like', () => {
  const tile = { ...library.EMPTY_TILE, width: 16, height: 16, indices: new Uint8Array(256).fill(60) };
  const art = library.writeArt({ first: 0, tiles: [tile] });
  const lookup = memoryLookup({
    'dark.kvx': greyKvx(60),
    'rough.kvx': greyKvx(50, 24),
    'pack/a.kvx': greyKvx(20),
    'pack/more/b.kvx': greyKvx(60),
    'pack/c.kvx': greyKvx(200),
    'pack/damaged.kvx': 'no model',
    'game/TILES000.ART': art,
    'game/BLOOD.PAL': GREYS.colours,
    'game/stock.kvx': greyKvx(200),
    'loose/own.art': art,
    'empty/readme.txt': 'nothing',
  });
  const toneOf = (path, palette) => library.measureTone(path, lookup, palette);

  test('a pack gives the tone of its middle model, and a game that of its tiles', async () => {
    const dark = await toneOf('dark.kvx');
    expect(dark.exposure).toBeLessThan(-2);
    expect(dark.grain).toBe(0);
    expect((await toneOf('pack/c.kvx')).exposure).toBeGreaterThan(0);
    expect((await toneOf('rough.kvx')).grain).toBeGreaterThan(0.5);
    for (const path of ['pack', 'game', 'game/TILES000.ART']) expect(await toneOf(path)).toEqual(dark);
    expect(await toneOf('loose/own.art', GREYS)).toEqual(dark);
  });

  test.each([
    ['gone', 'no such file or folder'],
    ['empty', 'nothing here to measure'],
    ['empty/readme.txt', 'nothing here to measure'],
    ['loose/own.art', 'no palette beside the ART file'],
    ['pack/damaged.kvx', 'KVX'],
  ])('%s cannot be measured', async (path, cause) => {
    await expect(toneOf(path)).rejects.toThrow(cause);
  });

  test('prints plain options that give the same bytes, and yields to one beside it', () => {
    const folder = workspace({ 'ball.obj': BALL, 'pack/a.kvx': greyKvx(50, 8) });
    const convert = (...args) => folder.run('convert', 'ball.obj', '--size', 20, '--palette', 'builtin', ...args);
    const { stderr } = convert('--like', 'pack', '--contrast', 1.3, '-o', 'like.kvx');
    const [plain] = /--light soft --exposure -[\d.]+ --contrast 1.3 --grain [\d.]+$/m.exec(stderr);
    expect(convert(...plain.split(' '), '-o', 'plain.kvx').stderr).toBe('');
    convert('--light', 'soft', '-o', 'soft.kvx');
    expect(folder.read('like.kvx')).toEqual(folder.read('plain.kvx'));
    expect(folder.read('like.kvx')).not.toEqual(folder.read('soft.kvx'));
  });

  test('a build follows the pack, and says which keys pin it', () => {
    const project = (keys) =>
      `version = 1\nname = "lit"\ngame = "blood"\ntargets = ["raze"]\npalette = "builtin"\n[defaults]\n${keys}\n` +
      '[[model]]\nsource = "ball.obj"\ntile = 6000\nsize = 16\n';
    const folder = workspace({ 'mod/ball.obj': BALL, 'mod/voxtool.toml': project('like = "../pack"') });
    const build = () => ({ ...folder.run('build', 'mod'), zip: folder.read('mod/dist/raze/lit.zip') });
    folder.write('pack/readme.txt', 'nothing');
    expect(folder.run('build', 'mod').stderr).toMatch(/voxtool.toml:7.*nothing here to measure/);
    folder.write('pack/a.kvx', greyKvx(150));
    const light = build();
    folder.write('pack/a.kvx', greyKvx(50, 8));
    const dark = build();
    expect(dark.zip).not.toEqual(light.zip);
    folder.write('mod/voxtool.toml', project(/light = "soft".*/.exec(dark.stderr)[0].replaceAll(', ', '\n')));
    expect(build().zip).toEqual(dark.zip);
  });
});

describe('emission', () => {
  const lookup = memoryLookup({
    'lamp.obj': `mtllib lamp.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 2 0 0\nv 3 0 0\nv 2 1 0\nusemtl on\nf 1 2 3\nusemtl off\nf 4 5 6`,
    'lamp.mtl': 'newmtl on\nKd 0.8 0.8 0.8\nKe 1 0.6 0.1\nnewmtl off\nKd 1 0.6 0.1\n',
    ...standInGame('blood'),
  });
  const convert = async (options) => {
    const { models, notes } = await library.convert('lamp.obj', lookup, { size: 30, ...options });
    const { cells, size } = models[0].model;
    return { ...models[0].model, notes, isOn: (voxel) => library.cellPosition(size, cells[voxel])[0] < 15 };
  };

  test('stays lit through light and tone', async () => {
    const { colours } = await convert({ format: 'kv6', light: 'soft', exposure: -3 });
    const unlit = lightnessOf((await convert({ format: 'kv6' })).colours).at(-1);
    expect(lightnessOf(colours)[0]).toBeCloseTo(unlit, 2);
    expect(lightnessOf(colours).at(-1)).toBeLessThan(unlit - 0.15);
  });

  test.each([{}, { light: 'soft', fullbrights: true }])('is all that glows, with %o', async (options) => {
    const { indexed, isOn } = await convert({ ...options, glow: true, palette: GAME_PALETTE });
    expect([...indexed.indices].map((index) => index >= 240)).toEqual([...indexed.indices.keys()].map(isOn));
  });

  test.each([0.05, 0.3, 0.6, 1])("that is %f of a surface's own colour leaves it that colour", async (share) => {
    const lamp = memoryLookup({
      'lamp.obj': 'mtllib lamp.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl on\nf 1 2 3',
      'lamp.mtl': `newmtl on\nKd 1 0 1\nKe ${share} 0 ${share}\n`,
    });
    const [{ model }] = (await library.convert('lamp.obj', lamp, { format: 'kv6', size: 4, glow: true })).models;
    for (const [i, part] of [1, 0, 1].entries()) expect(model.colours[i]).toBeCloseTo(part, 3);
    expect(model).not.toHaveProperty('surface');
  });

  test('gets a note where nothing can glow', async () => {
    expect((await convert({ glow: true })).notes.join()).toContain('left unshaded');
    expect((await convert({ glow: true, palette: GREYS })).notes.join()).toContain('left unshaded');
  });
});

test('a voxel file that is enlarged gets the light of its own size', async () => {
  const lookup = memoryLookup({ 'cube.kvx': greyKvx(120) });
  const lit = async (size) => (await library.convert('cube.kvx', lookup, { light: 'hard', size })).models[0].model;
  expect((await lit(36)).indexed.indices).toEqual(library.resize(await lit(12), 36).indexed.indices);
});

test('options that ask for nothing change no byte', async () => {
  const lookup = memoryLookup({ 'ball.obj': BALL });
  const neutral = { light: 'none', exposure: 0, contrast: 1, grain: 0, glow: false };
  expect(await library.convert('ball.obj', lookup, neutral)).toEqual(await library.convert('ball.obj', lookup));
});

test.each([{ light: 'warm' }, { grain: 2 }, { contrast: -1 }, { exposure: '1' }, { lightFrom: [0, 100] }])(
  '%o is refused',
  async (options) => {
    const converting = library.convert('ball.obj', memoryLookup({ 'ball.obj': BALL }), options);
    await expect(converting).rejects.toThrow(Object.keys(options)[0]);
  },
);

test('convert says once that plain meshes will look flat', () => {
  const folder = workspace({ 'a.obj': BALL, 'b.obj': BALL, ...PAINTED });
  const mentions = (...args) => folder.run('convert', ...args, '-o', 'out').stderr.split('--light soft').length - 1;
  expect(mentions('a.obj', 'b.obj')).toBe(1);
  expect(mentions('a.obj', '--light', 'none')).toBe(0);
  expect(mentions('crate.3ds')).toBe(0);
});

test('init lights the meshes that need it, and no other model', () => {
  const folder = workspace({ 'ball.obj': BALL, 'broken.obj': 'f 1 2 3', 'plain.kvx': greyKvx(90), ...PAINTED });
  folder.run('init', '--game', 'blood');
  const lights = parse(folder.text('voxtool.toml')).model.map(({ source, light }) => [source, light]);
  expect(Object.fromEntries(lights)).toStrictEqual({
    'ball.obj': 'soft',
    'broken.obj': undefined,
    'crate.3ds': undefined,
    'plain.kvx': undefined,
  });
});
