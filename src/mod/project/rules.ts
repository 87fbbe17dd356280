// The mistakes that lie between keys: what a model lacks, and what does not suit the game.

import { type ErrorCode, VoxtoolError } from '../../core/errors.js';
import { conflictIn, dashed } from '../../core/options.js';
import { MODEL_OPTIONS } from '../../operations/convert/options.js';
import { GAME_FACTS, type Game } from '../../ports/games.js';
import { lastTile, PORT_FACTS, type Target, targetsOfGame } from '../../ports/index.js';
import { modelsFor } from './for-target.js';
import { anyOf } from './keys.js';
import { conversionKeys, isKvxPath, layersOf, type Project, type ProjectModel } from './project.js';
import { slotMistakes, statedPieces } from './slots.js';
import { viewMistakes } from './views.js';
import { VOXELDEF_KEY_NAMES } from './voxeldef-keys.js';

/** How far a DEF lets a tile run. */
export const MOST_STEPS = 255;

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
  const byTarget = project.targets.flatMap((target) => {
    const models = modelsFor(project, target);
    return [
      ...models.flatMap((model) => mistakesOf(model, project.game, hasGameDir)),
      ...models.flatMap((model) => animationMistake(model, target) ?? []),
      ...models.flatMap((model) => viewMistakes(model, project.game)),
      ...slotMistakes(models, models.map(statedPieces), target, project),
    ];
  });
  return [...byTarget, ...asIsMistakes(project)];
}

/** Among keys that several models share, `as-is` is for the KVX files and the others are for the rest. */
function asIsMistakes({ models }: Project): VoxtoolError[] {
  return layersOf(models.map((entry) => ({ ...entry, list: undefined }))).flatMap(({ settings, lines }) => {
    const [change] = conversionKeys(settings);
    const isOtherFormat = settings.source !== undefined && !isKvxPath(settings.source);
    if (!settings.asIs || !(change || isOtherFormat)) return [];
    const message = change ? `as-is and ${dashed(change)} do not go together` : 'only a KVX can go into a mod as it is';
    return new VoxtoolError('conflict', message, { hint: 'Take as-is out.', line: lines.asIs });
  });
}

function animationMistake(
  { tileAnimation, animation, slots, lines }: ProjectModel,
  target: Target,
): VoxtoolError | undefined {
  const mistake = (message: string, hint: string): VoxtoolError =>
    new VoxtoolError('conflict', message, { hint, line: lines.animateTo ?? lines.animate });
  if (animation?.type === 'backward') return mistake('frames cannot run backward', 'Use "forward", or add animate-to.');
  if (lines.animateTo && !lines.animate) return mistake('animate-to needs animate', 'Add animate = "forward".');
  if (!tileAnimation || typeof slots[0] !== 'number') return undefined;
  const { type, last } = tileAnimation;
  const steps = type === 'backward' ? slots[0] - last : last - slots[0];
  if (steps > 0 && steps <= MOST_STEPS && last <= lastTile(target)) return undefined;
  const hint = `Name one of the ${MOST_STEPS} tiles ${type === 'backward' ? 'before' : 'after'} it.`;
  return mistake(`tile ${slots[0]} cannot animate to tile ${last}`, hint);
}

function mistakesOf(
  { line, lines, options, animation, ifMatch }: ProjectModel,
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
  if (animation && !lines.frames && !options.sequence && !lines.animateTo) {
    report(
      'missing',
      lines.animate,
      'there are no frames to animate',
      'Add frames = "all", or a range or an animation. If the next tiles have models of their own, add animate-to.',
    );
  }
  for (const key of VOXELDEF_KEY_NAMES.filter((key) => lines[key] && wanted !== 'sprite')) {
    report('unsupported', lines[key], `${dashed(key)} is for a VOXELDEF, which ${title} does not have`, 'Take it out.');
  }
  if (ifMatch && wanted !== 'tile') {
    report('unsupported', lines.ifMatch, `${title} has no tile to match`, 'Take if-match out.');
  } else if (ifMatch === true && !hasGameDir) {
    report('missing', lines.ifMatch, "if-match = true needs the game's tiles", 'Set game-dir at the top of the file.');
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
