import { usageError } from '../core/errors.js';
import { inKernel, type Kernel } from '../core/kernel.js';
import type { Ref } from '../core/kernel-calls.js';
import type { OptionsOf } from '../core/options.js';
import {
  FULLBRIGHTS_OPTION,
  fullbrightsOf,
  hasFlatShades,
  type Palette,
  samePalette,
  sharedEntries,
  TRANSPARENT_INDEX,
} from '../core/palette.js';
import { type IndexedModel, pickVoxels, type VoxelModel } from '../core/voxel-model.js';

/** How colours are matched to a palette. */
export const MATCH_OPTIONS = {
  ...FULLBRIGHTS_OPTION,
  dither: { describe: 'Mix entries in a fixed pattern, which is the same in every frame' },
} as const;

/** The values of {@link MATCH_OPTIONS}. */
export interface MatchOptions extends OptionsOf<typeof MATCH_OPTIONS> {
  /** Indices that are never picked. */
  avoid?: readonly number[];
}

/** The indices below 255, which is never picked. */
export const OPAQUE_INDICES: Uint8Array = new Uint8Array(TRANSPARENT_INDEX).map((_, index) => index);

/** The indices that glow or, without a shade table to tell by, those at the end, where games keep such colours. */
export function possibleFullbrights(palette: Palette): readonly number[] {
  return palette.shades ? fullbrightsOf(palette) : [...OPAQUE_INDICES.subarray(224)];
}

/**
 * Gives each voxel the entry of `palette` that looks most like its colour. An index whose colour is the same in the
 * model's own palette is kept, duplicates and fullbrights included; index 255 never is.
 */
export function matchPalette(model: VoxelModel, palette: Palette, options: MatchOptions = {}): IndexedModel {
  if (model.indexed && samePalette(model.indexed.palette, palette)) {
    return { ...model, indexed: { palette, indices: opaqueIndices(model.indexed.indices, palette, options) } };
  }
  const indices = inKernel((kernel) => {
    const matcher = putMatcher(kernel, palette, candidatesIn(palette, options), model.cells.length);
    const colours = kernel.put(model.colours);
    const nearest = kernel.call.matchLight(matcher, colours);
    if (options.dither) {
      const origin = kernel.put(Int32Array.from(model.pivot, Math.floor));
      kernel.call.dither(matcher, colours, nearest, kernel.putGrid(model.solid), kernel.put(model.cells), origin);
    }
    return kernel.take(nearest, Uint8Array);
  });
  return { ...model, indexed: { palette, indices: withSharedIndices(indices, palette, model.indexed) } };
}

/** The model with the voxels at `places` in its lists matched afresh to its own palette, if it has one. */
export function matchVoxels<M extends VoxelModel>(model: M, places: readonly number[]): M {
  if (!model.indexed || places.length === 0) return model;
  const { palette } = model.indexed;
  const matched = matchPalette(pickVoxels({ ...model, indexed: undefined }, Uint32Array.from(places)), palette);
  const indices = new Uint8Array(model.indexed.indices);
  for (let i = 0; i < places.length; i++) indices[places[i]] = matched.indexed.indices[i];
  return { ...model, indexed: { palette, indices } };
}

/** `matched`, but with the `own` index wherever that has the same colour in `palette`. */
export function withSharedIndices(matched: Uint8Array, palette: Palette, own: VoxelModel['indexed']): Uint8Array {
  if (!own) return matched;
  const isShared = sharedEntries(own.palette, palette);
  return own.indices.map((index, at) => (isShared[index] ? index : matched[at]));
}

/** What the user should know when colours are matched to `palette`. */
export function matchingNotes(palette: Palette): string[] {
  return hasFlatShades(palette)
    ? ["the palette's shade table darkens few colours or none, so no colour counts as a fullbright"]
    : [];
}

/** The indices of `palette` that matching may pick. */
export function candidatesIn(palette: Palette, { fullbrights, avoid = [] }: MatchOptions = {}): Uint8Array {
  const candidates = indicesWithout([...avoid, ...(fullbrights ? [] : fullbrightsOf(palette))]);
  if (candidates.length > 0) return candidates;
  const hasFullbrights = indicesWithout(avoid).length > 0;
  throw usageError(
    `--avoid leaves no colour of the palette${hasFullbrights ? ' but fullbrights' : ''}`,
    'Avoid fewer of the indices from 0 to 254.',
  );
}

/** For each 8-bit sRGB colour, of which one starts every `stride` bytes, the candidate that looks most like it. */
export function nearestIndices(colours: Uint8Array, palette: Palette, candidates: Uint8Array, stride = 3): Uint8Array {
  return inKernel((kernel) => {
    const matcher = putMatcher(kernel, palette, candidates, colours.length / stride);
    return kernel.take(kernel.call.matchBytes(matcher, kernel.put(colours), stride), Uint8Array);
  });
}

/** A search of the `candidates`, or of all opaque indices if there are none, to be used about `searches` times. */
export function putMatcher(kernel: Kernel, palette: Palette, candidates: Uint8Array, searches: number): Ref<'matcher'> {
  const allowed = candidates.length > 0 ? candidates : OPAQUE_INDICES;
  return kernel.call.newMatcher(kernel.put(palette.colours), kernel.put(allowed), searches);
}

function indicesWithout(barred: readonly number[]): Uint8Array {
  return OPAQUE_INDICES.filter((index) => !barred.includes(index));
}

/** The same indices, with 255 replaced by the nearest colour that surely does not glow. */
function opaqueIndices(indices: Uint8Array, palette: Palette, { fullbrights }: MatchOptions): Uint8Array {
  if (!indices.includes(TRANSPARENT_INDEX)) return indices;
  const candidates = indicesWithout(fullbrights ? [] : possibleFullbrights(palette));
  const [substitute] = nearestIndices(palette.colours.subarray(3 * TRANSPARENT_INDEX), palette, candidates);
  return indices.map((index) => (index === TRANSPARENT_INDEX ? substitute : index));
}
