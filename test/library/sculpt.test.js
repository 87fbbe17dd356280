import { describe, expect, test } from 'vitest';
import { readDoomPicture } from '../../src/formats/image/doom-picture.js';
import { bitmapOfIndices } from '../../src/formats/image/pixels.js';
import { readPngChunks, toBigEndian, writePngChunks } from '../../src/formats/image/png-chunks.js';
import { encodePng } from '../../src/formats/image/write-png.js';
import { EMPTY_TILE, packArchive, renderSprites, sculpt, writeArt, writePicture } from '../../src/library/index.js';
import { diskLookup } from '../../src/library/node.js';
import { decodePng } from '../../src/node/disk/png.js';
import { withoutBackground } from '../../src/operations/sculpt/background.js';
import { targetFor } from '../../src/operations/sculpt/index.js';
import { subjectsOfFiles } from '../../src/operations/sculpt/subjects.js';
import { PORT_FACTS, TARGETS } from '../../src/ports/index.js';
import { hasCentredSprites, modelAnchor, tileAnchor } from '../../src/ports/placement.js';
import { workspace } from '../support/cli.js';
import { doomPicture } from '../support/doom-picture.js';
import { memoryLookup } from '../support/memory-lookup.js';
import { modelOf, TEST_PALETTE as palette } from '../support/models.js';
import { bytesOf, u16, u32 } from '../support/pictures.js';
import { GAME_PALETTE, STOCK, standInGame } from '../support/stand-in-game.js';
import { wadOf } from '../support/wad.js';

const box = (width, height, index = 70) => ({ width, height, indices: new Uint8Array(width * height).fill(index) });
const FLAG = { width: 3, height: 2, indices: Uint8Array.of(10, 20, 30, 40, 255, 255) };
const png = (picture) => writePicture({ ...picture, offset: [0, 0] }, { format: 'png', palette });
const inMemory = (files) => memoryLookup(files, decodePng);
const frontOf = ({ models }) => renderSprites(models[0].model)[0];

/** A bar with an arm towards the front and +x, so that a mirrored or reversed set gives another model. */
const FIGURE = modelOf([12, 12, 16], (x, y, z) =>
  Math.max(x, y) < 6 || (z < 4 && x < 6) ? 32 * (z >> 2) + x : undefined,
);

function onDisk(files) {
  const w = workspace(files);
  return (path, options) => sculpt(w.path(path).replaceAll('\\', '/'), diskLookup(), options);
}

describe("Doom's picture", () => {
  test('is read post by post, with 255 as a colour', () => {
    const columns = [bytesOf(0, 1, 0, 7, 0, 2, 1, 0, 255, 0, 255), bytesOf(1, 2, 0, 8, 9, 0, 255)];
    expect(readDoomPicture(bytesOf(u16(2, 3, 0xffff, 5), u32(16, 27), ...columns))).toEqual({
      width: 2,
      height: 3,
      origin: [-1, 5],
      indices: Uint8Array.of(7, 0, 0, 8, 255, 9),
      isDrawn: Uint8Array.of(1, 0, 0, 1, 1, 1),
    });
  });

  test('counts the posts of a tall one from each other', () => {
    const { indices } = readDoomPicture(bytesOf(u16(1, 300, 0, 0), u32(12), 254, 0, 0, 0, 20, 1, 0, 7, 0, 255));
    expect(indices.indexOf(7)).toBe(274);
  });

  test('has no hole where it has index 255', async () => {
    const lump = bytesOf(u16(1, 2, 0, 2), u32(12), 0, 2, 0, 7, 255, 0, 255);
    const { indices } = frontOf(await sculpt('A.lmp', inMemory({ 'A.lmp': lump }), { palette, target: 'raze' }));
    expect([indices[0], indices[1] === 255]).toEqual([7, false]);
  });
});

