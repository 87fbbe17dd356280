import { attempt, type Outcome } from '../../core/errors.js';
import type { Palette } from '../../core/palette.js';
import { type ModelJob, makeModel } from '../../mod/build/make-model.js';
import type { MadeModel } from '../../mod/targets/made-model.js';
import { type Dependencies, record } from '../../node/disk/dependencies.js';
import { defineTask } from '../../node/workers/task.js';

/** How a model's job ended, and which files decided that. */
export interface ModelResult {
  outcome: Outcome<MadeModel>;
  dependencies: Dependencies;
}

/** Makes one model of a project. */
export default defineTask('build', async (job: ModelJob, palette: Palette | undefined, disk): Promise<ModelResult> => {
  const { lookup, dependencies } = record(disk);
  const outcome = await attempt(() => makeModel(job, palette, lookup));
  // A skin that was guessed or missed comes with a note, and any new picture could change that.
  return {
    outcome,
    dependencies: dependencies({ byNameAlone: 'value' in outcome && outcome.value.notes.length === 0 }),
  };
});
