// What a maphack can do to a voxel, and what a port makes of that.

/** The words that shift a model along the map's x, y and z. */
export const SHIFT_WORDS = ['mdposxoff', 'mdposyoff', 'mdposzoff'] as const;

/** The words that change how a voxel is drawn. */
export const VOXEL_WORDS = ['angoff', 'notmd', ...SHIFT_WORDS] as const;

/** One of {@link VOXEL_WORDS}. */
export type VoxelWord = (typeof VOXEL_WORDS)[number];

/**
 * What is done to one sprite's model, in the map's units: 2,048 to a turn, clockwise from above, and a z that grows
 * downwards 16 times as fast as x and y. `notmd` is 1 if the tile is shown. A word that is left out counts as 0.
 */
export type SpriteHack = Partial<Record<VoxelWord, number>>;

/** How large a value may be. The ports keep an angle in 16 bits, and a map is far smaller than such a shift. */
export const LARGEST_HACK = { angoff: 32_767, notmd: 1, mdposxoff: 999_999, mdposyoff: 999_999, mdposzoff: 999_999 };

/** How a port finds and reads a map's hack. */
export interface MaphackFacts {
  /**
   * `digest`: the MHK of the map's own name, or else that of a `mapinfo` with its MD4. `name`: only that of a `mapinfo`
   * whose `mapfile` is the map, and whose last `mapmd4`, if it has any, is the map's.
   */
  findsBy: 'digest' | 'name';
  /** The spellings that it knows, if not all. */
  words?: readonly string[];
  /** Whether it reads only the first word after each `sprite N`. */
  takesOneWord?: true;
  /** The words whose value it stores as that of another, and the factor by which it does so. */
  misreads?: Partial<Record<VoxelWord, readonly [word: VoxelWord, factor: number]>>;
}
