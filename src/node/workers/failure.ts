import { type ErrorCode, type ErrorDetails, VoxtoolError } from '../../core/errors.js';

/** An error as plain data, since its class and fields would not survive the way back from a worker. */
export interface Failure extends ErrorDetails {
  code: ErrorCode;
  message: string;
}

/** Whatever was thrown, in words for the user. `file` is blamed unless the error names its own. */
export function failureOf(error: unknown, file?: string): Failure {
  if (error instanceof VoxtoolError) {
    return { code: error.code, message: error.message, hint: error.hint, line: error.line, file: error.file ?? file };
  }
  if (error instanceof RangeError && /allocation failed/i.test(error.message)) {
    return { code: 'limit', message: 'out of memory', hint: 'Try a smaller size, or --jobs 1.', file };
  }
  const cause = (process.env.VOXTOOL_DEBUG && error instanceof Error && error.stack) || String(error);
  const hint = 'This is a bug in voxtool, not a fault of yours. Please report it; VOXTOOL_DEBUG=1 shows where it is.';
  return { code: 'unsupported', message: `internal error: ${cause}`, hint, file };
}

/** A failure as an error to throw. */
export function errorOf({ code, message, ...details }: Failure): VoxtoolError {
  return new VoxtoolError(code, message, details);
}
