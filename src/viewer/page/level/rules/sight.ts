// Choosing a place from which to look at a thing.

import { add, type Box, magnitude, scale, subtract, type Vec3, vec3 } from '../../../../core/vec.js';
import { nearestOpenPoint } from '../../../../level/fit.js';
import type { CompiledLevel } from '../../../../level/level.js';
import { isOpen } from '../../../../level/queries.js';
import { traceRay } from '../../../../level/trace.js';
import { boxesMeet, grow } from '../../../../level/winding.js';
import { lookingAlong, type Viewpoint, viewDirection } from './camera.js';
import { TURN } from './clock.js';

/** In level space: how far the eye stays from a wall and from another thing, and how far it would like to be at least. */
const [WALL_CLEARANCE, THING_CLEARANCE, NEAREST_VIEW] = [12, 4, 56];

/** The turns away from a thing's front that are tried, in sixteenths. One shows its front and a little of its side. */
const BEARINGS = [1, -1, 0, 2, -2, 3, -3, 4, -4, 6, -6, 8];

/** How steeply to look down, in radians. The last ones see over a crowd. */
const PITCHES = [0.25, 0, 0.6, 1];

/** The points of a thing that should be in sight, as shares of its box. */
const SAMPLES: Vec3[] = [
  [0.5, 0.5, 0.5],
  [0.5, 0.9, 0.5],
  [0.2, 0.2, 0.5],
  [0.8, 0.2, 0.5],
  [0.5, 0.2, 0.2],
  [0.5, 0.2, 0.8],
];

/**
 * A place in the open from which the thing in `box`, which faces along `angle`, is in plain view. `others` are the boxes
 * of the things that could hide it.
 */
export function viewpointOn(level: CompiledLevel, box: Box, angle: number, others: Box[] = []): Viewpoint {
  const size = subtract(box.max, box.min);
  // The middle of a thing that hangs on a wall may lie in the wall itself.
  const front = viewDirection({ angle, pitch: 0 });
  const samples = SAMPLES.map((shares) => vec3((axis) => box.min[axis] + shares[axis] * size[axis] + front[axis]));
  const target = nearestOpenPoint(level, samples[0]);
  const wanted = Math.max(NEAREST_VIEW, 1.2 * magnitude(size));
  const near = others.filter((other) => boxesMeet(other, grow(box, wanted + THING_CLEARANCE)));

  const clearShare = (eye: Vec3): number => {
    const isHidden = (point: Vec3): boolean =>
      traceRay(level, eye, point) !== undefined || near.some((other) => hides(other, eye, point));
    return samples.filter((point) => !isHidden(point)).length / samples.length;
  };
  let best = { viewpoint: { eye: target, angle: angle + TURN / 2, pitch: 0 }, score: 0 };
  for (const pitch of PITCHES) {
    for (const bearing of BEARINGS) {
      const away = viewDirection({ angle: angle + (bearing * TURN) / 16, pitch });
      const reach = wanted + WALL_CLEARANCE;
      const free = reach * (traceRay(level, target, add(target, scale(away, reach)))?.fraction ?? 1);
      const distance = Math.max(free / 2, free - WALL_CLEARANCE);
      const eye = add(target, scale(away, distance));
      // Seeing all of the thing is worth more than seeing it from the full distance.
      const score = (distance / wanted) * (0.01 + clearShare(eye) ** 2);
      if (score > best.score && isOpen(level, eye)) best = { viewpoint: lookingAlong(eye, scale(away, -1)), score };
    }
  }
  return best.viewpoint;
}

/** Whether a box lies between the eye and a point, or close round the eye. One that holds the point is not counted. */
function hides(box: Box, eye: Vec3, point: Vec3): boolean {
  if (boxesMeet(box, { min: point, max: point })) return false;
  if (boxesMeet(grow(box, THING_CLEARANCE), { min: eye, max: eye })) return true;
  let [enters, leaves] = [0, 1];
  for (let axis = 0; axis < 3; axis++) {
    const sides = [box.min, box.max].map((corner) => (corner[axis] - eye[axis]) / (point[axis] - eye[axis]));
    enters = Math.max(enters, Math.min(...sides));
    leaves = Math.min(leaves, Math.max(...sides));
  }
  return enters < leaves;
}
