// Warnings about models that will not show, or not stand, as their author is likely to expect.

import { VIEW_COUNTS } from '../../core/tile.js';
import { GAME_FACTS } from '../../ports/games.js';
import { PORT_FACTS, reserveInWords, scaleIn } from '../../ports/index.js';
import { dropBelowTile, standingHeight, standsAs, standsOnPivot, VISIBLE_PIXELS } from '../../ports/placement.js';
import { slotInWords, slotsOfPiece } from '../project/slots.js';
import { viewCount } from '../project/views.js';
import { type BuiltModel, type Note, piecesOf, type TargetInput } from '../targets/target.js';

/** What to tell the user of the way in which a target's models will stand. */
export function standingNotes(input: TargetInput): Note[] {
  return input.models.flatMap((model) => [
    ...pivotNotes(model, input),
    ...partNotes(model, input),
    ...scaleNotes(model, input),
    ...piecesOf([model]).flatMap(({ slots }) =>
      slots.flatMap((slot) => (typeof slot === 'number' ? tileNotes(model, slot, input) : [])),
    ),
  ]);
}

function pivotNotes(model: BuiltModel, { project, target, gameTiles }: TargetInput): Note[] {
  const { made, options, slots } = model;
  const [piece] = made.pieces;
  const line = model.lines.pivot ?? model.line;
  const centred = GAME_FACTS[project.game].centresSprites === true;
  // A KPF has pivots of its own.
  if (PORT_FACTS[target].packaging === 'kpf') return [];
  // A clip stands on its figure's floor, whatever its own box is, unless the game sets it down by another picture.
  if (made.clip && !options.pivot && (model.fallback || !centred)) return [];
  // Numbers are meant as they stand, and so is the pivot of a voxel file made for Build.
  if (typeof options.pivot === 'object' || options.pivot === 'tile' || piece.place) return [];
  const height = standingHeight(piece, standsAs(target)) / piece.size[2];
  if (standsOnPivot(target)) {
    const message = `${PORT_FACTS[target].title} puts the pivot on the floor, so the model is partly buried; pivot = "feet" stands it up`;
    return height < -1 / 4 && !options.asIs ? [{ message, line }] : [];
  }
  if (options.pivot && options.pivot !== 'center' && height > 1 / 4) {
    return [{ message: 'in Build a pivot this low makes the model float; pivot = "center" sets it down', line }];
  }
  const tile = gameTiles?.get(Number(slots[0]));
  if (!tile || !made.isMesh || options.pivot) return [];
  const drop = Math.round(
    dropBelowTile(piece, standsAs(target), { tile, centred, scale: scaleIn(target, model.drawScale) }),
  );
  if (Math.abs(drop) < VISIBLE_PIXELS) return [];
  const gap = `${Math.abs(drop)} pixels ${drop > 0 ? 'lower' : 'higher'}`;
  const remedy = made.clip ? 'fallback = true' : 'pivot = "tile"';
  return [{ message: `in the game's maps it stands ${gap} than tile ${slots[0]}; ${remedy} lines them up`, line }];
}

/** Clips of one figure that ask for one size, and get two because they show other parts. */
function scaleNotes({ source, options, drawScale, made, line }: BuiltModel, { models }: TargetInput): Note[] {
  if (made.voxelsPerUnit === undefined) return [];
  const first = models.find(
    (other) =>
      other.source === source &&
      other.made.clip &&
      other.drawScale === drawScale &&
      (['size', 'height', 'scale', 'aspect', 'up'] as const).every((key) => other.options[key] === options[key]),
  );
  const usual = first?.made.voxelsPerUnit ?? made.voxelsPerUnit;
  const percent = Math.round(100 * (made.voxelsPerUnit / usual - 1));
  if (percent === 0) return [];
  const gap = `${Math.abs(percent)}% ${percent > 0 ? 'larger' : 'smaller'} than in "${first?.made.clip?.name}"`;
  const message = `with these parts the figure is ${gap}; give both scale = ${Number(usual.toPrecision(4))} instead of a size`;
  return [{ message, line }];
}

function partNotes(model: BuiltModel, { project, target }: TargetInput): Note[] {
  const { pieces } = model.made;
  if (!pieces[0].place) return [];
  const parts = pieces.map(({ place }, index) => {
    const drop = (GAME_FACTS[project.game].centresSprites ? place?.centredDrop : place?.drop) ?? 0;
    const pixels = drop * scaleIn(target, model.drawScale);
    const shift = drop === 0 ? '' : ` (${Math.abs(pixels)} pixels ${drop > 0 ? 'lower' : 'higher'})`;
    return slotInWords(slotsOfPiece(model, index, pieces.length)[0]) + shift;
  });
  const message = `it is cut into ${pieces.length} parts for ${target}; place these on one spot: ${parts.join(', ')}`;
  return [{ message, line: model.lines.split }];
}

function tileNotes(model: BuiltModel, number: number, input: TargetInput): Note[] {
  const { project, target, gameTiles } = input;
  const tile = gameTiles?.get(number);
  const at = (message: string): Note[] => [{ message, line: model.lines.tile }];
  const reserve = reserveInWords(number, project.game, target);
  if (reserve) return at(`${reserve}; use another tile`);
  if (gameTiles && !tile && !model.fallback) {
    return at('the game has no picture for this tile, and a sprite without one may not show; set fallback = true');
  }
  const views = PORT_FACTS[target].switchesViews && tile && VIEW_COUNTS[tile.view];
  if (views && viewCount(model) === 1 && !input.models.some(({ slots }) => slots.includes(number + 1))) {
    const range = `tile = "${number}-${number + views - 1}" under [model.${target}]`;
    return at(`${PORT_FACTS[target].title} shows another tile from each side; write ${range}`);
  }
  const keepsViewType = GAME_FACTS[project.game].ownVoxels === 'view-type' && PORT_FACTS[target].packaging !== 'patch';
  const keepsSpinning = keepsViewType && tile?.view === 'spin';
  return keepsSpinning && model.spin === false ? at("the game's tile spins by itself, and goes on doing so") : [];
}
