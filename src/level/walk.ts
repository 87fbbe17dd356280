import { add, cross, dot, magnitude, normalize, scale, subtract, type Vec3 } from '../core/vec.js';
import { type FreeBox, growBox, nearestOpenPoint, smallBoxAt } from './fit.js';
import type { CompiledLevel } from './level.js';
import { isOpen } from './queries.js';
import { type Contact, sweepBox } from './sweep.js';

/** About the size and strength of a Build game's player, in level units and seconds. */
const BODY = {
  radius: 8,
  height: 44,
  eyeHeight: 40,
  /** It ducks by itself, and fits through any gap higher than this. */
  duckedHeight: 22,
  stepHeight: 20,
  jumpSpeed: 270,
  gravity: 800,
};

/** Half the size of the box that faces stop: the ducked body. */
const FULL_HALF: Vec3 = [BODY.radius, BODY.duckedHeight / 2, BODY.radius];

/** Where a walker is. */
export interface Walker {
  feet: Vec3;
  /** Half the size of its box. One who was put into a gap too tight for the body is smaller until there is room. */
  half: Vec3;
  /** Less than the body's under a low ceiling. */
  height: number;
  /** Negative on the way up. */
  fallSpeed: number;
  onGround: boolean;
}

/** What a walker is asked to do. */
export interface Intent {
  /** Along x and z. */
  velocity: readonly [number, number];
  jump?: boolean;
}

/** Ground may lean by a little over 45°. */
const LEAST_UPWARD = 0.7;
const RISING_SPEED = 120;
const MOST_SLIDES = 4;

/** Moves the feet in a straight line until the body meets something. */
type Push = (feet: Vec3, move: Vec3) => { feet: Vec3; contact?: Contact };

const isGround = (contact?: Contact): boolean => contact !== undefined && contact.normal[1] > LEAST_UPWARD;

/** A walker with its eye at a point, or as near to it as the level allows. It falls from there. */
export function standAt(level: CompiledLevel, point: Vec3): Walker {
  const eye = nearestOpenPoint(level, point);
  const box = growBox(level, smallBoxAt(level, eye), FULL_HALF);
  const [push, from] = [pusher(level, box.half), feetOf(box)];
  const { feet, contact } = push(from, [0, eye[1] - BODY.eyeHeight - from[1], 0]);
  return { feet, half: box.half, height: headroomAt(push, feet, box.half), fallSpeed: 0, onGround: isGround(contact) };
}

/** Where a walker looks from. */
export function eyeOf({ feet, height }: Walker): Vec3 {
  return add(feet, [0, Math.max(height / 2, height - (BODY.height - BODY.eyeHeight)), 0]);
}

/** The walker some `seconds` later. It slides along walls, climbs steps, keeps to the ground downhill, and falls. */
export function walk(level: CompiledLevel, walker: Walker, intent: Intent, seconds: number): Walker {
  const box = growBox(level, boxOn(walker.feet, walker.half), FULL_HALF);
  const [push, from] = [pusher(level, box.half), feetOf(box)];
  const move: Vec3 = [intent.velocity[0] * seconds, 0, intent.velocity[1] * seconds];
  const jumps = walker.onGround && intent.jump;
  const slid = slide(push, from, move, true);
  const grounded = walker.onGround && !jumps ? stride(push, from, slid, move) : undefined;
  const moved = grounded
    ? { feet: grounded, fallSpeed: 0, onGround: true }
    : fall(push, slid, jumps ? -BODY.jumpSpeed : walker.fallSpeed, seconds);
  const height = Math.min(headroomAt(push, moved.feet, box.half), walker.height + RISING_SPEED * seconds);
  const next = { ...moved, half: box.half, height };
  // No face marks where the air ends in a mesh that leaks, or at a wall whose neighbour lies elsewhere.
  return isOpen(level, eyeOf(next)) ? next : { ...walker, fallSpeed: 0, onGround: walker.fallSpeed >= 0 };
}

const boxOn = (feet: Vec3, half: Vec3): FreeBox => ({ centre: add(feet, [0, half[1], 0]), half });
const feetOf = ({ centre, half }: FreeBox): Vec3 => subtract(centre, [0, half[1], 0]);

function pusher(level: CompiledLevel, half: Vec3): Push {
  return (feet, move) => {
    const contact = sweepBox(level, boxOn(feet, half).centre, half, move);
    return { feet: add(feet, scale(move, contact?.fraction ?? 1)), contact };
  };
}

function headroomAt(push: Push, feet: Vec3, half: Vec3): number {
  const rise = BODY.height - 2 * half[1];
  return 2 * half[1] + rise * (push(feet, [0, rise, 0]).contact?.fraction ?? 1);
}

/** Where a move along the ground ends: at `slid`, or further on by way of a step. Nowhere, if the ground falls away. */
function stride(push: Push, from: Vec3, slid: Vec3, move: Vec3): Vec3 | undefined {
  const { stepHeight } = BODY;
  const progress = (feet: Vec3): number => dot(subtract(feet, from), move);
  if (progress(slid) < 0.99 * dot(move, move)) {
    const raised = push(from, [0, stepHeight, 0]).feet;
    const stepped = push(slide(push, raised, move, true), [0, from[1] - raised[1] - stepHeight, 0]);
    if (isGround(stepped.contact) && progress(stepped.feet) > progress(slid)) return stepped.feet;
  }
  const lowered = push(slid, [0, -stepHeight, 0]);
  return isGround(lowered.contact) ? lowered.feet : undefined;
}

function fall(push: Push, from: Vec3, speed: number, seconds: number): Omit<Walker, 'half' | 'height'> {
  const { gravity } = BODY;
  const move: Vec3 = [0, -(speed + (gravity * seconds) / 2) * seconds, 0];
  const { feet, contact } = push(from, move);
  if (!contact) return { feet, fallSpeed: speed + gravity * seconds, onGround: false };
  if (isGround(contact) || move[1] > 0) return { feet, fallSpeed: 0, onGround: isGround(contact) };
  // Too steep to stand on. Wedged between two such slopes, a walker may at least jump out.
  const slid = slide(push, from, move, false);
  const isWedged = from[1] - slid[1] < -0.01 * move[1];
  return { feet: slid, fallSpeed: isWedged ? 0 : speed + gravity * seconds, onGround: isWedged };
}

/** Moves as far as possible, turning what is left of the move along each face. On foot, a steep slope is a wall. */
function slide(push: Push, from: Vec3, move: Vec3, onFoot: boolean): Vec3 {
  let [at, left] = [from, move];
  let previous: Vec3 | undefined;
  for (let tries = 0; tries < MOST_SLIDES && magnitude(left) > 1e-6 && dot(left, move) > 0; tries++) {
    const { feet, contact } = push(at, left);
    at = feet;
    if (!contact) break;
    const [x, y, z] = contact.normal;
    const normal = onFoot && y > 0 && !isGround(contact) ? normalize([x, 0, z]) : contact.normal;
    left = scale(subtract(left, scale(normal, dot(left, normal))), 1 - contact.fraction);
    if (previous && dot(left, previous) < 0) {
      const crease = normalize(cross(previous, normal));
      left = scale(crease, dot(left, crease));
    }
    previous = normal;
  }
  return at;
}
