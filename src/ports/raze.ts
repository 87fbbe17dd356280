import { LIMITS } from '../core/limits.js';
import { eduke32 } from './eduke32.js';
import type { TargetFacts } from './types.js';

/** Raze. Its KVX loader refuses a file that does not add up, and bounds neither x nor y. */
export const raze: TargetFacts = {
  label: 'Raze',
  placement: eduke32.placement,
  voxelWidth: 4 / 5,
  heeds: eduke32.heeds,
  usesModelPalette: true,

  title: 'Raze',
  launch: { command: 'raze -file <path>', addDef: '-adddef <value>' },
  spins: true,
  slots: 2048,
  skipsSlotZero: true,
  countsMissing: true,
  // It stores all three shifts as x. Its own z unit is as long as its x unit, so that one comes out 16 times smaller.
  maphacks: { findsBy: 'digest', misreads: { mdposyoff: ['mdposxoff', 1], mdposzoff: ['mdposxoff', 1 / 16] } },
  games: { blood: { heedsViewType: true }, duke3d: {}, sw: {} },

  isBuiltByDefault: true,
  packaging: 'def',
  def: { dialect: 'raze', suffix: '-raze', addOns: 'filter', servesLauncher: true },
  entryFiles: 'blood-raze.def, duke3d-raze.def or sw-raze.def',
  hasFilters: true,
  maxSize: [LIMITS.gridSide, LIMITS.gridSide, 255],
  tileLimit: 30_704,
  reserved: { duke3d: [[7, 7, 'camera screens']] },
  faults: {
    strayBytes: 'error',
    extraMips: 'error',
    fewMips: 'oddity',
    fewResourceMips: 'warning',
    emptyMip: 'error',
    farCullBits: 'oddity',
    index255: 'warning',
    badPalette: 'error',
    oddPalette: 'warning',
    pathSpelling: 'warning',
    missingOffset: 'error',
  },
};
