import type { PictureFormat } from '../../assets/tile-picture.js';
import { usageError } from '../../core/errors.js';
import { outputExtension } from './output-option.js';

/** The kind of picture that `--format` or the extension of `-o` asks for. Without either it is the first of `choices`. */
export function pictureFormat(
  { format, output }: { format?: PictureFormat; output?: string },
  choices: readonly PictureFormat[],
): PictureFormat {
  const extension = outputExtension(output);
  if (format && extension && format !== extension) throw usageError(`--format ${format} does not go with -o ${output}`);
  const chosen = choices.find((choice) => choice === (format ?? extension ?? choices[0]));
  if (chosen) return chosen;
  throw usageError(
    `this picture cannot be written as .${format ?? extension}`,
    `Use .${choices.join(', .')}. A folder with a dot in its name must exist already.`,
  );
}
