// What `convert` writes and says for one input.

import { usageError } from '../../../core/errors.js';
import { extensionsOf } from '../../../core/format.js';
import { extensionOf } from '../../../core/paths.js';
import { groupDigits, plural } from '../../../core/text.js';
import { formatSize } from '../../../core/vec.js';
import { extensionFor, VOXEL_FORMATS } from '../../../formats/voxel/index.js';
import type { Series } from '../../../node/disk/series.js';
import type { ConvertedFile, ConvertedFiles } from '../../../operations/convert/files.js';
import { EXPORT_FORMATS } from '../../../operations/shared-options.js';
import { type Target, targetNeedsPalette } from '../../../ports/index.js';
import { standsOnPivot } from '../../../ports/placement.js';
import type { FileResult } from '../../batch/file-task.js';

const OWN_PALETTE_ADVICE =
  'the model has a palette of its own; Build games need theirs, so give --palette or --game-dir';

const FLAT_ADVICE = 'the games draw voxels unlit, so plain colours will look flat; --light soft bakes light in';

/** `tower_1.kvx`, `tower_2.kvx` and so on. */
export const PARTS: Series = { what: 'parts', suffix: /_\d+$/ };

/** `walk000.kvx`, `walk001.kvx` and so on. */
export const FRAMES: Series = { what: 'frames', suffix: /\d{3}$/ };

/** A voxel is this many z units tall at a y repeat of 64. */
const Z_UNITS = 256;

/** The outputs of a conversion, with all its frames or parts. */
export function describeConversion(conversion: ConvertedFiles, output: string, target: Target): FileResult {
  const { files, format, scale, clip, hasOwnPalette, isFlat, notes } = conversion;
  if (files.length === 1) checkOutputName(output, extensionFor(format));
  const isForBuild = format === 'kvx' && targetNeedsPalette(target);
  const { data, text } = files[0].place ? describeParts(files, target) : describeModels(files);
  return {
    outputs: files.map((file, i) => ({ bytes: file.bytes, suffix: suffixOf(file, i) })),
    data: { format, scale, ...data, clip },
    text,
    notes,
    advice: [...(hasOwnPalette && isForBuild ? [OWN_PALETTE_ADVICE] : []), ...(isFlat ? [FLAT_ADVICE] : [])],
  };
}

/** A name must not belie the content: a KVX under another extension crashes some engines. */
export function checkOutputName(output: string, extension: string): void {
  if (extensionOf(output) === extension) return;
  throw usageError(
    `cannot write a .${extensionOf(output)} file`,
    `Name the output .${extensionsOf(VOXEL_FORMATS).toSorted().join(', .')} or, with "convert", .${EXPORT_FORMATS.join(', .')}.`,
  );
}

/** What tells a frame or a part from the others in its file's name. */
export function suffixOf({ frame, place }: ConvertedFile, index: number): string {
  return place ? `_${index + 1}` : frame === undefined ? '' : String(frame).padStart(3, '0');
}

function describeModels(models: ConvertedFile[]): FileResult {
  const [{ size, pivot, voxels, frame }] = models;
  if (frame !== undefined)
    return { data: { size, pivot, frames: models.map(({ frame }) => frame) }, text: formatSize(size) };
  return { data: { size, pivot, voxels }, text: `${formatSize(size)}, ${plural(voxels, 'voxel')}` };
}

function describeParts(models: ConvertedFile[], target: Target): FileResult {
  const parts = models.map(({ size, pivot, place }, i) => ({
    suffix: suffixOf(models[i], i),
    size,
    pivot,
    corner: place?.corner,
    offset: [0, 0, Math.round((place?.drop ?? 0) * Z_UNITS)],
    centredOffset: [0, 0, Math.round((place?.centredDrop ?? 0) * Z_UNITS)],
  }));
  const signed = (value: number): string => (value < 0 ? `-${groupDigits(-value)}` : `+${groupDigits(value)}`);
  const lines = parts.map(({ suffix, size, offset, centredOffset }) => {
    const shift = standsOnPivot(target) ? '' : `, z ${signed(offset[2])} (centred: ${signed(centredOffset[2])})`;
    return `  ${suffix}: ${formatSize(size)}${shift}`;
  });
  const rule = standsOnPivot(target)
    ? "place each part's actor at the same position and angle"
    : "give each part's sprite the same x, y, angle and repeats, and add this to its z (at y repeat 64; down is +)";
  return { data: { parts }, text: [`${rule}:`, ...lines].join('\n') };
}
