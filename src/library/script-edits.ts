// A script may change a model's `colours` or its indices, and mip 0 is made from one and the lower mips from the other.
// So a model leaves the library with a copy of both, which tells on its return what was changed in each voxel.

import { coloursOfIndices, type VoxelModel } from '../core/voxel-model.js';
import type { Conversion } from '../operations/convert/index.js';
import { matchVoxels } from '../voxel/match.js';
import { inScriptTerms } from './messages.js';

/** It survives a spread or a clone of the model, whichever of its parts are replaced. */
interface Tracked {
  original?: { colours: Float32Array; indices: Uint8Array; entries: Uint8Array };
}

/** The model as a script gets it. */
export function trackEdits<M extends VoxelModel>(model: M): M {
  if (!model.indexed) return model;
  const { palette, indices } = model.indexed;
  const original = {
    colours: new Float32Array(model.colours),
    indices: new Uint8Array(indices),
    entries: new Uint8Array(palette.colours),
  };
  return { ...model, original };
}

/** The same for all models of a conversion, with its notes in a script's terms. */
export function scriptConversion<C extends Conversion>(conversion: C): C {
  const models = conversion.models.map((one) => ({ ...one, model: trackEdits(one.model) }));
  return { ...conversion, models, notes: conversion.notes.map((note) => inScriptTerms(note)) };
}

/** A voxel whose index or palette entry was changed takes that colour. One whose colour alone was is matched again. */
export function applyEdits<M extends VoxelModel>(tracked: M & Tracked): M {
  const { original, ...parts } = tracked;
  const model = parts as M;
  const { indexed } = model;
  if (!indexed) return model;
  const { palette, indices } = indexed;
  const ofIndices = coloursOfIndices(indexed);
  if (original?.indices.length !== indices.length) return { ...model, colours: ofIndices };

  const colours = new Float32Array(model.colours);
  const recoloured: number[] = [];
  for (let voxel = 0; voxel < indices.length; voxel++) {
    if (indices[voxel] !== original.indices[voxel] || differs(palette.colours, original.entries, indices[voxel])) {
      colours.set(ofIndices.subarray(3 * voxel, 3 * voxel + 3), 3 * voxel);
    } else if (differs(colours, original.colours, voxel)) recoloured.push(voxel);
  }
  return matchVoxels({ ...model, colours }, recoloured);
}

/** Whether two lists of red, green and blue differ in one colour. */
function differs(a: ArrayLike<number>, b: ArrayLike<number>, colour: number): boolean {
  const at = 3 * colour;
  return a[at] !== b[at] || a[at + 1] !== b[at + 1] || a[at + 2] !== b[at + 2];
}
