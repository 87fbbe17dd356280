import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { VoxtoolError } from '../../src/core/errors.js';
import { readMap, writeMap } from '../../src/formats/game/map.js';
import { compileLevel } from '../../src/level/compile.js';
import { levelFromMap } from '../../src/level/from-map.js';
import { corpus, corpusTest } from '../support/corpus.js';
import { maze, roomsInARow, seeded } from '../support/maps.js';

test.each([7, 8, 9])('a map of version %i comes back as it was written', (version) => {
  const map = roomsInARow([{}, { floor: { stat: 2, slope: -300, shade: -5 } }], version);
  expect(writeMap(map)).toHaveLength(26 + 2 * 40 + 8 * 32);
  expect(readMap(writeMap(map))).toEqual(map);
});

corpusTest('a real map is read, and written back byte for byte', () => {
  const bytes = new Uint8Array(readFileSync(corpus('levels/ken/nukeland.map')));
  const map = readMap(bytes);
  expect([map.sectors.length, map.walls.length, map.sprites.length]).toEqual([148, 1213, 128]);
  expect(map.start).toMatchObject({ x: 27648, y: 13568, z: -2048, angle: 512 });
  expect(writeMap(map)).toEqual(bytes);
});

corpusTest("Blood's checksum is checked", () => {
  const bytes = new Uint8Array(readFileSync(corpus('levels/blood/0-GLASS.map')));
  expect(readMap(bytes).walls).toHaveLength(4);
  expect(() => readMap(bytes.with(60, bytes[60] ^ 1))).toThrow('checksum');
});

test.each([
  [{ point2: 0 }, 'wall 5 of sector 1 runs to wall 0'],
  [{ point2: 5 }, 'wall 5 of sector 1 runs to wall 5, as wall 4 does'],
  [{ nextSector: 9 }, 'wall 5 of sector 1 opens into sector 9'],
])('a wall with %o is named', (fields, message) => {
  const map = roomsInARow([{}, {}]);
  Object.assign(map.walls[5], fields);
  expect(() => readMap(writeMap(map))).toThrow(message);
});

test('a map with changed bytes compiles or is refused', () => {
  const random = seeded(9);
  const whole = writeMap(maze(3, random));
  let compiled = 0;
  for (let i = 0; i < 200; i++) {
    const bytes = whole.map((byte) => (random() < 0.004 ? 256 * random() : byte));
    try {
      compileLevel(levelFromMap(readMap(bytes)), { vis: 'full' });
      compiled++;
    } catch (error) {
      if (!(error instanceof VoxtoolError)) throw error;
    }
  }
  expect(compiled).toBeGreaterThan(40);
}, 60_000);
