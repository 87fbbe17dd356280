import { dos } from './dos.js';
import { eduke32 } from './eduke32.js';
import { ORIGINAL_RESERVED } from './games.js';
import type { DrawingFacts, TargetFacts } from './types.js';

const OWN_TILES = [9216, 9471, 'BuildGDX itself'] as const;

const MAPHACKS = {
  findsBy: 'name',
  takesOneWord: true,
  words: ['sprite', 'angoff', 'mdxoff', 'mdyoff', 'mdzoff', 'crc32'],
} as const;

/** BuildGDX's classic renderer. */
export const buildgdxClassic: DrawingFacts = {
  label: 'BuildGDX, classic',
  placement: dos.placement,
  voxelWidth: 4 / 5,
  heeds: { scale: true, flips: true, xOffset: true, yOffset: true, wallWidth: true },
  mips: { depth: 80, isPerRepeat: true },
  maphacks: MAPHACKS,
};

/** BuildGDX 1.17, as its two OpenGL renderers draw. They ignore `scale`, so a model is resized to suit all three. */
export const buildgdx: TargetFacts = {
  label: 'BuildGDX',
  placement: eduke32.placement,
  voxelWidth: 4 / 5,
  heeds: { flips: true, wallWidth: true },
  otherRenderer: buildgdxClassic,

  title: 'BuildGDX',
  installing: "Copy the ZIP into the autoload folder in the game's, and leave autoload on in BuildGDX's launcher.",
  spins: true,
  // It keeps a model with its tile, and counts none.
  slots: 9472,
  maphacks: { ...MAPHACKS, words: [...MAPHACKS.words, 'notmd'] },
  games: { blood: {}, duke3d: {}, sw: { prefersList: true } },

  packaging: 'def',
  def: {
    dialect: 'buildgdx',
    suffix: 'gdx',
    stems: { duke3d: 'duke' },
    ignoresPlain: true,
    addOns: 'grp',
    animationSteps: 63,
  },
  entryFiles: 'bloodgdx.def, dukegdx.def or swgdx.def',
  switchesViews: true,
  maxSize: [256, 256, 255],
  needsResizing: true,
  tileLimit: 9472,
  reserved: {
    blood: [...ORIGINAL_RESERVED.blood, OWN_TILES],
    duke3d: [OWN_TILES],
    sw: [...ORIGINAL_RESERVED.sw, OWN_TILES],
  },
  faults: {
    strayBytes: 'error',
    extraMips: 'error',
    fewMips: 'oddity',
    fewResourceMips: 'oddity',
    emptyMip: 'warning',
    farCullBits: 'warning',
    index255: 'warning',
    badPalette: 'error',
    oddPalette: 'warning',
  },
};
