import { sameNumbers } from '../../../core/lists.js';
import { TRANSPARENT_INDEX } from '../../../core/palette.js';
import type { CarvePicture } from './views.js';

/** How many pixels are opaque. */
export function areaOf({ indices }: CarvePicture): number {
  let area = 0;
  for (let at = 0; at < indices.length; at++) if (indices[at] !== TRANSPARENT_INDEX) area++;
  return area;
}

/** Whether two pictures have the same pixels. */
export function isSame(a: CarvePicture, b: CarvePicture): boolean {
  return a.width === b.width && sameNumbers(a.indices, b.indices);
}

/** A picture without its empty margins. */
export function trimmed({ width, height, indices, origin }: CarvePicture): CarvePicture {
  let [left, right, top, bottom] = [width, 0, height, 0];
  for (let row = 0; row < height; row++) {
    const [first, end] = spanOfRow({ width, height, indices }, row);
    if (first >= end) continue;
    [left, right, top, bottom] = [Math.min(left, first), Math.max(right, end), Math.min(top, row), row + 1];
  }
  const part = blankPicture(right - left, bottom - top);
  paste({ width, height, indices }, part, -left, -top);
  return { ...part, origin: origin && [origin[0] - left, origin[1] - top] };
}

/** The first opaque pixel of a row, and the one after the last. They are equal if it has none. */
export function spanOfRow({ width, indices }: CarvePicture, row: number): [first: number, end: number] {
  let [first, end] = [0, width];
  while (first < end && indices[row * width + first] === TRANSPARENT_INDEX) first++;
  while (first < end && indices[row * width + end - 1] === TRANSPARENT_INDEX) end--;
  return [first, end];
}

/** A picture that is all transparent. */
export function blankPicture(width: number, height: number): CarvePicture {
  return { width, height, indices: new Uint8Array(width * height).fill(TRANSPARENT_INDEX) };
}

/** Draws as much of `picture` as fits into the holes of `canvas`, with its top left corner at `left`, `top`. */
export function paste(picture: CarvePicture, canvas: CarvePicture, left: number, top: number): void {
  const [first, end] = [Math.max(0, left), Math.min(canvas.width, left + picture.width)];
  for (let row = Math.max(0, top); row < Math.min(canvas.height, top + picture.height); row++) {
    const from = (row - top) * picture.width - left;
    for (let column = first, at = row * canvas.width + first; column < end; column++, at++) {
      if (canvas.indices[at] === TRANSPARENT_INDEX) canvas.indices[at] = picture.indices[from + column];
    }
  }
}

/** A picture with rows repeated or left out, evenly, until it has `rows`. */
export function stretched({ width, height, indices, origin }: CarvePicture, rows: number): CarvePicture {
  const tall = blankPicture(width, rows);
  for (let row = 0; row < rows; row++) {
    const start = width * Math.floor(((row + 0.5) * height) / rows);
    tall.indices.set(indices.subarray(start, start + width), row * width);
  }
  return { ...tall, origin: origin && [origin[0], Math.round((origin[1] * rows) / height)] };
}
