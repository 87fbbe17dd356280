import type { OptionsOf } from '../../core/options.js';
import type { Palette } from '../../core/palette.js';
import { between, oneOf, text, type ValueType, where, wholeNumber } from '../../core/values.js';
import { targetsOfGame } from '../../ports/index.js';
import type { Side } from '../../voxel/sculpt/carve/index.js';
import { DEFAULT_DEPTH } from '../../voxel/sculpt/extrude.js';
import { BACKS } from '../../voxel/sculpt/relief.js';
import { SPRITE_OPTIONS } from '../../voxel/sprite.js';
import { CONVERT_OPTIONS, LOOK_OPTIONS } from '../convert/options.js';

/** The ways in which pictures become a model. */
export const SHAPES = ['extrude', 'inflate', 'lathe', 'carve'] as const;

/** A way in which pictures become a model. */
export type Shape = (typeof SHAPES)[number];

const SIDES: readonly Side[] = ['front', 'side', 'back', 'top'];

function readSides(value: unknown): Side[] | undefined {
  const isList = Array.isArray(value) && value.length > 1 && new Set(value).size === value.length;
  return isList && value.every((side) => SIDES.includes(side)) ? value : undefined;
}

const sides: ValueType<Side[]> = {
  placeholder: 'front,side,top',
  expects: `two or more of ${SIDES.join(', ')}, each once`,
  read: readSides,
  parse: (typed) => readSides(typed.split(',').map((side) => side.trim().toLowerCase())),
};

/** How pictures are given a depth. Each is a flag of `sculpt`, a key of a project's models and a library option. */
export const SHAPE_OPTIONS = {
  shape: { describe: 'How to give it a depth (inflate for one picture, carve for more)', type: oneOf(SHAPES) },
  depth: {
    describe: `Voxels from front to back, for extrude (${DEFAULT_DEPTH}) and inflate`,
    type: wholeNumber(1, 1024),
    example: DEFAULT_DEPTH,
  },
  bevel: { describe: "Slope this many pixels of a slab's edge", type: wholeNumber(0, 512), example: 1 },
  back: { describe: 'The back mirrors the front, or is a copy on which lettering reads (mirror)', type: oneOf(BACKS) },
  tilt: {
    describe: 'For lathe: the degrees from above at which it was drawn, if its bottom does not tell',
    type: between(0, 45),
    example: 15,
  },
  order: { ...SPRITE_OPTIONS.order, conflicts: ['views'] },
  views: {
    describe: 'What each picture shows, if they are no rotation set; also back',
    type: sides,
    example: ['front', 'side'],
  },
} as const;

/** The values of {@link SHAPE_OPTIONS}. */
export interface ShapeOptions extends OptionsOf<typeof SHAPE_OPTIONS> {}

const { views, ...SAME_KEYS } = SHAPE_OPTIONS;

/** {@link SHAPE_OPTIONS} as a project calls them. There `views` counts the tiles of a fallback. */
export const SHAPE_KEYS = { ...SAME_KEYS, sides: views } as const;

/** The shapes that heed each option. */
export const HEEDED_BY: Readonly<Record<'depth' | 'bevel' | 'back' | 'tilt', readonly Shape[]>> = {
  depth: ['extrude', 'inflate'],
  bevel: ['extrude'],
  back: ['extrude', 'inflate'],
  tilt: ['lathe'],
};

/** A Doom sprite, or one of its frames. */
export const SPRITE_NAME: ValueType<string> = where(
  text('NAME'),
  "a sprite's four characters, with or without a frame letter",
  (name) => /^\S{4}[A-^]?$/.test(name.toUpperCase()),
);

/** The target of a Doom sprite when none is named. */
export const [SPRITE_TARGET] = targetsOfGame('doom');

const { size, height, scale, pivot, fullbrights, avoid, split, format, target } = CONVERT_OPTIONS;
const { glow: _glow, ...TONE_OPTIONS } = LOOK_OPTIONS;

/** All options of `sculpt` but the palette. Those that `convert` has too mean the same. */
export const SCULPT_OPTIONS = {
  ...SHAPE_OPTIONS,
  size: { ...size, describe: 'Voxels along the longer side of the figure, and not one to the pixel' },
  height,
  scale: { ...scale, describe: 'Voxels for each pixel' },
  pivot: { ...pivot, describe: 'Where the pivot goes (origin, which stands the model where the sprite stood)' },
  ...TONE_OPTIONS,
  fullbrights,
  avoid,
  split,
  format,
  target: { type: target.type, describe: `${target.describe} (${target.default}; ${SPRITE_TARGET} for a Doom sprite)` },
} as const;

/** The options of `voxtool sculpt`, under the same names. */
export interface SculptOptions extends OptionsOf<typeof SCULPT_OPTIONS> {
  /** The colours to match. Without it the model has the picture's palette, or else the one that suits it best. */
  palette?: Palette;
}

/** Whether the options ask for one model from several views, or for one from each picture. They may not say. */
export function wantsViews({ shape, order, views }: ShapeOptions): boolean | undefined {
  return shape ? shape === 'carve' : Boolean(order ?? views) || undefined;
}
