import type { VoxtoolError } from '../../core/errors.js';
import { type Finding, fault, foundAt } from '../../core/finding.js';
import type { FileLookup } from '../../core/lookup.js';
import { readProject } from '../project/read.js';
import type { CheckResult } from './index.js';
import type { CheckSettings } from './plan.js';

/** The mistakes in a project file. */
export async function checkProject(path: string, lookup: FileLookup, settings: CheckSettings): Promise<CheckResult> {
  const { target, gameDir, usualGameDir } = settings;
  const { project, mistakes } = readProject(path, lookup, { gameDir, usualGameDir, targets: target && [target] });
  return {
    findings: mistakes.map((mistake) => findingOfMistake(mistake, path)),
    models: 0,
    targets: project?.targets ?? [],
  };
}

function findingOfMistake(
  { file, line, message, hint = 'Correct the project file.' }: VoxtoolError,
  path: string,
): Finding {
  return foundAt({ file: file ?? path, line }, fault('error', 'project', message, hint));
}
