import { usageError } from '../../core/errors.js';
import { extensionFor, MODEL_FORMATS, type ModelFormat } from '../../formats/voxel/index.js';
import { EXPORT_FORMATS, type MeshFormat } from '../../operations/shared-options.js';
import { outputExtension } from './output-option.js';

/** The format that `--format` or the name after `-o` asks for, or else KVX. */
export function modelFormat({ format, output }: { format?: ModelFormat; output?: string }): ModelFormat {
  const extension = outputExtension(output);
  const named = MODEL_FORMATS.find((known) => known === extension);
  if (format && named && extensionFor(format) !== named) {
    throw usageError(`--format ${format} does not go with the name ${output}`, `Name it .${extensionFor(format)}.`);
  }
  return format ?? named ?? 'kvx';
}

/** The same for a command that can write meshes too. */
export function modelOrMeshFormat(options: {
  format?: ModelFormat | MeshFormat;
  output?: string;
}): ModelFormat | MeshFormat {
  const { format, output } = options;
  const extension = outputExtension(output);
  if (!isMeshFormat(format)) return !format && isMeshFormat(extension) ? extension : modelFormat({ format, output });
  if (extension === undefined || extension === format) return format;
  throw usageError(`--format ${format} does not go with the name ${output}`, `Name it .${format}.`);
}

/** Whether a format or an extension is that of a mesh which can be written. */
export const isMeshFormat = (format?: string): format is MeshFormat => EXPORT_FORMATS.some((mesh) => mesh === format);
