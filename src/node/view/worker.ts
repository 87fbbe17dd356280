// The entry of the threads that do the server's slow work. Each export is a job for `background.ts`.

import type { VoxtoolError } from '../../core/errors.js';
import type { Finding } from '../../core/finding.js';
import type { Palette } from '../../core/palette.js';
import { type MadeModel, type ModelJob, makeModel } from '../../mod/build/make-model.js';
import { checkFiles } from '../../mod/check/index.js';
import type { CheckSettings } from '../../mod/check/plan.js';
import { asMistake } from '../../mod/project/mistakes.js';
import { diskLookup } from '../disk-lookup.js';
import { record, type Trail } from '../trail.js';

/** A model, or why there is none, and which files decided that. An error's class would not survive the way back. */
export type Conversion = { trail: Trail } & ({ made: MadeModel } | { mistake: VoxtoolError });

/** Makes a model as `build` does. */
export async function convert({ job, palette }: { job: ModelJob; palette?: Palette }): Promise<Conversion> {
  const { lookup, trail } = record(diskLookup());
  try {
    return { made: await makeModel(job, palette, lookup), trail: trail() };
  } catch (error) {
    const mistake = asMistake(error);
    return { mistake: { ...mistake, message: mistake.message }, trail: trail() };
  }
}

/** What `check` finds in packs. */
export async function check({ paths, ...settings }: CheckSettings & { paths: string[] }): Promise<Finding[]> {
  return (await checkFiles(paths, diskLookup(), settings)).findings;
}
