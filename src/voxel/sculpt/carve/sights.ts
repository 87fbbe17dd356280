// Opposite views have the same outline, mirrored. So each pair is laid together, and what one lacks the other makes good.

import { TRANSPARENT_INDEX } from '../../../core/palette.js';
import { climb } from './climb.js';
import { type CarvePicture, type CarveView, mirrored, yawOf } from './views.js';

/** A view within the outline of its line of sight. */
export interface Member {
  /** Mirrored, if it is seen from the far end of the line. */
  picture: CarvePicture;
  isMirrored: boolean;
  /** Where the picture's top left corner lies in the outline. */
  corner: readonly [number, number];
}

/** All that is seen along one line, in either direction. Its pixels are those of the first member that has one there. */
export interface Sight extends CarvePicture {
  /** From 0 up to 180. */
  yaw: number;
  isFromTop: boolean;
  members: Member[];
}

/** The lines of sight of some views, cropped to what they show. */
export function sightsOf(views: readonly CarveView[]): Sight[] {
  const lineOf = (view: CarveView): number => (view.from === 'top' ? 180 : yawOf(view) % 180);
  const lines = [...new Set(views.map(lineOf))].sort((a, b) => a - b);
  return lines.map((line) => {
    const seen = views.filter((view) => lineOf(view) === line).sort((a, b) => yawOf(a) - yawOf(b));
    const pictures = seen.map((view) => trimmed(yawOf(view) < 180 ? view : mirrored(view)));
    const members = pictures.map((picture, at) => ({
      picture,
      isMirrored: yawOf(seen[at]) >= 180,
      corner: at === 0 ? ([0, 0] as const) : bestCorner(picture, pictures[0]),
    }));
    return { yaw: line % 180, isFromTop: line === 180, ...merged(members) };
  });
}

/** A picture without its empty margins. */
function trimmed({ width, height, indices, origin }: CarvePicture): CarvePicture {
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

/** Where `picture` overlaps `base` most. Either may have lost an edge, so the search starts from the best of all four. */
function bestCorner(picture: CarvePicture, base: CarvePicture): readonly [number, number] {
  const [across, down] = [base.width - picture.width, base.height - picture.height];
  const starts = [
    [across >> 1, down],
    [0, 0],
    [0, down],
    [across, 0],
    [across, down],
  ];
  const [left, top] = climb(starts, [1], ([x, y]) => -overlap(picture, base, x, y));
  return [left, top];
}

function overlap(picture: CarvePicture, base: CarvePicture, left: number, top: number): number {
  const [first, end] = [Math.max(0, left), Math.min(base.width, left + picture.width)];
  const [own, under] = [picture.indices, base.indices];
  let count = 0;
  for (let row = Math.max(0, top); row < Math.min(base.height, top + picture.height); row++) {
    const from = (row - top) * picture.width - left;
    for (let column = first, at = row * base.width + first; column < end; column++, at++) {
      if (under[at] !== TRANSPARENT_INDEX && own[from + column] !== TRANSPARENT_INDEX) count++;
    }
  }
  return count;
}

/** One picture that holds all the members. Its origin is the mean of theirs, if they all have one. */
function merged(loose: readonly Member[]): CarvePicture & { members: Member[] } {
  const [left, top] = [0, 1].map((axis) => Math.min(...loose.map(({ corner }) => corner[axis])));
  const members = loose.map(
    (member): Member => ({ ...member, corner: [member.corner[0] - left, member.corner[1] - top] }),
  );
  const canvas = blankPicture(
    Math.max(...members.map(({ picture, corner }) => corner[0] + picture.width)),
    Math.max(...members.map(({ picture, corner }) => corner[1] + picture.height)),
  );
  for (const { picture, corner } of members) paste(picture, canvas, ...corner);
  const origins = originsOf(members);
  if (origins.length < members.length) return { ...canvas, members };
  const mean = (axis: number): number => origins.reduce((sum, origin) => sum + origin[axis], 0) / origins.length;
  return { ...canvas, members, origin: [mean(0), mean(1)] };
}

/** Where in the outline each member that has offsets puts the origin. */
export function originsOf(members: readonly Member[]): number[][] {
  return members.flatMap(({ picture: { origin }, corner }) =>
    origin ? [[corner[0] + origin[0], corner[1] + origin[1]]] : [],
  );
}
