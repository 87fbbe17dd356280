import { type Palette, TRANSPARENT_INDEX } from '../core/palette.js';
import type { IndexedColours } from '../core/voxel-model.js';
import { OPAQUE_INDICES, possibleFullbrights } from './match.js';
import { NearestColour } from './nearest-colour.js';

/** Which entries of its palette a shrunk model may use: those that the model has already, or any that do not glow. */
export type Entries = 'used' | 'any';

/** What the children of each shrunk voxel were. */
interface Heritage {
  /** Their one index, or `NONE` or `MIXED`. */
  shared: Int16Array;
  /** How many more of them glowed than did not. */
  glowVotes: Int32Array;
  /** For each index, whether any child has it. */
  isUsed: Uint8Array;
}

const NONE = -1;
const MIXED = TRANSPARENT_INDEX;

/**
 * The indices of a shrunk model. A voxel whose children all had one index keeps it. Any other gets the entry nearest
 * to its colour, which may glow only if at least half of its children did.
 */
export function pickIndices(
  children: IndexedColours,
  voxelOfChild: Int32Array,
  colours: Float32Array,
  entries: Entries,
): Uint8Array {
  const { palette } = children;
  const glows = glowingEntries(palette);
  const count = colours.length / 3;
  const heritage = {
    shared: new Int16Array(count).fill(NONE),
    glowVotes: new Int32Array(count),
    isUsed: new Uint8Array(256),
  };
  tally(children.indices, voxelOfChild, glows, heritage);

  const allowed = OPAQUE_INDICES.filter((index) => heritage.isUsed[index] || (entries === 'any' && !glows[index]));
  const dull = allowed.filter((index) => !glows[index]);
  const anyEntry = new NearestColour(palette.colours, allowed.length > 0 ? allowed : OPAQUE_INDICES, count);
  const dullEntry =
    dull.length > 0 && dull.length < allowed.length ? new NearestColour(palette.colours, dull, count) : anyEntry;
  return choose(heritage, colours, anyEntry, dullEntry);
}

function tally(
  indices: Uint8Array,
  voxelOfChild: Int32Array,
  glows: Uint8Array,
  { shared, glowVotes, isUsed }: Heritage,
): void {
  for (let child = 0; child < indices.length; child++) {
    const index = indices[child];
    const voxel = voxelOfChild[child];
    isUsed[index] = 1;
    if (voxel < 0) continue;
    shared[voxel] = shared[voxel] === NONE || shared[voxel] === index ? index : MIXED;
    glowVotes[voxel] += 2 * glows[index] - 1;
  }
}

function choose(
  { shared, glowVotes }: Heritage,
  colours: Float32Array,
  anyEntry: NearestColour,
  dullEntry: NearestColour,
): Uint8Array {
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
