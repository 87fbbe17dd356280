// `convert` with a mesh for its output.

import { usageError } from '../../../core/errors.js';
import { stemOf } from '../../../core/paths.js';
import { openingOf, plural } from '../../../core/text.js';
import { formatSize } from '../../../core/vec.js';
import { EXPORT_MARK } from '../../../formats/mesh/write/quads.js';
import { type ExportedFiles, nameMesh } from '../../../operations/export-mesh.js';
import type { BatchInput, FileResult } from '../../batch/file-task.js';
import { checkOutputName, suffixOf } from './report.js';

/** Whether a mesh in an output's way is somebody's own work, such as the one that the model was made from. */
export const isForeignMesh = (old: Uint8Array): boolean => !openingOf(old).includes(EXPORT_MARK);

/** Refuses the options that an export cannot heed. */
export function checkExportOptions({ inPlace, split }: { inPlace: boolean; split: boolean }): void {
  if (inPlace) throw usageError('--in-place would replace a mesh with its voxels', 'Name another file with -o.');
  if (split) throw usageError('a mesh has no size limit, so there is nothing to split', 'Leave out --split.');
}

/** The outputs of an export. The frames of an OBJ share one MTL. */
export function describeExport({ files, format, scale, clip, notes }: ExportedFiles, input: BatchInput): FileResult {
  if (files.length === 1) checkOutputName(input.output, format);
  const named = files.map((file) => nameMesh(file, stemOf(input.output)));
  const [{ size, pivot, voxels, triangles, frame }] = files;
  const frames = frame === undefined ? undefined : files.map((file) => file.frame);
  return {
    outputs: [...named.map(({ bytes }, at) => ({ bytes, suffix: suffixOf(files[at], at) })), ...named[0].beside],
    data: { format, scale, size, pivot, voxels, triangles, frames, clip },
    text: `${formatSize(size)}, ${plural(triangles, 'triangle')}`,
    notes,
  };
}
