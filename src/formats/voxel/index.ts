import { checkNotEmpty, VoxtoolError } from '../../core/errors.js';
import { type Format, findFormat, readWithinLimits } from '../../core/format.js';
import type { FileLookup, FileParts } from '../../core/lookup.js';
import type { VoxelModel } from '../../core/voxel-model.js';
import { isKv6, readKv6 } from './kv6.js';
import { isKvx, precheckKvx, readWholeKvx } from './kvx.js';
import { modelFromKvx } from './kvx-model.js';
import {
  isMagicaVox,
  type PickFrames,
  precheckMagicaVox,
  readMagicaFrames,
  readMagicaVox,
  type VoxelFrames,
} from './magica-vox.js';
import { isSlab6Vox, precheckSlab6Vox, readSlab6Vox } from './slab6-vox.js';
import { isVxl, openVxl, readVxl } from './vxl.js';

/** The voxel formats as `--format` names them. `vox` is MagicaVoxel's. */
export const MODEL_FORMATS = ['kvx', 'kv6', 'vox', 'slab6-vox', 'vxl'] as const;

/** A voxel format by name. */
export type ModelFormat = (typeof MODEL_FORMATS)[number];

/** The extensions of the voxel files that hold models. A VXL is a world. */
export const MODEL_EXTENSIONS = ['kvx', 'kv6', 'vox'];

/** The extension of a format's files. */
export const extensionFor = (format: ModelFormat): string => (format === 'slab6-vox' ? 'vox' : format);

/** Whether a format stores colours, and needs no palette. */
export const isTrueColour = (format: ModelFormat): boolean => format === 'kv6' || format === 'vxl';

/** A format of voxel files. */
export interface VoxelFormat extends Format {
  id: ModelFormat;
  /** The model, the mips and frames that the file has if more than one, and what the model leaves out. */
  read(bytes: Uint8Array): { model: VoxelModel; mips?: number; frames?: number; notes?: string[] };
  /** The frames that `pick` chooses from so many, if the file is an animation. */
  readFrames?(bytes: Uint8Array, pick: PickFrames): VoxelFrames | undefined;
}

/** SLAB6 VOX is known by its length alone, which a thin KVX may share, so it comes last. */
export const VOXEL_FORMATS: readonly VoxelFormat[] = [
  {
    id: 'kv6',
    name: 'KV6',
    extensions: ['kv6'],
    sniff: isKv6,
    precheck: readKv6,
    read: (bytes) => ({ model: readKv6(bytes) }),
  },
  {
    id: 'vox',
    name: 'MagicaVoxel VOX',
    extensions: ['vox'],
    sniff: isMagicaVox,
    precheck: (_, file) => precheckMagicaVox(file),
    read: readMagicaVox,
    readFrames: readMagicaFrames,
  },
  { id: 'vxl', name: 'VXL', extensions: ['vxl'], sniff: isVxl, precheck: openVxl, read: readVxl },
  {
    id: 'kvx',
    name: 'KVX',
    extensions: ['kvx'],
    sniff: isKvx,
    precheck: precheckKvx,
    read(bytes) {
      const kvx = readWholeKvx(bytes);
      return { model: modelFromKvx(kvx), mips: kvx.mips.length };
    },
  },
  {
    id: 'slab6-vox',
    name: 'SLAB6 VOX',
    extensions: ['vox'],
    sniff: isSlab6Vox,
    precheck: precheckSlab6Vox,
    read: (bytes) => ({ model: readSlab6Vox(bytes) }),
  },
];

/** The content of a file that ought to be a voxel model. See {@link readWithinLimits} for one that is large. */
export const readVoxelFile = (path: string, lookup: FileLookup): Uint8Array =>
  readWithinLimits(VOXEL_FORMATS, path, lookup);

/** {@link VOXEL_FORMATS} for one who wants more of a MagicaVoxel scene than its first frame as one model. */
export function voxelFormatsWith(precheckScene: (file: FileParts) => void): VoxelFormat[] {
  return VOXEL_FORMATS.map((format) =>
    format.id === 'vox' ? { ...format, precheck: (_, file) => precheckScene(file) } : format,
  );
}

/** The format of a file that must be a voxel model. */
export function voxelFormatOf(bytes: Uint8Array, path: string): VoxelFormat {
  checkNotEmpty(bytes);
  const format = findFormat(VOXEL_FORMATS, bytes, path);
  if (format) return format;
  throw new VoxtoolError('unsupported', 'this is not a KVX, KV6 or VOX model', {
    hint: 'If it is a mesh, make a model of it with "voxtool convert".',
  });
}
