import { oneOf } from '../../core/values.js';
import { buildOnDisk } from '../../node/build/index.js';
import { diskLookup } from '../../node/disk/disk-lookup.js';
import { outcomesOf } from '../../node/workers/pool.js';
import { TASKS } from '../../node/workers/tasks.js';
import { TARGETS } from '../../ports/index.js';
import { chosenGame } from '../arguments/chosen-game.js';
import { defineCommand } from '../arguments/command.js';
import { GAME_DIR_OPTION, JOBS_OPTION, OUTPUT_OPTIONS } from '../arguments/options.js';
import { namesFile } from '../arguments/output-option.js';
import { uninterrupted } from '../batch/interruption.js';
import { reportBuild } from './build/report.js';

/** A rough time for one model, by which workers are started. */
const MS_EACH = { voxels: 5, mesh: 60 };

/** `voxtool build`. */
export default defineCommand({
  operands: '[PROJECT]',
  about: [
    'PROJECT is a voxtool.toml or its folder, and the current folder unless given. "voxtool init" writes one.',
    "Each target's mod goes into dist/TARGET beside it. Only the models whose files or settings changed are converted " +
      'again. The game folder is only read.',
  ].join('\n\n'),
  options: {
    watch: { describe: 'Build again whenever the project, a model or a skin changes', conflicts: ['dryRun'] },
    target: { describe: "Build this target, and not the project's own list", type: oneOf(TARGETS), many: true },
    ...GAME_DIR_OPTION,
    ...OUTPUT_OPTIONS,
    output: {
      ...OUTPUT_OPTIONS.output,
      describe: "The folder to build into in place of dist, or one target's archive",
    },
    ...JOBS_OPTION,
  },
  examples: [
    ['build', 'Build the project in this folder'],
    ['build mods/crates --watch', 'Keep a mod up to date while you work on it'],
    ['build --target dos --game-dir C:\\Games\\Blood', "Patch copies of the game's own files"],
  ],
  async run(call) {
    const { operands, options, terminal } = call;
    const onProgress = terminal.progressOf('models');
    for (;;) {
      const lookup = diskLookup();
      const build = await buildOnDisk(operands[0] ?? '.', lookup, {
        ...chosenGame(options),
        targets: options.target.length > 0 ? options.target : undefined,
        output: options.output,
        namesFile: options.output !== undefined && namesFile(options.output),
        dryRun: options.dryRun,
        runJobs(jobs, palette) {
          const msEach = jobs.every(({ source }) => /\.kvx$/i.test(source)) ? MS_EACH.voxels : MS_EACH.mesh;
          return outcomesOf(TASKS.makeZippedModel, jobs, palette, { msEach, lookup, onProgress });
        },
        whileWriting: uninterrupted,
      });
      reportBuild(call, build);
      if (!options.watch) return;
      terminal.say('Watching for changes. Press Ctrl-C to stop.');
      await (await import('../../node/disk/watch.js')).nextChange(build.dependencies);
    }
  },
});
