// Files that are read as worlds: a box at a time.

import { VoxtoolError } from '../core/errors.js';
import { extensionOf } from '../core/paths.js';
import type { World } from '../core/world.js';
import { voxelFormatsWith } from '../formats/voxel/index.js';
import { isMagicaVox, magicaObjects, magicaSize } from '../formats/voxel/magica-vox.js';
import { isVxl, openVxl } from '../formats/voxel/vxl.js';
import { checkWorldSize, worldOfModels } from '../voxel/world/models.js';

/** A world, and what people are told of it. */
export interface WorldFile {
  world: World;
  format: string;
  notes: string[];
}

/** A MagicaVoxel scene with a longer side, or with more voxels, is too large to be shown well as one model. */
const [LONGEST_MODEL, MOST_MODEL_VOXELS] = [512, 256 ** 3];

/** The voxel formats, with the limits of a world for a MagicaVoxel scene. */
export const WORLD_FORMATS = voxelFormatsWith((file) => checkWorldSize(magicaSize(file)));

/** What opens the file as a world, if it is a VXL or a large MagicaVoxel scene. Telling that takes little. */
export function worldOpener(bytes: Uint8Array, path: string): (() => WorldFile) | undefined {
  if (isMagicaVox(bytes)) {
    const { size, voxels, notes, copies } = magicaObjects(bytes);
    if (Math.max(...size) <= LONGEST_MODEL && voxels <= MOST_MODEL_VOXELS) return undefined;
    return () => {
      if (voxels > 0) return { world: worldOfModels(copies()), format: 'MagicaVoxel scene', notes };
      throw new VoxtoolError('unsupported', 'the scene has no voxels', { hint: 'Save it again with something in it.' });
    };
  }
  if (extensionOf(path) !== 'vxl' && !isVxl(bytes)) return undefined;
  return () => {
    const { notes, ...world } = openVxl(bytes);
    return { world, format: 'VXL', notes };
  };
}
