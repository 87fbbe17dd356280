// A tin robot that waves its left hand and holds a spanner in its right.
import { dim, mix, noise, skin, stud } from './paint.js';
import { ball, box, cylinder, inCell, move, turn } from './shapes.js';
import { writeMd3 } from './writers.js';

const [ENAMEL, STEEL, RED, SCREEN, GLOW] = [
  [44, 150, 150],
  [168, 180, 196],
  [220, 52, 40],
  [14, 24, 34],
  [255, 216, 72],
];
const SHEET = [3, 1];

/** The files of the robot. Each of its three surfaces has a skin of its own. */
export function robot() {
  const [headFront, ...head] = box([22, 16, 15], [0, 0, 50]);
  const [bodyFront, ...body] = box([26, 18, 22], [0, 0, 29]);
  const feet = [-7, 7].flatMap((x) => box([10, 16, 5], [x, -2, 2.5]));
  const pack = box([16, 5, 14], [0, 11, 30]);
  const shell = [
    inCell([...head, ...body], 0, SHEET),
    inCell([bodyFront], 1, SHEET),
    inCell([...feet, ...pack], 2, SHEET),
  ];
  return {
    'robot.md3': writeMd3('robot', [
      { name: 'shell', part: shell.flat(), skinName: 'robot-shell.png' },
      { name: 'face', part: [headFront], skinName: 'robot-face.png' },
      { name: 'limbs', part: limbs(), skinName: 'robot-limbs.png' },
    ]),
    'robot-shell.png': skin([plate(ENAMEL), chestPlate, plate(RED)], 64),
    'robot-face.png': skin([face], 64),
    'robot-limbs.png': skin([hose, polished(STEEL), polished(RED)], 32),
  };
}

function limbs() {
  const tube = (length, radius = 2.6) => inCell(cylinder(radius, 0, length), 0, SHEET);
  const steel = (part) => inCell(part, 1, SHEET);
  const red = (part) => inCell(part, 2, SHEET);
  const jaws = (width, height) => [
    ...box([width + 2, 3, 2.5], [0, 0, 1]),
    ...[-1, 1].flatMap((side) => box([2.4, 3, height], [(side * width) / 2, 0, height / 2])),
  ];
  /** An arm that starts at the origin. Both angles are from straight up, and `held` goes at the wrist. */
  const arm = (shoulder, elbow, held) => {
    const forearm = [...steel(ball(3.2, [0, 0, 0])), ...tube(9), ...move(held, [0, 0, 9])];
    return [
      ...steel(ball(4, [0, 0, 0])),
      ...turn([...tube(10), ...move(turn(forearm, 'y', elbow - shoulder), [0, 0, 10])], 'y', shoulder),
    ];
  };
  const spanner = steel([...box([2.6, 2.4, 18], [0, 0, 4]), ...move(jaws(5, 6), [0, 0, 13])]);
  const fist = [...red(ball(3.6, [0, 0, 1])), ...move(turn(spanner, 'y', 100), [0, 0, 1])];
  const ears = turn(cylinder(3.5, -13, 13), 'y', 90);
  return [
    ...[-7, 7].flatMap((x) => move(tube(14, 3.4), [x, 0, 4.5])),
    ...move(tube(4, 4.5), [0, 0, 39.5]),
    ...move(steel(ears), [0, 0, 50]),
    ...move([...steel(cylinder(1, 0, 6)), ...red(ball(2.4, [0, 0, 6]))], [-5, 0, 57]),
    ...move(arm(70, 10, red(jaws(6, 7))), [15, 0, 36]),
    ...move(arm(-160, -110, fist), [-15, 0, 36]),
  ];
}

/** Enamel with a bright upper edge, a dark lower one, and a rivet in each corner. */
function plate(colour) {
  return (x, y) => {
    const rivet = stud([x - (x < 0.5 ? 0.13 : 0.87), y - (y < 0.5 ? 0.15 : 0.85)], 0.055, STEEL);
    const edge = y < 0.06 ? 1.35 : y > 0.94 ? 0.6 : Math.abs(x - 0.5) > 0.45 ? 0.78 : 1;
    return rivet ?? dim(colour, edge * (1.05 - 0.25 * y + 0.08 * noise(9 * x, 9 * y)));
  };
}

/** A dial on one side, three lamps on the other, and a grille below. */
function chestPlate(x, y) {
  const [dx, dy] = [26 * (x - 0.36), 22 * (y - 0.38)];
  const reach = Math.hypot(dx, dy);
  if (reach < 4) return Math.abs(dx + dy) < 1 && dx > -0.8 ? RED : [244, 238, 214];
  if (reach < 5.2) return SCREEN;
  const lamps = [RED, GLOW, [90, 220, 80]];
  const lamp = lamps.find((_, i) => Math.abs(x - 0.7) < 0.08 && Math.abs(y - 0.22 - 0.16 * i) < 0.055);
  if (lamp) return lamp;
  if (Math.abs(x - 0.5) < 0.27 && Math.abs(y - 0.78) < 0.08) return (13 * x) % 1 < 0.5 ? SCREEN : STEEL;
  return plate(ENAMEL)(x, y);
}

function face(x, y) {
  const [dx, dy] = [22 * (x - 0.5), 15 * (y - 0.5)];
  if (Math.abs(dx) > 9 || Math.abs(dy) > 5.6) return dim(STEEL, 1.15 - 0.45 * y);
  const eye = Math.hypot(Math.abs(dx) - 4.5, dy + 1.6);
  const isSmile = Math.abs(Math.hypot(dx, dy + 2.6) - 6) < 0.65 && dy > 2;
  return eye < 2.2 || isSmile ? GLOW : mix(dim(GLOW, 0.35), SCREEN, eye - 2.2);
}

/** The side of a cylinder is the middle third of its skin, and gets four ribs. */
function hose(_, y) {
  return dim(STEEL, (12 * y) % 1 < 0.4 ? 0.42 : 0.8);
}

function polished(colour) {
  return (_, y) => dim(colour, 1.25 - 0.55 * y);
}
