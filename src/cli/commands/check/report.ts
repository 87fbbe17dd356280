// The findings of `check` as people read them.

import type { Finding } from '../../../core/finding.js';
import { groupBy } from '../../../core/lists.js';
import { plural } from '../../../core/text.js';
import type { CheckResult } from '../../../mod/checks/types.js';

/** Of a kind with more findings than `FEW`, the first `SAMPLE` are shown. */
const FEW = 8;
const SAMPLE = 5;

/** A paragraph for each kind of finding, so that one cause in 600 files does not fill the screen. */
export function paragraphsOf(findings: Finding[], { all = false } = {}): string[] {
  const kinds = groupBy(findings, ({ severity, code }) => `${severity} ${code}`);
  return [...kinds.values()].map((kind) => {
    const shown = all || kind.length <= FEW ? kind : kind.slice(0, SAMPLE);
    const lines = shown.flatMap((found, i) => [
      lineOf(found),
      ...(shown[i + 1]?.hint === found.hint ? [] : [`  ${found.hint}`]),
    ]);
    const more = `  … and ${plural(kind.length - shown.length, 'more', 'more')} of this kind, which --all lists`;
    return [...lines, ...(shown.length < kind.length ? [more] : [])].join('\n');
  });
}

/** The last line: what was checked, and how it went. */
export function summaryOf({ findings, models, targets }: CheckResult): string {
  const errors = findings.filter(({ severity }) => severity === 'error').length;
  const counts = `${plural(errors, 'error')}, ${plural(findings.length - errors, 'warning')}`;
  const checked = targets.length > 0 ? `Checked ${plural(models, 'model')} for ${targets.join(', ')}` : 'Checked';
  return `${checked}: ${findings.length > 0 ? counts : 'no faults'}`;
}

/** In the form of a compiler's message, which editors can jump to. */
function lineOf({ file, line, severity, message, code }: Finding): string {
  return `${file}${line === undefined ? '' : `:${line}`}: ${severity}: ${message} [${code}]`;
}