describe('a sprite', () => {
  const views = renderSprites(FIGURE, { angles: 8 });
  const lumpOf = (view) => doomPicture(view, tileAnchor(view));
  const playpal = ['PLAYPAL', palette.colours];

  test("gives a model for each frame, in the WAD's palette and on its origin", async () => {
    const rotations = views.map((view, at) => [`TROOA${at + 1}`, lumpOf(view)]);
    const lumps = [playpal, ['TROOB0', doomPicture(FLAG, [1, 6])], ...rotations, ['POSSA0', lumpOf(views[0])]];
    const { models, shape } = await onDisk({ 'a.wad': wadOf(...lumps) })('a.wad', { sprite: 'troo' });
    expect([shape, models.map(({ name }) => name)]).toEqual(['carve', ['TROOA', 'TROOB']]);
    const { pivot, size, indexed } = models[1].model;
    expect([pivot, indexed.palette.colours]).toEqual([[1, size[1] / 2, 6], palette.colours]);
  });

  test('stands on its feet without moving sideways, and is inflated where it has no rotations to carve', async () => {
    const run = onDisk({ 'a.wad': wadOf(playpal, ['FLAGA0', doomPicture(box(8, 12), [1, 8])]) });
    const { models, shape } = await run('a.wad', { sprite: 'FLAG', shape: 'carve', pivot: 'feet' });
    const [x, , z] = models[0].model.pivot;
    expect([shape, x, z]).toEqual(['inflate', 1, 12]);
  });

  test('shows the second frame of a pair mirrored, offsets and all', async () => {
    const run = onDisk({ 'a.wad': wadOf(playpal, ['FLAGA0B0', doomPicture(FLAG, [1, 2])]) });
    const second = await run('a.wad', { sprite: 'FLAGB' });
    expect([[...frontOf(second).indices], second.models[0].model.pivot[0]]).toEqual([[30, 20, 10, 255, 255, 40], 2]);
  });

  test("comes from a PK3's PNG, with the offsets of its grAb", async () => {
    const [header, ...rest] = readPngChunks(await png(FLAG));
    const grab = { type: 'grAb', data: bytesOf(toBigEndian(-4), toBigEndian(9)) };
    const files = [{ name: 'sprites/flags/flaga0.png', bytes: writePngChunks([header, grab, ...rest]) }];
    const made = await onDisk({ 'a.pk3': packArchive(files, { format: 'zip' }) })('a.pk3', { sprite: 'FLAG' });
    const [x, , z] = made.models[0].model.pivot;
    expect([x, z, frontOf(made).indices]).toEqual([-4, 9, FLAG.indices]);
  });

  test('that is not there gets a suggestion', async () => {
    const run = onDisk({ 'a.wad': wadOf(playpal, ['TROOA0', lumpOf(views[0])]) });
    await expect(run('a.wad', { sprite: 'TROP' })).rejects.toMatchObject({
      code: 'missing',
      hint: 'Did you mean TROO?',
    });
  });
});

describe('tiles', () => {
  test.each(TARGETS)('stand in %s where they stood, on both kinds of sprite', async (target) => {
    const tile = { ...EMPTY_TILE, ...box(9, 12), offset: [3, -5] };
    tile.indices.fill(255, 0, 27);
    const lookup = inMemory({ 'A.ART': writeArt({ first: 7, tiles: [tile] }) });
    const { model } = (await sculpt('A.ART', lookup, { tile: 7, palette, target })).models[0];
    for (const centred of [false, hasCentredSprites(target)]) {
      const [x, , z] = modelAnchor(model, target, { tile, centred });
      expect([x, z], PORT_FACTS[target].title).toEqual([7, centred ? 1 : 7]);
    }
  });

  test("of a range that have pixels give a model each, in the game's palette", async () => {
    const { models } = await onDisk(standInGame('duke3d'))('game', { tile: [0, STOCK.animated + 1] });
    expect(models.map(({ name }) => name)).toEqual(['tile0010', 'tile0020', 'tile0021']);
    expect(models[0].model.indexed.palette.colours).toEqual(GAME_PALETTE.colours);
  });

  test("are carved if Blood's tile has five views, and in Duke only if that is asked for", async () => {
    const run = onDisk({ ...standInGame('blood', 'blood'), ...standInGame('duke3d', 'duke') });
    const shapeOf = async (game, options) => (await run(game, { tile: STOCK.fiveViews, ...options })).shape;
    expect([await shapeOf('blood'), await shapeOf('duke'), await shapeOf('duke', { order: 'build' })]).toEqual([
      'carve',
      'inflate',
      'carve',
    ]);
    await expect(run('duke', { tile: STOCK.plain, shape: 'carve' })).rejects.toThrow('tile 11 has no pixels');
  });

  test.each(['build', 'blood'])("in %s's order give the figure, and not its mirror image", async (order) => {
    const tiles = renderSprites(FIGURE, { angles: 8, order }).map((view) => ({ ...EMPTY_TILE, ...view }));
    const lookup = inMemory({ 'A.ART': writeArt({ first: 0, tiles }) });
    const { model } = (await sculpt('A.ART', lookup, { tile: [0, 7], order, palette })).models[0];
    const [, , side] = renderSprites(model, { angles: 8 });
    const firstIn = (row) => side.indices.subarray(row * side.width).findIndex((index) => index !== 255);
    expect(firstIn(side.height - 4) - firstIn(2)).toBeGreaterThanOrEqual(4);
  });
});

