import { usageError } from '../../core/errors.js';
import { extensionFor, MODEL_FORMATS, type ModelFormat } from '../../formats/voxel/index.js';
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
