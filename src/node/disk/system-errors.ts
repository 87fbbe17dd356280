import { VoxtoolError } from '../../core/errors.js';
import { option } from '../../core/option-names.js';

const FULL = ['the disk is full', `Free some space, or write to another disk with ${option('output')}.`] as const;
const DENIED = [
  'permission denied',
  'Check that neither the file nor its folder is read-only, and that no other program has the file open.',
] as const;
const NOT_A_FOLDER = ['a file is in the way of one of its folders', 'Move that file, or choose another path.'] as const;

/** The cause and the way out for each of the system's error codes that users meet. */
const EXPLANATIONS: Readonly<Record<string, readonly [cause: string, hint: string]>> = {
  ENOSPC: FULL,
  EDQUOT: FULL,
  EFBIG: ['the file is too large for this disk', `Write to another disk with ${option('output')}.`],
  EACCES: DENIED,
  EPERM: DENIED,
  EROFS: ['the disk is read-only', `Write to another disk with ${option('output')}.`],
  EBUSY: ['another program has it open', 'Close the game or editor that uses it, and try again.'],
  ENOENT: ['no such file or folder', 'Check the path.'],
  EISDIR: ['it is a folder', 'Move that folder, or choose another path.'],
  ENOTDIR: NOT_A_FOLDER,
  EEXIST: NOT_A_FOLDER,
  ENAMETOOLONG: ['the name is too long', 'Use a shorter name, or a folder nearer the root.'],
  EPIPE: ['the pipe was closed', `Let the next program read to the end, or use ${option('quiet')}.`],
  ERR_FS_FILE_TOO_LARGE: ['it is larger than 2 GB', 'Check that this is the file you meant.'],
};

/** The system's code for an error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && !(error instanceof VoxtoolError) ? (error as NodeJS.ErrnoException).code : undefined;
}

/** A refusal by the system in plain words. Any other error comes back as it is. */
export function explainRefusal(error: unknown, action: 'read' | 'write', file: string): unknown {
  const code = codeOf(error) ?? '';
  if (!(code in EXPLANATIONS) && !(error instanceof Error && 'syscall' in error)) return error;
  const [cause, hint] = EXPLANATIONS[code] ?? [`the system reports ${code}`, 'Check the path and the disk.'];
  return new VoxtoolError(code === 'ENOENT' ? 'missing' : 'io', `cannot ${action}: ${cause}`, { file, hint });
}

/** Runs `work` on `file`, and explains any refusal by the system. */
export function onDisk<T>(action: 'read' | 'write', file: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw explainRefusal(error, action, file);
  }
}

/** Blocks the thread, to wait for another program to let go of a file. */
export function sleep(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}