describe('files', () => {
  test('are grouped into sets by their names', () => {
    const numbered = (stem, count) => Array.from({ length: count }, (_, at) => `${stem}${at}.png`);
    const setsOf = (paths, options = {}) =>
      subjectsOfFiles(paths, options).map(({ name, pictures }) => `${name} ${pictures.length}`);
    expect(setsOf([...numbered('imp-', 8), ...numbered('rat2_', 5)])).toEqual(['imp 8', 'rat2 5']);
    expect(setsOf(['A1', 'A2A8', 'A3A7', 'A4A6', 'A5', 'B0'].map((end) => `troo${end}.png`))).toEqual([
      'TROOA 8',
      'TROOB 1',
    ]);
    expect(setsOf(['crate1.png', 'torch1.png'])).toEqual(['crate 2']);
    expect(setsOf(['car-front.png', 'car-top.png'], { views: ['front', 'top'] })).toEqual(['car 2']);
    expect(setsOf(numbered('sign', 2), { shape: 'extrude' })).toEqual(['sign0 1', 'sign1 1']);
  });

  test.each([
    [255, 0, 255],
    [0, 255, 255],
  ])('without transparency lose a background of %i, %i, %i', async (...key) => {
    const rgba = Uint8Array.of(...key, 255, 200, 0, 0, 255);
    const made = await sculpt('a.png', inMemory({ 'a.png': await encodePng({ width: 2, height: 1, rgba }) }));
    expect([made.hasOwnPalette, frontOf(made).indices[0], frontOf(made).indices[1] === 255]).toEqual([
      true,
      255,
      false,
    ]);
  });

  test("are placed for GZDoom if they are Doom's sprites, and not if only their names could be", async () => {
    const views = renderSprites(FIGURE, { angles: 8 });
    const files = { 'FLAGA0.lmp': doomPicture(box(4, 6), [2, 6]) };
    for (const [at, view] of views.entries()) files[`ghost${at + 1}.png`] = await png(view);
    const [ghost] = subjectsOfFiles(Object.keys(files).slice(1), {});
    const lookup = inMemory(files);
    expect([ghost.pictures.length, targetFor(ghost, lookup)]).toEqual([8, 'eduke32']);
    expect((await sculpt('FLAGA0.lmp', lookup, { palette })).models[0].model.pivot[2]).toBe(6);
  });

  test('without transparency lose index 255 only in a corner or in the palette, and magenta anywhere', () => {
    const airOf = (indices, colours, known) => {
      const { rgba } = withoutBackground(bitmapOfIndices({ width: 3, height: 1, indices, colours }), known).bitmap;
      return [3, 7, 11].filter((at) => rgba[at] === 0).map((at) => at >> 2);
    };
    const greys = Uint8Array.from({ length: 768 }, (_, at) => Math.floor(at / 3));
    const withMagenta = greys.with(27, 255).with(28, 0).with(29, 255);
    expect(airOf(Uint8Array.of(1, 255, 1), greys, palette)).toEqual([]);
    expect(airOf(Uint8Array.of(255, 255, 1), greys)).toEqual([0, 1]);
    expect(airOf(Uint8Array.of(1, 255, 1), palette.colours, palette)).toEqual([1]);
    expect(airOf(Uint8Array.of(1, 9, 1), withMagenta)).toEqual([1]);
  });

  test('whose background is blurred into the figure get a note', async () => {
    const row = [
      [255, 0, 255],
      [230, 20, 225],
      [90, 90, 20],
      [255, 0, 255],
    ];
    const rgba = Uint8Array.from(row.flatMap((colour) => [...colour, 255]));
    const { notes } = await sculpt('a.png', inMemory({ 'a.png': await encodePng({ width: 4, height: 1, rgba }) }));
    expect(notes).toEqual([expect.stringContaining('blurred')]);
  });

  test('with a background that is opaque get a note, unless they are extruded', async () => {
    const picture = box(5, 5);
    picture.indices[12] = 9;
    const lookup = inMemory({ 'a.png': await png(picture) });
    expect((await sculpt('a.png', lookup)).notes).toEqual([expect.stringContaining('no pixel is transparent')]);
    expect((await sculpt('a.png', lookup, { shape: 'extrude' })).notes).toEqual([]);
  });

  test('are resized without new colours, and the depth stays in voxels', async () => {
    const lookup = inMemory({
      'a.png': await png({ ...box(40, 20), indices: box(40, 20).indices.map((_, at) => (at % 40 < 21 ? 9 : 200)) }),
    });
    const { model } = (await sculpt('a.png', lookup, { shape: 'extrude', size: 10, depth: 3 })).models[0];
    expect([model.size, model.pivot, new Set(model.indexed.indices)]).toEqual([
      [10, 3, 5],
      [5, 1.5, 2.5],
      new Set([9, 200]),
    ]);
  });

  test('lose their margins if only those are too large', async () => {
    const picture = box(320, 4, 255);
    picture.indices.fill(70, 960, 970);
    const { model } = (await sculpt('a.png', inMemory({ 'a.png': await png(picture) }), { shape: 'extrude' }))
      .models[0];
    expect([model.size, model.pivot]).toEqual([
      [10, 4, 1],
      [160, 2, 0.5],
    ]);
  });

  test.each([
    [['empty.png'], {}, 'the picture is empty', 'transparent'],
    [
      ['a.png', 'a.png', 'a.png'],
      {},
      'a rotation set has 5 or 8 views, and this has 3 pictures',
      '`views: "front,side,top"`',
    ],
    [['a.png'], { shape: 'carve' }, 'this has 1 picture', '`shape: "inflate"`'],
    [['a.png', 'a.png'], { views: ['front', 'side', 'top'] }, 'names 3 views for 2 pictures', 'each picture'],
    [['a.png', 'a.png'], { shape: 'lathe' }, 'lathe takes one picture', 'front'],
    [['wide.png'], { target: 'dos' }, '150 voxels wide and 3 tall, and the dos', '`size: 128`'],
    [['long.png', 'a.png'], { views: ['top', 'front'], target: 'dos' }, '3×150×2', '`size: 128`'],
    [['a.png'], { shape: 'extrude', depth: 300 }, '300', '`depth`'],
    [['A.lmp'], {}, 'no palette', '`palette`'],
  ])('%j with %j are refused', async (paths, options, cause, hint) => {
    const pictures = { 'a.png': FLAG, 'empty.png': box(2, 2, 255), 'wide.png': box(150, 3), 'long.png': box(3, 150) };
    const files = { 'A.lmp': doomPicture(FLAG, [0, 0]) };
    for (const [name, picture] of Object.entries(pictures)) files[name] = await png(picture);
    await expect(sculpt(paths, inMemory(files), options)).rejects.toMatchObject({
      file: paths[0],
      message: expect.stringContaining(cause),
      hint: expect.stringContaining(hint),
    });
  });
});
