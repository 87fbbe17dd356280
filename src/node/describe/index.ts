import { ART_DESCRIBERS } from './art.js';
import type { Describer } from './describer.js';
import { MAP_DESCRIBERS } from './maps.js';
import { MESH_DESCRIBERS } from './meshes.js';
import { PALETTE_DESCRIBERS } from './palettes.js';
import { PICTURE_DESCRIBERS } from './pictures.js';
import { SCRIPT_DESCRIBERS } from './scripts.js';
import { VOXEL_DESCRIBERS } from './voxels.js';

/**
 * Everything that `info` describes but archives, which it does not load. The surest signs come first: some meshes are
 * known only by their text, and a bare palette only by its length.
 */
export const DESCRIBERS: readonly Describer[] = [
  ...MAP_DESCRIBERS,
  ...VOXEL_DESCRIBERS,
  ...ART_DESCRIBERS,
  ...PICTURE_DESCRIBERS,
  ...MESH_DESCRIBERS,
  ...PALETTE_DESCRIBERS,
  ...SCRIPT_DESCRIBERS,
];
