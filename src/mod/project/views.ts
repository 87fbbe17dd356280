// A game shows a monster from several sides, each with a tile or a picture of its own. These keys say where they lie.

import { VoxtoolError } from '../../core/errors.js';
import { dashed } from '../../core/options.js';
import { GAME_FACTS, type Game } from '../../ports/games.js';
import type { ProjectModel, ViewSettings } from './project.js';

/** How many views each frame has. */
export const viewCount = ({ views, tileStep }: ViewSettings): number => views ?? tileStep ?? 1;

/** How far each view of frame `index` lies from the model's first tile, when there are `count` frames. */
export function tileOffsets(settings: ViewSettings, index: number, count: number): number[] {
  const { tileStep = 1 } = settings;
  const length = viewCount(settings);
  // Views that do not fit between two frames come after the last.
  const { viewStep = length <= tileStep ? 1 : count * tileStep } = settings;
  return Array.from({ length }, (_, view) => index * tileStep + view * viewStep);
}

/** From where the game shows each view, in degrees from the front, if it has a set of so many. */
export function yawsOf(settings: ViewSettings, game: Game): number[] | undefined {
  const length = viewCount(settings);
  const usual = GAME_FACTS[game].viewTurns[length];
  if (usual === undefined) return undefined;
  const { viewOrder: order } = settings;
  const turn = order ? Math.abs(usual) * (order === 'blood' ? -1 : 1) : usual;
  return Array.from({ length }, (_, view) => view * turn + 0);
}

/** What is wrong with a model's keys for views. */
export function viewMistakes(model: ProjectModel, game: Game): VoxtoolError[] {
  const { title, binds, viewTurns } = GAME_FACTS[game];
  const mistake = (key: keyof ViewSettings, message: string, hint: string): VoxtoolError =>
    new VoxtoolError('conflict', message, { hint, line: model.lines[key] });
  if (binds === 'tile') {
    if (!model.animation || (model.tileStep ?? 1) === 1) return [];
    const hint = "Take animate out: a monster's own code runs through its frames.";
    return [mistake('tileStep', 'animate runs through every tile in a row, so it does not go with tile-step', hint)];
  }
  const steps = (['tileStep', 'viewStep'] as const).filter((key) => (model[key] ?? 1) > 1);
  if (steps.length > 0) {
    const hint = 'Take it out: each frame takes one letter, whatever its views.';
    return steps.map((key) => mistake(key, `${title} has no tiles for ${dashed(key)} to count`, hint));
  }
  if (viewCount(model) === 1 || yawsOf(model, game)) return [];
  const hint = `Write views = ${Object.keys(viewTurns)[0]}, or 1.`;
  return [mistake('views', `${title} has no set of ${model.views} views`, hint)];
}
