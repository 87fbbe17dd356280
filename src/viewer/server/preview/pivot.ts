// A new pivot for the files of a model on show: one file, or one for each frame.

import { readModel } from '../../../assets/model-files.js';
import { crc32 } from '../../../core/crc32.js';
import { asBadInput, inFile, type VoxtoolError } from '../../../core/errors.js';
import { foldName } from '../../../core/file-names.js';
import { baseName, stemOf } from '../../../core/paths.js';
import { add, subtract, type Vec3 } from '../../../core/vec.js';
import { writeZip } from '../../../formats/archive/zip-writer.js';
import { changedPivot, setPivot } from '../../../operations/pivot.js';
import type { SentFile } from '../../shared/protocol.js';
import type { VoxelFile } from './files.js';

/** Tells this content of the files from any other. */
export function checksumOf(files: readonly VoxelFile[]): number {
  return crc32(new Uint8Array(Uint32Array.from(files, ({ bytes }) => crc32(bytes)).buffer));
}

/** The pivot of the first file. */
function firstPivot([{ path, bytes }]: readonly VoxelFile[]): Vec3 {
  return inFile(path, () => readModel(bytes, path).model.pivot);
}

/** Why some of the files can be given no other pivot, if that is so. */
export function pivotRefusal(files: readonly VoxelFile[]): VoxtoolError | undefined {
  try {
    withFirstPivot(files, add(firstPivot(files), [1, 0, 0]));
    return undefined;
  } catch (error) {
    return asBadInput(error);
  }
}

/** Gives the first file `pivot`, and moves the others' by as much, so that the frames stay in line. */
export function withFirstPivot(files: readonly VoxelFile[], pivot: Vec3): VoxelFile[] {
  const models = files.map(({ path, bytes }) => inFile(path, () => readModel(bytes, path).model));
  const move = subtract(pivot, models[0].pivot);
  if (move.every((part) => part === 0)) return [...files];
  return files.map(({ path, bytes }, frame) => ({
    path,
    bytes: inFile(path, () => setPivot(bytes, changedPivot(models[frame], { move }), path)),
  }));
}

/** The files as one download: a lone one as it is, and several as a ZIP that is named after `source`. */
export function asDownload(files: readonly VoxelFile[], source: string): SentFile {
  const isAmbiguous = new Set(files.map(({ path }) => foldName(baseName(path)))).size < files.length;
  const named = files.map(({ path, bytes }, at) => ({ name: (isAmbiguous ? `${at}-` : '') + baseName(path), bytes }));
  return named.length === 1 ? named[0] : { name: `${stemOf(source)}.zip`, bytes: writeZip(named) };
}
