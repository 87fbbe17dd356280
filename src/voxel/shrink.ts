import { repeatColour } from '../core/colour.js';
import { inKernel, type Kernel } from '../core/kernel.js';
import type { Ref } from '../core/kernel-calls.js';
import { oncePerObject } from '../core/once.js';
import { type Palette, TRANSPARENT_INDEX } from '../core/palette.js';
import { takeSolid } from '../core/surface.js';
import { type Vec3, vec3 } from '../core/vec.js';
import type { IndexedModel } from '../core/voxel-model.js';
import { OPAQUE_INDICES, possibleFullbrights, putMatcher } from './match.js';

/** Which entries of its palette a shrunk model may use: those that the model has already, or any that do not glow. */
export type Entries = 'used' | 'any';

/**
 * Makes `model` smaller by `factors`, into a grid of `size`. Colours are averaged in linear light and matched to its
 * own palette; a model that keeps to ramps takes an index from the voxels below instead.
 * `model` must have no hidden voxels or sealed cavities, and the result has none either.
 */
export function shrink(model: IndexedModel, size: Vec3, factors: Vec3, entries: Entries): IndexedModel {
  const { palette } = model.indexed;
  const { keepsToRamps } = model;
  const pivot = vec3((axis) => model.pivot[axis] / factors[axis]);
  return inKernel((kernel) => {
    const { call } = kernel;
    const shape = call.newShrunkShape(
      kernel.putGrid(model.solid),
      kernel.put(model.cells),
      kernel.put(Int32Array.from(size)),
      kernel.put(Float64Array.from(factors)),
    );
    const { solid, cells, surface } = takeSolid(kernel, call.solidOfShrunk(shape), size);

    const childIndices = kernel.put(model.indexed.indices);
    const used = kernel.take(call.indicesIn(childIndices), Uint8Array);
    // The mips of a model of one colour need no averaging.
    if (entries === 'used' && used.length === 1 && used[0] !== TRANSPARENT_INDEX) {
      const indexed = { palette, indices: new Uint8Array(cells.length).fill(used[0]) };
      return { size, pivot, solid, cells, colours: repeatColour(model.colours.subarray(0, 3), cells.length), indexed };
    }

    const parents = call.parentsIn(shape, surface);
    const colours = call.meanColours(surface, parents, kernel.put(model.colours));
    const glows = kernel.put(glowingEntries(palette));
    const indices = keepsToRamps
      ? call.pickChildIndices(surface, parents, childIndices, kernel.put(palette.colours), glows)
      : call.pickIndices(
          colours,
          parents,
          childIndices,
          glows,
          ...putChoices(kernel, palette, used, entries, cells.length),
        );
    const indexed = { palette, indices: kernel.take(indices, Uint8Array) };
    return {
      size,
      pivot,
      solid,
      cells,
      colours: kernel.take(colours, Float32Array),
      indexed,
      ...(keepsToRamps && { keepsToRamps }),
    };
  });
}

/** A search of the indices that a voxel may get, and one of those among them that do not glow. */
function putChoices(
  kernel: Kernel,
  palette: Palette,
  used: Uint8Array,
  entries: Entries,
  searches: number,
): [any: Ref<'matcher'>, dull: Ref<'matcher'>] {
  const glows = glowingEntries(palette);
  const allowed =
    entries === 'used'
      ? used.filter((index) => index !== TRANSPARENT_INDEX)
      : OPAQUE_INDICES.filter((index) => !glows[index] || used.includes(index));
  const dull = allowed.filter((index) => !glows[index]);
  const any = putMatcher(kernel, palette, allowed, searches);
  const isMixed = dull.length > 0 && dull.length < allowed.length;
  return [any, isMixed ? putMatcher(kernel, palette, dull, searches) : any];
}

/** For each index, whether it glows or might. */
const glowingEntries = oncePerObject((palette: Palette): Uint8Array => {
  const glows = new Uint8Array(256);
  for (const index of possibleFullbrights(palette)) glows[index] = 1;
  return glows;
});
