// Conversions go to other threads, so that the server goes on answering the page, and Ctrl-C.

import { errorOf } from '../../core/errors.js';
import type { Palette } from '../../core/palette.js';
import { folderOf } from '../../core/paths.js';
import type { ModelJob } from '../../mod/build/make-model.js';
import type { ModelMaker } from '../../mod/build/make-models.js';
import { type Dependencies, digestOf } from '../../node/disk/dependencies.js';
import { isWithin } from '../../node/disk/user-paths.js';
import type { ModelResult } from '../../node/workers/make-model.js';
import { run } from '../../node/workers/pool.js';
import { TASKS } from '../../node/workers/tasks.js';
import { toWire } from '../shared/wire.js';
import type { OpenModels } from './open-models.js';

/** Enough for the rows in sight, so that a model whose thumbnail is there needs no second conversion. */
const CONVERSIONS_KEPT = 24;

/** Gives each model's id a maker that converts in the background, once for each revision. */
export function backgroundMakers(openModels: OpenModels): (id: string) => ModelMaker {
  const kept = new Map<string, Promise<ModelResult>>();

  function conversionOf(id: string, job: ModelJob, palette?: Palette): Promise<ModelResult> {
    const key = digestOf(toWire([id, openModels.revisionOf(id), { job, palette }]));
    const conversion = kept.get(key) ?? run(TASKS.makeModel, job, palette);
    kept.delete(key);
    kept.set(key, conversion);
    if (kept.size > CONVERSIONS_KEPT) kept.delete([...kept.keys()][0]);
    return conversion;
  }

  return (id) => (wanted, palette) =>
    Promise.all(
      wanted.map(async (job) => {
        const { outcome, named, searched } = await conversionOf(id, job, palette);
        openModels.follow(id, named);
        if (searched) openModels.follow(id, listingsNear(job.source, searched));
        return 'value' in outcome ? outcome.value : errorOf(outcome.problem);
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
