// A contact sheet: a card for each model, with its picture above its name, size and pivot.
import { type Bitmap, checkBitmapSize } from '../core/bitmap.js';
import { lightToByte } from '../core/colour.js';
import { formatSize } from '../core/vec.js';
import { coloursOfIndices, type VoxelModel } from '../core/voxel-model.js';
import { drawText, LETTER_STEP } from './font.js';
import { canvasAround, extentOf, renderModel } from './render.js';

/** In pixels. */
const [MARGIN, PICTURE_WIDTH, PICTURE_HEIGHT, LINE_STEP, GAP] = [6, 144, 128, 10, 2];
const CARD_WIDTH = PICTURE_WIDTH + 2 * MARGIN;
const LABEL_TOP = PICTURE_HEIGHT + 2 * MARGIN;
const CARD_HEIGHT = LABEL_TOP + 3 * LINE_STEP + MARGIN + 1;
const LETTERS_IN_LINE = PICTURE_WIDTH / LETTER_STEP;
/** Small models are not blown up further, so that they still look small. */
const LARGEST_SCALE = 4;

const ANGLE = { yaw: 25, pitch: 20 };
/** The light on faces along x, y and z. A game lights them all alike, but a still picture needs the depth. */
const FACE_LIGHT = [0.62, 1, 1.2];
const [PAPER, BACKDROP, LABEL, NAME_INK, FACT_INK] = [
  [16, 18, 22],
  [88, 96, 108],
  [36, 40, 48],
  [255, 255, 255],
  [168, 178, 192],
];

/** The card of one model. */
export function renderCard(model: VoxelModel, name: string): Bitmap {
  const card = filled(CARD_WIDTH, CARD_HEIGHT, LABEL);
  paste(card, filled(CARD_WIDTH, LABEL_TOP, BACKDROP), 0, 0);
  if (model.cells.length > 0) drawModel(card, model);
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
  const columns = Math.ceil(cards.length / rows);
  const [across, down] = [CARD_WIDTH + GAP, CARD_HEIGHT + GAP];
  const sheet = filled(columns * across + GAP, Math.ceil(cards.length / columns) * down + GAP, PAPER);
  for (const [i, card] of cards.entries()) {
    paste(sheet, card, GAP + (i % columns) * across, GAP + Math.floor(i / columns) * down);
  }
  return sheet;
}

function drawModel(card: Bitmap, model: VoxelModel): void {
  const natural = extentOf(model, [{ ...ANGLE, scale: 1 }]);
  const fits = [PICTURE_WIDTH / (natural.right - natural.left), PICTURE_HEIGHT / (natural.bottom - natural.top)];
  const view = { ...ANGLE, scale: Math.min(LARGEST_SCALE, ...fits) };
  const canvas = canvasAround(extentOf(model, [view]));
  const { voxels, faces } = renderModel(model, view, canvas);
  const colours = model.indexed ? coloursOfIndices(model.indexed) : model.colours;
  const [left, top] = [(CARD_WIDTH - canvas.width) >> 1, (LABEL_TOP - canvas.height) >> 1];
  for (let at = 0; at < voxels.length; at++) {
    if (voxels[at] < 0) continue;
    const to = 4 * ((top + Math.floor(at / canvas.width)) * CARD_WIDTH + left + (at % canvas.width));
    for (let part = 0; part < 3; part++) {
      card.rgba[to + part] = lightToByte(colours[3 * voxels[at] + part] * FACE_LIGHT[faces[at]]);
    }
  }
}

function filled(width: number, height: number, colour: readonly number[]): Bitmap {
  checkBitmapSize(width, height);
  const [pixel] = new Uint32Array(Uint8Array.of(...colour, 255).buffer);
  return { width, height, rgba: new Uint8Array(new Uint32Array(width * height).fill(pixel).buffer) };
}

function paste(onto: Bitmap, { width, height, rgba }: Bitmap, x: number, y: number): void {
  for (let row = 0; row < height; row++) {
    onto.rgba.set(rgba.subarray(4 * row * width, 4 * (row + 1) * width), 4 * ((y + row) * onto.width + x));
  }
}
