// GZDoom loads a voxel that has no extension, and a WAD's lumps never have one.

import type { Archive } from '../../core/archive.js';
import { foldName } from '../../core/file-names.js';
import { baseName, folderOf } from '../../core/paths.js';
import { voxelLumpNames } from '../../formats/archive/wad.js';
import { readVoxelFile } from '../../formats/voxel/index.js';
import { isKvx } from '../../formats/voxel/kvx.js';
import type { DiskLookup } from './disk-lookup.js';

const voxelLumps = new WeakMap<Archive, Set<string>>();

/** Whether a file with no extension is a KVX: in a WAD by the markers around it, and elsewhere by its content. */
export function isBareVoxel(path: string, lookup: DiskLookup): boolean {
  const archive = lookup.archive(folderOf(path));
  if (archive?.format !== 'WAD') return isKvx(readVoxelFile(path, lookup));
  const lumps =
    voxelLumps.get(archive) ?? new Set(voxelLumpNames(archive.members.map(({ name }) => name)).map(foldName));
  voxelLumps.set(archive, lumps);
  return lumps.has(foldName(baseName(path)));
}
