import { ORIGINAL_RESERVED } from './games.js';
import type { DrawingFacts, TargetFacts } from './types.js';

/** NBlood or VoidSW drawing a voxel of the game's own, from an RFF or SWVOXFIL.TXT. */
export const ownVoxels: DrawingFacts = {
  label: 'NBlood, from an RFF',
  placement: {
    standing: { pivot: 1, height: 1 / 2 },
    centred: { pivot: 0, height: 1 / 2 },
    addsTileOffset: true,
    defaultPivot: 'center',
  },
  voxelWidth: 4 / 5,
  heeds: { scale: true, xOffset: true, yOffset: true, wallWidth: true, onFloor: true },
  mips: { depth: 256, isPerRepeat: true },
  spinIgnoresAngle: true,
};

/** EDuke32, and NBlood and VoidSW on its engine. All three read `rotate`, but only NBlood acts on it. */
export const eduke32: TargetFacts = {
  label: 'EDuke32, NBlood, VoidSW',
  placement: { standing: { pivot: 1, height: 1 / 2 }, centred: { pivot: 1, height: 0 }, defaultPivot: 'center' },
  voxelWidth: 4 / 5,
  heeds: { scale: true, flips: true, xOffset: true, yOffset: true, wallWidth: true },
  mips: { depth: 256, isPerRepeat: true },
  ownVoxels,

  title: 'EDuke32',
  slots: 1024,
  cache: { mebibytes: 96 },
  maphacks: { findsBy: 'digest' },
  games: {
    blood: {
      title: 'NBlood',
      // It takes any word that starts with "/" or "-" for a switch, unless "=" joins it to one.
      launch: {
        command: 'nblood -g=<path>',
        addDef: '-mh=<value>',
        cacheSize: '-cachesize=<value>',
        autoloadSettings: 'nblood.cfg',
      },
      spins: true,
      fillsGaps: true,
      repeatsModules: true,
    },
    duke3d: {
      launch: {
        command: 'eduke32 -g <path>',
        addDef: '-mh <value>',
        cacheSize: '-cachesize <value>',
        autoloadSettings: 'eduke32.cfg',
      },
    },
    sw: {
      title: 'VoidSW',
      // Its -g looks only below the search folders, to which -j adds one.
      launch: { command: 'voidsw -j<folder> -g<name>', addDef: '-mh<value>' },
      cache: { mebibytes: 32, isFixed: true },
      prefersList: true,
      // It reads `mapinfo`, but never asks for the MHK.
      maphacks: undefined,
    },
  },

  isBuiltByDefault: true,
  packaging: 'def',
  def: { dialect: 'eduke32', suffix: '', hasConditions: true, hasNotrans: true },
  entryFiles: 'blood.def, duke3d.def or sw.def',
  maxSize: [256, 256, 255],
  tileLimit: 30_464,
  reserved: ORIGINAL_RESERVED,
  walksMips: 'resources',
  faults: {
    strayBytes: 'warning',
    extraMips: 'warning',
    fewMips: 'warning',
    fewResourceMips: 'error',
    emptyMip: 'warning',
    farCullBits: 'warning',
    index255: 'error',
    badPalette: 'error',
    oddPalette: 'warning',
    letterCase: 'warning',
    modelExtension: 'error',
  },
};
