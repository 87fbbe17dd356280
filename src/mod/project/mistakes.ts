// A project's mistakes are gathered as values, so that one run can tell of them all.

import { VoxtoolError } from '../../core/errors.js';
import { type ProjectPaths, placeOf } from './lines.js';

/** Mistakes by line and each once, blamed on the project's files unless they name another. */
export function inOrder(mistakes: readonly VoxtoolError[], paths: ProjectPaths): VoxtoolError[] {
  const distinct = new Map(mistakes.map((mistake) => [`${mistake.line} ${mistake.message}`, mistake]));
  const sorted = [...distinct.values()].sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
  return sorted.map((mistake) => {
    const { code, message, hint, file, line } = mistake;
    return file === undefined ? new VoxtoolError(code, message, { hint, ...placeOf(paths, line) }) : mistake;
  });
}
