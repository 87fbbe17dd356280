// The first half of a build: every model that any target needs, each made once.

import { loadGameTiles } from '../../assets/game-tiles.js';
import { asBadInput, VoxtoolError } from '../../core/errors.js';
import type { FileLookup } from '../../core/lookup.js';
import type { Palette } from '../../core/palette.js';
import { baseName } from '../../core/paths.js';
import type { Tile } from '../../core/tile.js';
import { clamp } from '../../core/vec.js';
import { keepingConverter } from '../../operations/convert/index.js';
import { largestPart, modelRules } from '../../ports/capacity.js';
import { GAME_FACTS, TICKS_A_SECOND } from '../../ports/games.js';
import { PORT_FACTS, type Target } from '../../ports/index.js';
import { modelsFor } from '../project/for-target.js';
import type { Project, ProjectModel } from '../project/project.js';
import { slotMistakes } from '../project/slots.js';
import { yawsOf } from '../project/views.js';
import type { MadeModel } from '../targets/made-model.js';
import type { BuiltModel, Note } from '../targets/target.js';
import { LikeResolver } from './like.js';
import { type ModelJob, makeModel } from './make-model.js';
import { inProjectTerms } from './notes.js';

/** Does the jobs, and gives what each made or why it failed. A caller with workers or a cache passes its own. */
export type ModelMaker = (jobs: ModelJob[], palette: Palette | undefined) => Promise<(MadeModel | VoxtoolError)[]>;

/** The models of each target. They are whole only if there are no mistakes. */
export interface MadeModels {
  byTarget: Map<Target, BuiltModel[]>;
  mistakes: VoxtoolError[];
  /** The plain keys that each `like` stands for. */
  tones: Note[];
}

/** Does the jobs one after the other. */
export function plainMaker(lookup: FileLookup): ModelMaker {
  return async (jobs, palette) => {
    const converter = keepingConverter();
    const results = [];
    for (const job of jobs) results.push(await makeModel(job, palette, lookup, converter).catch(asBadInput));
    return results;
  };
}

/** Makes the models of all the project's targets, and carries on past those that fail. */
export async function makeModels(
  project: Project,
  palette: Palette | undefined,
  lookup: FileLookup,
  makeAll: ModelMaker,
): Promise<MadeModels> {
  const likes = new LikeResolver(lookup, palette);
  const plans = [];
  for (const target of project.targets) plans.push({ target, models: await likes.resolve(modelsFor(project, target)) });
  const needsTiles = plans.some(({ models }) => models.some(({ options }) => options.pivot === 'tile'));
  const tiles = needsTiles ? loadGameTiles(project.gameDir ?? '', lookup) : undefined;
  const mistakes = [...likes.mistakes];
  const jobs = new Map<string, ModelJob>();
  const keys = plans.map(({ target, models }) =>
    models.map((model) => {
      const job = jobOf(model, target, project, tiles);
      if (model.options.pivot === 'tile' && !job.standAs) mistakes.push(noTile(model));
      const key = JSON.stringify({ ...job, target: job.options.asIs ? largestPart(target) : modelRules(target) });
      const shared = jobs.get(key);
      if (!shared || PORT_FACTS[target].maxSize[0] < PORT_FACTS[shared.target].maxSize[0]) jobs.set(key, job);
      return key;
    }),
  );

  const outcomes = await makeAll([...jobs.values()], palette);
  const results = new Map([...jobs.keys()].map((key, at) => [key, outcomes[at]]));
  const byTarget = new Map<Target, BuiltModel[]>();
  for (const [at, { target, models }] of plans.entries()) {
    const built = models.flatMap((model, place) => {
      const made = results.get(keys[at][place]) as MadeModel | VoxtoolError;
      if (!(made instanceof VoxtoolError)) return { ...atRateOf(made, model), made };
      mistakes.push(mistakeOf(made, model, target));
      return [];
    });
    const counts = built.map(({ made }) => made.pieces.length);
    mistakes.push(...slotMistakes(built, counts, target, project));
    byTarget.set(target, built);
  }
  return { byTarget, mistakes, tones: likes.notes };
}

/** A tile that runs through a clip does so as near to the clip's own rate as it can, unless a speed is given. */
function atRateOf({ clip }: MadeModel, model: ProjectModel): ProjectModel {
  if (!clip?.rate || !model.animation || model.lines.animationSpeed) return model;
  const speed = clamp(Math.round(Math.log2(TICKS_A_SECOND / clip.rate)), 0, 15);
  return { ...model, animation: { ...model.animation, speed } };
}

function jobOf(model: ProjectModel, target: Target, { game, gameDir }: Project, tiles?: Map<number, Tile>): ModelJob {
  const { source, options, drawScale, fallback, slots } = model;
  const { centresSprites: centred = false, binds } = GAME_FACTS[game];
  // A clip gets Doom's rotations where the game has them.
  const mayTurn = binds === 'sprite' && gameDir !== undefined && model.views === undefined;
  const sides = { yaws: yawsOf(model, game), clipYaws: mayTurn ? yawsOf({ ...model, views: 8 }, game) : undefined };
  const job = { source, target, options, drawScale, fallback, centred, ...(fallback && sides) };
  const own = options.pivot === 'tile' ? tiles?.get(Number(slots[0])) : undefined;
  if (!own) return job;
  const tile = { width: own.width, height: own.height, offset: own.offset };
  return { ...job, standAs: { tile, centred } };
}

function noTile({ slots, lines }: ProjectModel): VoxtoolError {
  const hint = 'Leave out pivot = "tile", which is for a model that replaces a picture of the game.';
  return new VoxtoolError('missing', `the game has no tile ${slots[0]} to match`, { hint, line: lines.pivot });
}

/** A model's failure, at its line of the project file and in that file's words. */
function mistakeOf(error: VoxtoolError, { source, lines, line }: ProjectModel, target: Target): VoxtoolError {
  const { code, message, hint = '', file = source, line: within } = error;
  const place = `${baseName(file)}${within ? `:${within}` : ''}`;
  const { title, packaging } = PORT_FACTS[target];
  const alone = ` Put that, or skip = true, under [model.${target}] to change ${title} alone.`;
  return new VoxtoolError(code === 'usage' ? 'conflict' : code, `${place}: ${inProjectTerms(message)}`, {
    hint: inProjectTerms(hint) + (packaging === 'patch' && code === 'limit' ? alone : ''),
    line: lines.source ?? line,
  });
}
