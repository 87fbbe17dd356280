import { type Palette, TRANSPARENT_INDEX } from '../core/palette.js';
import { surfaceOf } from '../core/surface.js';
import { type Vec3, vec3 } from '../core/vec.js';
import { gridOfCells, type IndexedModel } from '../core/voxel-model.js';
import { ColourSums } from './colour-sums.js';
import { OPAQUE_INDICES, possibleFullbrights } from './match.js';
import { NearestColour } from './nearest-colour.js';
import { type Coarsening, shrinkShape } from './shrink-shape.js';

/** Which entries of its palette a shrunk model may use: those that the model has already, or any that do not glow. */
export type Entries = 'used' | 'any';

/**
 * Makes `model` smaller by `factors`, into a grid of `size`. Colours are averaged in linear light and matched to its
 * own palette. `model` must have no hidden voxels or sealed cavities, and the result has none either.
 */
export function shrink(model: IndexedModel, size: Vec3, factors: Vec3, entries: Entries): IndexedModel {
  const coarseOf = [0, 1, 2].map((axis) =>
    new Int32Array(model.size[axis]).map((_, fine) => Math.floor((fine + 0.5) / factors[axis])),
  );
  const starts = coarseOf.map((coarse, axis) =>
    new Int32Array(size[axis] + 1).map((_, cell) => (cell < size[axis] ? coarse.indexOf(cell) : coarse.length)),
  );
  const coarsening: Coarsening = { size, starts };
  const parents = parentCells(model, coarseOf, size);
  const { solid, heirOf } = shrinkShape(model.solid, gridOfCells(size, parents), coarsening);
  const surface = surfaceOf(solid);

  const sums = new ColourSums(surface);
  const voxelOfChild = new Int32Array(parents.length);
  for (let child = 0; child < parents.length; child++) {
    let voxel = sums.voxelOf(parents[child]);
    if (voxel < 0) {
      const heir = heirOf(parents[child]);
      if (heir >= 0) voxel = sums.voxelOf(heir);
    }
    voxelOfChild[child] = voxel;
    if (voxel >= 0) sums.add(voxel, model.colours, 3 * child, 1);
  }
  const colours = sums.finish();
  const indices = pickIndices(model, voxelOfChild, colours, entries);
  const pivot = vec3((axis) => model.pivot[axis] / factors[axis]);
  return { size, pivot, solid, cells: surface.cells, colours, indexed: { palette: model.indexed.palette, indices } };
}

/** The coarse cell that each voxel falls in. */
function parentCells(
  { cells, size: [, depth, height] }: IndexedModel,
  coarseOf: Int32Array[],
  size: Vec3,
): Uint32Array {
  const [coarseX, coarseY, coarseZ] = coarseOf;
  const parents = new Uint32Array(cells.length);
  for (let i = 0; i < cells.length; i++) {
    const column = (cells[i] / height) | 0;
    const x = (column / depth) | 0;
    parents[i] = (coarseX[x] * size[1] + coarseY[column - x * depth]) * size[2] + coarseZ[cells[i] - column * height];
  }
  return parents;
}

/**
 * A voxel whose children all had one index keeps it. Any other gets the nearest entry, which may glow only if at
 * least half of its children did.
 */
function pickIndices(
  fine: IndexedModel,
  voxelOfChild: Int32Array,
  colours: Float32Array,
  entries: Entries,
): Uint8Array {
  const NONE = -1;
  const MIXED = TRANSPARENT_INDEX;
  const { palette, indices: childIndices } = fine.indexed;
  const glows = glowingEntries(palette);
  const isUsed = new Uint8Array(256);
  const shared = new Int16Array(colours.length / 3).fill(NONE);
  const glowVotes = new Int32Array(shared.length);
  for (let child = 0; child < childIndices.length; child++) {
    const index = childIndices[child];
    const voxel = voxelOfChild[child];
    isUsed[index] = 1;
    if (voxel < 0) continue;
    shared[voxel] = shared[voxel] === NONE || shared[voxel] === index ? index : MIXED;
    glowVotes[voxel] += glows[index] ? 1 : -1;
  }

  const allowed = OPAQUE_INDICES.filter((index) => isUsed[index] || (entries === 'any' && !glows[index]));
  const dull = allowed.filter((index) => !glows[index]);
  const anyEntry = new NearestColour(palette.colours, allowed.length > 0 ? allowed : OPAQUE_INDICES);
  const dullEntry =
    dull.length > 0 && dull.length < allowed.length ? new NearestColour(palette.colours, dull) : anyEntry;
  const indices = new Uint8Array(shared.length);
  for (let voxel = 0; voxel < indices.length; voxel++) {
    if (shared[voxel] !== NONE && shared[voxel] !== MIXED) indices[voxel] = shared[voxel];
    else indices[voxel] = (glowVotes[voxel] >= 0 ? anyEntry : dullEntry).ofLinear(colours, 3 * voxel);
  }
  return indices;
}

const glowingOfPalette = new WeakMap<Palette, Uint8Array>();

/** For each index, whether it glows or might. */
function glowingEntries(palette: Palette): Uint8Array {
  let glows = glowingOfPalette.get(palette);
  if (!glows) {
    glows = new Uint8Array(256);
    for (const index of possibleFullbrights(palette)) glows[index] = 1;
    glowingOfPalette.set(palette, glows);
  }
  return glows;
}
