// A project's mistakes are gathered as values, so that one run can tell of them all.

import { blame, VoxtoolError } from '../../core/errors.js';

/** Bad input as a value. Any other error is thrown on. */
export function asMistake(error: unknown): VoxtoolError {
  if (error instanceof VoxtoolError) return error;
  throw error;
}

/** Mistakes by line and each once, blamed on `file` unless they name another. */
export function inOrder(mistakes: readonly VoxtoolError[], file: string): VoxtoolError[] {
  const distinct = new Map(mistakes.map((mistake) => [`${mistake.line} ${mistake.message}`, mistake]));
  const sorted = [...distinct.values()].sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
  return sorted.map((mistake) => blame(mistake, file));
}
