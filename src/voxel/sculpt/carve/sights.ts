// Opposite views have the same outline, mirrored. So each pair is laid together, and what one lacks the other makes good.

import { TRANSPARENT_INDEX } from '../../../core/palette.js';
import { blankPicture, isSame, mirrored, type Pixels, paste, trimmed } from '../pixels.js';
import { climb } from './climb.js';
import { bestShifts, sheared } from './shear.js';
import { type CarveView, yawOf } from './views.js';

/** A view within the outline of its line of sight. */
export interface Member {
  /** Mirrored, if it is seen from the far end of the line. */
  picture: Pixels;
  isMirrored: boolean;
  /** It is only another view's mirror image, which is wrong for a figure in mid-stride. So it gives colours and no outline. */
  isStandIn: boolean;
  /** Where the picture's top left corner lies in the outline. */
  corner: readonly [number, number];
}

/** All that is seen along one line, in either direction. Its pixels are those of the first member that has one there. */
export interface Sight extends Pixels {
  /** From 0 up to 180. */
  yaw: number;
  isFromTop: boolean;
  members: Member[];
}

/** The lines of sight of some views, cropped to what they show. If `isFreehand`, opposite views are fitted row by row. */
export function sightsOf(views: readonly CarveView[], isFreehand = false): Sight[] {
  const lineOf = (view: CarveView): number => (view.from === 'top' ? 180 : yawOf(view) % 180);
  const lines = [...new Set(views.map(lineOf))].sort((a, b) => a - b);
  return lines.map((line) => {
    const seen = views.filter((view) => lineOf(view) === line).sort((a, b) => yawOf(a) - yawOf(b));
    const pictures = seen.map((view) => trimmed(yawOf(view) < 180 ? view : mirrored(view)));
    const members = pictures.map((picture, at) => ({
      picture,
      isMirrored: yawOf(seen[at]) >= 180,
      isStandIn: at > 0 && views.some((view) => isMirrorOf(view, seen[at])),
      corner: at === 0 ? ([0, 0] as const) : bestCorner(picture, pictures[0]),
    }));
    return {
      yaw: line % 180,
      isFromTop: line === 180,
      ...merged(
        isFreehand
          ? members.map((member, at) => (at === 0 || member.isStandIn ? member : fittedTo(pictures[0], member)))
          : members,
      ),
    };
  });
}

/** Whether `far` is only `near` the other way round, as three views of a set of five are. */
function isMirrorOf(near: CarveView, far: CarveView): boolean {
  return near !== far && yawOf(near) + yawOf(far) === 360 && isSame(trimmed(near), trimmed(mirrored(far)));
}

/** Where `picture` overlaps `base` most. Either may have lost an edge, so the search starts from the best of all four. */
function bestCorner(picture: Pixels, base: Pixels): readonly [number, number] {
  const [across, down] = [base.width - picture.width, base.height - picture.height];
  const starts = [
    [across >> 1, down],
    [0, 0],
    [0, down],
    [across, 0],
    [across, down],
  ];
  const [left, top] = climb(starts, [1], ([x, y]) => -overlaps(picture, base, x, y).reduce((a, b) => a + b));
  return [left, top];
}

/** A member with each row where it overlaps `base` most. */
function fittedTo(base: Pixels, member: Member): Member {
  const [left, top] = member.corner;
  const shifts = bestShifts(member.picture.height, (shift) =>
    overlaps(member.picture, base, left + shift, top).map((count) => -count),
  );
  const margin = Math.max(...shifts.map(Math.abs));
  return { ...member, picture: sheared(member.picture, shifts, margin), corner: [left - margin, top] };
}

/** For each row of `picture`, how many of its pixels lie on those of `base`. */
function overlaps(picture: Pixels, base: Pixels, left: number, top: number): Int32Array {
  const [first, end] = [Math.max(0, left), Math.min(base.width, left + picture.width)];
  const [own, under] = [picture.indices, base.indices];
  const counts = new Int32Array(picture.height);
  for (let row = Math.max(0, top); row < Math.min(base.height, top + picture.height); row++) {
    const from = (row - top) * picture.width - left;
    for (let column = first, at = row * base.width + first; column < end; column++, at++) {
      if (under[at] !== TRANSPARENT_INDEX && own[from + column] !== TRANSPARENT_INDEX) counts[row - top]++;
    }
  }
  return counts;
}

const isDrawn = ({ isStandIn }: Member): boolean => !isStandIn;

/** One picture that holds all the members but stand-ins. Its origin is the mean of theirs, if they all have one. */
function merged(loose: readonly Member[]): Pixels & { members: Member[] } {
  const [left, top] = [0, 1].map((axis) => Math.min(...loose.filter(isDrawn).map(({ corner }) => corner[axis])));
  const members = loose.map(
    (member): Member => ({ ...member, corner: [member.corner[0] - left, member.corner[1] - top] }),
  );
  const drawn = members.filter(isDrawn);
  const canvas = blankPicture(
    Math.max(...drawn.map(({ picture, corner }) => corner[0] + picture.width)),
    Math.max(...drawn.map(({ picture, corner }) => corner[1] + picture.height)),
  );
  for (const { picture, corner } of drawn) paste(picture, canvas, ...corner);
  const origins = originsOf(members);
  if (origins.length < drawn.length) return { ...canvas, members };
  const mean = (axis: number): number => origins.reduce((sum, origin) => sum + origin[axis], 0) / origins.length;
  return { ...canvas, members, origin: [mean(0), mean(1)] };
}

/** Where in the outline each member that has offsets puts the origin. */
export function originsOf(members: readonly Member[]): number[][] {
  return members
    .filter(isDrawn)
    .flatMap(({ picture: { origin }, corner }) => (origin ? [[corner[0] + origin[0], corner[1] + origin[1]]] : []));
}
