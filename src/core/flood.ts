import type { BitGrid } from './bit-grid.js';
import { inKernel } from './kernel.js';

/** The grids that are known to enclose no air. A model passes many steps that each need to be sure of that. */
const filled = new WeakSet<BitGrid>();

/** `solid` with every cell set that air cannot reach from outside, moving across faces only. */
export function fillEnclosed(solid: BitGrid): BitGrid {
  if (filled.has(solid)) return solid;
  return markFilled(inKernel((kernel) => kernel.takeGrid(kernel.call.fillEnclosed(kernel.putGrid(solid)), solid.size)));
}

/** Vouches that a finished grid encloses no air, which saves {@link fillEnclosed} from finding that out. */
export function markFilled(solid: BitGrid): BitGrid {
  filled.add(solid);
  return solid;
}
