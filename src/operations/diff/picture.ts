// A comparison as a card: before, after and the changes, at one scale and as they stand in the game.

import type { Bitmap } from '../../core/bitmap.js';
import { type IndexedModel, pickVoxels } from '../../core/voxel-model.js';
import { CHANGE } from '../../voxel/diff.js';
import { drawText, LETTER_STEP } from '../../voxel/font.js';
import { canvasAround, extentOf, extentOfAll, renderModel, type View } from '../../voxel/render.js';
import { filled, inColumns, paste, SHEET_COLOURS } from '../../voxel/sheet.js';
import { FIRST_GREY, type Figures } from './figures.js';
import { MARKS, type Phrase } from './wording.js';

/** In pixels. */
const [PANEL, MARGIN, GAP, LINE_STEP, RING] = [208, 8, 2, 11, 7];
const HEAD = 2 * LINE_STEP + MARGIN + 3;
const LARGEST_SCALE = 16;

/** The most cards that are shown from two sides, and the most on one sheet. */
export const [MOST_WIDE_CARDS, CARDS_ON_SHEET] = [8, 60];

/** From where a model may be seen. The first is preferred. */
const SIDES = [
  { name: 'front', yaw: 25, pitch: 20 },
  { name: 'back', yaw: 205, pitch: 20 },
  { name: 'left', yaw: -65, pitch: 20 },
  { name: 'right', yaw: 115, pitch: 20 },
  { name: 'below', yaw: -25, pitch: -50 },
  { name: 'behind, below', yaw: 155, pitch: -50 },
];
type Side = (typeof SIDES)[number];

/** A later side must show this many times the changes of an earlier one to be chosen in its place. */
const PREFERENCE = 2;

/** Up to so many changed voxels would be overlooked, so each gets a ring. */
const MOST_RINGS = 12;

/** The brightness of faces along x, y and z. Only the changes are lit, since grey would show no form. */
const FACE_SHADE = [0.72, 0.88, 1];

/** The card of one model, from as many `sides` as are asked for: those that show the most of what changed. */
export function drawCard(name: string, phrases: readonly Phrase[], figures: Figures, sides: number): Bitmap {
  const card = drawHead(name, phrases, 3 * sides, HEAD + PANEL);
  const { before, after, changes } = figures;
  if (changes.cells.length === 0) return card;
  // Of a model that is new or gone there is nothing to mark, so it is shown from more sides.
  const panels =
    before && after
      ? bestSides(changes, sides).flatMap((side) => comparingPanels(before, after, changes, side))
      : SIDES.slice(0, 3 * sides).map((side) => plainPanel(after ?? before ?? changes, side));
  for (const [place, panel] of panels.entries()) paste(card, panel, place * (PANEL + GAP), HEAD);
  return card;
}

/** A view, and the pixel of a panel at which the sprite's position lies. */
type Framing = View & { pivot: readonly [number, number] };

function framingOf(models: readonly IndexedModel[], side: Side): Framing {
  const { left, right, top, bottom } = extentOfAll(models, { ...side, scale: 1 });
  const room = PANEL - 2 * MARGIN;
  const scale = Math.min(LARGEST_SCALE, room / (right - left), (room - LINE_STEP) / (bottom - top));
  return {
    ...side,
    scale,
    pivot: [(PANEL - scale * (left + right)) / 2, (PANEL + LINE_STEP - scale * (top + bottom)) / 2],
  };
}

function comparingPanels(before: IndexedModel, after: IndexedModel, changes: IndexedModel, side: Side): Bitmap[] {
  const framing = framingOf([before, after, changes], side);
  return [
    plainPanel(before, side, `before, from ${side.name}`, framing),
    plainPanel(after, side, 'after', framing),
    changesPanel(changes, framing),
  ];
}

/** A model as the game draws it, over lines through the sprite's position against which a move shows. */
function plainPanel(
  model: IndexedModel,
  side: Side,
  label = `from ${side.name}`,
  framing = framingOf([model], side),
): Bitmap {
  const panel = filled(PANEL, PANEL, SHEET_COLOURS.backdrop);
  const [x, y] = framing.pivot.map(Math.round);
  for (let along = 0; along < PANEL; along++) {
    plot(panel, along, y, SHEET_COLOURS.fact);
    if (along > LINE_STEP + MARGIN) plot(panel, x, along, SHEET_COLOURS.fact);
  }
  drawModel(panel, model, framing, [1, 1, 1]);
  drawText(panel, label, [5, 5], SHEET_COLOURS.name);
  return panel;
}

