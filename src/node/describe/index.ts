import { checkNotEmpty, VoxtoolError } from '../../core/errors.js';
import { findFormat, readWithinLimits } from '../../core/format.js';
import type { DiskLookup } from '../disk/disk-lookup.js';
import { statOf } from '../disk/file-tree.js';
import { describeArchive } from './archives.js';
import { ART_DESCRIBERS } from './art.js';
import type { Describer, Description } from './describer.js';
import { MAP_DESCRIBERS, MAPHACK_DESCRIBER } from './maps.js';
import { describeMeshAt, MESH_DESCRIBERS } from './meshes.js';
import { PALETTE_DESCRIBERS } from './palettes.js';
import { PICTURE_DESCRIBERS } from './pictures.js';
import { describeByName, SCRIPT_DESCRIBERS } from './scripts.js';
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
  MAPHACK_DESCRIBER,
];

/** Describes a file, an archive or an MD3 player's folder. */
export function describeFile(path: string, lookup: DiskLookup): Description | Promise<Description> {
  if (lookup.isFolder(path)) return describeMeshAt({ path, lookup });
  const archive = lookup.archive(path);
  if (archive) return describeArchive(archive, statOf(path)?.size ?? lookup.read(path).length);

  const bytes = readWithinLimits(DESCRIBERS, path, lookup);
  checkNotEmpty(bytes);
  const named = describeByName({ path, bytes, lookup });
  if (named) return named;
  const describer = findFormat(DESCRIBERS, bytes, path);
  if (describer) return describer.describe({ path, bytes, lookup });
  throw new VoxtoolError('unsupported', 'not a kind of file that voxtool reads', {
    hint: `It reads archives and ${DESCRIBERS.map(({ name }) => name).join(', ')}.`,
  });
}
