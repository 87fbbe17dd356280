// A brass cannon on a red carriage, with a pile of shot beside one wheel.
import { dim } from './paint.js';
import { ball, box, cylinder, lathe, move, turn } from './shapes.js';
import { writeAsc } from './writers.js';

const BRASS = [192, 146, 20];
const IRON = [78, 92, 112];
const OAK = [150, 94, 52];
const PAINT = [158, 38, 30];
const SOOT = [22, 18, 16];

/** The barrel's radius at each step along it, from the knob at the breech to the bore. */
const BARREL = {
  steps: [-21, -20, -18, -16, -14, -13, -11, -11, 3, 3, 5, 5, 23, 27, 29, 29],
  radii: [0, 2.4, 2.6, 1.6, 6, 7.6, 7.6, 6.6, 5.8, 6.8, 6.8, 5.5, 4.4, 6, 5.6, 3.2],
};

/** The file of the cannon. ASC has no skins, so each face gets a colour, lit from above. */
export function cannon() {
  const aim = (part) => move(turn(part, 'x', 72), [0, -3, 27]);
  const across = (part, centre) => move(turn(part, 'y', 90), centre);
  const wheels = (part) => [-13, 13].flatMap((x) => across(part, [x, -4, 14]));
  const ring = (inner, outer, half) =>
    lathe(
      [0, 1, 2, 3, 0].map((i) => [i % 3 ? outer : inner, i < 2 ? -half : half]),
      20,
    );

  const barrel = aim(lathe(BARREL.steps.map((step, i) => [BARREL.radii[i], step])));
  const spokes = [0, 45, 90, 135].flatMap((angle) => turn(box([22, 1.8, 1.8]), 'z', angle));
  const cheeks = [-8, 8].flatMap((x) => [...box([3, 14, 14], [x, -3, 19]), ...box([3, 8, 8], [x, 7, 17])]);
  const trail = move(turn(box([13, 38, 5]), 'x', -21), [0, 12, 9.2]);
  const shot = [
    [21, -13, 3.5],
    [28, -13, 3.5],
    [24.5, -7, 3.5],
    [24.5, -11, 9.2],
  ].flatMap((centre) => ball(3.5, centre, 10));
  const objects = {
    barrel: [BRASS, [...barrel, ...across(cylinder(2, -10.5, 10.5), [0, -3, 27])]],
    bore: [SOOT, aim(lathe([29, 26, 26].map((step, i) => [i < 2 ? 3.2 : 0, step])))],
    carriage: [PAINT, [...cheeks, ...trail]],
    wheels: [OAK, wheels([...ring(10, 12.8, 1.6), ...spokes])],
    ironwork: [
      IRON,
      [...wheels([...ring(12.8, 14, 1.8), ...cylinder(3, -3, 3)]), ...across(cylinder(1.5, -17, 17), [0, -4, 14])],
    ],
    shot: [IRON, shot],
  };
  const lit = (colour) => (normal) => dim(colour, Math.round(20 * (0.85 + 0.38 * normal[2] - 0.1 * normal[1])) / 20);
  return {
    'cannon.asc': writeAsc(
      Object.entries(objects).map(([name, [colour, part]]) => ({ name, part, colourOf: lit(colour) })),
    ),
  };
}
