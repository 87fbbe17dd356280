import { oneOf } from '../../core/values.js';
import { diskLookup } from '../../node/disk/disk-lookup.js';
import { TARGETS } from '../../ports/target.js';
import { defineCommand } from '../arguments/command.js';
import { GAME_DIR_OPTION, JOBS_OPTION, OUTPUT_OPTIONS } from '../arguments/options.js';
import { runBuild } from './build/run.js';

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
    let dependenciesById = await runBuild(call);
    while (call.options.watch) {
      call.terminal.say('Watching for changes. Press Ctrl-C to stop.');
      await (await import('../../node/disk/watch.js')).nextChange(dependenciesById);
      dependenciesById = await runBuild({ ...call, lookup: diskLookup() });
    }
  },
});
