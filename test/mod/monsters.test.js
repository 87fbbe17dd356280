// Clips on a monster's tiles and sprites, with a fallback for each view.

import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { writeModel } from '../../src/assets/model-files.js';
import { decodeText } from '../../src/core/text.js';
import { readArchive } from '../../src/formats/archive/memory.js';
import { readArt } from '../../src/formats/game/art.js';
import { readPngChunks } from '../../src/formats/image/png-chunks.js';
import { buildMod } from '../../src/mod/build/index.js';
import { readBindings } from '../../src/mod/packs/index.js';
import { readProject } from '../../src/mod/project/read.js';
import { repository } from '../support/cli.js';
import { modelOf } from '../support/models.js';
import { faultsIn, onDisk } from '../support/packs.js';
import { decode } from '../support/pictures.js';
import { GAME_PALETTE, STOCK, standInGame } from '../support/stand-in-game.js';
import { wadOf } from '../support/wad.js';

const SOURCES = {
  'ogre.glb': readFileSync(repository('figures/ogre.glb')),
  // A post on the pivot, and a nose that points to the front.
  'nose.kvx': writeModel(
    modelOf([1, 6, 3], (_, y, z) => (y === 0 || z === 0 ? 70 : undefined), {
      palette: GAME_PALETTE,
      pivot: [0.5, 0.5, 1.5],
    }),
    { format: 'kvx' },
  ),
};
const WALK = 'source = "ogre.glb"\nframes = "walk"\nsamples = 3\nheight = 10';

async function build(game, keys, { target, files } = {}) {
  const targets = target ? `targets = ["${target}"]` : '';
  const toml = `game = "${game}"\ngame-dir = "game"\n${targets}\n${keys.startsWith('[') ? '' : '[[model]]\n'}${keys}`;
  const { lookup, at } = onDisk({ 'voxtool.toml': toml, ...SOURCES, ...standInGame(game), ...files });
  const { project, mistakes: early } = readProject(at('.'), lookup);
  const { targets: built = [], notes = [], mistakes = early } = project ? await buildMod(project, lookup) : {};
  const output = built[0]?.output?.files ?? [];
  const entries = output.length === 1 ? readArchive(output[0].bytes) : output;
  const [problems, remarks] = [mistakes, notes].map((list) => list.map(({ message }) => message));
  return { output, files: new Map(entries.map(({ name, bytes }) => [name, bytes])), problems, remarks };
}

/** The names of the models on the tiles of a ZIP, as the port reads its DEF. */
function modelsOnTiles([{ bytes }]) {
  const { lookup, at } = onDisk({ 'a.zip': bytes });
  const { bindings } = readBindings(at('a.zip'), lookup, { target: 'eduke32' });
  return Object.fromEntries(bindings.map(({ tile, name }) => [tile, name.replace(/.*\/|\.kvx/g, '')]));
}

/** Where the nose points in a picture whose middle is the post. */
function noseIn(width, indices) {
  const columns = [...indices.subarray(0, width).keys()].filter((column) => indices[column] !== 255);
  const offCentre = (columns[0] + columns.at(-1) + 1 - width) / 2;
  return Math.abs(offCentre) < 1 ? '|' : offCentre < 0 ? '<' : '>';
}

