import { usageError } from '../../../core/errors.js';
import { yawOfStep } from '../../render.js';
import { mirrored, type Pixels } from '../pixels.js';

/** The yaw from which each upright side is seen. `side` is the +x side, so the figure faces the picture's left. */
const YAW_OF_SIDE = { front: 0, side: 90, back: 180 } as const;

/** What a picture may show. `top` has the figure's front at the bottom. */
export type Side = keyof typeof YAW_OF_SIDE | 'top';

/** A picture, and where it is seen from. */
export interface CarveView extends Pixels {
  /** A side, or a yaw in degrees as `renderModel` takes it. */
  from: Side | number;
}

/** The yaw of a view. That from the top is turned like the front. */
export function yawOf({ from }: CarveView): number {
  if (typeof from === 'number') return ((from % 360) + 360) % 360;
  return from === 'top' ? 0 : YAW_OF_SIDE[from];
}

/** The eight views of a rotation set, numbered as by `renderSprites`. Of five, the other three are mirror images. */
export function rotationViews(pictures: readonly Pixels[], order: 'build' | 'blood' | 'doom' = 'build'): CarveView[] {
  if (pictures.length !== 5 && pictures.length !== 8) {
    throw usageError(`a rotation set has 5 or 8 views, not ${pictures.length}`);
  }
  return Array.from({ length: 8 }, (_, step) => ({
    ...(pictures[step] ?? mirrored(pictures[8 - step])),
    from: yawOfStep(step, order),
  }));
}

/** The cosine and sine of a yaw, rounded so that they are exact at quarter turns and the same on every system. */
export function cosSin(yaw: number): [cos: number, sin: number] {
  const sine = (degrees: number): number => Math.round(1e9 * Math.sin((degrees * Math.PI) / 180)) / 1e9;
  return [sine(yaw + 90), sine(yaw)];
}
