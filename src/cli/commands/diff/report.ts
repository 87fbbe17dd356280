// What `diff` says.

import { groupBy } from '../../../core/lists.js';
import { groupDigits, plural, shortList } from '../../../core/text.js';
import { changeInWords, type ModelChange, type PackDiff } from '../../../mod/packs/diff.js';
import { phrasesOf } from '../../../operations/diff/wording.js';
import type { Terminal } from '../../terminal/terminal.js';

/** Prints a line for each difference, and with `--json` for each model that is the same too. */
export function printDiff(found: PackDiff, [a, b]: readonly string[], terminal: Terminal): void {
  const { isPack, models, scripts, otherFiles, problems } = found;
  for (const model of models) {
    const { files, status, ...diff } = model;
    const file = isPack ? files.name : b;
    const line = `${isPack ? file : `${a} → ${b}`}: ${modelInWords(model)}`;
    const isListed = !isPack || status !== 'same';
    terminal.result(
      { kind: 'model', file, status, renamedFrom: files.renamedFrom, ...diff },
      isListed ? line : undefined,
    );
  }
  for (const change of scripts) terminal.result(change, changeInWords(change));
  if (otherFiles.length > 0) terminal.note(`other files differ too: ${shortList(otherFiles, 8)}`);
  if (isPack) terminal.say(summaryOf(found));
  for (const problem of problems) terminal.fail(problem);
}

function modelInWords(model: ModelChange): string {
  if (model.status === 'renamed') return `renamed from ${model.files.renamedFrom}`;
  return phrasesOf(model)
    .map(({ text }) => text)
    .join('; ');
}

function summaryOf({ models, scripts, problems }: PackDiff): string {
  const groups = groupBy(models, ({ status }) => status);
  const counts = (['changed', 'added', 'removed', 'renamed', 'same'] as const).flatMap((status) => {
    const count = groups.get(status)?.length;
    return count ? `${groupDigits(count)} ${status === 'same' ? 'the same' : status}` : [];
  });
  if (problems.length > 0) counts.push(`${groupDigits(problems.length)} unreadable`);
  const inScripts = scripts.length > 0 ? `; ${plural(scripts.length, 'change')} in scripts` : '';
  return `${plural(models.length + problems.length, 'model')}: ${counts.join(', ')}${inScripts}`;
}
