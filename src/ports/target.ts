/** The ports that voxtool writes for. `eduke32` stands for NBlood and VoidSW too. */
export const TARGETS = ['eduke32', 'raze', 'dos', 'gzdoom'] as const;

/** A port, or family of ports, that voxtool writes for. */
export type Target = (typeof TARGETS)[number];

/** The target when none is named. */
export const DEFAULT_TARGET: Target = 'eduke32';

/** The mips in a whole KVX. DOS Build and Blood's loader walk this many without checking. */
export const KVX_MIPS = 5;

/** The first tile number that each port refuses. */
export const TILE_LIMIT = { eduke32: 30_464, raze: 30_704, dos: 6144 } as const;

/** The models that each port holds, the game's own included. The DOS games keep 8 bits of an id. */
export const VOXEL_SLOTS = { eduke32: 1024, raze: 2048, dos: 256, gzdoom: Infinity } as const;
