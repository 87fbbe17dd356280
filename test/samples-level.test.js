import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { makeSampleLevel } from '../scripts/sample-level/level.js';
import { contains, polygon } from '../scripts/sample-level/plan.js';
import { heightAt, SPRITE_BITS, wallsOf } from '../src/core/build-map.js';
import { readArt } from '../src/formats/game/art.js';
import { readMap } from '../src/formats/game/map.js';
import { compileLevel } from '../src/level/compile.js';
import { openDoors } from '../src/level/doors.js';
import { levelFromMap } from '../src/level/from-map.js';
import { leafAt, leafSees } from '../src/level/queries.js';
import { eyeOf, standAt, walk } from '../src/level/walk.js';
import { repository } from './support/cli.js';
import { buildcheck, checkerTest } from './support/corpus.js';

const pathOf = (name) => repository('samples/level', name);
const map = readMap(readFileSync(pathOf('sample.map')));
const { tiles } = readArt(readFileSync(pathOf('TILES000.ART')));
const { sectors, walls, sprites } = map;
const pointOf = (wall) => [walls[wall].x, walls[wall].y];

/** The corners of each of a sector's loops. */
function loopsOf(sector) {
  const lasts = wallsOf(sector).filter((wall) => walls[wall].point2 < wall);
  return lasts.map((last) =>
    wallsOf(sector)
      .filter((wall) => wall >= walls[last].point2 && wall <= last)
      .map(pointOf),
  );
}

test.each(Object.entries(makeSampleLevel()))('the script makes samples/level/%s', (name, bytes) => {
  expect(Buffer.compare(bytes, readFileSync(pathOf(name)))).toBe(0);
});

checkerTest('the tiles pass the independent checker', () => {
  expect(buildcheck([pathOf('TILES000.ART')], { allow: [] })).toEqual([]);
});

test('each sector is one clockwise loop with anticlockwise holes', () => {
  const isClockwise = (loop) =>
    loop.reduce((area, [x, y], i) => area + loop.at(i - 1)[0] * y - x * loop.at(i - 1)[1], 0) > 0;
  for (const loops of sectors.map(loopsOf)) expect(loops.map(isClockwise)).toEqual(loops.map((_, i) => i === 0));
});

test('joined walls name each other and share their ends', () => {
  const joined = [...walls.entries()].filter(([, wall]) => wall.nextSector >= 0);
  expect(joined.length).toBeGreaterThan(100);
  for (const [number, { point2, nextWall, nextSector }] of joined) {
    expect(wallsOf(sectors[nextSector])).toContain(nextWall);
    expect([walls[nextWall].nextWall, pointOf(nextWall)]).toEqual([number, pointOf(point2)]);
  }
});

test('the start and the sprites are within their sectors', () => {
  for (const { x, y, z, sector: number } of [map.start, ...sprites]) {
    const sector = sectors[number];
    expect(loopsOf(sector).filter((loop) => contains(loop, [x, y]))).toHaveLength(1);
    expect(z).toBeLessThanOrEqual(heightAt(map, sector, sector.floor, x, y));
    expect(z).toBeGreaterThan(heightAt(map, sector, sector.ceiling, x, y));
  }
});

test('walls, floors, ceilings and floor sprites have tiles whose sides are powers of two', () => {
  const floorSprites = sprites.filter(({ cstat }) => cstat & SPRITE_BITS.floor);
  for (const { picnum } of [...walls, ...floorSprites, ...sectors.flatMap(({ floor, ceiling }) => [floor, ceiling])]) {
    expect(Math.log2(tiles[picnum].width * tiles[picnum].height) % 1).toBe(0);
  }
});

test('the pedestals come first and in order, with room for a model of 128 voxels', () => {
  const exhibits = sprites.filter(({ picnum }) => picnum === 1);
  expect(exhibits).toEqual(sprites.slice(0, 14));
  for (const [i, { x, y, z, cstat, lotag, yRepeat, sector: number }] of exhibits.entries()) {
    const sector = sectors[number];
    expect([lotag, z, cstat & SPRITE_BITS.centred]).toEqual([i + 1, sector.floor.z, 0]);
    expect(z - heightAt(map, sector, sector.ceiling, x, y)).toBeGreaterThanOrEqual(128 * 4 * yRepeat);
  }
});

describe('compiled', () => {
  const [closed, opened] = [map, openDoors(map)].map((shown) => compileLevel(levelFromMap(shown)));
  const [crypt, vault] = [
    [-408, -8, -150],
    [260, 40, -56],
  ];

  /** The height of the feet at each stop of a walk from the start, up to the first stop that is out of reach. */
  function stroll(level, route) {
    const heights = [];
    let walker = standAt(level, level.start);
    for (let frame = 0; frame < 300 && heights.length < route.length; frame++) {
      const [[x, , y], stop] = [eyeOf(walker), route[heights.length]];
      const [dx, dy] = [stop[0] - x, stop[1] - y];
      const distance = Math.hypot(dx, dy);
      if (distance < 3) heights.push(Math.round(walker.feet[1]) + 0);
      else walker = walk(level, walker, { velocity: [(120 * dx) / distance, (120 * dy) / distance] }, 1 / 30);
    }
    return heights;
  }

  test('it has no leak and no overlap', () => {
    for (const level of [closed, opened]) expect([level.leak, level.overlaps]).toEqual([undefined, []]);
  });

  test('the crypt and the vault are hidden from the start', () => {
    const sees = (point) => leafSees(closed, leafAt(closed, closed.start), leafAt(closed, point));
    expect([[0, 40, -600], crypt, vault].map(sees)).toEqual([true, false, false]);
  });

  test('a visitor can walk down to the crypt', () => {
    const route = polygon(-32, -40, -32, -350, -170, -350, -190, -328, -408, -328, -408, -150);
    expect(stroll(closed, route)).toEqual([0, 0, 0, 0, -48, -48]);
  });

  test('the vault is reached only when its door is open', () => {
    const route = polygon(40, -30, 170, -30, 190, -56, 260, -56);
    expect([closed, opened].map((level) => stroll(level, route).length)).toEqual([3, 4]);
  });
});
