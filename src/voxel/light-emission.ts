// What gives off light: the emissive surfaces of a mesh, and the fullbrights of a voxel file.

import { fullbrightsOf, type Palette, sharedEntries } from '../core/palette.js';
import { clamp } from '../core/vec.js';
import type { VoxelModel } from '../core/voxel-model.js';
import { lightnessOf } from './look.js';
import type { Shading } from './match-ramps.js';

/** A model with its emission in its colours. */
export interface Emitter {
  model: VoxelModel;
  /** For each voxel, from 0 if it only reflects light to 1 if it only gives it off. Absent if none does. */
  shares?: Float32Array;
}

/** Puts a mesh's emission into its colours, or finds those of a voxel file's colours that are fullbrights of `palette`. */
export function withEmission(model: VoxelModel, palette?: Palette): Emitter {
  if (model.surface?.emission) return emitting(model, model.surface.emission);
  if (!model.indexed || !palette) return { model };
  const isShared = sharedEntries(model.indexed.palette, palette);
  const glows = new Uint8Array(256);
  for (const index of fullbrightsOf(palette)) glows[index] = Number(isShared[index]);
  const shares = new Float32Array(model.indexed.indices).map((index) => glows[index]);
  return shares.includes(1) ? { model, shares } : { model };
}

/** `lit`, but with what emits as light as it is unlit. With `glow`, that is marked for the fullbrights. */
export function keepEmissionLit({ model, shares }: Emitter, lit: Float32Array, glow?: boolean): Shading {
  if (!shares) return { lightness: lit, glows: glow ? new Uint8Array(lit.length) : undefined };
  const own = lightnessOf(model.colours);
  return {
    lightness: lit.map((lightness, voxel) => lightness + shares[voxel] * (own[voxel] - lightness)),
    glows: glow ? new Uint8Array(shares.map(Math.round)) : undefined,
  };
}

/**
 * Emission counts by how it compares with the colour, so the faint kind that exporters add to everything does not. It
 * gives its hue, and the brighter of the two its strength. They are not added, as some formats' colours hold it already.
 */
function emitting(model: VoxelModel, emission: Float32Array): Emitter {
  const colours = new Float32Array(model.colours);
  const shares = new Float32Array(model.cells.length);
  const peakOf = (triples: Float32Array, at: number): number => Math.max(triples[at], triples[at + 1], triples[at + 2]);
  for (let voxel = 0, at = 0; voxel < shares.length; voxel++, at += 3) {
    const peak = peakOf(emission, at);
    if (peak === 0) continue;
    const painted = peakOf(colours, at);
    shares[voxel] = clamp((2 * peak) / clamp(painted, 0.1, 0.4) - 0.5, 0, 1);
    const strength = clamp(peak, painted, 1) / peak;
    for (let part = at; part < at + 3; part++) {
      const reflected = Math.max(colours[part], emission[part]);
      colours[part] = (1 - shares[voxel]) * reflected + shares[voxel] * strength * emission[part];
    }
  }
  return { model: { ...model, colours }, shares };
}
