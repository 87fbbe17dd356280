import type { Finding } from '../../core/finding.js';
import { compareText } from '../../core/lists.js';

/** The findings that a user sees: each once, errors first, and oddities only if `strict`, and then as warnings. */
export function shownFindings(findings: Finding[], strict = false): Finding[] {
  const distinct = new Map(
    findings.map((found) => [[found.code, found.file, found.line, found.message].join(), found]),
  );
  const of = (wanted: Finding['severity']): Finding[] =>
    [...distinct.values()].filter(({ severity }) => severity === wanted).sort(byPlace);
  const oddities = strict ? of('oddity').map((found): Finding => ({ ...found, severity: 'warning' })) : [];
  return [...of('error'), ...of('warning'), ...oddities];
}

function byPlace(a: Finding, b: Finding): number {
  return compareText(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0);
}
