// The entry of the threads that do the server's slow work. Each export is a job for `background.ts`.

import { attempt, type Outcome } from '../../core/errors.js';
import type { Finding } from '../../core/finding.js';
import type { Palette } from '../../core/palette.js';
import { folderOf } from '../../core/paths.js';
import { type ModelJob, makeModel } from '../../mod/build/make-model.js';
import { checkFiles } from '../../mod/checks/index.js';
import type { CheckSettings } from '../../mod/checks/plan.js';
import type { MadeModel } from '../../mod/targets/made-model.js';
import { type Dependencies, record } from '../../node/disk/dependencies.js';
import { diskLookup } from '../../node/disk/disk-lookup.js';
import { isWithin } from '../../node/disk/user-paths.js';

/** A model, or why there is none, and which files decided that. */
export type Conversion = { dependenciesById: Dependencies[] } & Outcome<MadeModel>;

/** Makes a model as `build` does. */
export async function convert({ job, palette }: { job: ModelJob; palette?: Palette }): Promise<Conversion> {
  const { lookup, dependencies } = record(diskLookup());
  const outcome = await attempt(() => makeModel(job, palette, lookup));
  // A skin that is missing or was guessed may turn up under any name.
  const isSure = 'value' in outcome && outcome.value.notes.length === 0;
  const searched = isSure ? [] : [listingsNear(job.source, dependencies())];
  return { ...outcome, dependenciesById: [dependencies({ byNameAlone: true }), ...searched] };
}

/** The listings among some dependencies, less those of the folders above the model's own. They hold much else, and no guessed skin. */
function listingsNear(source: string, { answers }: Dependencies): Dependencies {
  const above = folderOf(folderOf(source));
  const isNear = (question: string): boolean =>
    question.startsWith('list ') && !isWithin(above, question.slice('list '.length));
  return { answers: new Map([...answers].filter(([question]) => isNear(question))) };
}

/** What `check` finds in packs. */
export async function check({ paths, ...settings }: CheckSettings & { paths: string[] }): Promise<Finding[]> {
  return (await checkFiles(paths, diskLookup(), settings)).findings;
}
