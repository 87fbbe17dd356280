// The mistakes that lie between keys: what a model lacks, and what does not suit the game.

import { type ErrorCode, VoxtoolError } from '../../core/errors.js';
import { conflictIn, dashed } from '../../core/options.js';
import { MODEL_OPTIONS } from '../../operations/convert/options.js';
import { GAME_FACTS, type Game } from '../../ports/games.js';
import { PORT_FACTS, type Target, targetsOfGame } from '../../ports/index.js';
import { anyOf } from './keys.js';
import { modelsFor, type Project, type ProjectModel } from './project.js';
import { slotMistakes, statedPieces } from './slots.js';

/** Why `game` cannot be built for `target`, if it cannot. */
export function targetMistake(game: Game, target: Target, line?: number): VoxtoolError | undefined {
  const [{ title }, port, targets] = [GAME_FACTS[game], PORT_FACTS[target], targetsOfGame(game)];
  if (targets.includes(target)) return undefined;
  const message =
    port.packaging === 'patch'
      ? `${title} has no voxels in ${port.title}`
      : `the ${target} target does not run ${title}`;
  return new VoxtoolError('unsupported', message, { hint: `Its targets are ${anyOf(targets)}.`, line });
}

/** What is wrong with the models as each target gets them. A mistake that targets share comes once for each. */
export function modelMistakes(project: Project, hasGameDir: boolean): VoxtoolError[] {
  return project.targets.flatMap((target) => {
    const models = modelsFor(project, target);
    return [
      ...models.flatMap((model) => mistakesOf(model, project.game, hasGameDir)),
      ...slotMistakes(models, models.map(statedPieces), target),
    ];
  });
}

function mistakesOf(
  { line, lines, options, animation }: ProjectModel,
  game: Game,
  hasGameDir: boolean,
): VoxtoolError[] {
  const mistakes: VoxtoolError[] = [];
  const report = (code: ErrorCode, at: number | undefined, message: string, hint: string): void => {
    mistakes.push(new VoxtoolError(code, message, { hint, line: at ?? line }));
  };
  const { title, binds: wanted } = GAME_FACTS[game];
  const [other, example] = wanted === 'sprite' ? (['tile', '"MEDIA"'] as const) : (['sprite', '4000'] as const);

  if (!lines.source) report('missing', line, 'the model has no source', 'Add source = "meshes/crate.3ds".');
  if (lines[other]) {
    const message = `${title} has ${wanted}s, not ${other}s`;
    report('unsupported', lines[other], message, `Write ${wanted} = ${example}.`);
  } else if (!lines[wanted]) report('missing', line, `the model has no ${wanted}`, `Add ${wanted} = ${example}.`);
  const conflict = conflictIn(MODEL_OPTIONS, options);
  if (conflict) {
    const message = `${conflict.map(dashed).join(' and ')} do not go together`;
    report('conflict', Reflect.get(lines, conflict[1]), message, 'Keep one.');
  }
  if (animation && !lines.frames && !options.sequence) {
    report(
      'missing',
      lines.animate,
      'there are no frames to animate',
      'Add frames = "all", or a range or an animation.',
    );
  }
  if (options.split && options.pivot === 'tile') {
    report('conflict', lines.split, 'split and pivot = "tile" do not go together', 'Keep one.');
  }
  if (options.pivot === 'tile' && wanted !== 'tile') {
    report('unsupported', lines.pivot, `${title} has no tile for the pivot to match`, 'Write pivot = "feet".');
  } else if (options.pivot === 'tile' && !hasGameDir) {
    report('missing', lines.pivot, 'pivot = "tile" needs the game\'s tiles', 'Set game-dir at the top of the file.');
  }
  return mistakes;
}
