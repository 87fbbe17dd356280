import { valueOrError } from '../../core/errors.js';
import type { Finding } from '../../core/finding.js';
import { oneOf, text } from '../../core/values.js';
import { MODEL_EXTENSIONS } from '../../formats/voxel/index.js';
import { checkFiles, refuseEmptyCheck } from '../../mod/checks/index.js';
import type { CheckOptions } from '../../mod/checks/types.js';
import { ARCHIVE_EXTENSIONS } from '../../mod/packs/pack.js';
import type { DiskLookup } from '../../node/disk/disk-lookup.js';
import { findInputs } from '../../node/disk/inputs.js';
import { shownLike } from '../../node/disk/user-paths.js';
import { map } from '../../node/workers/pool.js';
import { TASKS } from '../../node/workers/tasks.js';
import { TARGETS } from '../../ports/index.js';
import { chosenGame } from '../arguments/chosen-game.js';
import { namedPalette } from '../arguments/chosen-palette.js';
import { defineCommand } from '../arguments/command.js';
import { GAME_DIR_OPTION, JOBS_OPTION, PALETTE_OPTIONS } from '../arguments/options.js';
import type { Terminal } from '../terminal/terminal.js';
import { paragraphsOf, summaryOf } from './check/report.js';

/** A folder is one input, as a pack is more than its files. */
const TAKES = {
  what: 'models, packs or projects',
  extensions: [...MODEL_EXTENSIONS, 'def', 'mhk', 'map', 'art', 'toml', ...ARCHIVE_EXTENSIONS],
  wholeArchives: true,
  isOneInput: () => true,
};

/** `voxtool check`. */
export default defineCommand({
  operands: '[PATH...]',
  about:
    'It takes models, DEFs, folders, archives and projects, or else the current folder, and says how to mend each ' +
    'fault. An error breaks something in the game, and makes the exit status 1.',
  options: {
    target: {
      describe: "The port to check for. By default eduke32, a project's targets, or the one port that a pack is for",
      type: oneOf(TARGETS),
    },
    strict: { describe: 'Show harmless oddities too' },
    all: { describe: 'List every finding, and not just the first few of each kind' },
    ignore: { describe: 'Leave out the findings of this code, such as unused-model', type: text('CODE'), many: true },
    palette: PALETTE_OPTIONS.palette,
    ...GAME_DIR_OPTION,
    ...JOBS_OPTION,
  },
  examples: [
    ['check mypack', 'Check a pack: its DEFs and every model'],
    ['check mod.zip --target raze --palette BLOOD.PAL', "Check an archive for Raze, against the game's palette"],
    ['check crate.kvx --target dos --strict', 'Say everything about one model'],
    ['check mypack E1M1.MAP', "Check a pack's maphacks against a map too"],
    ['check voxtool.toml', 'Check a project and the models that it would build'],
  ],
  async run({ operands, options, terminal, lookup }) {
    const { target, strict, all, ignore } = options;
    const typed = operands.length > 0 ? operands : ['.'];
    const { inputs, errors } = findInputs(typed, TAKES, lookup);
    for (const error of errors) terminal.error(error);
    if (inputs.length === 0) return;

    const palette = await namedPalette({ options, lookup });
    const paths = inputs.map(({ path }) => path);
    const result = await checkFiles(paths, lookup, {
      target,
      strict,
      palette,
      ...chosenGame(options),
      ...onAllCores(lookup, terminal),
    });
    refuseEmptyCheck(result, typed);

    const findings = result.findings
      .filter(({ code }) => !ignore.includes(code))
      .map((found) => ({ ...found, file: shownLike(typed[0], found.file) }));
    print(findings, terminal, all);
    terminal.result(undefined, summaryOf({ ...result, findings }));
  },
});

function onAllCores(lookup: DiskLookup, terminal: Terminal): Pick<CheckOptions, 'runJobs' | 'makeModels'> {
  const onProgress = terminal.progressOf('models');
  return {
    runJobs: (jobs) => map(TASKS.checkModel, jobs, undefined, { msEach: 1, lookup, onProgress }),
    async makeModels(jobs, palette) {
      const results = await map(TASKS.makeZippedModel, jobs, palette, { msEach: 20, lookup, onProgress });
      return results.map(({ outcome }) => valueOrError(outcome));
    },
  };
}

function print(findings: Finding[], terminal: Terminal, all?: boolean): void {
  const errors = findings.filter(({ severity }) => severity === 'error');
  if (errors.length > 0) terminal.markFailed();
  if (terminal.json) for (const found of findings) terminal.result(found);
  else if (terminal.quiet) for (const error of errors) terminal.fail({ ...error, code: 'damaged' });
  else for (const paragraph of paragraphsOf(findings, { all })) terminal.result(undefined, `${paragraph}\n`);
}
