import { usageError } from '../core/errors.js';
import { inKernel, type Kernel } from '../core/kernel.js';
import type { Ref } from '../core/kernel-calls.js';
import { option } from '../core/option-names.js';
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
import { AVOID_OPTION, avoidedIndices } from './avoided-indices.js';

/** How colours are matched to a palette. */
export const MATCH_OPTIONS = {
  ...FULLBRIGHTS_OPTION,
  ...AVOID_OPTION,
  dither: { describe: 'Mix entries in a fixed pattern, which is the same in every frame' },
} as const;

/** The values of {@link MATCH_OPTIONS}. */
export interface MatchOptions extends OptionsOf<typeof MATCH_OPTIONS> {}

/** The indices below 255, which is never picked. */
export const OPAQUE_INDICES: Uint8Array = new Uint8Array(TRANSPARENT_INDEX).map((_, index) => index);

/** The indices that glow or, without a shade table to tell by, those at the end, where games keep such colours. */
export function possibleFullbrights(palette: Palette): readonly number[] {
  return palette.shades ? fullbrightsOf(palette) : [...OPAQUE_INDICES.subarray(224)];
}

/**
 * Gives each voxel the entry of `palette` that looks most like its colour. An index whose colour is the same in the
 * model's own palette is kept, duplicates and fullbrights included; index 255 and those to avoid never are.
 */
export function matchPalette(model: VoxelModel, palette: Palette, options: MatchOptions = {}): IndexedModel {
  if (model.indexed && samePalette(model.indexed.palette, palette)) {
    return { ...model, indexed: { palette, indices: allowedIndices(model.indexed.indices, palette, options) } };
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
  const kept = withSharedIndices(indices, palette, model.indexed, avoidedIndices(options));
  return { ...model, indexed: { palette, indices: kept } };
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

/** `matched`, but with the `own` index wherever that has the same colour in `palette` and is not `avoided`. */
export function withSharedIndices(
  matched: Uint8Array,
  palette: Palette,
  own: VoxelModel['indexed'],
  avoided: readonly number[] = [],
): Uint8Array {
  if (!own) return matched;
  const isShared = sharedEntries(own.palette, palette);
  for (const index of avoided) isShared[index] = false;
  return own.indices.map((index, at) => (isShared[index] ? index : matched[at]));
}

/** What the user should know when colours are matched to `palette`. */
export function matchingNotes(palette: Palette): string[] {
  return hasFlatShades(palette)
    ? ["the palette's shade table darkens few colours or none, so no colour counts as a fullbright"]
    : [];
}

/** The indices of `palette` that matching may pick. */
export function candidatesIn(palette: Palette, options: MatchOptions = {}): Uint8Array {
  const avoided = avoidedIndices(options);
  const candidates = indicesWithout([...avoided, ...(options.fullbrights ? [] : fullbrightsOf(palette))]);
  if (candidates.length > 0) return candidates;
  const hasFullbrights = indicesWithout(avoided).length > 0;
  throw usageError(
    `${option('avoid')} leaves no colour of the palette${hasFullbrights ? ' but fullbrights' : ''}`,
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

/** The same indices, with those to avoid replaced by the nearest colour, and 255 by one that surely does not glow. */
function allowedIndices(indices: Uint8Array, palette: Palette, options: MatchOptions): Uint8Array {
  const avoided = avoidedIndices(options);
  if (avoided.length === 0 && !indices.includes(TRANSPARENT_INDEX)) return indices;
  const candidates = candidatesIn(palette, options);
  const nearest = nearestIndices(palette.colours, palette, candidates);
  const substitutes = nearest.map((other, index) => (avoided.includes(index) ? other : index));
  const mayGlow = options.fullbrights ? [] : possibleFullbrights(palette);
  const dull = candidates.filter((index) => !mayGlow.includes(index));
  const hole = palette.colours.subarray(3 * TRANSPARENT_INDEX);
  substitutes.set(nearestIndices(hole, palette, dull.length > 0 ? dull : candidates), TRANSPARENT_INDEX);
  return indices.map((index) => substitutes[index]);
}
