import { LIGHT_OF_BYTE, lightToByte } from '../core/colour.js';
import { fullbrightsOf, type Palette, samePalette, TRANSPARENT_INDEX } from '../core/palette.js';
import { cellPosition, type IndexedModel, type VoxelModel } from '../core/voxel-model.js';
import { NearestColour } from './nearest-colour.js';

/** How colours are matched to a palette. */
export interface MatchOptions {
  /** Lets colours that glow in the dark be picked. */
  fullbrights?: boolean;
  /** Mixes two entries in a fixed pattern where no single one is right. */
  dither?: boolean;
}

/** The indices below 255, which is never picked. */
export const OPAQUE_INDICES: readonly number[] = Array.from({ length: TRANSPARENT_INDEX }, (_, index) => index);

/** A search of the entries of `palette` that matching may pick. */
export function paletteMatcher(
  palette: Palette,
  { fullbrights = false }: MatchOptions = {},
  searches?: number,
): NearestColour {
  return matcherWithout(palette, fullbrights ? [] : fullbrightsOf(palette), searches);
}

/** The indices that glow or, without a shade table to tell by, those at the end, where games keep such colours. */
export function possibleFullbrights(palette: Palette): readonly number[] {
  return palette.shades ? fullbrightsOf(palette) : OPAQUE_INDICES.slice(224);
}

function matcherWithout(palette: Palette, barred: readonly number[], searches?: number): NearestColour {
  const candidates = OPAQUE_INDICES.filter((index) => !barred.includes(index));
  return new NearestColour(palette.colours, candidates.length > 0 ? candidates : OPAQUE_INDICES, searches);
}

/**
 * Gives each voxel the entry of `palette` that looks most like its colour. A model that already has this palette
 * keeps its indices, duplicates and fullbrights included; only index 255 is replaced.
 */
export function matchPalette(model: VoxelModel, palette: Palette, options: MatchOptions = {}): IndexedModel {
  if (model.indexed && samePalette(model.indexed.palette, palette)) {
    return { ...model, indexed: { palette, indices: opaqueIndices(model.indexed.indices, palette, options) } };
  }
  const nearest = paletteMatcher(palette, options, model.cells.length);
  const indices = nearest.ofAll(model.colours);
  if (options.dither) dither(model, palette, nearest, indices);
  return { ...model, indexed: { palette, indices } };
}

/** The same indices, with 255 replaced by the nearest colour that surely does not glow. */
function opaqueIndices(indices: Uint8Array, palette: Palette, { fullbrights }: MatchOptions): Uint8Array {
  if (!indices.includes(TRANSPARENT_INDEX)) return indices;
  const [red, green, blue] = palette.colours.subarray(3 * TRANSPARENT_INDEX);
  const substitute = matcherWithout(palette, fullbrights ? [] : possibleFullbrights(palette)).ofRgb(red, green, blue);
  return indices.map((index) => (index === TRANSPARENT_INDEX ? substitute : index));
}

/** Swaps some voxels to the entry on the far side of their colour, so that an area averages to the right light. */
function dither(model: VoxelModel, palette: Palette, nearest: NearestColour, indices: Uint8Array): void {
  const { colours, cells, size, pivot } = model;
  const light = (index: number, part: number): number => LIGHT_OF_BYTE[palette.colours[3 * index + part]];
  const beyond = (voxel: number, part: number, reach: number): number => {
    const wanted = colours[3 * voxel + part];
    return lightToByte(wanted + reach * (wanted - light(indices[voxel], part)));
  };
  for (let i = 0; i < indices.length; i++) {
    const near = indices[i];
    let far = near;
    for (let reach = 1; reach <= 8 && far === near; reach *= 2) {
      far = nearest.ofRgb(beyond(i, 0, reach), beyond(i, 1, reach), beyond(i, 2, reach));
    }
    let along = 0;
    let span = 0;
    let miss = 0;
    for (let part = 0; part < 3; part++) {
      const step = light(far, part) - light(near, part);
      const error = colours[3 * i + part] - light(near, part);
      along += step * error;
      miss += error * error;
      span += step * step;
    }
    // An entry of another hue would show as specks, and mend less than half of the error.
    if (2 * along * along < span * miss) continue;
    const [x, y, z] = cellPosition(size, cells[i]);
    const threshold = orderedThreshold(x - Math.floor(pivot[0]), y - Math.floor(pivot[1]), z - Math.floor(pivot[2]));
    if (along > threshold * span) indices[i] = far;
  }
}

/**
 * A threshold from 0 to 1 that depends on position alone, so that frames agree. A Bayer matrix cannot be even on the
 * faces along all three axes at once; this lattice of 16 levels is.
 */
function orderedThreshold(x: number, y: number, z: number): number {
  return (((7 * x + 11 * y + 3 * z) & 15) + 0.5) / 16;
}
