import { VoxtoolError } from '../core/errors.js';
import { sameNumbers } from '../core/lists.js';
import { type Palette, TRANSPARENT_INDEX } from '../core/palette.js';
import { plural } from '../core/text.js';
import { formatSize, type Vec3 } from '../core/vec.js';
import type { IndexedModel, VoxelModel } from '../core/voxel-model.js';
import { isTrueColour, type ModelFormat, voxelFormatOf } from '../formats/voxel/index.js';
import { writeKv6 } from '../formats/voxel/kv6.js';
import { writeKvx } from '../formats/voxel/kvx.js';
import { kvxFromModels, kvxLimitExceeded } from '../formats/voxel/kvx-model.js';
import { writeMagicaVox } from '../formats/voxel/magica-vox.js';
import { writeSlab6Vox } from '../formats/voxel/slab6-vox.js';
import { VXL_SIZE } from '../formats/voxel/vxl.js';
import { writeVxl } from '../formats/voxel/vxl-writer.js';
import { oversize } from '../ports/capacity.js';
import { DEFAULT_TARGET, PORT_FACTS, type Target } from '../ports/index.js';
import { namedPivot } from '../ports/placement.js';
import { matchPalette } from '../voxel/match.js';
import { makeMips } from '../voxel/mips.js';
import { generatePalette } from '../voxel/quantize.js';

/** A voxel file, opened. */
export interface ModelFile {
  format: ModelFormat;
  /** It has a palette unless the file is a true-colour KV6 or a VXL. */
  model: VoxelModel;
  mips: number;
  /** What the file holds and the model does not, for the user to read. */
  notes: string[];
}

/** How a model is written. */
export interface WriteOptions {
  format: ModelFormat;
  /** The port whose size limit a KVX must keep to. */
  target?: Target;
  /** Lets a colour that glows stand in for index 255. */
  fullbrights?: boolean;
}

/** The largest model that each VOX format's editor opens. */
const MAX_VOX_SIZE = { vox: [256, 256, 256], 'slab6-vox': [256, 256, 255] } as const;

/** Reads a KVX, KV6, VOX or VXL file. `path` only settles the format when the content does not. */
export function readModel(bytes: Uint8Array, path = ''): ModelFile {
  const format = voxelFormatOf(bytes, path);
  const { model, mips = 1, notes = [] } = format.read(bytes);
  return { format: format.id, model, mips, notes };
}

/**
 * The bytes of a file that works. A KVX gets five mips, right cull bits and no hidden voxels. Index 255 becomes the
 * nearest other colour in all but a KV6 or a VXL, and a model without a palette gets the best one for it.
 */
export function writeModel(model: VoxelModel, options: WriteOptions): Uint8Array {
  checkWritable(model, options);
  if (options.format === 'kv6') return writeKv6(model);
  if (options.format === 'vxl') return writeVxl(model);
  const opaque = withOpaqueIndices(model, options);
  if (options.format === 'kvx') return writeKvx(kvxFromModels(makeMips(opaque)));
  return options.format === 'vox' ? writeMagicaVox(opaque) : writeSlab6Vox(opaque);
}

/** What {@link writeModel} cannot keep of this model in this format, for the user to read. */
export function lossesInWriting({ size, pivot, indexed }: VoxelModel, { format }: WriteOptions): string[] {
  const notes: string[] = [];
  if (format === 'slab6-vox' && !sameNumbers(pivot, namedPivot(size, 'center'))) {
    notes.push(`a SLAB6 VOX has no pivot, so it moves from ${pivot.join(', ')} to the centre`);
  }
  if (format === 'vxl' && !sameNumbers(size, VXL_SIZE)) {
    notes.push(`a VXL is ${formatSize(VXL_SIZE)} and has no pivot, so the model stands in the middle of a grey floor`);
  }
  if (!isTrueColour(format) && indexed?.indices.includes(TRANSPARENT_INDEX)) {
    const count = indexed.indices.filter((index) => index === TRANSPARENT_INDEX).length;
    notes.push(`index 255 would be a hole, so ${plural(count, 'voxel')} took the nearest other colour`);
  }
  return notes;
}

/** Says in words which limit of the format or the target a model breaks, if any. Only its shape counts. */
export function limitExceeded({ size, solid }: VoxelModel, options: WriteOptions): string | undefined {
  return sizeExceeded(size, options) ?? (options.format === 'kvx' ? kvxLimitExceeded(solid) : undefined);
}

/** Says in words why a box of this size is too large for the format or the target, if it is. */
export function sizeExceeded(size: Vec3, { format, target = DEFAULT_TARGET }: WriteOptions): string | undefined {
  if (format === 'kvx') return oversize(size, PORT_FACTS[target].maxSize, `the ${target} target`);
  if (format === 'vxl') return oversize(size, VXL_SIZE, 'a VXL');
  return format === 'kv6' ? undefined : oversize(size, MAX_VOX_SIZE[format], 'a VOX file');
}

/** Refuses a model that is empty, colourless or too large. Plane bytes are counted later, as they are written. */
export function checkWritable(model: VoxelModel, options: WriteOptions): void {
  checkContent(model);
  const exceeded = sizeExceeded(model.size, options);
  if (exceeded) throw new VoxtoolError('limit', exceeded, { hint: 'Make the model smaller.' });
}

/** Refuses a model that is empty or colourless. The `notes` of its reader may tell why it is empty. */
export function checkContent({ cells, indexed }: VoxelModel, notes: readonly string[] = []): void {
  if (cells.length === 0) {
    const cause = ['the model has no voxels', ...notes].join('; ');
    throw new VoxtoolError('unsupported', cause, { hint: 'Export it again with something in it.' });
  }
  if (indexed && isBlank(indexed.palette)) {
    throw new VoxtoolError('missing', "the model's palette is all black", {
      hint: 'Give it the palette of its game first, with "voxtool palette --keep-indices --palette FILE".',
    });
  }
}

/** Whether a palette says nothing. Build ignores a KVX's palette, so some tools write zeros. */
export function isBlank({ colours }: Palette): boolean {
  return colours.every((value) => value < 4);
}

/** The model with a palette, its own if it has one, and without index 255. */
export function withOpaqueIndices(model: VoxelModel, { fullbrights }: { fullbrights?: boolean } = {}): IndexedModel {
  const { indexed } = model;
  if (indexed && !indexed.indices.includes(TRANSPARENT_INDEX)) return { ...model, indexed };
  return matchPalette(model, indexed?.palette ?? generatePalette([model]), { fullbrights });
}

/** Resampling needs a palette. A true-colour model borrows one, and keeps its averaged colours and not the indices. */
export function resampleAny(model: VoxelModel, resample: (indexed: IndexedModel) => IndexedModel): VoxelModel {
  const resampled = resample(withOpaqueIndices(model));
  return model.indexed ? resampled : { ...resampled, indexed: undefined };
}
