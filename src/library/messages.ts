// What a script reads in errors and notes: options under the library's names.

import { errorData, errorOf, type Remark, VoxtoolError } from '../core/errors.js';
import { literal, spell } from '../core/option-names.js';

/** What a function has in place of the options that only its command takes. */
type StandIns = Readonly<Record<string, string>>;

/** A message with its options as `size: 255`. */
export function inScriptTerms(message: string, standIns: StandIns = {}): string {
  return spell(message, (key, value) => standIns[key] ?? `\`${key}${value ? `: ${literal(value)}` : ''}\``);
}

/** The same for what was thrown. Errors that are not bad input come back as they are. */
export function scriptError<Thrown>(error: Thrown, standIns?: StandIns): Thrown | VoxtoolError {
  return error instanceof VoxtoolError ? errorOf(scriptRemark(errorData(error), standIns)) : error;
}

/** The same for a warning or a finding. */
export function scriptRemark<R extends Remark>(remark: R, standIns?: StandIns): R {
  const { message, hint } = remark;
  return { ...remark, message: inScriptTerms(message, standIns), ...(hint && { hint: inScriptTerms(hint, standIns) }) };
}

/** Gives what `work` does, but fails with a {@link scriptError}. */
export function runForScript<T>(work: () => T, standIns?: StandIns): T {
  try {
    return work();
  } catch (error) {
    throw scriptError(error, standIns);
  }
}

/** Promises what `work` does, but fails with a {@link scriptError}. */
export function forScript<T>(work: Promise<T>, standIns?: StandIns): Promise<T> {
  return work.catch((error) => Promise.reject(scriptError(error, standIns)));
}
