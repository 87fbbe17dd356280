import { add, cross, dot, magnitude, normalize, scale, subtract, type Vec3 } from '../core/vec.js';
import type { CompiledLevel, Face } from './level.js';
import { normalOf, planeAt } from './planes.js';
import { leavesInBox } from './queries.js';
import { boundsOf, cornersOf, grow } from './winding.js';

/** Where a moving box stops. */
export interface Contact {
  /** The share of the move that was free, from 0 to 1. */
  fraction: number;
  normal: Vec3;
}

/** A box stops this far short of a face, so that it glides over the seams between faces. */
const SKIN = 1 / 32;

const UNIT_AXES: Vec3[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

/** The first solid face that a box meets on a straight move, however long. `half` is half its size, and above 0. */
export function sweepBox(level: CompiledLevel, centre: Vec3, half: Vec3, move: Vec3): Contact | undefined {
  const ends = [centre, add(centre, move)];
  const reach = grow(boundsOf(ends.map((end) => [...subtract(end, half), ...add(end, half)])), 2 * SKIN);
  let first: Contact | undefined;
  for (const number of new Set(leavesInBox(level, reach).flatMap((leaf) => level.leaves[leaf].faces))) {
    const face = level.faces[number];
    const contact = face.solid && sweepAgainst(level, face, centre, half, move);
    if (contact && contact.fraction < (first?.fraction ?? Infinity)) first = contact;
  }
  return first;
}

/** By separating axes: the box touches the face while their shadows overlap on every one. */
function sweepAgainst(level: CompiledLevel, face: Face, centre: Vec3, half: Vec3, move: Vec3): Contact | undefined {
  const facing = normalOf(planeAt(level.planes, face.plane));
  if (!level.twoSided && dot(move, facing) > 1e-9) return undefined;
  const corners = cornersOf(face.points).map((corner) => subtract(corner, centre));
  let [enters, leaves] = [-Infinity, Infinity];
  let contact: Contact | undefined;
  for (const axis of axesOf(corners, facing)) {
    const radius = Math.abs(axis[0]) * half[0] + Math.abs(axis[1]) * half[1] + Math.abs(axis[2]) * half[2];
    const shadow = corners.map((corner) => dot(corner, axis));
    const [low, high] = [Math.min(...shadow) - radius, Math.max(...shadow) + radius];
    const speed = dot(move, axis);
    if (Math.abs(speed) < 1e-9) {
      if (low >= 0 || high <= 0) return undefined;
      continue;
    }
    const [near, far] = speed > 0 ? [low / speed, high / speed] : [high / speed, low / speed];
    leaves = Math.min(leaves, far);
    if (near > enters) {
      enters = near;
      contact = { fraction: Math.max(0, near - SKIN / Math.abs(speed)), normal: scale(axis, -Math.sign(speed)) };
    }
    if (enters >= leaves || leaves <= 0) return undefined;
  }
  if (enters >= 0) return contact && contact.fraction < 1 ? contact : undefined;
  // A box that is stuck in a face may leave it, and go no deeper.
  const out = dot(corners[0], facing) > 0 && level.twoSided ? scale(facing, -1) : facing;
  return dot(move, out) < -1e-9 ? { fraction: 0, normal: out } : undefined;
}

function* axesOf(corners: Vec3[], facing: Vec3): Generator<Vec3> {
  yield facing;
  yield* UNIT_AXES;
  for (const [i, corner] of corners.entries()) {
    const edge = subtract(corners[(i + 1) % corners.length], corner);
    for (const unit of UNIT_AXES) {
      const axis = cross(edge, unit);
      if (magnitude(axis) > 1e-6) yield normalize(axis);
    }
  }
}
