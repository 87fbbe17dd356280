import { expect, test } from 'vitest';
import { EMPTY_TILE } from '../../src/core/tile.js';
import { readArchive } from '../../src/formats/archive/memory.js';
import { readKvx } from '../../src/formats/voxel/kvx.js';
import { renderSprites, writePicture } from '../../src/library/index.js';
import { buildMod } from '../../src/mod/build/index.js';
import { readProject } from '../../src/mod/project/read.js';
import { diskLookup } from '../../src/node/disk/disk-lookup.js';
import { absolutePath } from '../../src/node/disk/user-paths.js';
import { modelAnchor, tileAnchor } from '../../src/ports/placement.js';
import { workspace } from '../support/cli.js';
import { doomPicture } from '../support/doom-picture.js';
import { modelOf } from '../support/models.js';
import { boxKvx, GAME_PALETTE as palette, STOCK, standInGame } from '../support/stand-in-game.js';
import { wadOf } from '../support/wad.js';

const BAR = modelOf([6, 10, 12], () => 70, { palette });
const png = (picture) => writePicture(picture, { format: 'png', palette });

/** The top mips of a one-target build by their names, and all the names in its output. */
async function build(game, target, models, files = {}) {
  const head = `game = "${game}"\ntargets = ["${target}"]\ngame-dir = "game"\n`;
  const w = workspace({ ...standInGame(game), 'voxtool.toml': head + models, ...files });
  const { project, mistakes } = readProject(absolutePath(w.path('.')), diskLookup());
  if (!project) return { mistakes: mistakes.map(({ line, message }) => `${line}: ${message}`) };
  const built = await buildMod(project, diskLookup());
  expect(built.mistakes).toEqual([]);
  const outputs = built.targets[0].output.files;
  const entries = outputs.flatMap((file) => (/\.(zip|pk3|grp)$/i.test(file.name) ? readArchive(file.bytes) : file));
  const kvxs = entries.filter(({ name }) => /\.kvx$/i.test(name));
  const boxes = kvxs.map(({ name, bytes }) => [name.split('/').at(-1).toLowerCase(), readKvx(bytes).mips[0]]);
  return { boxes: Object.fromEntries(boxes), names: entries.map(({ name }) => name) };
}

test.each([
  ['duke3d', 'eduke32', 22],
  ['duke3d', 'raze', 22],
  ['blood', 'eduke32', 10],
  ['blood', 'raze', 10],
  ['sw', 'dos', 22],
])("the game's tile stands where it stood in %s for %s, and keeps its picture", async (game, target, row) => {
  const models = `[[model]]\nsource = "tile"\ntile = ${STOCK.plain}\nshape = "extrude"\ndepth = 3`;
  const { boxes, names } = await build(game, target, models);
  const box = boxes['tile0010.kvx'];
  const tile = { ...EMPTY_TILE, width: 16, height: 24, offset: [3, -2] };
  expect(modelAnchor(box, target, { tile, centred: game === 'blood' })).toEqual([11, 1.5, row]);
  expect(names.filter((name) => /\.(png|art)$/i.test(name))).toEqual([]);
});

test('a range makes a model of each tile, and of each rotation set', async () => {
  const tiles = `["${STOCK.animated}-${STOCK.animated + 1}", "${STOCK.fiveViews}-${STOCK.fiveViews + 4}"]`;
  const { boxes } = await build('blood', 'eduke32', `[[model]]\nsource = "tile"\ntile = ${tiles}`);
  expect(Object.keys(boxes).sort()).toEqual(['tile0020.kvx', 'tile0021.kvx', 'tile0030.kvx']);
});

test("a sprite makes a model of each of the game's frames", async () => {
  const views = renderSprites(BAR, { angles: 8 }).map((view) => doomPicture(view, tileAnchor(view)));
  const lumps = [...views.map((lump, at) => [`TROOA${at + 1}`, lump]), ['TROOB0', views[0]]];
  const files = { 'game/DOOM2.WAD': wadOf(['PLAYPAL', palette.colours], ...lumps) };
  const { boxes, names } = await build('doom', 'gzdoom', '[[model]]\nsource = "sprite"\nsprite = "TROO"', files);
  expect(names.sort()).toEqual(['VOXELDEF', 'voxels/TROOA.kvx', 'voxels/TROOB.kvx']);
  expect(boxes['trooa.kvx'].size[1]).toBeGreaterThan(boxes['troob.kvx'].size[1] + 1);
});

test('a picture is sculpted by itself, or with the views beside it, and a target may have another source', async () => {
  const views = renderSprites(BAR, { angles: 8 });
  const files = { 'box.kvx': boxKvx(), 'car-front.png': await png(views[0]), 'car-side.png': await png(views[2]) };
  for (const [at, view] of views.entries()) files[`imp-${at}.png`] = await png(view);
  const models = `[defaults]\ndepth = 2\n[[list]]\nmodels = [
    { source = "imp-2.png", tile = 400, shape = "extrude" },
    { source = "imp-0.png", tile = 401, shape = "carve" },
    { source = "car-front.png", tile = 402, sides = ["side", "front"] },
    { source = "imp-1.png", tile = 403, raze = { source = "box.kvx" } },
  ]`;
  const { boxes } = await build('duke3d', 'raze', models, files);
  expect([boxes['imp-2.kvx'].size, boxes['box.kvx'].size]).toEqual([
    [views[2].width, 2, 12],
    [8, 8, 8],
  ]);
  for (const name of ['imp-0.kvx', 'car-front.kvx']) {
    expect(boxes[name].size[1], name).toBeGreaterThan(boxes[name].size[0] + 1);
  }
});

test.each([
  ['source = "sprite"\ntile = 10', '5: Duke Nukem 3D has tiles'],
  ['source = "tile"\ntile = 11', '5: tile 11 has no pixels'],
  ['source = "box.kvx"\ntile = 10\nshape = "lathe"', '7: shape is for a picture, and box.kvx is none'],
  ['source = "tile"\ntile = 10\nraze = { tile = 20 }', '5: source = "tile" needs the same tiles in every target'],
])('%j is a mistake', async (keys, mistake) => {
  const { mistakes } = await build('duke3d', 'raze', `[[model]]\n${keys}`, { 'box.kvx': boxKvx() });
  expect(mistakes).toEqual([mistake]);
});
