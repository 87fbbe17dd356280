// The tiles, or Doom's sprite frames, that models take.

import { VoxtoolError } from '../../core/errors.js';
import { runsOf } from '../../core/lists.js';
import { baseName } from '../../core/paths.js';
import { FRAME_LETTERS } from '../../formats/game/doom-names.js';
import { lastTile, PORT_FACTS, type Target } from '../../ports/index.js';
import { lineInWords, type ProjectPaths } from './lines.js';
import type { ProjectModel } from './project.js';
import { tileOffsets, viewCount } from './views.js';

/** A tile's number, or a sprite's name with or without its frame letter. */
export type Slot = number | string;

/** An ART file counts the frames after the first in six bits. */
export const LONGEST_ANIMATION = 64;

/** Tiles in a row are written as a range from this many on. */
export const SHORTEST_RANGE = 3;

/** The slots of piece `index` among a model's `count` frames or parts, view by view. A sprite without a letter starts at A. */
export function slotsOfPiece(model: ProjectModel, index: number, count: number): Slot[] {
  return model.slots.flatMap<Slot>((slot) => {
    if (typeof slot === 'number') return tileOffsets(model, index, count).map((offset) => slot + offset);
    return count === 1 ? slot : slot.slice(0, 4) + (FRAME_LETTERS[firstFrame(slot) + index] ?? '?');
  });
}

/** How many pieces a model has, as far as can be told without opening its source. */
export function statedPieces({ options }: ProjectModel): number {
  const [, first, last] = /^\s*(\d{1,4})\s*-\s*(\d{1,4})\s*$/.exec(options.frames ?? '') ?? [];
  return first ? Math.max(1, Number(last) - Number(first) + 1) : 1;
}

/** The slots that are out of range or taken twice, when the models have `counts` pieces each. */
export function slotMistakes(
  models: readonly ProjectModel[],
  counts: readonly number[],
  target: Target,
  paths: ProjectPaths,
): VoxtoolError[] {
  const { def, hasFilters, title, tileLimit } = PORT_FACTS[target];
  const mistakes: VoxtoolError[] = [];
  const owners = new Map<string, { model: ProjectModel; count: number }>();
  for (const [at, model] of models.entries()) {
    const count = counts[at];
    const line = lineOfSlots(model);
    const excess = rangeMistake(model, count, target);
    if (excess) {
      mistakes.push(new VoxtoolError('limit', excess.message, { hint: excess.hint, line }));
      continue;
    }
    const own = takenSlots(model, count);
    if (viewCount(model) > 1 && tileLimit > 0 && new Set(own).size < own.length) {
      const hint = 'Give only the first tile, and steps that leave room for every frame and view.';
      const twice = own.find((slot, place) => own.indexOf(slot) < place);
      mistakes.push(new VoxtoolError('conflict', `two of its frames or views fall on tile ${twice}`, { hint, line }));
      continue;
    }
    let clash: string | undefined;
    // Groups and conditions each have the tiles to themselves.
    const scope = JSON.stringify(def || hasFilters ? [model.group, (def?.hasConditions && model.ifMatch) || null] : []);
    for (const slot of own) {
      const owner = owners.get(scope + slot);
      if (owner)
        clash ??= `${slotInWords(slot)} is used twice: ${describeOwner(owner.model, owner.count, lineInWords(paths, lineOfSlots(owner.model), line))} has it too`;
      else owners.set(scope + slot, { model, count });
    }
    const hint =
      model.ifMatch && !def?.hasConditions
        ? `${title} has no if-match. Put one of them in an add-on's group, or skip it under [model.${target}].`
        : `Give one of them another ${tileLimit > 0 ? 'tile' : 'sprite or frame'}.`;
    if (clash) mistakes.push(new VoxtoolError('conflict', clash, { hint, line }));
  }
  return mistakes;
}

function takenSlots(model: ProjectModel, count: number): Slot[] {
  const slots = Array.from({ length: count }, (_, index) => slotsOfPiece(model, index, count)).flat();
  return slots.flatMap<Slot>((slot) => (typeof slot === 'string' ? framesOfSprite(slot) : slot));
}

/** The frames that a sprite's name stands for: one, or all if it has no letter. */
export function framesOfSprite(sprite: string): string[] {
  return sprite.length === 4 ? [...FRAME_LETTERS].map((letter) => sprite + letter) : [sprite];
}

function rangeMistake(
  model: ProjectModel,
  count: number,
  target: Target,
): { message: string; hint: string } | undefined {
  const last = lastTile(target);
  for (const slot of model.slots) {
    const run = `${count} frames or parts from ${slotInWords(slot)}`;
    if (typeof slot === 'string') {
      if (firstFrame(slot) + count <= FRAME_LETTERS.length) continue;
      return {
        message: `${run} run past the 29 frames of a sprite`,
        hint: 'Share the frames out over several sprites.',
      };
    }
    const reach = Math.max(...tileOffsets(model, count - 1, count));
    if (slot >= 0 && slot + reach <= last) continue;
    const pieces = count > 1 ? run : `the views of tile ${slot}`;
    const message = reach > 0 ? `${pieces} run out of range` : `tile ${slot} is out of range`;
    const owners = last < lastTile() ? `${PORT_FACTS[target].title} games` : 'ports';
    return { message, hint: `The ${owners} have tiles 0 to ${last}.` };
  }
  if (!model.animation || count <= LONGEST_ANIMATION) return undefined;
  return { message: `a tile cannot animate ${count} frames`, hint: `Use at most ${LONGEST_ANIMATION}.` };
}

function describeOwner(model: ProjectModel, count: number, place: string): string {
  const views = viewCount(model) > 1 ? [`${viewCount(model)} views`] : [];
  const has = [...(count > 1 ? [`${count} frames or parts`] : []), ...views].join(' in ');
  const pieces = has && `, with its ${has},`;
  return `${baseName(model.source) || 'the model'} on ${place}${pieces}`;
}

const firstFrame = (sprite: string): number => FRAME_LETTERS.indexOf(sprite[4] ?? 'A');
const lineOfSlots = ({ lines, line }: ProjectModel): number => lines.tile ?? lines.sprite ?? line;

/** A slot in words. */
export const slotInWords = (slot: Slot): string => `${typeof slot === 'number' ? 'tile' : 'sprite'} ${slot}`;

/** `slots` with each long run of tiles as one range, such as "500-503". */
export function inRanges(slots: readonly Slot[]): Slot[] {
  return runsOf(slots, SHORTEST_RANGE).map((run) => (run.length > 1 ? `${run[0]}-${run.at(-1)}` : run[0]));
}
