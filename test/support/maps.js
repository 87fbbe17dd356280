import { cross, normalize } from '../../src/core/vec.js';
import { isOpen } from '../../src/level/queries.js';

const TAGS = { lotag: 0, hitag: 0, extra: -1 };
const LOOK = { picnum: 0, shade: 0, pal: 0, xPanning: 0, yPanning: 0 };

/** A repeatable stream of numbers from 0 up to 1. */
export function seeded(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    const mixed = Math.imul(state ^ (state >>> 15), state | 1);
    return ((mixed ^ (mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61))) >>> 0) / 2 ** 32;
  };
}

/** The corners of a rectangle, clockwise on the plan. */
export const rectangle = (x0, y0, x1, y1) => [
  [x0, y0],
  [x1, y0],
  [x1, y1],
  [x0, y1],
];

/**
 * A map of sectors `{ loops, floor, ceiling, cstat }`, in which walls that lie back to back are joined. A floor or
 * ceiling is its z, or some fields of a surface. `cstat` goes on the sector's joined walls.
 */
export function mapOf(plans, version = 7) {
  const walls = [];
  const surface = (given) => ({
    z: 0,
    stat: 0,
    slope: 0,
    ...LOOK,
    ...(typeof given === 'number' ? { z: given } : given),
  });
  const owners = [];
  const sectors = plans.map(({ loops, floor = 0, ceiling = -32768 }, sector) => {
    const firstWall = walls.length;
    for (const loop of loops) {
      const first = walls.length;
      for (const [i, [x, y]] of loop.entries()) {
        const links = { point2: first + ((i + 1) % loop.length), nextWall: -1, nextSector: -1 };
        walls.push({ x, y, ...links, cstat: 0, overPicnum: 0, xRepeat: 8, yRepeat: 8, ...LOOK, ...TAGS });
        owners.push(sector);
      }
    }
    const wallCount = walls.length - firstWall;
    return { firstWall, wallCount, floor: surface(floor), ceiling: surface(ceiling), visibility: 0, ...TAGS };
  });
  const key = (from, to) => `${from.x},${from.y} ${to.x},${to.y}`;
  const numbers = new Map(walls.map((wall, number) => [key(wall, walls[wall.point2]), number]));
  for (const [number, wall] of walls.entries()) {
    const nextWall = numbers.get(key(walls[wall.point2], wall));
    if (nextWall === undefined) continue;
    Object.assign(wall, { nextWall, nextSector: owners[nextWall], cstat: plans[owners[number]].cstat ?? 0 });
  }
  const start = { x: walls[0].x + 512, y: walls[0].y + 512, z: sectors[0].floor.z - 8192, angle: 0, sector: 0 };
  return { version, start, sectors, walls, sprites: [] };
}

/** Square sectors from west to east. In level space room `i` runs from x = 128 i, and z from 0 to 128. */
export const roomsInARow = (rooms, version) =>
  mapOf(
    rooms.map((room, i) => ({ loops: [rectangle(2048 * i, 0, 2048 * (i + 1), 2048)], ...room })),
    version,
  );

/** A square of cells, a third of them rock, with steps and slopes. */
export function maze(side, random) {
  const plans = [];
  for (let cell = 0; cell < side * side; cell++) {
    if (cell > 0 && random() < 0.35) continue;
    const [x, y] = [2048 * (cell % side), 2048 * Math.floor(cell / side)];
    const floor = { z: -2048 * Math.floor(3 * random()), stat: random() < 0.2 ? 2 : 0, slope: 512 };
    plans.push({
      loops: [rectangle(x, y, x + 2048, y + 2048)],
      floor,
      ceiling: -32768 - 8192 * Math.floor(2 * random()),
    });
  }
  return mapOf(plans);
}

/** A square of cells with nothing between them, whose floors lie at four low heights. */
export function hall(side, random) {
  return mapOf(
    Array.from({ length: side * side }, (_, cell) => {
      const [x, y] = [1024 * (cell % side), 1024 * Math.floor(cell / side)];
      return { loops: [rectangle(x, y, x + 1024, y + 1024)], floor: -1024 * Math.floor(4 * random()) };
    }),
  );
}

/** A random point in a random open leaf. */
export function pointInTheOpen(level, random) {
  for (;;) {
    const at = 6 * Math.floor(random() * level.openLeaves);
    const box = level.leafBounds.subarray(at, at + 6);
    const point = [0, 1, 2].map((axis) => box[axis] + random() * (box[axis + 3] - box[axis]));
    if (isOpen(level, point)) return point;
  }
}

/** A camera 90° wide at 4:3, facing a random way: its matrix, and the direction through x, y of the screen. */
export function randomCamera(eye, random) {
  const turn = 2 * Math.PI * random();
  const ahead = normalize([Math.cos(turn), random() - 0.5, Math.sin(turn)]);
  const right = normalize(cross(ahead, [0, 1, 0]));
  const up = cross(right, ahead);
  const rows = [right, up.map((part) => (part * 4) / 3), ahead, ahead];
  const shifts = rows.map((row) => -row.reduce((sum, part, axis) => sum + part * eye[axis], 0));
  return {
    matrix: [...[0, 1, 2].flatMap((axis) => rows.map((row) => row[axis])), ...shifts],
    through: (x, y) => ahead.map((part, axis) => part + x * right[axis] + 0.75 * y * up[axis]),
  };
}
