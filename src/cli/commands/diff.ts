import { diffFiles } from '../../mod/packs/diff.js';
import { absolutePath } from '../../node/disk/user-paths.js';
import { outcomesOf } from '../../node/workers/pool.js';
import { TASKS } from '../../node/workers/tasks.js';
import { DIFF_OPTIONS } from '../../operations/diff/models.js';
import { defineCommand } from '../arguments/command.js';
import { JOBS_OPTION, OUTPUT_OPTIONS, SERVER_OPTIONS } from '../arguments/options.js';
import { checkPictureName, savePictures } from './diff/pictures.js';
import { printDiff } from './diff/report.js';

/** The exit status 1 is taken: it says that they differ. */
const TROUBLE = 2;

/** `voxtool diff`. */
export default defineCommand({
  operands: 'A B',
  about:
    'A and B are two models, folders or archives. Only what the game shows counts: the visible voxels, where they ' +
    "stand, and what a pack's scripts do with them. The exit status is 0 if they look the same, 1 if not, and 2 on trouble.",
  options: {
    ...DIFF_OPTIONS,
    ...OUTPUT_OPTIONS,
    output: { ...OUTPUT_OPTIONS.output, describe: 'Draw the changes in this PNG, or each model in this folder' },
    view: { describe: 'Show the changes in the browser, until Ctrl-C' },
    ...SERVER_OPTIONS,
    ...JOBS_OPTION,
  },
  examples: [
    ['diff crate.kvx.bak crate.kvx -o diff.png', 'Draw what an edit changed'],
    ['diff pack-1.0.zip mypack', 'List what has changed since a release'],
    ['diff pack-1.0.zip mypack --view', 'Review it in the browser'],
  ],
  async run(call) {
    const { operands, options, terminal, lookup } = call;
    terminal.failureStatus = TROUBLE;
    checkPictureName(options.output);
    const onProgress = terminal.progressOf('compared');
    const found = await diffFiles(
      operands.map((path) => absolutePath(path)),
      lookup,
      options,
      (pairs, shared) => outcomesOf(TASKS.diff, pairs, shared, { lookup, onProgress }),
    );
    printDiff(found, operands, terminal);
    if (!found.same) terminal.markFailed();
    if (options.output !== undefined) await savePictures(call, found, options.output);
    if (options.view) await (await import('./diff/review.js')).review(call, found);
  },
});
