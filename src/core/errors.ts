import { option } from './option-names.js';

/** What kind of thing went wrong. The command exits with 2 for `usage` and with 1 for the rest. */
export type ErrorCode =
  /** The file is truncated, or contradicts itself. */
  | 'damaged'
  /** The file is of another kind, or uses a feature that voxtool does not read. */
  | 'unsupported'
  /** Something is too large for a format, an engine or voxtool. */
  | 'limit'
  /** A file, frame, tile or other named thing does not exist. */
  | 'missing'
  /** Two things claim the same name, id or output. */
  | 'conflict'
  /** The system refused to read or write. */
  | 'io'
  /** An option is wrong whatever the input. */
  | 'usage';

/** The parts of a {@link VoxtoolError} beside its message. */
export interface ErrorDetails {
  /** The way out, as a full sentence. */
  hint?: string;
  /** The file at fault. Readers leave it out, and whoever opened the file adds it. */
  file?: string;
  /** The line at fault in a text file, from 1. */
  line?: number;
}

/** Bad input: what is wrong, where, and what to do. Any other exception is a bug in voxtool. */
export class VoxtoolError extends Error {
  override readonly name = 'VoxtoolError';
  readonly code: ErrorCode;
  readonly hint?: string;
  readonly file?: string;
  readonly line?: number;

  constructor(code: ErrorCode, message: string, details: ErrorDetails = {}) {
    super(message);
    this.code = code;
    this.hint = details.hint;
    this.file = details.file;
    this.line = details.line;
  }
}

/** The error for wrong usage. Without a hint, the command points to its help. */
export function usageError(message: string, hint?: string): VoxtoolError {
  return new VoxtoolError('usage', message, { hint });
}

/** The usual way out of a damaged file. */
export const DAMAGED_HINT = 'Export, copy or download the file again.';

/** Refuses a file of no bytes, which every reader would call damaged in some misleading way. */
export function checkNotEmpty(bytes: Uint8Array, hint = DAMAGED_HINT): void {
  if (bytes.length === 0) throw new VoxtoolError('damaged', 'the file is empty', { hint });
}

/** The error for a file that is cut short or contradicts itself. */
export function damaged(format: string, cause: string, details: ErrorDetails = {}): VoxtoolError {
  return new VoxtoolError('damaged', `damaged ${format} file: ${cause}`, {
    hint: DAMAGED_HINT,
    ...details,
  });
}

/** Names `file` in a {@link VoxtoolError} that names none yet. Other errors come back as they are. */
export function blame<Thrown>(error: Thrown, file: string): Thrown | VoxtoolError {
  if (!(error instanceof VoxtoolError) || error.file !== undefined) return error;
  return new VoxtoolError(error.code, error.message, { hint: error.hint, line: error.line, file });
}

/** Runs `work`, and blames `file` for any bad input that it meets. */
export function inFile<T>(file: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw blame(error, file);
  }
}

/** Like {@link inFile}, for work that ends later. */
export async function inFileAsync<T>(file: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw blame(error, file);
  }
}

/** What was thrown, as a value if it is bad input. Any other error is thrown on. */
export function asBadInput(error: unknown): VoxtoolError {
  if (error instanceof VoxtoolError) return error;
  throw error;
}

/** What `work` gives, or nothing if it meets bad input, which is then for someone else to report. */
export function unlessBadInput<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    return void asBadInput(error);
  }
}

/** Anything to tell the user about a place: an error, a warning or a finding. */
export interface Remark extends ErrorDetails {
  message: string;
}

/** An error as plain data, since its class and fields would not survive the way from a worker or the server. */
export interface ErrorData extends Remark {
  code: ErrorCode;
}

/** How some work ended, as plain data. */
export type Outcome<T> = { value: T } | { problem: ErrorData };

/** With `stacks`, the message of a bug says where it is. The command sets it from VOXTOOL_DEBUG. */
export const debugging = { stacks: false };

/** Whatever was thrown, in words for the user. `file` is blamed unless the error names its own. */
export function errorData(error: unknown, file?: string): ErrorData {
  if (error instanceof VoxtoolError) {
    return { code: error.code, message: error.message, hint: error.hint, line: error.line, file: error.file ?? file };
  }
  if (error instanceof RangeError && /allocation failed/i.test(error.message)) {
    return { code: 'limit', message: 'out of memory', hint: `Try a smaller size, or ${option('jobs', 1)}.`, file };
  }
  const cause = (debugging.stacks && error instanceof Error && error.stack) || String(error);
  const hint = 'This is a bug in voxtool, not a fault of yours. Please report it; VOXTOOL_DEBUG=1 shows where it is.';
  return { code: 'unsupported', message: `internal error: ${cause}`, hint, file };
}

/** The error that {@link errorData} was made of. */
export function errorOf({ code, message, ...details }: ErrorData): VoxtoolError {
  return new VoxtoolError(code, message, details);
}

/** Runs `work`, and gives what it throws as data. */
export async function attempt<T>(work: () => T | Promise<T>): Promise<Outcome<T>> {
  try {
    return { value: await work() };
  } catch (error) {
    return { problem: errorData(error) };
  }
}

/** The value of an outcome. Its problem is thrown. */
export function unwrap<T>(outcome: Outcome<T>): T {
  if ('problem' in outcome) throw errorOf(outcome.problem);
  return outcome.value;
}

/** The value of an outcome, or else its problem as an error. */
export function valueOrError<T>(outcome: Outcome<T>): T | VoxtoolError {
  return 'value' in outcome ? outcome.value : errorOf(outcome.problem);
}
