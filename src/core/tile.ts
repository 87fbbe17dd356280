import { clamp } from './vec.js';

/** How a tile runs through the tiles next to it, in the order of their codes in an ART file. */
export const ANIMATION_TYPES = ['none', 'oscillate', 'forward', 'backward'] as const;

/** Blood's view types, in the order of their codes. Codes 4 and 5 have no known use. */
export const VIEW_TYPES = ['single', 'five', 'eight', 'bounce', 'type4', 'type5', 'voxel', 'spin'] as const;

/** How Blood shows a tile: flat from one, five or eight sides, as a grounded and airborne pair, or as a voxel. */
export type ViewType = (typeof VIEW_TYPES)[number];

/** A tile's animation. */
export interface TileAnimation {
  /** The frames after the first, 0 to 63. */
  frames: number;
  type: (typeof ANIMATION_TYPES)[number];
  /** 0 to 15. A frame lasts 2^speed ticks of 1/120 s. */
  speed: number;
}

/** What an ART file says of a tile beside its picture. */
export interface TileAttributes {
  /** In pixels, -128 to 127. Positive values move the picture left and up. */
  offset: readonly [number, number];
  animation: TileAnimation;
  view: ViewType;
  /** The one bit that has no agreed meaning. It is only kept. */
  spareBit: boolean;
}

/** One of a game's pictures. An empty slot has no pixels, but may have attributes. */
export interface Tile extends TileAttributes {
  width: number;
  height: number;
  /** Indices into the game's palette, row by row from the top. 255 is transparent. */
  indices: Uint8Array;
}

/** The first and the last of some tiles. */
export type TileSpan = readonly [number, number];

/** A slot that holds nothing. */
export const EMPTY_TILE: Tile = {
  width: 0,
  height: 0,
  indices: new Uint8Array(0),
  offset: [0, 0],
  animation: { frames: 0, type: 'none', speed: 0 },
  view: 'single',
  spareBit: false,
};

/** Whether Blood draws a voxel in place of a tile with this view type. */
export const isVoxelView = (view: ViewType): boolean => view === 'voxel' || view === 'spin';

/** The number of sides from which Blood shows a tile, for the view types that have several. */
export const VIEW_COUNTS: Partial<Record<ViewType, 5 | 8>> = { five: 5, eight: 8 };

/** The nearest offset that a tile can have, which is a signed byte. */
export const clampOffset = (pixels: number): number => clamp(pixels, -128, 127);

/** Whether an ART file can hold these offsets. */
export const fitsInTile = (offset: readonly number[]): boolean => offset.every((part) => part === clampOffset(part));

/** Swaps the rows and columns of pixels that lie in lines of `lineLength`. */
export function transpose(pixels: Uint8Array, lineLength: number): Uint8Array {
  const swapped = new Uint8Array(pixels.length);
  for (let along = 0, to = 0; to < swapped.length; along++) {
    for (let from = along; from < pixels.length; from += lineLength) swapped[to++] = pixels[from];
  }
  return swapped;
}
