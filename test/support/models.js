import { widenColours } from '../../src/core/palette.js';
import { cellNumber, cellPosition, modelFromVoxels } from '../../src/core/voxel-model.js';

/** A function that gives the same numbers from 0 to 1 for the same seed. */
export function seededRandom(seed) {
  let state = seed >>> 0;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** Every `[x, y, z]` in a box, by rising cell number. */
export const cellsOf = (size) =>
  Array.from({ length: size[0] * size[1] * size[2] }, (_, cell) => cellPosition(size, cell));

/** 256 different 6-bit colours: 8 levels of red and green, and 4 of blue. */
export const TEST_PALETTE = {
  colours: widenColours(
    Uint8Array.from(Array.from({ length: 256 }, (_, i) => [(i >> 5) * 9, ((i >> 2) & 7) * 9, (i & 3) * 21]).flat()),
  ),
};

/** A model from `indexAt(x, y, z)`, which gives a palette index, or `undefined` for air. */
export function modelOf(size, indexAt, { palette = TEST_PALETTE, pivot, solid = 'voxels' } = {}) {
  const voxels = cellsOf(size)
    .map((position) => ({ cell: cellNumber(size, ...position), index: indexAt(...position) }))
    .filter(({ index }) => index !== undefined);
  const cells = Uint32Array.from(voxels, ({ cell }) => cell);
  const indices = Uint8Array.from(voxels, ({ index }) => index);
  return modelFromVoxels({ size, pivot, cells, colours: { palette, indices }, solid });
}

/** A model's voxels as a map from `"x,y,z"` to the palette index. */
export function voxelsOf({ size, cells, indexed }) {
  return new Map(Array.from(cells, (cell, i) => [String(cellPosition(size, cell)), indexed?.indices[i]]));
}
