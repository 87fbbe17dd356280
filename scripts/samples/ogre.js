// A rigged ogre with a club and a shield, who walks, strikes and dies. His right is -x.
import { dim, mix, noise } from './paint.js';
import { writeRig } from './rig.js';
import { ball, box, cylinder, lathe, mapCorners, move, turn } from './shapes.js';

const mottled =
  (colour, depth = 0.3) =>
  ([x, y, z]) =>
    dim(colour, 1 - depth / 2 + depth * noise(x / 3 + y / 5 + 40, z / 3 + y / 4 + 40));

const HIDE = mottled([104, 140, 62]);
const PAUNCH = (point) => mix(HIDE(point), [196, 190, 120], (-point[1] - 5.5) / 4 - Math.abs(point[0]) / 14);
const LEATHER = mottled([104, 62, 34]);
const CLOTH = mottled([164, 40, 30]);
const WOOD = mottled([146, 98, 52], 0.4);
const IRON = mottled([132, 140, 156], 0.2);
const [BONE, BRASS, EYE, DARK] = [
  [240, 230, 196],
  [226, 172, 56],
  [255, 214, 40],
  [44, 20, 16],
].map((colour) => () => colour);

const SIDES = { R: -1, L: 1 };
const onBothSides = (make) => Object.entries(SIDES).flatMap(([letter, side]) => make(side, letter));

const BONES = {
  hips: [undefined, [0, 0, 24]],
  chest: ['hips', [0, 0, 30]],
  head: ['chest', [0, -3, 49]],
  ...Object.fromEntries(
    onBothSides((side, letter) => [
      [`arm${letter}`, ['chest', [15 * side, 0, 45]]],
      [`forearm${letter}`, [`arm${letter}`, [18 * side, 0, 34]]],
      [`thigh${letter}`, ['hips', [6.5 * side, 0, 23]]],
      [`shin${letter}`, [`thigh${letter}`, [7 * side, 0, 12]]],
    ]),
  ),
};

const stretch = (part, [sx, sy, sz]) => mapCorners(part, ([x, y, z, u, v]) => [x * sx, y * sy, z * sz, u, v]);
const egg = (radii, centre, segments = 10) => move(stretch(ball(1, [0, 0, 0], segments), radii), centre);
const profile = (...numbers) => numbers.flatMap((radius, at) => (at % 2 ? [] : [[radius, numbers[at + 1]]]));
const spike = (radius, length) => lathe(profile(0, 0, radius, 0, 0.7 * radius, length / 2, 0, length), 6);
const on = (bone, ...pieces) => pieces.map(([paint, part]) => ({ bone, paint, part }));

/** The file of the ogre. */
export function ogre() {
  const meshes = { Body: [...trunk(), ...head(), ...onBothSides(limbs)], Club: club(), Shield: shield() };
  return writeRig({ bones: BONES, meshes, clips: CLIPS, unitsToMetre: 32 });
}

function trunk() {
  const strap = move(turn(stretch(cylinder(1, -1.5, 1.5, 14), [14.4, 10.2, 1]), 'y', -38), [0, -0.4, 40]);
  return [
    ...on(
      'hips',
      [LEATHER, stretch(lathe(profile(0, 19, 12.6, 18, 11.6, 26, 0, 26)), [1, 0.82, 1])],
      [DARK, move(stretch(cylinder(12.2, 24.5, 28, 16), [1, 0.88, 1]), [0, -0.8, 0])],
      [BRASS, egg([3.2, 1.6, 2.8], [0, -11.4, 26.2], 8)],
      [CLOTH, move(turn(box([8, 1.6, 12], [0, 0, -6]), 'x', -6), [0, -9.8, 25])],
    ),
    ...on(
      'chest',
      [PAUNCH, egg([11.6, 10.6, 9.5], [0, -1.2, 32.5], 14)],
      [HIDE, egg([14, 9, 9], [0, 0.6, 42], 14)],
      ...onBothSides((side) => [[PAUNCH, egg([6, 4, 4.4], [5.4 * side, -5.6, 42])]]),
      [LEATHER, strap],
    ),
  ];
}

