import { eduke32 } from './eduke32.js';
import { ORIGINAL_RESERVED } from './games.js';
import type { TargetFacts } from './types.js';

/**
 * Blood: Refreshed Supply. Its source is closed, so its files are modelled on those that the Blood Voxel Pack ships,
 * and its drawing and limits are assumed to be NBlood's.
 */
export const refreshedSupply: TargetFacts = {
  label: 'Refreshed Supply, assumed',
  isAssumed: true,
  placement: eduke32.placement,
  voxelWidth: 4 / 5,
  heeds: {},

  title: 'Refreshed Supply',
  installing: "Copy the KPF into the mods folder in the game's.",
  spins: true,
  slots: Infinity,
  games: { blood: {} },

  packaging: 'kpf',
  entryFiles: 'defs/extraVoxels.txt',
  maxSize: eduke32.maxSize,
  needsResizing: true,
  tileLimit: eduke32.tileLimit,
  reserved: { blood: ORIGINAL_RESERVED.blood },
  faults: { ...eduke32.faults, letterCase: undefined },
};
