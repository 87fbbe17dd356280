// Matching for lit models. Each unlit colour gets one ramp of the palette, and light and grain move only along it.
import { inKernel, type Kernel } from '../core/kernel.js';
import type { Ref } from '../core/kernel-calls.js';
import { fullbrightsOf, type Palette } from '../core/palette.js';
import type { IndexedModel, VoxelModel } from '../core/voxel-model.js';
import { avoidedIndices } from './avoided-indices.js';
import { candidatesIn, type MatchOptions } from './match.js';
import { findRamps } from './ramps.js';

/** How the voxels of one model are lit. */
export interface Shading {
  /** The OKLab lightness that each voxel should end with, from 0 to 1. */
  lightness: Float32Array;
  /** 1 for each voxel that glows. When it is given, no other voxel becomes a fullbright. */
  glows?: Uint8Array;
}

/** How lit colours are matched to a palette. */
export interface RampOptions extends Omit<MatchOptions, 'dither'> {
  /** From 0 to 1: how much a plain surface varies along its ramp. At 1 its lightness has a deviation of 0.06. */
  grain?: number;
  /** Whether the first model alone decides the ramps of its colours, so that they are the same whatever follows it. */
  followsFirst?: boolean;
}

/**
 * Gives `models`, which have their unlit colours, the entries of `palette` that show them as lit by `shading`. A colour
 * has the same ramp in all of them. The grain is anchored at the pivot.
 */
export function matchAlongRamps(
  models: readonly VoxelModel[],
  shading: readonly Shading[],
  palette: Palette,
  options: RampOptions = {},
): IndexedModel[] {
  const { grain = 0, avoid } = options;
  const hasGlow = shading.some(({ glows }) => glows);
  const plain = rampsOf(palette, [...candidatesIn(palette, { avoid, fullbrights: options.fullbrights && !hasGlow })]);
  const glowing = hasGlow ? rampsOf(palette, usableFullbrights(palette, options)) : [];
  return inKernel((kernel) => {
    const { call } = kernel;
    const mostVoxels = Math.max(0, ...models.map(({ cells }) => cells.length));
    const matcher = call.newRampMatcher(putRamps(kernel, palette, plain, glowing), grain, mostVoxels);
    const frames = models.map((model, i) => {
      const box = call.newGrid(...model.size, kernel.put(new Int32Array()));
      const origin = kernel.put(Int32Array.from(model.pivot, Math.floor));
      const [colours, lightness] = [kernel.put(model.colours), kernel.put(shading[i].lightness)];
      const glows = kernel.put(shading[i].glows ?? new Uint8Array());
      const swatches = call.addFrame(matcher, box, kernel.put(model.cells), origin, colours, lightness, glows);
      // Asking for indices settles the ramps.
      if (i === 0 && options.followsFirst) call.indicesOfFrame(matcher, swatches, lightness);
      return { model, colours, lightness, swatches };
    });
    return frames.map(({ model, colours, lightness, swatches }) => ({
      ...model,
      colours: kernel.take(colours, Float32Array),
      indexed: { palette, indices: kernel.take(call.indicesOfFrame(matcher, swatches, lightness), Uint8Array) },
      keepsToRamps: true,
    }));
  });
}

/** The linear colours of a model at the lightness of its `shading`, each in its own hue. */
export function litColours({ colours }: VoxelModel, { lightness }: Shading): Float32Array {
  return inKernel((kernel) =>
    kernel.take(kernel.call.litColours(kernel.put(colours), kernel.put(lightness)), Float32Array),
  );
}

/** What the user should know of voxels that glow and have not become fullbrights. */
export function glowNotes(matched: readonly IndexedModel[], shading: readonly Shading[]): string[] {
  if (!shading.some(({ glows }) => glows)) return [];
  const { palette } = matched[0].indexed;
  const fullbrights = new Set(fullbrightsOf(palette));
  const isMissed = shading.some(({ glows }, i) =>
    glows?.some((glow, voxel) => glow && !fullbrights.has(matched[i].indexed.indices[voxel])),
  );
  if (!isMissed) return [];
  const lack = fullbrights.size > 0 ? 'no fullbrights of the right hue to use' : 'no fullbrights to use';
  const cause = palette.shades ? lack : 'no shade table to tell its fullbrights by';
  return [`the palette has ${cause}, so what glows is only left unshaded, and may darken with the room`];
}

function usableFullbrights(palette: Palette, options: RampOptions): number[] {
  const avoided = avoidedIndices(options);
  return fullbrightsOf(palette).filter((index) => !avoided.includes(index));
}

/** The ramps that were found last. Each model of a batch may bring its own copy of one palette. */
const recentRamps = new Map<string, number[][]>();

function rampsOf(palette: Palette, candidates: number[]): number[][] {
  const key = `${palette.colours} ${candidates}`;
  const ramps = recentRamps.get(key) ?? findRamps(palette, candidates);
  if (recentRamps.size > 8) recentRamps.clear();
  recentRamps.set(key, ramps);
  return ramps;
}

function putRamps(kernel: Kernel, { colours }: Palette, plain: number[][], glowing: number[][]): Ref<'ramps'> {
  const ramps = [...plain, ...glowing];
  const starts = new Int32Array(ramps.length + 1);
  for (const [i, { length }] of ramps.entries()) starts[i + 1] = starts[i] + length;
  const indices = new Uint8Array(starts[ramps.length]);
  for (const [i, ramp] of ramps.entries()) indices.set(ramp, starts[i]);
  return kernel.call.newRamps(kernel.put(colours), kernel.put(indices), kernel.put(starts), plain.length);
}
