import { plural } from '../../core/text.js';
import { oneOf } from '../../core/values.js';
import { PROJECT_FILE } from '../../mod/project/project.js';
import { draftProject, INIT_OPTIONS, warnOfMistakes } from '../../node/build/init.js';
import { shownPath } from '../../node/disk/user-paths.js';
import { outcomesOf } from '../../node/workers/pool.js';
import { TASKS } from '../../node/workers/tasks.js';
import { GAME_FACTS } from '../../ports/games.js';
import { PORT_FACTS, TARGETS } from '../../ports/index.js';
import { chosenGame } from '../arguments/chosen-game.js';
import { defineCommand } from '../arguments/command.js';
import { GAME_DIR_OPTION, OUTPUT_OPTIONS, PALETTE_OPTIONS } from '../arguments/options.js';
import { saverFor } from '../batch/save.js';
import { commandSteps } from '../terminal/shell.js';

const OPTIONS = {
  game: INIT_OPTIONS.game,
  target: {
    describe: `A port to build for; unless given, ${TARGETS.filter((target) => PORT_FACTS[target].isBuiltByDefault).join(', ')} if the game has them, and any that a pack has scripts for`,
    type: oneOf(TARGETS),
    many: true,
  },
  tile: INIT_OPTIONS.tile,
  palette: PALETTE_OPTIONS.palette,
  ...GAME_DIR_OPTION,
  ...OUTPUT_OPTIONS,
} as const;

/** `voxtool init`. */
export default defineCommand({
  operands: '[FOLDER|DEF]',
  about: [
    'From a folder of models it gives each a tile: the number that it is named after, or else a free one.',
    "From a pack, or its DEF, SWVOXFIL.TXT or VOXELDEF, it takes over each model's tiles, scale and spin.",
    'A project file that is there already is kept as voxtool.toml.bak.',
  ].join('\n\n'),
  options: OPTIONS,
  examples: [
    ['init --game blood --game-dir C:\\Games\\Blood', 'Start a project for the models in this folder'],
    ['init pack/blood.def', 'Move an existing pack over'],
  ],
  async run(call) {
    const { operands, options, terminal, lookup } = call;
    const targets = options.target.length > 0 ? options.target : undefined;
    const { usualGameDir } = chosenGame(options);
    const onProgress = terminal.progressOf('meshes');
    const { file, inputs, game, models, replacedDefs } = await draftProject(operands[0] ?? '.', {
      options: { ...options, targets, usualGameDir },
      lookup,
      listener: terminal,
      findFlat: (meshes) => outcomesOf(TASKS.needsLight, meshes, undefined, { msEach: 10, lookup, onProgress }),
    });
    await saverFor(call, { inputs, backup: true }).save([file]);
    if (!options.dryRun) warnOfMistakes(file.path, terminal);
    const output = shownPath(file.path);
    const summary = `${output}: ${plural(models, 'model')} for ${GAME_FACTS[game].title}`;
    const next = commandSteps('Look it over, and then run', buildCommand(output));
    const replaced =
      replacedDefs > 0 ? [`It takes the place of ${plural(replacedDefs, 'script')}: a build writes its own.`] : [];
    const report = options.dryRun ? `would write ${summary}` : [summary, ...replaced, ...next].join('\n  ');
    terminal.result({ output, game, models }, report);
  },
});

function buildCommand(project: string): string[] {
  if (project === PROJECT_FILE) return ['voxtool', 'build'];
  return ['voxtool', 'build', project.startsWith('-') ? `./${project}` : project];
}
