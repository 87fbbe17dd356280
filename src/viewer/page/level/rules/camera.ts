// The camera, and how it is written in the page's address.

import { add, scale, type Vec3 } from '../../../../core/vec.js';
import { toFileSpace, toLevelSpace } from '../../../../level/frame.js';
import type { Frame } from '../../../../level/level.js';
import { radiansOf, TURN } from './clock.js';

/** Where the user is, in level space, and where they look. */
export interface Viewpoint {
  eye: Vec3;
  /** A Build angle. */
  angle: number;
  /** In radians, upwards. */
  pitch: number;
}

/** The unit vector in level space along a Build angle and a pitch. */
export function viewDirection({ angle, pitch }: Omit<Viewpoint, 'eye'>): Vec3 {
  const level: Vec3 = [Math.cos(radiansOf(angle)), 0, Math.sin(radiansOf(angle))];
  return add(scale(level, Math.cos(pitch)), [0, Math.sin(pitch), 0]);
}

/** The viewpoint at `eye` that looks along `direction`. */
export function lookingAlong(eye: Vec3, [x, y, z]: Vec3): Viewpoint {
  return { eye, angle: (Math.atan2(z, x) * TURN) / (2 * Math.PI), pitch: Math.atan2(y, Math.hypot(x, z)) };
}

/** Reads `X,Y,Z,ANGLE` in the level file's own units. The gaze is level. */
export function parseCamera(text: string, frame: Frame): Viewpoint | undefined {
  const numbers = text
    .trim()
    .split(/\s*,\s*|\s+/)
    .map((part) => (part === '' ? Number.NaN : Number(part)));
  if (numbers.length !== 4 || !numbers.every(Number.isFinite)) return undefined;
  const [x, y, z, angle] = numbers;
  return { eye: toLevelSpace(frame, [x, y, z]), angle, pitch: 0 };
}

/** Undoes {@link parseCamera}, to a sixteenth of a unit of level space or better. */
export function formatCamera({ eye, angle }: Viewpoint, frame: Frame): string {
  const unit = Math.hypot(...frame.axes[0]);
  const decimals = Math.max(0, Math.ceil(Math.log10(16 * unit)));
  const place = toFileSpace(frame, eye).map((value) => Number(value.toFixed(decimals)));
  return [...place, Math.round(angle) & (TURN - 1)].join(',');
}
