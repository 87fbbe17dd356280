// The keys of a model that stand for a VOXELDEF's options, beside `draw-scale` and `spin`.

import { between, boolean, type ValueType, wholeNumber } from '../../core/values.js';

const SPEED = wholeNumber(-1_000_000, 1_000_000);
const OFFSET = between(-1_000_000, 1_000_000);

/** By each key in camel case: the word in a VOXELDEF, and what it takes. */
export const VOXELDEF_KEYS = {
  spinSpeed: ['spin', SPEED],
  placedSpin: ['placedspin', SPEED],
  droppedSpin: ['droppedspin', SPEED],
  angleOffset: ['angleoffset', OFFSET],
  xOffset: ['xoffset', OFFSET],
  yOffset: ['yoffset', OFFSET],
  zOffset: ['zoffset', OFFSET],
  overridePalette: ['overridepalette', boolean],
  pitchFromMomentum: ['pitchfrommomentum', boolean],
  useActorPitch: ['useactorpitch', boolean],
  useActorRoll: ['useactorroll', boolean],
} as const satisfies Record<string, readonly [string, ValueType<unknown>]>;

/** One of those keys. */
type VoxelDefKey = keyof typeof VOXELDEF_KEYS;

/** What a model says with them. */
export type VoxelDefSettings = Partial<Record<VoxelDefKey, number | boolean>>;

/** The keys, in the order in which they must be written: `spin` sets the two after it. */
export const VOXELDEF_KEY_NAMES = Object.keys(VOXELDEF_KEYS) as VoxelDefKey[];
