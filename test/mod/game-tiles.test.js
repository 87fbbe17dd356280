import { expect, test } from 'vitest';
import { findTile, loadGameTiles } from '../../src/assets/game-tiles.js';
import { EMPTY_TILE } from '../../src/core/tile.js';
import { writeGrp } from '../../src/formats/archive/grp.js';
import { writeArt } from '../../src/formats/game/art.js';
import { diskLookup } from '../../src/node/disk/disk-lookup.js';
import { workspace } from '../support/cli.js';

/** An ART file of one-pixel tiles. An index of 0 stands for an empty slot. */
const art = (first, ...indices) =>
  writeArt({
    first,
    tiles: indices.map((index) =>
      index ? { ...EMPTY_TILE, width: 1, height: 1, indices: Uint8Array.of(index) } : EMPTY_TILE,
    ),
  });

const game = () =>
  workspace({
    'GAME.GRP': writeGrp([
      { name: 'TILES000.ART', bytes: art(0, 1, 2) },
      { name: 'TILES001.ART', bytes: art(2, 3, 4) },
    ]),
    'tiles001.art': art(2, 5, 0),
    'TILES002.ART': art(0, 0, 6),
  }).root;

test('a loose file hides its namesake in an archive, and a later file replaces the tiles that it has', () => {
  const root = game();
  const tiles = [...loadGameTiles(root, diskLookup())].map(([number, { indices }]) => [number, indices[0]]);
  expect(tiles).toEqual([
    [0, 1],
    [1, 6],
    [2, 5],
  ]);
  for (const [number, index] of tiles) expect(findTile(root, number, diskLookup()).indices[0]).toBe(index);
});

test('a missing tile and a folder without art are told apart', () => {
  expect(() => findTile(game(), 3, diskLookup())).toThrow('no tile 3');
  expect(() => findTile(workspace().root, 3, diskLookup())).toThrow('no ART files');
});
