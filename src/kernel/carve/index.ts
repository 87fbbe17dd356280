// What the host calls to carve a figure from views of it.

import { BitGrid } from '../bit-grid';
import { Bytes } from '../numbers';
import { Outline } from './outline';
import { View } from './view';

export { cutHull } from './cut';
export { countUncovered, hullOf, reframed } from './hull';
export { paintViews } from './paint';
export { tidy } from './tidy';

/** The host cannot call a constructor. */
export function newOutline(grid: BitGrid, cos: f64, sin: f64, origin: f64): Outline {
  return new Outline(grid, cos, sin, origin);
}

/** Likewise for a view. */
export function newView(
  indices: Bytes,
  height: i32,
  cos: f32,
  sin: f32,
  origin: f32,
  isFromTop: bool,
  isStandIn: bool,
): View {
  return new View(indices, height, cos, sin, origin, isFromTop, isStandIn);
}