async function nosesOnTiles(files) {
  const def = decodeText([...files].find(([name]) => name.endsWith('.def'))[1]);
  const pictures = [...def.matchAll(/tilefromtexture \d+ \{ file "(.*?)"/g)].map(([, name]) => decode(files.get(name)));
  return (await Promise.all(pictures)).map(({ width, indexed }) => noseIn(width, indexed.indices)).join('');
}

describe('in Build', () => {
  test("a figure's clips take Duke's tiles frame by frame, and check finds nothing", async () => {
    const { output, files, remarks } = await build(
      'duke3d',
      `[[list]]\nsource = "ogre.glb"\nheight = 10\nmodels = [
        { frames = "walk", samples = 2, tile = 1680, tile-step = 5 },
        { frame = "attack", time = 0.5, tile = 1715, tile-step = 5 },
        { frames = "death", samples = 2, tile = 1730 },
      ]`,
    );
    const five = (first, name) => Object.fromEntries([0, 1, 2, 3, 4].map((view) => [first + view, name]));
    expect(modelsOnTiles(output)).toEqual({
      ...five(1680, 'ogre-Walk000'),
      ...five(1685, 'ogre-Walk001'),
      ...five(1715, 'ogre-Attack'),
      1730: 'ogre-Death000',
      1731: 'ogre-Death001',
    });
    expect([...files.keys()].filter((name) => name.endsWith('.png'))).toHaveLength(17);
    expect([remarks, await faultsIn({ 'a.zip': output[0].bytes }, { path: 'a.zip' })]).toEqual([[], []]);
  });

  test.each([
    ['views = 2', [1000, 1003, 1001, 1004, 1002, 1005]],
    ['views = 2\nview-step = 5', [1000, 1005, 1001, 1006, 1002, 1007]],
    ['tile-step = 4\nviews = 2', [1000, 1001, 1004, 1005, 1008, 1009]],
  ])('with %j each frame has the tiles %j', async (keys, tiles) => {
    const { output } = await build('sw', `${WALK}\ntile = 1000\nfallback = false\n${keys}`);
    expect(modelsOnTiles(output)).toEqual(Object.fromEntries(tiles.map((tile, at) => [tile, `ogre-Walk00${at >> 1}`])));
  });

  test.each([
    ['duke3d', 'tile-step = 5', '|<<<|'],
    ['duke3d', 'tile-step = 7', '|<<<<<|'],
    ['duke3d', 'tile-step = 8', '|<<<|>>>'],
    ['blood', 'tile-step = 5', '|>>>|'],
    ['sw', 'views = 5', '|<<<|'],
    ['sw', 'views = 5\nview-order = "blood"', '|>>>|'],
    ['sw', 'views = 8', '|>>>|<<<'],
  ])('%s with %j turns the fallback as %s', async (game, keys, noses) => {
    const { files } = await build(game, `source = "nose.kvx"\ntile = 1000\n${keys}`);
    expect(await nosesOnTiles(files)).toBe(noses);
  });

  test("DOS gets each view in its ART, and one model for all of a frame's tiles", async () => {
    const { files } = await build('sw', 'source = "nose.kvx"\ntile = 100\nviews = 5\nview-step = 2', { target: 'dos' });
    const { tiles } = readArt(files.get('TILES000.ART'));
    const numbers = [100, 102, 104, 106, 108];
    expect(numbers.map((tile) => noseIn(tiles[tile].width, tiles[tile].indices)).join('')).toBe('|<<<|');
    expect(decodeText(files.get('SWVOXFIL.TXT')).match(/^\d+(?= 1 NOSE)/gm)).toEqual(numbers.map(String));
  });

  test("a tile that runs through a clip gets the speed nearest to the clip's", async () => {
    const { files } = await build('duke3d', `${WALK}\ntile = 1000\nanimate = "forward"`);
    // Three frames a second are 40 ticks each.
    expect(decodeText(files.get('duke3d.def'))).toContain('animtilerange 1000 1002 5 2');
  });

  test.each([
    ['blood', `tile = ${STOCK.fiveViews}`, [expect.stringContaining('has 5 views, which tile-step = 5 would cover')]],
    ['blood', `tile = ${STOCK.fiveViews}\ntile-step = 5`, []],
    [
      'blood',
      `tile = ${STOCK.animated}\ndraw-scale = 2\nfallback = false`,
      [expect.stringContaining('fallback = true lines them up')],
    ],
    ['duke3d', 'tile = 1000\ntile-step = 6', [expect.stringContaining('has no set of 6 views')]],
  ])('%s with %j warns %j', async (game, keys, warnings) => {
    expect((await build(game, `${WALK}\n${keys}`)).remarks).toEqual(warnings);
  });
});

describe('in Doom', () => {
  const picturesOf = ({ files }) =>
    [...files.keys()].flatMap((name) => /^sprites\/POSS(.*)\.png/.exec(name)?.[1] ?? []);
  const rotations = (letter) => [1, 2, 3, 4, 5, 6, 7, 8].map((rotation) => letter + rotation);

  test('a clip takes frame letters, and rotations where the game has them', async () => {
    const wad = wadOf(['PLAYPAL', GAME_PALETTE.colours], 'S_START', 'POSSG1', 'POSSG2G8', 'POSSH0', 'S_END');
    const built = await build('doom', `${WALK}\nsprite = "POSSG"`, { files: { 'game/DOOM2.WAD': wad } });
    expect(decodeText(built.files.get('VOXELDEF')).match(/^POSS\w/gm)).toEqual(['POSSG', 'POSSH', 'POSSI']);
    expect(picturesOf(built)).toEqual([...rotations('G'), 'H0', 'I0']);
  });

  test('views = 8 gives any model rotations, with the pivot on the actor', async () => {
    const built = await build('doom', 'source = "nose.kvx"\nsprite = "POSSA"\nviews = 8\npivot = [0.5, 0.5, 3]');
    const pngs = rotations('A').map((name) => built.files.get(`sprites/POSS${name}.png`));
    const pictures = await Promise.all(pngs.map((png) => decode(png)));
    expect(pictures.map(({ width, indexed }) => noseIn(width, indexed.indices)).join('')).toBe('|<<<|>>>');
    expect([...readPngChunks(pngs[2])[1].data]).toEqual([0, 0, 0, pictures[2].width / 2, 0, 0, 0, 3]);
  });
});

test.each([
  ['duke3d', 'tile = 30450\ntile-step = 5', '3 frames or parts from tile 30450 run out of range'],
  ['duke3d', 'tile = "1680-1699"\ntile-step = 5', 'two of its frames or views fall on tile 1681'],
  ['sw', 'tile = 100\nviews = 5\nview-step = 2', 'two of its frames or views fall on tile 102'],
  ['duke3d', 'tile = 100\ntile-step = 5\n[[model]]\nsource = "nose.kvx"\ntile = 114', '3 frames or parts in 5 views'],
  ['duke3d', 'tile = 100\ntile-step = 5\nanimate = "forward"', 'does not go with tile-step'],
  ['duke3d', 'tile = 100\ntile-step = 0', 'tile-step must be a whole number'],
  ['doom', 'sprite = "POSSA"\ntile-step = 5', 'Doom has no tiles for tile-step to count'],
  ['doom', 'sprite = "POSSA"\nviews = 5', 'Doom has no set of 5 views'],
])('%s with %j is a mistake', async (game, keys, message) => {
  expect((await build(game, `${WALK}\n${keys}`)).problems).toEqual([expect.stringContaining(message)]);
});

test("a mistake in one of a list's clips is at that clip's line", async () => {
  const toml = `game = "doom"\n[[list]]\nsource = "ogre.glb"\nmodels = [\n{ frames = "wlak", sprite = "TROOA" },\n]`;
  const { lookup, at } = onDisk({ 'voxtool.toml': toml, ...SOURCES });
  const { mistakes } = await buildMod(readProject(at('.'), lookup).project, lookup);
  expect(mistakes).toMatchObject([{ line: 5, hint: 'Did you mean "Walk"?' }]);
});
