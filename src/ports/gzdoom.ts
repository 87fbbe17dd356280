import { raze } from './raze.js';
import type { TargetFacts } from './types.js';

/** GZDoom, which shares its KVX loader with Raze. */
export const gzdoom: TargetFacts = {
  label: 'GZDoom',
  placement: { standing: { pivot: 1, height: 0 }, defaultPivot: 'feet' },
  // It stretches its whole picture upwards by 1.2, and undoes that for a mesh, but not for voxels.
  voxelWidth: 1 / 1.2,
  heeds: { scale: true },
  usesModelPalette: true,

  title: 'GZDoom',
  launch: { command: 'gzdoom -file <path>' },
  spins: true,
  slots: Infinity,
  games: { doom: {} },

  isBuiltByDefault: true,
  packaging: 'voxeldef',
  entryFiles: 'a VOXELDEF, a MODELDEF or a folder named voxels',
  hasFilters: true,
  maxSize: raze.maxSize,
  tileLimit: 0,
  faults: {
    ...raze.faults,
    fewResourceMips: 'error',
    farCullBits: 'warning',
    oddPalette: 'oddity',
    missingOffset: undefined,
  },
};
