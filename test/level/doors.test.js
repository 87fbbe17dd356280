import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readMap } from '../../src/formats/game/map.js';
import { compileLevel } from '../../src/level/compile.js';
import { openDoors } from '../../src/level/doors.js';
import { levelFromMap } from '../../src/level/from-map.js';
import { standAt, walk } from '../../src/level/walk.js';
import { corpus, corpusTest } from '../support/corpus.js';
import { spriteOf } from '../support/level-assets.js';
import { mapOf, rectangle } from '../support/maps.js';

/** Reads corners written as `x,y x,y`. */
const loop = (text) => text.split(' ').map((corner) => corner.split(',').map(Number));

/** A corridor that runs east, whose middle sector from x = 2048 to 3072 has `loops`. A `leaf` is one more sector. */
function corridor(loops, leaf) {
  const ends = [rectangle(0, 0, 2048, 2048), rectangle(3072, 0, 5120, 2048)];
  return mapOf([{ loops: [ends[0]] }, { loops }, { loops: [ends[1]] }, ...(leaf ? [leaf] : [])]);
}

const FRAME = rectangle(2048, 0, 3072, 2048);
const LEAF = rectangle(2500, 16, 2600, 2032);
const BUILDS = {
  'two leaves that meet in points': () =>
    corridor([
      loop(
        '2048,0 2500,0 2500,960 2550,1024 2600,960 2600,0 3072,0 3072,2048 2600,2048 2600,1088 2550,1024 2500,1088 2500,2048 2048,2048',
      ),
    ]),
  'one leaf before a pocket': () =>
    corridor([
      loop('2048,0 2500,0 2500,-900 2500,0 2500,2048 2600,2048 2600,0 2600,-900 2600,0 3072,0 3072,2048 2048,2048'),
    ]),
  'a leaf on a hinge': () =>
    corridor([loop('2048,0 2600,0 2500,0 2500,2048 2600,2048 2600,0 3072,0 3072,2048 2048,2048')]),
  'a leaf of rock that stands free': () => corridor([FRAME, LEAF.toReversed()]),
  'a sector with a high floor': () => corridor([FRAME, LEAF.toReversed()], { loops: [LEAF], floor: -20_000 }),
};

function walkFrom(map, eye, velocity) {
  const level = compileLevel(levelFromMap(map), { vis: 'none' });
  let walker = standAt(level, eye);
  for (let frame = 0; frame < 60; frame++) walker = walk(level, walker, { velocity }, 1 / 30);
  return walker.feet;
}

const passes = (map) => walkFrom(map, [30, 40, 60], [200, 0])[0] > 300;

test.each(Object.keys(BUILDS))('a door of %s opens if it is tagged, and only then', (name) => {
  const map = BUILDS[name]();
  expect(passes(openDoors(map))).toBe(false);
  map.sectors[1].lotag = 614;
  const before = structuredClone(map);
  expect([passes(map), passes(openDoors(map))]).toEqual([false, true]);
  expect(map).toEqual(before);
});

test('a tagged leaf with blocking walls opens', () => {
  const map = corridor([FRAME, LEAF.toReversed()], { loops: [LEAF], cstat: 33 });
  for (const wall of map.walls.slice(8, 12)) wall.cstat = 33;
  map.sectors[3].lotag = 23;
  expect([passes(map), passes(openDoors(map))]).toEqual([false, true]);
});

test("Ken-Build's door is told from Duke's lift by a wall's tag, and Shadow Warrior's by a sprite", () => {
  const map = BUILDS['a leaf on a hinge']();
  map.sectors[1].lotag = 16;
  expect(passes(openDoors(map))).toBe(false);
  expect(passes(openDoors({ ...map, sprites: [spriteOf({ picnum: 2307, hitag: 145, sector: 1 })] }))).toBe(true);
  map.walls[5].lotag = 6;
  expect(passes(openDoors(map))).toBe(true);
});

test('a thick pillar in a sector that moves is no door', () => {
  const map = mapOf([{ loops: [rectangle(0, 0, 4096, 4096), rectangle(1024, 1024, 2048, 2048).reverse()] }]);
  map.sectors[0].lotag = 617;
  expect(openDoors(map)).toEqual(map);
});

corpusTest("nukeland's first room is left by its sliding door", () => {
  const map = readMap(readFileSync(corpus('levels/ken/nukeland.map')));
  const [shut, open] = [map, openDoors(map)].map((shown) => 16 * walkFrom(shown, [1728, 8, 1000], [0, 100])[2]);
  expect(shut).toBeLessThan(17_024);
  expect(open).toBeGreaterThan(17_152);
});
