// The viewer shows a mod as the game will, where that is not just what its files say.
import { expect, test } from 'vitest';
import { writeMap } from '../../src/formats/game/map.js';
import { plainMaker } from '../../src/mod/build/make-models.js';
import { readProject } from '../../src/mod/project/read.js';
import { poseOf } from '../../src/viewer/page/level/rules/voxels.js';
import { standingOf } from '../../src/viewer/page/model/standing.js';
import { loadLevelAssets } from '../../src/viewer/server/level-assets/index.js';
import { previewModel } from '../../src/viewer/server/preview/model.js';
import { sourcesOfProject } from '../../src/viewer/server/preview/sources.js';
import { spriteOf } from '../support/level-assets.js';
import { roomsInARow } from '../support/maps.js';
import { BOX, onDisk } from '../support/packs.js';
import { GAME_PALETTE, STOCK, standInGame } from '../support/stand-in-game.js';

test.each([
  ['blood', 'raze', {}, { id: 'box.kvx', spin: true }],
  ['sw', 'raze', {}, { id: 'box.kvx', spin: false }],
  ['sw', 'eduke32', {}, { id: 'STOCK.KVX' }],
  ['sw', 'eduke32', { 'mod/SWVOXFIL.TXT': '# none' }, { id: 'box.kvx' }],
])("a DEF's model on a tile that has a voxel of %s, in %s with %j", async (game, target, extra, use) => {
  const mod = { [`mod/${game}.def`]: `voxel box.kvx { tile ${STOCK.voxel} }`, 'mod/box.kvx': BOX, ...extra };
  const { lookup, at } = onDisk({ ...standInGame(game), ...mod, 'a.map': writeMap(roomsInARow([{}])) });
  const options = { gameDir: at('game'), mods: [at('mod')], target, idOf: (path) => path.split('/').at(-1) };
  expect((await loadLevelAssets(at('a.map'), lookup, options)).voxels.get(STOCK.voxel)).toMatchObject(use);
});

test.each([
  // The tile is 24 high with a y offset of -2, so the sprite is 14 above the floor. The box is 8 high.
  ['pivot = "tile"', 0],
  ['[model.dos]\npivot = [4, 4, -6]', -2],
])('in DOS a project with %j stands %i above the floor, as it is built', async (keys, height) => {
  const head = 'game = "blood"\ntargets = ["dos"]\ngame-dir = "game"';
  const toml = `${head}\n[[model]]\nsource = "box.kvx"\ntile = ${STOCK.plain}\nfallback = false\n${keys}`;
  const { lookup, root } = onDisk({ ...standInGame('blood'), 'box.kvx': BOX, 'voxtool.toml': toml });
  const [source] = sourcesOfProject(readProject(root, lookup).project, 'dos');
  const tile = { width: 16, height: 24, offset: [3, -2], indices: new Uint8Array(16 * 24) };
  const options = { port: 'dos', game: GAME_PALETTE, gameTile: () => tile, make: plainMaker(lookup) };
  const preview = await previewModel(source, lookup, options);
  const [{ mips, sprite }] = preview.frames;

  const model = { ...preview, frames: [{ sprite, mips: mips.map((mip) => ({ model: mip })) }] };
  expect(standingOf({ entry: source, port: 'dos', model }, { frame: 0, isCentred: true }).bottom).toBe(height);
  const placed = spriteOf({ z: -14 * 256, yRepeat: 64, cstat: 128 });
  const modelOnSprite = {
    sprite: placed,
    use: { scale: 1, origin: 'draft' },
    port: 'dos',
    standsAs: preview.standsAs,
    tile,
  };
  expect(poseOf(modelOnSprite, mips, 0, 0).corner[2]).toBe(-256 * (8 + height));
});
