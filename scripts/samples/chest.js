// A treasure chest whose lid swings open.
import { dim, hash, mix, skin, stud, wood } from './paint.js';
import { ball, box, inCell, lathe, mapCorners, move, turn } from './shapes.js';
import { writeMd2 } from './writers.js';

const [WIDTH, DEPTH, HEIGHT] = [48, 30, 22];
const RADIUS = DEPTH / 2;
/** Where the iron bands lie along x. */
const BANDS = [-22.5, -11, 11, 22.5];
/** How far the lid is open in each frame, in degrees. */
const SWING = [0, 10, 28, 50, 70, 80];

const WALNUT = [
  [84, 42, 20],
  [150, 90, 46],
];
const [IRON, GOLD, RUBY] = [
  [92, 104, 122],
  [240, 192, 48],
  [214, 28, 52],
];

const PAINTERS = { planks, iron, lock, coins, lining, ruby: (_, y) => mix([255, 150, 160], dim(RUBY, 0.7), 2 * y) };
const SHEET = [3, 2];
const CELL = 64;
const painted = (part, name) => inCell(part, Object.keys(PAINTERS).indexOf(name), SHEET);

/** The files of the chest. */
export function chest() {
  const frames = SWING.map((angle, i) => ({
    name: `open0${i + 1}`,
    part: [...base(), ...move(turn(move(lid(), [0, -RADIUS, 0]), 'x', -angle), [0, RADIUS, HEIGHT])],
  }));
  return {
    'chest.md2': writeMd2(frames, 'chest.png', [CELL * SHEET[0], CELL * SHEET[1]]),
    'chest.png': skin(Object.values(PAINTERS), CELL, SHEET[0]),
  };
}

function base() {
  const bands = BANDS.flatMap((x) =>
    [-1, 1].flatMap((side) => box([4.5, 4, HEIGHT], [x, side * (RADIUS - 1), HEIGHT / 2])),
  );
  const handles = [-1, 1].flatMap((side) => box([3, 10, 2], [side * (WIDTH / 2 + 1), 0, 14]));
  const heap = mapCorners(ball(1, [0, 0, 0]), ([x, y, z]) => [
    20 * x,
    12 * y,
    HEIGHT + 7 * z,
    (x + 1) / 2,
    (y + 1) / 2,
  ]);
  return [
    ...painted(box([WIDTH, DEPTH, HEIGHT], [0, 0, HEIGHT / 2]), 'planks'),
    ...painted([...bands, ...handles], 'iron'),
    ...painted(box([10, 3, 11], [0, -RADIUS - 0.5, HEIGHT - 6]), 'lock'),
    ...painted(heap, 'coins'),
    ...painted(ball(3, [8, -5, HEIGHT + 6], 6), 'ruby'),
  ];
}

/** Half a barrel that lies along x on the plane z = 0. */
function lid() {
  const arch = (profile) => turn(turn(lathe(profile, 10, 180), 'z', 90), 'y', 90);
  const ends = [
    ...arch([0, RADIUS].map((reach) => [reach, -WIDTH / 2])),
    ...arch([RADIUS, 0].map((reach) => [reach, WIDTH / 2])),
  ];
  const staves = arch([-WIDTH / 2, WIDTH / 2].map((x) => [RADIUS, x]));
  const section = [0, 1, 2, 3].map((i) => [i % 3 ? RADIUS + 1 : RADIUS - 3, i < 2 ? -2.25 : 2.25]);
  const hoop = mapCorners(arch(section), ([x, y, z, u]) => [x, y, z, 0.5 + x / 6, 1 - Math.abs(2 * u - 1)]);
  return [
    ...painted(
      mapCorners(staves, ([x, y, z, u, v]) => [x, y, z, v, 1 - Math.abs(2 * u - 1)]),
      'planks',
    ),
    ...painted(
      mapCorners(ends, ([x, y, z]) => [x, y, z, y / DEPTH + 0.5, 1 - z / HEIGHT]),
      'planks',
    ),
    ...painted(
      BANDS.flatMap((x) => move(hoop, [x, 0, 0])),
      'iron',
    ),
    ...painted(box([WIDTH, DEPTH, 1], [0, 0, 0.5]).slice(5), 'lining'),
    ...painted(
      box([5, 3, 5], [0, -RADIUS - 0.2, 2.5]).map((face) => face.map((corner) => corner.with(4, 0.15))),
      'lock',
    ),
  ];
}

function planks(x, y) {
  const across = (4 * y) % 1;
  return dim(wood(WALNUT, 60 * x, 28 * y, Math.floor(4 * y)), across > 0.84 ? 0.5 : across < 0.16 ? 1.12 : 1);
}

function iron(x, y) {
  return stud([4.5 * (x - 0.5), 7 * (((3 * y) % 1) - 0.5)], 1.1, [176, 188, 204]) ?? dim(IRON, 1.15 - 0.4 * x);
}

function lock(x, y) {
  const isKeyhole = Math.hypot(x - 0.5, y - 0.42) < 0.15 || (Math.abs(x - 0.5) < 0.08 && y > 0.42 && y < 0.78);
  return isKeyhole ? [30, 18, 8] : dim(GOLD, Math.min(x, y, 1 - x, 1 - y) < 0.09 ? 0.72 : 1.05 - 0.2 * y);
}

function coins(x, y) {
  const row = Math.floor(8 * y);
  const along = 11 * x + row / 2;
  const isCoin = Math.hypot((along % 1) - 0.5, ((8 * y) % 1) - 0.5) < 0.48;
  return isCoin ? mix(GOLD, [255, 244, 150], hash(Math.floor(along), row)) : dim(GOLD, 0.62);
}

function lining(x, y) {
  if (Math.min(WIDTH * x, WIDTH * (1 - x), DEPTH * y, DEPTH * (1 - y)) < 3) return wood(WALNUT, 60 * x, 28 * y, 9);
  const fromSeam = Math.min(...[5 * x + 3 * y, 5 * x - 3 * y + 3].map((line) => Math.abs((line % 1) - 0.5)));
  return dim(RUBY, 0.45 + 0.9 * fromSeam);
}