function changesPanel(changes: IndexedModel, framing: Framing): Bitmap {
  const panel = filled(PANEL, PANEL, SHEET_COLOURS.paper);
  drawModel(panel, changes, framing, FACE_SHADE);
  const marked = markedVoxels(changes);
  for (const voxel of marked.length <= MOST_RINGS ? marked : []) {
    const { left, right, top, bottom } = extentOf(pickVoxels(changes, Uint32Array.of(voxel)), [framing]);
    const [x, y] = [framing.pivot[0] + (left + right) / 2, framing.pivot[1] + (top + bottom) / 2];
    const colour = Object.values(MARKS)[changes.indexed.indices[voxel] - CHANGE.added];
    const radius = framing.scale + RING;
    for (let row = Math.floor(y - radius); row <= y + radius; row++) {
      for (let column = Math.floor(x - radius); column <= x + radius; column++) {
        const inside = radius - Math.sqrt((column + 0.5 - x) ** 2 + (row + 0.5 - y) ** 2);
        if (inside >= 0 && inside < 1.5) plot(panel, column, row, colour);
      }
    }
  }
  drawText(panel, marked.length > 0 ? 'changes' : 'the same voxels', [5, 5], SHEET_COLOURS.name);
  return panel;
}

function markedVoxels({ indexed: { indices } }: IndexedModel): number[] {
  return [...indices.keys()].filter((voxel) => indices[voxel] < FIRST_GREY);
}

function plot({ rgba }: Bitmap, x: number, y: number, colour: readonly number[]): void {
  if (Math.min(x, y) >= 0 && Math.max(x, y) < PANEL) rgba.set(colour, 4 * (y * PANEL + x));
}

/** A card that has only words. */
export const drawNotice = (title: string, phrases: readonly Phrase[]): Bitmap => drawHead(title, phrases, 3, HEAD);

/** Cards of one size in one picture. Narrow ones stand in columns. */
export function layOutCards(cards: readonly Bitmap[]): Bitmap {
  return inColumns(cards, cards.length > MOST_WIDE_CARDS ? 3 : 1, MARGIN);
}

/** The counts are in the colours of their marks, and so are the legend. What has no room follows the name. */
function drawHead(name: string, phrases: readonly Phrase[], panels: number, height: number): Bitmap {
  const card = filled(panels * (PANEL + GAP) - GAP, height, SHEET_COLOURS.label);
  const shortName = name.length > 48 ? `…${name.slice(-47)}` : name;
  drawText(card, shortName, [MARGIN, MARGIN - 1], SHEET_COLOURS.name);
  const ends = [MARGIN + (shortName.length + 3) * LETTER_STEP, MARGIN];
  for (const { text, mark } of phrases) {
    const line = ends[1] + text.length * LETTER_STEP <= card.width ? 1 : 0;
    drawText(card, text, [ends[line], MARGIN - 1 + line * LINE_STEP], mark ? MARKS[mark] : SHEET_COLOURS.fact);
    ends[line] += (text.length + 3) * LETTER_STEP;
  }
  return card;
}

function drawModel({ rgba }: Bitmap, model: IndexedModel, framing: Framing, shades: readonly number[]): void {
  const { voxels, faces } = renderModel(model, framing, { width: PANEL, height: PANEL, pivot: framing.pivot });
  const { palette, indices } = model.indexed;
  for (let at = 0; at < voxels.length; at++) {
    if (voxels[at] < 0) continue;
    for (let part = 0; part < 3; part++) {
      rgba[4 * at + part] = shades[faces[at]] * palette.colours[3 * indices[voxels[at]] + part];
    }
  }
}

/** Each in turn shows the most changed voxels that those before it did not. */
function bestSides(changes: IndexedModel, count: number): Side[] {
  const { indices } = changes.indexed;
  const isMarked = (voxel: number): boolean => voxel >= 0 && indices[voxel] < FIRST_GREY;
  const marked = markedVoxels(changes).length;
  if (marked === 0 || marked > indices.length / 2) return SIDES.slice(0, count);
  let left = SIDES.map((side) => {
    const canvas = canvasAround(extentOf(changes, [{ ...side, scale: 1 }]));
    return { side, seen: new Set(renderModel(changes, { ...side, scale: 1 }, canvas).voxels.filter(isMarked)) };
  });
  return Array.from({ length: count }, () => {
    const best = left.reduce((chosen, other) => (other.seen.size > PREFERENCE * chosen.seen.size ? other : chosen));
    left = left.filter((other) => other !== best);
    for (const { seen } of left) for (const voxel of best.seen) seen.delete(voxel);
    return best.side;
  });
}
