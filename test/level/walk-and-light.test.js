import { expect, test } from 'vitest';
import { compileLevel } from '../../src/level/compile.js';
import { levelFromMap } from '../../src/level/from-map.js';
import { bakeLightmap } from '../../src/level/light.js';
import { chooseLighting } from '../../src/level/lights.js';
import { isOpen } from '../../src/level/queries.js';
import { eyeOf, standAt, walk } from '../../src/level/walk.js';
import { mapOf, maze, rectangle, roomsInARow, seeded } from '../support/maps.js';

const compile = (map) => compileLevel(levelFromMap(map));

function walkEast(rooms, velocity = [200, 0]) {
  const level = compile(roomsInARow(rooms));
  let walker = standAt(level, [30, 60, 64]);
  for (let frame = 0; frame < 90; frame++) walker = walk(level, walker, { velocity }, 1 / 30);
  return walker.feet.map(Math.round);
}

test.each([
  ['climbs a step', { floor: -16 * 256 }, [248, 16, 64]],
  ['stops at a ledge', { floor: -32 * 256 }, [120, 0, 64]],
  ['falls into a pit', { floor: 100 * 256 }, [248, -100, 64]],
  ['ducks under a low ceiling', { ceiling: -30 * 256 }, [248, 0, 64]],
  ['stops at a closed door', { ceiling: 0 }, [120, 0, 64]],
])('a walker %s', (_, room, feet) => expect(walkEast([{}, room])).toEqual(feet));

test('a walker slides along a wall, and only a blocking masked wall stops it', () => {
  expect(walkEast([{}, {}], [200, 200])).toEqual([248, 0, 120]);
  expect([16, 17].map((cstat) => walkEast([{ cstat }, {}])[0])).toEqual([248, 120]);
});

test('a walker never leaves the level, however it runs and jumps', () => {
  const random = seeded(6);
  const level = compile(maze(6, random));
  let walker = standAt(level, level.start);
  for (let frame = 0; frame < 600; frame++) {
    const velocity = [0, 1].map(() => 3000 * (random() - 0.5));
    walker = walk(level, walker, { velocity, jump: random() < 0.2 }, random() / 8);
    expect(isOpen(level, eyeOf(walker))).toBe(true);
  }
});

test('a pillar casts a shadow, in which only the ambient light is left', () => {
  const level = compile(mapOf([{ loops: [rectangle(0, 0, 8192, 4096), rectangle(3584, 1024, 4608, 3072).reverse()] }]));
  const lamps = [{ position: [64, 64, 128], colour: [1, 1, 1], reach: 2000 }];
  const { width, height, rgba, uvs } = bakeLightmap(level, { ambient: [0.1, 0.1, 0.1], lamps });
  const middleOfWall = (wall) => {
    const own = uvs[level.faces.findIndex(({ source }) => source.wall === wall)];
    const [u, v] = [0, 1].map((k) => (own[k] + own[k + 4]) / 2);
    return rgba[4 * (Math.floor(v * height) * width + Math.floor(u * width))];
  };
  expect(middleOfWall(1)).toBe(Math.round(128 * 0.1 ** (1 / 2.2)));
  expect(middleOfWall(3)).toBeGreaterThan(120);
});

test('each roofed room gets a lamp, and a yard gets the sun', () => {
  const { lamps, sun } = chooseLighting(
    compile(roomsInARow([{}, { ceiling: 0 }, {}, { ceiling: 0 }, { ceiling: { z: -32768, stat: 1 } }])),
  );
  expect(lamps.map(({ position }) => Math.floor(position[0] / 128)).sort()).toEqual([0, 2]);
  expect(sun).toBeDefined();
});
