// Pictures as palette indices, as all the shapes take them.

import { sameNumbers } from '../../core/lists.js';
import { TRANSPARENT_INDEX } from '../../core/palette.js';

/** A picture of the figure, at one pixel to the voxel. */
export interface Pixels {
  width: number;
  height: number;
  /** Row by row. 255 is transparent. */
  indices: Uint8Array;
  /** Where the sprite's own position lies, in pixels from the top left corner. It is absent without offsets. */
  origin?: readonly [number, number];
}

/** How many pixels are opaque. */
export function areaOf({ indices }: Pixels): number {
  let area = 0;
  for (let at = 0; at < indices.length; at++) if (indices[at] !== TRANSPARENT_INDEX) area++;
  return area;
}

/** Whether two pictures have the same pixels. */
export function isSame(a: Pixels, b: Pixels): boolean {
  return a.width === b.width && sameNumbers(a.indices, b.indices);
}

/** The box around what is drawn. Its right and bottom lie past that, or before its left and top if nothing is. */
export function figureBox(picture: Pixels): Record<'left' | 'right' | 'top' | 'bottom', number> {
  let [left, right, top, bottom] = [picture.width, 0, picture.height, 0];
  for (let row = 0; row < picture.height; row++) {
    const [first, end] = spanOfRow(picture, row);
    if (first >= end) continue;
    [left, right, top, bottom] = [Math.min(left, first), Math.max(right, end), Math.min(top, row), row + 1];
  }
  return { left, right, top, bottom };
}

/** The width and height of that box. Both are 0 if nothing is drawn. */
export function figureSize(picture: Pixels): [number, number] {
  const { left, right, top, bottom } = figureBox(picture);
  return [Math.max(0, right - left), Math.max(0, bottom - top)];
}

/** A picture without its empty margins. */
export function trimmed(picture: Pixels): Pixels {
  const { left, right, top, bottom } = figureBox(picture);
  const { origin } = picture;
  const part = blankPicture(right - left, bottom - top);
  paste(picture, part, -left, -top);
  return { ...part, origin: origin && [origin[0] - left, origin[1] - top] };
}

/** The first opaque pixel of a row, and the one after the last. They are equal if it has none. */
export function spanOfRow({ width, indices }: Pixels, row: number): [first: number, end: number] {
  let [first, end] = [0, width];
  while (first < end && indices[row * width + first] === TRANSPARENT_INDEX) first++;
  while (first < end && indices[row * width + end - 1] === TRANSPARENT_INDEX) end--;
  return [first, end];
}

/** A picture that is all transparent. */
export function blankPicture(width: number, height: number): Pixels {
  return { width, height, indices: new Uint8Array(width * height).fill(TRANSPARENT_INDEX) };
}

/** Draws as much of `picture` as fits into the holes of `canvas`, with its top left corner at `left`, `top`. */
export function paste(picture: Pixels, canvas: Pixels, left: number, top: number): void {
  const [first, end] = [Math.max(0, left), Math.min(canvas.width, left + picture.width)];
  for (let row = Math.max(0, top); row < Math.min(canvas.height, top + picture.height); row++) {
    const from = (row - top) * picture.width - left;
    for (let column = first, at = row * canvas.width + first; column < end; column++, at++) {
      if (canvas.indices[at] === TRANSPARENT_INDEX) canvas.indices[at] = picture.indices[from + column];
    }
  }
}

/** A picture with rows repeated or left out, evenly, until it has `rows`. */
export function stretched({ width, height, indices, origin }: Pixels, rows: number): Pixels {
  const tall = blankPicture(width, rows);
  for (let row = 0; row < rows; row++) {
    const start = width * Math.floor(((row + 0.5) * height) / rows);
    tall.indices.set(indices.subarray(start, start + width), row * width);
  }
  return { ...tall, origin: origin && [origin[0], Math.round((origin[1] * rows) / height)] };
}

/** A picture with left and right exchanged. */
export function mirrored({ width, height, indices, origin }: Pixels): Pixels {
  const flipped = indices.slice();
  for (let row = 0; row < height; row++) flipped.subarray(row * width, (row + 1) * width).reverse();
  return { width, height, indices: flipped, origin: origin && [width - origin[0], origin[1]] };
}
