import { add, clamp, normalize, scale, type Vec3 } from '../../../core/vec.js';
import type { CompiledLevel } from '../../../level/level.js';
import { isOpen } from '../../../level/queries.js';
import { eyeOf, standAt, type Walker, walk } from '../../../level/walk.js';
import type { Intent } from '../shell/first-person.js';
import { type Viewpoint, viewDirection } from './rules/camera.js';
import { TURN } from './rules/clock.js';
import { groundUnder } from './rules/places.js';

/** In level space a second, and how many times faster with Shift. */
const [WALKING_SPEED, FLYING_SPEED, HASTE] = [150, 220, 2.5];

/** In angle units a second. */
const TURNING_SPEED = 700;
const STEEPEST = 1.5;

/** The user in the level. They stay just where they were put until they first move, and only then does gravity act. */
export class Player {
  viewpoint: Viewpoint = { eye: [0, 0, 0], angle: 0, pitch: 0 };
  private walker?: Walker;
  private isFlying = false;
  private readonly onMove: () => void;

  constructor(onMove: () => void) {
    this.onMove = onMove;
  }

  /** Goes somewhere at once. */
  jumpTo(viewpoint: Viewpoint): void {
    this.viewpoint = viewpoint;
    this.walker = undefined;
    this.onMove();
  }

  /** Turns the head to the right and upwards, in radians. */
  look(right: number, up: number): void {
    const { eye, angle, pitch } = this.viewpoint;
    const tilted = clamp(pitch + up, -STEEPEST, STEEPEST);
    this.viewpoint = { eye, angle: angle + (right * TURN) / (2 * Math.PI), pitch: tilted };
    this.onMove();
  }

  /** Goes on in a level that has changed, and finds the floor again if it has moved. */
  changeLevel(before: CompiledLevel, level: CompiledLevel): void {
    const { eye } = this.viewpoint;
    if (this.isFlying || !isOpen(before, eye)) return;
    const [was, is] = [before, level].map((state) => groundUnder(state, eye)?.point[1] ?? -Infinity);
    if (this.walker || Math.abs(is - was) > 1 || !isOpen(level, eye)) this.land(level);
  }

  /** Moves for some seconds, and returns whether there is more to do. One who walks is always inside the level. */
  advance(level: CompiledLevel, intent: Intent, isFlying: boolean, seconds: number): boolean {
    const { forward, right, up, turn, isFast } = intent;
    const isGoing = forward !== 0 || right !== 0 || up !== 0;
    if (isFlying) this.walker = undefined;
    else if (this.isFlying || (isGoing && !this.walker)) this.land(level);
    this.isFlying = isFlying;
    if (!isGoing && turn === 0 && (this.walker?.onGround ?? true)) return false;

    const { pitch } = this.viewpoint;
    let { eye } = this.viewpoint;
    const angle = this.viewpoint.angle + turn * TURNING_SPEED * seconds;
    const ahead = scale(viewDirection({ angle, pitch: isFlying ? pitch : 0 }), forward);
    const aside = scale(viewDirection({ angle: angle + TURN / 4, pitch: 0 }), right);
    const heading: Vec3 = normalize(add(add(ahead, aside), [0, isFlying ? up : 0, 0]));
    const velocity = scale(heading, (isFlying ? FLYING_SPEED : WALKING_SPEED) * (isFast ? HASTE : 1));
    if (isFlying) eye = add(eye, scale(velocity, seconds));
    else if (this.walker) {
      this.walker = walk(level, this.walker, { velocity: [velocity[0], velocity[2]], jump: up > 0 }, seconds);
      eye = eyeOf(this.walker);
    }
    this.viewpoint = { eye, angle, pitch };
    return true;
  }

  private land(level: CompiledLevel): void {
    this.walker = standAt(level, this.viewpoint.eye);
    this.viewpoint = { ...this.viewpoint, eye: eyeOf(this.walker) };
  }
}
