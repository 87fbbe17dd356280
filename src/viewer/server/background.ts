// Conversions go to other threads, so that the server goes on answering the page, and Ctrl-C.

import { valueOrError } from '../../core/errors.js';
import type { Palette } from '../../core/palette.js';
import { folderOf } from '../../core/paths.js';
import type { ModelJob } from '../../mod/build/make-model.js';
import type { ModelMaker } from '../../mod/build/make-models.js';
import { type Dependencies, digestOf } from '../../node/disk/dependencies.js';
import { isWithin } from '../../node/disk/user-paths.js';
import type { ModelResult } from '../../node/workers/make-model.js';
import { run } from '../../node/workers/pool.js';
import { TASKS } from '../../node/workers/tasks.js';
import { type Source, surfaceFor } from '../../operations/convert/index.js';
import { LOOK_OPTIONS } from '../../operations/convert/options.js';
import { toWire } from '../shared/wire.js';
import type { OpenModels } from './open-models.js';
import { Recent } from './recent.js';

type Made = Pick<ModelResult, 'outcome'> & Partial<ModelResult>;

/** Enough for the rows in sight, so that a model whose thumbnail is there needs no second conversion. */
const CONVERSIONS_KEPT = 24;

/** Enough to go to and fro between no light and some. */
const VOXELS_KEPT = 2;

/**
 * Gives each model's id a maker that converts in the background, once for each revision. While a model `isTuned` its
 * voxels are kept, so that another light, tone or palette needs no new ones.
 */
export function backgroundMakers(openModels: OpenModels): (id: string, isTuned?: boolean) => ModelMaker {
  const conversions = new Recent<Promise<Made>>(CONVERSIONS_KEPT);
  const unlit = new Recent<Source>(VOXELS_KEPT);
  const keyOf = (id: string, about: unknown): string => digestOf(toWire([id, openModels.revisionOf(id), about]));

  async function remake(id: string, job: ModelJob, palette?: Palette): Promise<Made> {
    const shaping = Object.entries(job.options).filter(([key, value]) => !(key in LOOK_OPTIONS) && value !== undefined);
    const key = keyOf(id, [{ ...job, options: shaping.sort() }, surfaceFor(job.options)]);
    const kept = unlit.get(key);
    const { voxels, ...result } = await run(TASKS.remakeModel, { job, voxels: kept }, palette);
    if (voxels) unlit.set(key, voxels);
    // The files are followed since the voxels were made.
    return kept ? { outcome: result.outcome } : result;
  }

  return (id, isTuned) => (wanted, palette) =>
    Promise.all(
      wanted.map(async (job) => {
        const { outcome, named, searched } = await conversions.of(keyOf(id, { job, palette }), () =>
          isTuned ? remake(id, job, palette) : run(TASKS.makeModel, job, palette),
        );
        if (named) openModels.follow(id, named);
        if (searched) openModels.follow(id, listingsNear(job.source, searched));
        return valueOrError(outcome);
      }),
    );
}

/** The listings among some dependencies, less those of the folders above the model's own, which hold no guessed skin. */
function listingsNear(source: string, { answers }: Dependencies): Dependencies {
  const above = folderOf(folderOf(source));
  const isNear = (question: string): boolean =>
    question.startsWith('list ') && !isWithin(above, question.slice('list '.length));
  return { answers: new Map([...answers].filter(([question]) => isNear(question))) };
}
