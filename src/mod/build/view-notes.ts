// Warnings about frames that will not lie on a monster's tiles as the game reads them.

import { VIEW_COUNTS } from '../../core/tile.js';
import { GAME_FACTS } from '../../ports/games.js';
import { tileOffsets, viewCount, yawsOf } from '../project/views.js';
import type { BuiltModel, Note, TargetInput } from '../targets/target.js';

/** What to tell the user of the views of a target's models. */
export function viewNotes(input: TargetInput): Note[] {
  if (GAME_FACTS[input.project.game].binds !== 'tile') return [];
  return input.models.flatMap((model) => unknownSetNote(model, input) ?? otherSetNote(model, input) ?? []);
}

function unknownSetNote(model: BuiltModel, { project: { game } }: TargetInput): Note | undefined {
  const count = viewCount(model);
  if (!model.fallback || count === 1 || yawsOf(model, game)) return undefined;
  const { title, viewTurns } = GAME_FACTS[game];
  const sets = Object.keys(viewTurns).join(', ');
  const message = `${title} has no set of ${count} views, so each tile's fallback is the front; views may be ${sets}`;
  return { message, line: model.lines.views ?? model.lines.tileStep };
}

/** In Blood the first tile tells how many views it has, and each comes after the animation of the one before. */
function otherSetNote(model: BuiltModel, { project, gameTiles }: TargetInput): Note | undefined {
  const { slots, made, lines } = model;
  const tile = GAME_FACTS[project.game].ownVoxels === 'view-type' ? gameTiles?.get(Number(slots[0])) : undefined;
  const count = tile && VIEW_COUNTS[tile.view];
  const offsets = tileOffsets(model, 0, made.pieces.length);
  if (!count || made.pieces[0].place || made.pieces.length * offsets.length === 1) return undefined;
  const step = (model.animation ? made.pieces.length - 1 : tile.animation.frames) + 1;
  if (offsets.length === count && offsets[1] === step) return undefined;
  const keys = step === 1 ? `tile-step = ${count}` : `views = ${count} and view-step = ${step}`;
  return { message: `the game's tile ${slots[0]} has ${count} views, which ${keys} would cover`, line: lines.tile };
}
