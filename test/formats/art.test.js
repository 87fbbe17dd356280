import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { EMPTY_TILE } from '../../src/core/tile.js';
import { readArchive } from '../../src/formats/archive/memory.js';
import { ART_FORMAT, attributesOfWord, attributeWord, readArt, writeArt } from '../../src/formats/game/art.js';
import { readVoxelDat, withVoxelId, writeVoxelDat } from '../../src/formats/game/voxel-dat.js';
import { corpus, corpusTest } from '../support/corpus.js';
import { seededRandom } from '../support/models.js';
import { bytesOf, u16, u32 } from '../support/pictures.js';

/** Tile 256 is empty, and 257 is three pixels wide and two tall. */
const FILE = bytesOf(u32(1, 99, 256, 257), u16(0, 3, 0, 2), u32(0, 0xe405fd83), [1, 4, 2, 5, 3, 6]);

test('pixels are stored by column, and attributes in one word', () => {
  const { first, tiles } = readArt(FILE);
  expect(first).toBe(256);
  expect(tiles).toEqual([
    EMPTY_TILE,
    {
      width: 3,
      height: 2,
      indices: Uint8Array.of(1, 2, 3, 4, 5, 6),
      offset: [-3, 5],
      animation: { frames: 3, type: 'forward', speed: 4 },
      view: 'voxel',
      spareBit: true,
    },
  ]);
});

test.each([FILE, bytesOf('BUILDART', FILE), bytesOf(FILE, 'stray')])('file %# is rewritten byte for byte', (bytes) => {
  expect(writeArt(readArt(bytes))).toEqual(bytes);
});

test('every attribute word survives', () => {
  const random = seededRandom(5);
  for (let i = 0; i < 2000; i++) {
    const word = Math.floor(random() * 2 ** 32);
    expect(attributeWord(attributesOfWord(word))).toBe(word);
  }
});

test('an offset that does not fit is refused, and never wraps', () => {
  expect(() => writeArt({ first: 0, tiles: [{ ...EMPTY_TILE, offset: [0, 128] }] })).toThrow('y offset cannot be 128');
});

test('a file is known by its content, and refused when cut short', () => {
  expect(ART_FORMAT.sniff(FILE)).toBe(true);
  for (let length = 0; length < FILE.length; length++) {
    expect(ART_FORMAT.sniff(FILE.subarray(0, length))).toBe(false);
    expect(() => readArt(FILE.subarray(0, length))).toThrow('damaged ART file');
  }
});

test('VOXEL.DAT grows with -1, and a new one covers all tiles of the DOS game', () => {
  expect(writeVoxelDat(withVoxelId(readVoxelDat(u16(7, -1)), 3, 300))).toEqual(u16(7, -1, -1, 300));
  expect(withVoxelId(undefined, 0, 0).filter((id) => id === -1)).toHaveLength(6143);
  expect(() => readVoxelDat(bytesOf(1, 0, 2))).toThrow('truncated');
});

corpusTest("Ken's TILES000.ART is rewritten byte for byte", () => {
  const entries = readArchive(readFileSync(corpus('levels/ken/stuff.dat')));
  const { bytes } = entries.find(({ name }) => name.toUpperCase() === 'TILES000.ART');
  const art = readArt(bytes);
  expect(art.tiles.filter(({ indices }) => indices.length > 0)).toHaveLength(141);
  expect(Buffer.compare(writeArt(art), bytes)).toBe(0);
});
