// Whether what a pack binds fits into the port, beside what the game has.

import type { Finding } from '../../core/finding.js';
import type { Target } from '../../core/target.js';
import type { Routes } from '../bindings/index.js';
import type { Pack } from '../bindings/pack.js';
import { checkSlotCount, checkStockLines, checkSwNumbers } from './slots.js';

/** The faults in a pack's use of tiles and voxel slots. */
export function checkPortLimits(routes: Routes, pack: Pack, target: Target): Finding[] {
  const { defs, swVoxFil } = routes;
  return [
    ...defs.flatMap((def) => checkSlotCount(def, routes, target)),
    ...(swVoxFil ? [...checkSwNumbers(swVoxFil.voxels, target), ...checkStockLines(swVoxFil.voxels, pack)] : []),
  ];
}