function head() {
  const horn = (side) => [
    ...turn(cylinder(2, 0, 5, 6), 'y', 75 * side),
    ...move(turn(spike(2, 8), 'y', 15 * side), [4.4 * side, 0, 0.2]),
  ];
  return on(
    'head',
    [HIDE, egg([6.6, 6.4, 6.6], [0, -4.5, 54])],
    [HIDE, egg([7, 6, 3.4], [0, -6.6, 49.4])],
    [HIDE, egg([1.9, 2, 1.6], [0, -11.2, 53.4], 6)],
    [DARK, box([8, 3, 1.2], [0, -10.6, 51])],
    [IRON, move(lathe(profile(0, 0, 7.4, 0, 7.2, 1.6, 5.6, 4.2, 2.8, 5.8, 0, 6.2), 12), [0, -4.5, 56.6])],
    ...onBothSides((side) => [
      [DARK, box([3.8, 2, 2.4], [3 * side, -9.4, 55.3])],
      [EYE, box([2, 2, 1.5], [3 * side, -9.9, 55.2])],
      [BONE, move(turn(spike(1.2, 4.6), 'y', 14 * side), [4.2 * side, -11.6, 49.8])],
      [HIDE, move(turn(spike(2, 6), 'y', 85 * side), [5.6 * side, -4, 53.4])],
      [BONE, move(horn(side), [5.6 * side, -4.5, 58.6])],
    ]),
  );
}

function limbs(side, letter) {
  const pauldron = [IRON, egg([6.8, 6.6, 4.4], [15.4, 0, 48])];
  const studs = [BONE, move(turn(spike(1.7, 6), 'y', 28), [17, 0, 51])];
  return [
    ...on(
      `arm${letter}`,
      [HIDE, egg([5.6, 5.6, 5.4], [15 * side, 0, 45])],
      [HIDE, egg([4.4, 4.8, 7.6], [17.2 * side, 0, 38.6])],
      ...(side > 0 ? [pauldron, studs] : []),
    ),
    ...on(
      `forearm${letter}`,
      [HIDE, egg([4.2, 4.2, 7], [18.4 * side, 0, 29.6])],
      [LEATHER, move(cylinder(4.3, 24.6, 28.6, 10), [18.4 * side, 0, 0])],
      [HIDE, egg([4, 4.4, 4], [18.4 * side, -0.4, 21.4])],
    ),
    ...on(`thigh${letter}`, [HIDE, egg([5, 5.4, 8], [7 * side, 0, 17])]),
    ...on(
      `shin${letter}`,
      [HIDE, egg([4.2, 4.4, 5], [7 * side, 0, 10.6])],
      [LEATHER, move(lathe(profile(0, 0, 4.2, 0, 3.8, 5, 5, 8.4, 0, 8.4), 10), [7 * side, 0, 0])],
      [LEATHER, egg([4.6, 6.4, 2.8], [7 * side, -3, 2.8])],
    ),
  ];
}

function club() {
  const inFist = (part) => move(turn(part, 'x', 90), [-18.4, 0, 21.4]);
  const nails = [0, 1, 2, 3, 4, 5].flatMap((at) =>
    turn(move(turn(spike(1.4, 7.6), 'y', 90), [0, 0, 18.5 + 4 * (at % 2)]), 'z', 60 * at),
  );
  return on(
    'forearmR',
    [WOOD, inFist(lathe(profile(0, -7, 2.2, -6.4, 1.6, -4, 1.7, 6, 3, 13, 4.4, 20, 4, 25, 0, 27), 10))],
    [IRON, inFist([...nails, ...cylinder(3.7, 13.4, 15.4, 10)])],
  );
}

