// The comparison of two models, folders or archives.

import { attempt, type ErrorData, type Outcome } from '../../core/errors.js';
import type { FileLookup } from '../../core/lookup.js';
import { diffPair } from '../../operations/diff/index.js';
import type { DiffOptions, ModelDiff } from '../../operations/diff/models.js';
import { type Pair, pairFiles } from '../../operations/diff/pairs.js';
import type { ScriptChange } from './changes.js';

/** A model of either pack, and what became of it. */
export interface ModelChange extends ModelDiff {
  status: 'same' | 'changed' | 'added' | 'removed' | 'renamed';
  files: Pair;
}

/** How two packs, or two models, differ. */
export interface PackDiff {
  /** Whether they look the same in the game. It is false if there are `problems`. */
  same: boolean;
  isPack: boolean;
  models: ModelChange[];
  scripts: ScriptChange[];
  /** The names of the files that are no models and whose bytes differ. */
  otherFiles: string[];
  /** The models that could not be read. */
  problems: ErrorData[];
}

/** Runs `diffPair` on each of a list, and gives the outcomes in order. */
type PairRunner = (pairs: Pair[], options: DiffOptions & { isPack: boolean }) => AsyncIterable<Outcome<ModelDiff>>;

/** Compares what `a` and `b` name. A model that cannot be read does not stop the others. */
export async function diffFiles(
  [a, b]: readonly string[],
  lookup: FileLookup,
  { target, mips }: DiffOptions = {},
  run: PairRunner = async function* (pairs, options) {
    for (const pair of pairs) yield attempt(() => diffPair(pair, options, lookup));
  },
): Promise<PackDiff> {
  const pairing = pairFiles(a, b, lookup);
  const isPack = pairing.roots !== undefined;
  const { changes, areScripted, otherFiles } = isPack
    ? (await import('./changes.js')).packChanges(pairing, lookup, target)
    : { changes: [], areScripted: false, otherFiles: [] };
  const models: ModelChange[] = [];
  const problems: ErrorData[] = [];
  for await (const outcome of run(pairing.models, { target, mips, isPack })) {
    const files = pairing.models[models.length + problems.length];
    if ('problem' in outcome) problems.push(outcome.problem);
    else {
      const status = statusOf(files, outcome.value);
      models.push({
        ...outcome.value,
        same: status === 'same' || (status === 'renamed' && areScripted),
        status,
        files,
      });
    }
  }
  const same = problems.length + changes.length === 0 && models.every((model) => model.same);
  return { same, isPack, models, scripts: changes, otherFiles, problems };
}

function statusOf({ before, after, renamedFrom }: Pair, { same }: ModelDiff): ModelChange['status'] {
  if (before === undefined) return 'added';
  if (after === undefined) return 'removed';
  if (!same) return 'changed';
  return renamedFrom === undefined ? 'same' : 'renamed';
}

/** The models of which there is something to see: those that were changed, then added, then removed, or the only one. */
export function modelsToShow({ isPack, models }: PackDiff): ModelChange[] {
  return isPack
    ? ['changed', 'added', 'removed'].flatMap((kind) => models.filter(({ status }) => status === kind))
    : models;
}

/** A change in a script, as one line. */
export function changeInWords({ subject, change, targets }: ScriptChange): string {
  return `${subject}: ${change}${targets ? `, in ${targets.join(' and ')}` : ''}`;
}
