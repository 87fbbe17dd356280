// What changes with time. The games count ticks of 1/120 s.

import type { TileAnimation } from '../../../../core/tile.js';
import { TICKS_A_SECOND } from '../../../../ports/games.js';

/** The ticks in a millisecond. */
export const TICKS_PER_MS = TICKS_A_SECOND / 1000;

/** The angle units in a turn. */
export const TURN = 2048;

/** A Build angle in radians. */
export const radiansOf = (angle: number): number => (angle * 2 * Math.PI) / TURN;

/** How many tiles on from the first an animation is at `ticks`. */
export function frameAt({ type, frames, speed }: TileAnimation, ticks: number): number {
  if (type === 'none' || frames === 0) return 0;
  const step = Math.floor(ticks / 2 ** speed);
  if (type === 'oscillate') return frames - Math.abs((step % (2 * frames)) - frames);
  return type === 'forward' ? step % (frames + 1) : 0 - (step % (frames + 1));
}

/** The tick at which an animation next changes. */
export function nextFrameAt({ type, frames, speed }: TileAnimation, ticks: number): number {
  return type === 'none' || frames === 0 ? Infinity : (Math.floor(ticks / 2 ** speed) + 1) * 2 ** speed;
}

/** How far a spinning model has turned: once round in 256 ticks. */
export const spinAt = (ticks: number): number => (8 * ticks) % TURN;
