import type { BuildMap } from '../../../../core/build-map.js';

/** The engine's own global visibility. Only Blood's maps bring another. */
const USUAL_VISIBILITY = 512;

/** The engine rounds down at several steps, so a whole number of rows is never quite reached. */
const ROUNDED_DOWN = 0.999;

/** How a thing is coloured. */
export interface Tone {
  /** The row of the shade table at the camera. */
  shade: number;
  /** The rows that each map unit of depth adds. */
  fade: number;
  /** The palette swap. */
  pal: number;
  /** 1, or a third or two thirds. */
  opacity: number;
}

/** A sector's visibility in sixteenths of the usual. It wraps, so 240 is no fading at all. */
const densityOf = ({ sectors }: BuildMap, sector: number): number => ((sectors[sector]?.visibility ?? 0) + 16) % 256;

/** The rows of the shade table that each map unit of depth adds in a sector. */
export function fadeIn(map: BuildMap, sector: number): number {
  return (ROUNDED_DOWN * (map.blood?.visibility ?? USUAL_VISIBILITY) * densityOf(map, sector)) / 2 ** 23;
}

/** The rows that a sector's sky is darker than its own shade. */
export function skyHaze(map: BuildMap, sector: number): number {
  return (ROUNDED_DOWN * densityOf(map, sector)) / 8;
}

/** The share of a thing's own colour in the picture. Blood has the two levels the other way round. */
export function opacityOf(isTranslucent: boolean, isOtherLevel: boolean, map?: BuildMap): number {
  if (!isTranslucent) return 1;
  return isOtherLevel === (map?.blood !== undefined) ? 2 / 3 : 1 / 3;
}
