import { ORIGINAL_RESERVED } from './games.js';
import type { TargetFacts } from './types.js';

/** The DOS games. JFBuild's software renderer draws as they do. */
export const dos: TargetFacts = {
  label: 'DOS, JFBuild',
  placement: {
    standing: { pivot: 2, height: 0 },
    centred: { pivot: 1, height: 0 },
    addsTileOffset: true,
    defaultPivot: 'center',
  },
  voxelWidth: 4 / 5,
  heeds: { scale: true, yOffset: true, onFloor: true },
  mips: { depth: 5120, hidesMissing: true },

  title: 'DOS',
  // They keep 8 bits of an id.
  slots: 256,
  games: { blood: { spins: true }, sw: {} },

  packaging: 'patch',
  entryFiles: 'VOXEL.DAT or SWVOXFIL.TXT',
  maxSize: [128, 128, 200],
  needsResizing: true,
  tileLimit: 6144,
  reserved: {
    blood: ORIGINAL_RESERVED.blood,
    // Its names.h sets these aside, and the ports use others.
    duke3d: [[6132, 6143, 'the DOS game']],
    sw: [...ORIGINAL_RESERVED.sw, [6133, 6143, 'cutscenes']],
  },
  walksMips: 'all',
  faults: {
    strayBytes: 'error',
    extraMips: 'warning',
    fewMips: 'error',
    fewResourceMips: 'error',
    emptyMip: 'error',
    farCullBits: 'warning',
    index255: 'warning',
    badPalette: 'warning',
    oddPalette: 'warning',
    letterCase: 'oddity',
    longName: 'error',
    artPrefix: 'error',
  },
};
