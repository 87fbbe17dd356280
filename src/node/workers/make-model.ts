import { attempt, inFileAsync, type Outcome } from '../../core/errors.js';
import type { Palette } from '../../core/palette.js';
import { type ModelJob, makeModel } from '../../mod/build/make-model.js';
import type { MadeModel } from '../../mod/targets/made-model.js';
import { type convert, finishConversion, type Source, startConversion } from '../../operations/convert/index.js';
import { settingsOf } from '../../operations/convert/options.js';
import { type Dependencies, record } from '../disk/dependencies.js';
import type { DiskLookup } from '../disk/disk-lookup.js';

/** How a model's job ended, and which files decided that. */
export interface ModelResult {
  outcome: Outcome<MadeModel>;
  /** The files that it asked for by name. */
  named: Dependencies;
  /** Those and whole folders, if it failed or has notes: a skin that was guessed or missed may turn up under any name, as may a sequence's frame. */
  searched?: Dependencies;
}

/** Makes one model of a project, and records what it reads. */
export async function makeRecordedModel(
  job: ModelJob,
  palette: Palette | undefined,
  disk: DiskLookup,
  converter?: typeof convert,
): Promise<ModelResult> {
  const { lookup, dependencies } = record(disk);
  const outcome = await attempt(() => makeModel(job, palette, lookup, converter));
  const isSure = 'value' in outcome && outcome.value.notes.length === 0 && !job.options.sequence;
  return { outcome, named: dependencies({ byNameAlone: true }), searched: isSure ? undefined : dependencies() };
}

/** The same from the `voxels` of a job that differed only in look or palette. Without them it makes its own, and gives a mesh's. */
export async function remakeModel(
  { job, voxels }: { job: ModelJob; voxels?: Source },
  palette: Palette | undefined,
  disk: DiskLookup,
): Promise<ModelResult & { voxels?: Source }> {
  let made: Source | undefined;
  const result = await makeRecordedModel(job, palette, disk, (path, lookup, options = {}) =>
    inFileAsync(path, async () => {
      const settings = settingsOf(options);
      if (voxels) return finishConversion(voxels, settings);
      made = await startConversion(path, lookup, settings);
      return finishConversion(made, settings);
    }),
  );
  return { ...result, voxels: 'value' in result.outcome && result.outcome.value.isMesh ? made : undefined };
}
