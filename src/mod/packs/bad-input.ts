// Bad input as findings, so that one bad file does not end the reading of a pack.

import { asBadInput, DAMAGED_HINT } from '../../core/errors.js';
import { type Finding, fault, foundAt } from '../../core/finding.js';

/** Runs `work`. Bad input becomes a finding about `file`, and gives no result. */
export function tryReading<T>(file: string, findings: Finding[], work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    findings.push(findingOfError(error, file));
    return undefined;
  }
}

/** Bad input as a finding. Any other error is thrown on. */
export function findingOfError(thrown: unknown, file: string): Finding {
  const error = asBadInput(thrown);
  const { message, line, hint = DAMAGED_HINT } = error;
  const code = error.code === 'io' || error.code === 'unsupported' ? 'unreadable' : 'damaged';
  return foundAt({ file: error.file ?? file, line }, fault('error', code, message, hint));
}
