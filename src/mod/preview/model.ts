import { crc32 } from '../../core/crc32.js';
import type { FileLookup } from '../../core/lookup.js';
import type { Palette } from '../../core/palette.js';
import { extensionOf } from '../../core/paths.js';
import { makeMips } from '../../voxel/mips.js';
import { withTables } from '../../voxel/palette-tables.js';
import { convert } from '../convert/index.js';
import { withOpaqueIndices } from '../model-files.js';
import type { Preview } from './protocol.js';

/** A voxel file or a mesh as the viewer draws it. */
export async function previewModel(path: string, lookup: FileLookup, palette?: Palette): Promise<Preview> {
  const { models, notes, scale } = await convert(path, lookup, { palette });
  const model = withOpaqueIndices(models[0].model);
  const bytes = lookup.read(path);
  const mips = makeMips(model).map(({ size, pivot, solid, cells, indexed }) => ({
    size,
    pivot,
    solid,
    cells,
    indices: indexed.indices,
  }));
  const { colours, shades } = withTables(model.indexed.palette);
  return {
    frames: [{ mips }],
    palette: { colours, shades },
    format: extensionOf(path).toUpperCase(),
    isMesh: scale !== undefined,
    fileBytes: bytes.length,
    checksum: crc32(bytes),
    animations: [],
    notes,
  };
}
