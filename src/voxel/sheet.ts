// A contact sheet: a card for each model, with its picture above its name, size and pivot.
import { type Bitmap, checkBitmapSize } from '../core/bitmap.js';
import { formatSize } from '../core/vec.js';
import type { VoxelModel } from '../core/voxel-model.js';
import { drawText, LETTER_STEP } from './font.js';
import { drawPortrait } from './portrait.js';

/** In pixels. */
const [MARGIN, PICTURE_WIDTH, PICTURE_HEIGHT, LINE_STEP, GAP] = [6, 144, 128, 10, 2];
const CARD_WIDTH = PICTURE_WIDTH + 2 * MARGIN;
const LABEL_TOP = PICTURE_HEIGHT + 2 * MARGIN;
const CARD_HEIGHT = LABEL_TOP + 3 * LINE_STEP + MARGIN + 1;
const LETTERS_IN_LINE = PICTURE_WIDTH / LETTER_STEP;
/** Small models are not blown up further, so that they still look small. */
const LARGEST_SCALE = 4;

/** The grounds and the inks of a sheet. */
export const SHEET_COLOURS = {
  paper: [16, 18, 22],
  backdrop: [88, 96, 108],
  label: [36, 40, 48],
  name: [255, 255, 255],
  fact: [168, 178, 192],
} as const;
const { paper: PAPER, backdrop: BACKDROP, label: LABEL, name: NAME_INK, fact: FACT_INK } = SHEET_COLOURS;

/** The card of one model. A `flat` one is unlit, as in the game. */
export function renderCard(model: VoxelModel, name: string, { flat }: { flat?: boolean } = {}): Bitmap {
  const card = filled(CARD_WIDTH, CARD_HEIGHT, LABEL);
  paste(card, filled(CARD_WIDTH, LABEL_TOP, BACKDROP), 0, 0);
  drawPortrait(card, model, {
    middle: [CARD_WIDTH / 2, LABEL_TOP / 2],
    room: [PICTURE_WIDTH, PICTURE_HEIGHT],
    largestScale: LARGEST_SCALE,
    flat,
  });
  const pivot = model.pivot.map((part) => Math.round(100 * part) / 100);
  const shortName = name.length > LETTERS_IN_LINE ? `…${name.slice(1 - LETTERS_IN_LINE)}` : name;
  const pivotLines = [`pivot ${pivot.join(', ')}`, `pivot ${pivot.join(' ')}`];
  const pivotLine = pivotLines.find(({ length }) => length <= LETTERS_IN_LINE) ?? pivot.join(' ');
  for (const [line, text] of [shortName, `size  ${formatSize(model.size)}`, pivotLine].entries()) {
    drawText(card, text, [MARGIN, LABEL_TOP + MARGIN - 1 + line * LINE_STEP], line === 0 ? NAME_INK : FACT_INK);
  }
  return card;
}

/** The cards in rows, in a picture that is a little wider than tall. */
export function layOutSheet(cards: readonly Bitmap[]): Bitmap {
  const rows = Math.round(Math.sqrt(cards.length / 1.6));
  return inColumns(cards, Math.ceil(cards.length / rows), GAP);
}

/** Cards of one size, row by row, with `gap` pixels between and around them. */
export function inColumns(cards: readonly Bitmap[], columns: number, gap: number): Bitmap {
  const [across, down] = [cards[0].width + gap, cards[0].height + gap];
  const sheet = filled(columns * across + gap, Math.ceil(cards.length / columns) * down + gap, PAPER);
  for (const [i, card] of cards.entries()) {
    paste(sheet, card, gap + (i % columns) * across, gap + Math.floor(i / columns) * down);
  }
  return sheet;
}

/** A picture of one colour. */
export function filled(width: number, height: number, colour: readonly number[]): Bitmap {
  checkBitmapSize(width, height);
  const [pixel] = new Uint32Array(Uint8Array.of(...colour, 255).buffer);
  return { width, height, rgba: new Uint8Array(new Uint32Array(width * height).fill(pixel).buffer) };
}

/** Copies a picture into another, inside which it must lie. */
export function paste(onto: Bitmap, { width, height, rgba }: Bitmap, x: number, y: number): void {
  for (let row = 0; row < height; row++) {
    onto.rgba.set(rgba.subarray(4 * row * width, 4 * (row + 1) * width), 4 * ((y + row) * onto.width + x));
  }
}
