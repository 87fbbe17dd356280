import { inKernel } from '../core/kernel.js';
import { fullbrightsOf, type Palette } from '../core/palette.js';
import type { IndexedModel, VoxelModel } from '../core/voxel-model.js';
import { type MatchOptions, matchPalette } from './match.js';

/** How the voxels of one model are lit. */
export interface Shading {
  /** The OKLab lightness that each voxel should end with, from 0 to 1. */
  lightness: Float32Array;
  /** 1 for each voxel that glows. When it is given, no other voxel becomes a fullbright. */
  glows?: Uint8Array;
}

/** How lit colours are matched to a palette. */
export interface RampOptions extends Omit<MatchOptions, 'dither'> {
  /** From 0 to 1: how much a plain surface varies along its ramp. */
  grain?: number;
}

/** Gives `models`, which have their unlit colours, the entries of `palette` that show them as lit by `shading`. */
export function matchAlongRamps(
  models: readonly VoxelModel[],
  shading: readonly Shading[],
  palette: Palette,
  options: RampOptions = {},
): IndexedModel[] {
  return models.map((model, i) =>
    matchPalette({ ...model, colours: litColours(model, shading[i]), indexed: undefined }, palette, options),
  );
}

/** The linear colours of a model at the lightness of its `shading`, each in its own hue. */
export function litColours({ colours }: VoxelModel, { lightness }: Shading): Float32Array {
  const unlit = inKernel((kernel) => kernel.take(kernel.call.oklabOf(kernel.put(colours)), Float32Array));
  return colours.map((part, at) => {
    const voxel = Math.floor(at / 3);
    const ratio = lightness[voxel] / Math.max(unlit[3 * voxel], 1e-3);
    return Math.min(1, part * ratio * ratio * ratio);
  });
}

/** What the user should know when voxels that glow are matched to `palette`. */
export function glowNotes(palette: Palette, shading: readonly Shading[], options: RampOptions = {}): string[] {
  const usable = fullbrightsOf(palette).filter((index) => !options.avoid?.includes(index));
  if (usable.length > 0 || !shading.some(({ glows }) => glows?.includes(1))) return [];
  const cause = palette.shades ? 'has no fullbrights to use' : 'has no shade table to tell its fullbrights by';
  return [`the palette ${cause}, so what glows is only left unshaded, and may darken with the room`];
}
