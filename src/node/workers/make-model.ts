import { attempt, inFileAsync, type Outcome } from '../../core/errors.js';
import type { Palette } from '../../core/palette.js';
import { type ModelJob, makeModel } from '../../mod/build/make-model.js';
import type { MadeModel } from '../../mod/targets/made-model.js';
import {
  type convert,
  finishConversion,
  keepingConverter,
  type Source,
  startConversion,
} from '../../operations/convert/index.js';
import { settingsOf } from '../../operations/convert/options.js';
import { type Dependencies, type Recorder, record } from '../disk/dependencies.js';
import type { DiskLookup } from '../disk/disk-lookup.js';

/** How a model's job ended, and which files decided that. */
export interface ModelResult {
  outcome: Outcome<MadeModel>;
  /** The files that it asked for by name. */
  named: Dependencies;
  /** Those and whole folders, if it failed or has notes: a skin that was guessed or missed may turn up under any name, as may a sequence's frame. */
  searched?: Dependencies;
}

/** What jobs share that follow one another on one source, as the clips of a figure do. Each depends on all that was read. */
interface Reading extends Recorder {
  source: string;
  converter: typeof convert;
}

/** A build has one view of the disk on each thread, and the next build has new ones. */
const lastReadings = new WeakMap<DiskLookup, Reading>();

function readingOf({ source }: ModelJob, disk: DiskLookup): Reading {
  const last = lastReadings.get(disk);
  const reading = last?.source === source ? last : { ...record(disk), source, converter: keepingConverter() };
  lastReadings.set(disk, reading);
  return reading;
}

/** Makes one model of a project, and records what it reads. */
export async function makeRecordedModel(
  job: ModelJob,
  palette: Palette | undefined,
  disk: DiskLookup,
  converter?: typeof convert,
): Promise<ModelResult> {
  const { lookup, dependencies, ...reading } = readingOf(job, disk);
  const outcome = await attempt(() => makeModel(job, palette, lookup, converter ?? reading.converter));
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
