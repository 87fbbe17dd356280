// What `-o` names: a file or a folder.

import { usageError } from '../../core/errors.js';
import { extensionOf } from '../../core/paths.js';
import { statOf } from '../../node/disk/file-tree.js';
import { absolutePath } from '../../node/disk/user-paths.js';

/** Whether `-o` is the name of a file, given that there is just one output. */
export function namesFile(output: string): boolean {
  return extensionOf(output) !== '' && !statOf(absolutePath(output))?.isDirectory();
}

/** The extension of the file that `-o` names, if it names one. */
export function outputExtension(output: string | undefined): string | undefined {
  return output !== undefined && namesFile(output) ? extensionOf(output) : undefined;
}

/** Refuses an `-o` that names a file of another kind than `input`, such as an archive that the result would replace. */
export function checkOutputExtension(output: string, extensions: readonly string[], input: string): void {
  const extension = extensionOf(output);
  if (!namesFile(output) || extensions.includes(extension) || extension === extensionOf(input)) return;
  throw usageError(
    `this command cannot write a .${extension} file`,
    `End -o in .${extensions.join(', .')}, or in a slash for a folder. "voxtool pack --update" adds to an archive.`,
  );
}
