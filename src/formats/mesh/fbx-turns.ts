// An FBX states a turn as three angles in degrees, which act in an order that each node chooses.
import { magnitude, type Vec3, vec3 } from '../../core/vec.js';
import { type Affine, compose, IDENTITY, invert, rotation } from './affine.js';
import { type FbxObject, numberOf } from './fbx-scene.js';

/** For each `RotationOrder`, the axes in the order in which they act. */
const ROTATION_ORDERS = [
  [0, 1, 2],
  [0, 2, 1],
  [1, 2, 0],
  [1, 0, 2],
  [2, 0, 1],
  [2, 1, 0],
];

const DEGREE = Math.PI / 180;

/** Whether a model's order, and its turns before and after its own, count. */
export function hasTurnSettings(model: FbxObject): boolean {
  return numberOf(model, 'RotationActive', 1) !== 0 && numberOf(model, 'RotationSpaceForLimitOnly', 0) === 0;
}

/** The order of a model's own angles. */
export function orderOf(model: FbxObject): number[] {
  return ROTATION_ORDERS[hasTurnSettings(model) ? numberOf(model, 'RotationOrder', 0) : 0] ?? ROTATION_ORDERS[0];
}

/** The turn of three angles. */
export function eulerTurn(angles: Vec3, order = ROTATION_ORDERS[0]): Affine {
  const turns = order.filter((axis) => angles[axis] !== 0);
  return compose(IDENTITY, ...turns.reverse().map((axis) => rotation(IDENTITY[axis], angles[axis] * DEGREE)));
}

/** The angles of a `share` of the shortest way between two turns. */
export function mixTurns(from: Vec3, to: Vec3, share: number, order: number[]): Vec3 {
  const start = eulerTurn(from, order);
  return anglesOf(compose(start, shareOf(compose(invert(start), eulerTurn(to, order)), share)), order);
}

/** The angles of a turn that has a `share` of another added in its own axes. */
export function addTurn(base: Vec3, added: Vec3, share: number, order: number[]): Vec3 {
  return anglesOf(compose(eulerTurn(base, order), shareOf(eulerTurn(added, order), share)), order);
}

/** Towards a half turn the skew part vanishes, so there the axis comes from the symmetric part. */
function shareOf(turn: Affine, share: number): Affine {
  const trace = turn[0][0] + turn[1][1] + turn[2][2];
  const skew: Vec3 = [turn[1][2] - turn[2][1], turn[2][0] - turn[0][2], turn[0][1] - turn[1][0]];
  const diagonal = vec3((k) => turn[k][k]);
  const main = Math.max(diagonal.indexOf(Math.max(...diagonal)), 0);
  const side = skew[main] < 0 ? -1 : 1;
  const axis = trace > 0 ? skew : vec3((k) => side * (turn[main][k] + turn[k][main] + (k === main ? 1 - trace : 0)));
  return rotation(axis, share * Math.atan2(magnitude(skew), trace - 1));
}

/** The last angle is taken once the first is undone, so that the two add up where the middle one is 90°. */
function anglesOf(turn: Affine, [i, j, k]: number[]): Vec3 {
  const sign = j === (i + 1) % 3 ? 1 : -1;
  const first = Math.atan2(sign * turn[j][k], turn[k][k]);
  const middle = Math.atan2(-sign * turn[i][k], Math.hypot(turn[i][i], turn[i][j]));
  const rest = compose(turn, rotation(IDENTITY[i], -first));
  const last = Math.atan2(-sign * rest[j][i], rest[j][j]);
  return vec3((axis) => (axis === i ? first : axis === j ? middle : last) / DEGREE);
}
