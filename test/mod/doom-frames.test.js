import { describe, expect, test } from 'vitest';
import { decodeText } from '../../src/core/text.js';
import { readArchive } from '../../src/formats/archive/memory.js';
import { spriteOfVoxel } from '../../src/formats/game/doom-names.js';
import { buildMod } from '../../src/mod/build/index.js';
import { readBindings } from '../../src/mod/packs/index.js';
import { onSprites } from '../../src/mod/project/draft/from-folder.js';
import { readProject } from '../../src/mod/project/read.js';
import { slotMistakes, slotsOfPiece } from '../../src/mod/project/slots.js';
import { BOX, faultsIn, onDisk } from '../support/packs.js';
import { boxKvx, standInGame } from '../support/stand-in-game.js';
import { wadOf } from '../support/wad.js';

async function build(settings, { head = '', files = {} } = {}) {
  const toml = `game = "doom"\n${head}\n[[model]]\nsource = "a.kvx"\n${settings}`;
  const { lookup, at } = onDisk({ 'voxtool.toml': toml, 'a.kvx': boxKvx([4, 4, 4], { pivot: [2, 2, 4] }), ...files });
  const { targets, notes } = await buildMod(readProject(at('.'), lookup).project, lookup);
  const pk3 = targets[0].output.files[0].bytes;
  const entries = readArchive(pk3);
  return { pk3, entries, names: entries.map(({ name }) => name).slice(1), notes: notes.map(({ message }) => message) };
}

function shownBy(files, source) {
  const { lookup, at } = onDisk(files);
  const { bindings } = readBindings(at(source), lookup, { target: 'gzdoom' });
  return bindings.map(({ sprite, path }) => `${sprite} ${path?.slice(at(source).length + 1)}`);
}

test.each([
  ['soul.kvx', { sprite: 'SOUL', spinSpeed: 0 }],
  ['SOULB20.kvx', { sprite: 'SOULB', spinSpeed: 40 }],
  ['SOULB-20.kvx', { sprite: 'SOULB', spinSpeed: -40 }],
  ['SOULB-205.kvx', { sprite: 'SOULB', spinSpeed: -40 }],
  ['SOUL 20.kvx', { sprite: 'SOUL', spinSpeed: 40 }],
  ['SOUL^.kvx', { sprite: 'SOUL\\', spinSpeed: 0 }],
  ['SOUL_.kvx', undefined],
  ['SOULB2-0.kvx', undefined],
])('voxels/%s binds %j', (name, expected) => expect(spriteOfVoxel(`voxels/${name}`)).toEqual(expected));

describe('the frames after Z', () => {
  test('are built, with ^ for the backslash in file names alone', async () => {
    const { pk3, entries, names } = await build(String.raw`sprite = ['skel\', 'SKEL[', 'SKEL]']`);
    expect(names).toEqual(['voxels/SKEL^.kvx', 'sprites/SKEL^0.png', 'sprites/SKEL[0.png', 'sprites/SKEL]0.png']);
    expect(decodeText(entries[0].bytes)).toContain('SKEL\\ SKEL[ SKEL] = "voxels/SKEL^.kvx" {');
    expect(shownBy({ 'a.pk3': pk3 }, 'a.pk3')).toEqual(['[', '\\', ']'].map((at) => `SKEL${at} voxels/SKEL^.kvx`));
    expect(await faultsIn({ 'a.pk3': pk3 }, { path: 'a.pk3' })).toEqual([]);
  });

  test('take the last frames and parts of a model', () => {
    const model = { slots: ['SKELZ'], lines: {}, line: 1 };
    expect([0, 1, 2, 3].flatMap((index) => slotsOfPiece(model, index, 4)).join(' ')).toBe('SKELZ SKEL[ SKEL\\ SKEL]');
    expect([4, 5].map((count) => slotMistakes([model], [count], 'gzdoom').length)).toEqual([0, 1]);
  });

  test('are bound by the name of a file or a lump', () => {
    expect(shownBy({ 'a.wad': wadOf('VX_START', ['SKEL\\', BOX], 'VX_END') }, 'a.wad')).toEqual(['SKEL\\ SKEL^']);
    expect(onSprites([['SKEL^.kvx'], ['SKEL].kvx']]).flatMap(({ slots }) => slots)).toEqual(['SKEL\\', 'SKEL]']);
  });

  test('are not found under a short name with ^', async () => {
    const files = { 'pack/VOXELDEF': 'SKEL[ = "SKEL^"', 'pack/voxels/SKEL^.kvx': BOX };
    expect(await faultsIn(files)).toEqual(['error missing-file pack/VOXELDEF:1']);
  });
});

describe('the fallback of a whole sprite', () => {
  const sprites = wadOf('S_START', 'SKELA1', 'SKELA2B8', 'SKEL\\0', 'SKULD0', 'S_END');
  const inGame = { head: 'game-dir = "game"', files: { ...standInGame('doom'), 'game/more.wad': sprites } };

  test('goes on each frame that the game has', async () => {
    const { names, notes } = await build('sprite = "SKEL"', inGame);
    expect([names.slice(1), notes]).toEqual([['A', 'B', '^'].map((frame) => `sprites/SKEL${frame}0.png`), []]);
  });

  test.each(['sprites/SKELB0.png', 'Sprites/mine/skelb0.lmp'])('gives way to %s in extra-files', async (name) => {
    const head = `${inGame.head}\nextra-files = ["${name}"]`;
    const { entries, names } = await build('sprite = "SKEL"', { head, files: { ...inGame.files, [name]: 'mine' } });
    expect(names.slice(1)).toEqual(['sprites/SKELA0.png', 'sprites/SKEL^0.png', name]);
    expect(decodeText(entries.at(-1).bytes)).toBe('mine');
  });

  test.each([
    ['sprite = "SKEL"', {}, /set game-dir/],
    ['sprite = "LAMP"', inGame, /no such sprite/],
  ])('goes on frame A, with a warning, if the frames of %s are unknown', async (settings, options, warning) => {
    const { names, notes } = await build(settings, options);
    expect([names.slice(1), notes]).toEqual([[expect.stringMatching(/A0.png$/)], [expect.stringMatching(warning)]]);
  });

  test.each(['sprite = "SKELB"', 'sprite = "SKEL"\nfallback = false'])('needs no game for %j', async (settings) => {
    expect((await build(settings)).notes).toEqual([]);
  });
});
