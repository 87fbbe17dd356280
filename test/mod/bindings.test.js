import { expect, test } from 'vitest';
import { EMPTY_TILE } from '../../src/core/tile.js';
import { writeArt } from '../../src/formats/game/art.js';
import { readBindings } from '../../src/mod/packs/index.js';
import { memoryLookup } from '../support/memory-lookup.js';
import { BOX, onDisk } from '../support/packs.js';
import { STOCK, standInGame } from '../support/stand-in-game.js';

const shown = ({ bindings }) =>
  bindings.map(({ tile, sprite, path, route, scale, spin }) =>
    [tile ?? sprite, path?.split('/').at(-1), route, scale, spin].map(String).join(' '),
  );

const PACK = {
  'p/blood.def': 'include def/all.def\nvoxel "b.kvx" { tile 11 }',
  'p/blood-raze.def': 'include def/all.def',
  'p/def/all.def': 'voxel "KVX/A.kvx" { tile0 10 tile1 11 scale 2 rotate }\nvoxel "gone.kvx" { tile 5 }',
  'p/kvx/a.kvx': BOX,
  'p/b.kvx': BOX,
};

test('each port starts at its own DEF, and the last word counts', () => {
  const eduke32 = readBindings('p', memoryLookup(PACK));
  expect(eduke32).toMatchObject({ root: 'p', game: 'blood', entries: ['p/blood.def'] });
  expect(shown(eduke32)).toEqual(['5 undefined def 1 false', '10 a.kvx def 2 true', '11 b.kvx def 1 false']);
  expect(shown(readBindings('p', memoryLookup(PACK), { target: 'raze' })).at(-1)).toBe('11 a.kvx def 2 true');
  expect(readBindings('p', memoryLookup(PACK), { target: 'dos' }).bindings).toEqual([]);
});

test('a DEF in a folder of its own finds the top of its pack', () => {
  const { root, bindings } = readBindings('p/def/all.def', memoryLookup(PACK));
  expect(root).toBe('p');
  expect(bindings[1]).toMatchObject({ path: 'p/kvx/a.kvx', name: 'KVX/A.kvx', file: 'p/def/all.def', line: 1 });
});

test('pictures, blanks and ART files replace tiles', () => {
  const dot = { ...EMPTY_TILE, width: 1, height: 1, indices: Uint8Array.of(7) };
  const files = {
    'sw.def': 'tilefromtexture 1 { file a.png yoff 2 } dummytile 2 8 9 artfile { file b.art tile 30 }',
    'a.png': '',
    'b.art': writeArt({ first: 0, tiles: [EMPTY_TILE, dot] }),
    'TILES020.ART': writeArt({ first: 5120, tiles: [dot] }),
  };
  expect(readBindings('', memoryLookup(files)).tiles).toMatchObject([
    { tile: 1, picture: 'a.png', offset: [0, 2] },
    { tile: 2, blank: [8, 9] },
    { tile: 31, art: dot },
    { tile: 5120, art: dot, file: 'TILES020.ART' },
  ]);
});

test("a game's own voxels are found, and a DEF wins over them", () => {
  const { lookup, at } = onDisk({
    ...standInGame('blood', 'blood'),
    ...standInGame('sw', 'sw'),
    'mod/blood.def': `voxel a.kvx { tile ${STOCK.voxel} }`,
    'mod/a.kvx': BOX,
  });
  expect(shown(readBindings(at('blood'), lookup, { target: 'dos' }))).toEqual(['300 STOCK.KVX rff 1 true']);
  expect(shown(readBindings(at('sw'), lookup))).toEqual(['300 STOCK.KVX swvoxfil 1 false']);
  expect(shown(readBindings(at('mod'), lookup, { gameDir: at('blood') }))).toEqual(['300 a.kvx def 1 false']);
});

test('in SWVOXFIL.TXT a repeated id overwrites the earlier model', () => {
  const files = { 'SWVOXFIL.TXT': '1 0 a.kvx\n2 0 b.kvx', 'a.kvx': BOX, 'b.kvx': BOX };
  expect(readBindings('', memoryLookup(files)).bindings.map(({ path }) => path)).toEqual(['b.kvx', 'b.kvx']);
});

test('GZDoom binds by VOXELDEF and by file name', () => {
  const files = {
    'VOXELDEF.txt': 'STIM BON1A = "medkit" { scale = 0.5 spin = 70 }',
    'voxels/items/medkit.kvx': BOX,
    'voxels/CLIPA35.kvx': BOX,
  };
  const mod = readBindings('', memoryLookup(files), { target: 'gzdoom' });
  expect(shown(mod)).toEqual([
    'BON1A medkit.kvx voxeldef 0.5 true',
    'CLIPA CLIPA35.kvx name 1 true',
    'STIM medkit.kvx voxeldef 0.5 true',
  ]);
  expect(mod.bindings.map(({ spinSpeed }) => spinSpeed)).toEqual([70, 70, 70]);
});
