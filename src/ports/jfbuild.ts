import type { DrawingFacts } from './types.js';

/** JFBuild's Polymost renderer. */
export const jfbuildPolymost: DrawingFacts = {
  label: 'JFBuild Polymost',
  placement: {
    standing: { pivot: 1, height: 1 / 2 },
    centred: { pivot: 1, height: 1 / 2, tileHeight: -1 / 2 },
    defaultPivot: 'center',
  },
  voxelWidth: 4 / 5,
  heeds: {},
};
