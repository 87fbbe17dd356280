import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { makeSampleLevel } from '../scripts/sample-level/level.js';
import { contains } from '../scripts/sample-level/plan.js';
import { heightAt, SPRITE_BITS, wallsOf } from '../src/core/build-map.js';
import { readArt } from '../src/formats/game/art.js';
import { readMap } from '../src/formats/game/map.js';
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
