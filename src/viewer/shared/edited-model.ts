// From what the Edit tab holds to a model and a file. The server saves with it, and the page downloads with it.

import { writeModel } from '../../assets/model-files.js';
import { PALETTE_BYTES } from '../../core/palette.js';
import { type IndexedModel, modelFromVoxels } from '../../core/voxel-model.js';
import { type Port, targetOfPort } from '../../ports/index.js';
import type { EditedModel } from './edit.js';

/** The model, with whatever its voxels enclose filled. */
export function modelOfEdit({ indices, palette, size, pivot, cells }: EditedModel): IndexedModel {
  return modelFromVoxels({ size, pivot, cells, colours: { palette, indices } });
}

/** The KVX of an edited model, with five fresh mips. */
export function kvxOfEdit(edited: EditedModel, port: Port): Uint8Array {
  const bytes = writeModel(modelOfEdit(edited), { format: 'kvx', target: targetOfPort(port) });
  if (edited.storedPalette) bytes.set(edited.storedPalette, bytes.length - PALETTE_BYTES);
  return bytes;
}