function shield() {
  const onArm = (part) => move(turn(turn(part, 'y', 90), 'z', -20), [22.4, -1.4, 28]);
  return on(
    'forearmL',
    [CLOTH, onArm(lathe(profile(0, 0, 8.4, 0, 8.4, 1.4, 4, 2.4, 0, 2.6)))],
    [IRON, onArm(lathe(profile(8.2, -0.4, 10, -0.4, 10, 2, 8.2, 2, 8.2, -0.4)))],
    [BRASS, onArm(egg([3, 3, 2.4], [0, 0, 2.4], 8))],
  );
}

// A positive turn about x tips what stands on a joint forwards, and swings what hangs from it back.
const READY = { chest: 6, head: -6, armR: [-5, 8], forearmR: -50, armL: [-10, -8, -15], forearmL: -60 };

/** The leg on `lead`'s side is in front. */
function stride(lead, trail, side) {
  const legs = { [`thigh${lead}`]: -32, [`shin${lead}`]: 14, [`thigh${trail}`]: 20, [`shin${trail}`]: 18 };
  const arms = { armR: [-5 - 20 * side, 8], armL: [-10 + 16 * side, -8, -15] };
  return { ...READY, ...legs, ...arms, chest: [9, 0, 8 * side], head: [-8, 0, -7 * side] };
}

/** The leg on `lifted`'s side swings past the other. */
function passing(lifted, side) {
  return { ...READY, [`thigh${lifted}`]: -34, [`shin${lifted}`]: 66, chest: [7, -4 * side] };
}

const BRACED = { ...READY, thighL: -28, shinL: 24, thighR: 14, shinR: 14 };
const BLOW = {
  ...BRACED,
  chest: [26, 0, 24],
  head: [-20, 0, -18],
  armR: [-58, 4],
  forearmR: 4,
  armL: [20, -20],
  step: -4,
};
const FALLEN = {
  hips: -88,
  head: [-6, 0, 28],
  armR: [10, 52],
  forearmR: [0, 0, -92],
  armL: [8, -60],
  forearmL: [0, -20, -68],
  thighL: [-16, -14],
  shinL: 40,
  thighR: [8, 10],
  shinR: 4,
  step: 6,
};

const CLIPS = {
  Walk: [
    [0, stride('L', 'R', 1)],
    [0.25, passing('R', -1)],
    [0.5, stride('R', 'L', -1)],
    [0.75, passing('L', 1)],
    [1, stride('L', 'R', 1)],
  ],
  Attack: [
    [0, READY],
    [0.25, { ...BRACED, chest: [-10, 0, -24], head: [6, 0, 20], armR: [-140, 20], forearmR: -40, step: 1 }],
    [0.5, BLOW],
    [0.625, { ...BLOW, armR: [-46, 4] }],
    [1, READY],
  ],
  Death: [
    [0, { ...BRACED, chest: -10, head: -20, armR: [-20, 24], armL: [-20, -30, -15] }],
    [
      0.25,
      {
        hips: -12,
        chest: -14,
        head: -24,
        armR: [-40, 60],
        forearmR: -40,
        armL: [-40, -64],
        forearmL: -30,
        thighL: -24,
        shinL: 44,
        thighR: 4,
        shinR: 30,
        step: 2,
      },
    ],
    [
      0.5,
      {
        ...FALLEN,
        hips: -46,
        head: 14,
        armR: [-50, 50],
        forearmR: [-20, 0, -30],
        armL: [-50, -50],
        thighL: [-36, -10],
        shinL: 84,
        thighR: [-10, 8],
        shinR: 70,
        step: 4,
      },
    ],
    [
      0.75,
      { ...FALLEN, head: 16, armR: [-20, 50], armL: [-24, -56], thighL: [-50, -14], thighR: [-34, 10], shinR: 24 },
    ],
    [1, FALLEN],
  ],
};
