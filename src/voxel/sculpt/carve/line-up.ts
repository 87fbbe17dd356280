// Real sprites are a pixel or two out of line, and their offsets may be missing or wrong. So the pictures themselves
// say where they belong, and the offsets are only a first guess.

import { inKernel } from '../../../core/kernel.js';
import { median } from '../../../core/lists.js';
import type { Palette } from '../../../core/palette.js';
import type { Vec3 } from '../../../core/vec.js';
import { spanOfRow } from '../pixels.js';
import { climb } from './climb.js';
import { topsOf } from './levels.js';
import { countUncovered, type Frame, type PlacedSight, putOutlineGrid } from './outlines.js';
import { originsOf, type Sight } from './sights.js';
import { cosSin } from './views.js';

/** What it costs to move a sight one pixel from where its offsets or its rows put it, in uncovered pixels to the level. */
const PULL_TO_OFFSETS = 0.4;
const PULL_TO_ROWS = 0.02;

/** Sights in line, a grid that holds all they could show, and the place of their origin if they have one. */
export interface LineUp {
  sights: PlacedSight[];
  frame: Frame;
  origin?: Vec3;
}

/** Finds where each sight lies, moving it by each of `steps` in turn. The upright ones come first, by yaw. */
export function lineUp(loose: readonly Sight[], palette: Palette, steps: readonly number[]): LineUp {
  const tops = topsOf(
    loose.filter(({ isFromTop }) => !isFromTop),
    palette,
  );
  const centred = loose.map(
    (sight, at): PlacedSight => ({
      ...sight,
      anchor: [sight.width >> 1, sight.isFromTop ? (sight.height + 1) >> 1 : -tops[at]],
    }),
  );
  const upright = centred.slice(0, tops.length);
  // Two sights fix the figure's middle. Only the others can be out of line.
  const [front, side] = mainSights(upright);
  const frame = frameAround(centred);
  const origin = originOf(upright, front, side);
  const free = upright.filter((sight) => sight !== front && sight !== side);
  const byRows = free.map((sight) => anchorByRows(sight, front, side));
  const byOffsets = origin && upright.every(hasSoundOffsets) && free.map((sight) => anchorByOffsets(sight, origin));
  const anchors = bestAnchors([front, side], free, frame, byOffsets || byRows, byRows, steps);
  const sights = centred.map((sight) => (free.includes(sight) ? moved(sight, anchors[free.indexOf(sight)]) : sight));
  return { sights, frame, origin };
}

/** The first sight, and the upright one that is most nearly across it. */
export function mainSights(sights: readonly PlacedSight[]): [front: PlacedSight, side: PlacedSight] {
  const [front] = sights;
  const skew = ({ yaw }: Sight): number => Math.abs(yaw - front.yaw - 90);
  return [front, sights.filter(({ isFromTop }) => !isFromTop).reduce((a, b) => (skew(b) < skew(a) ? b : a))];
}

/** A sight whose anchor lies in another column. */
export const moved = (sight: PlacedSight, across: number): PlacedSight => ({
  ...sight,
  anchor: [across, sight.anchor[1]],
});

/** It has room for a limb that only the slanting views show, and an empty rim. */
export function frameAround(sights: readonly PlacedSight[]): Frame {
  const upright = sights.filter(({ isFromTop }) => !isFromTop);
  const widest = Math.max(...sights.map(({ width, height, isFromTop }) => Math.max(width, isFromTop ? height : 0)));
  const reach = Math.ceil(widest * (upright.length > 2 ? 0.65 : 0.5)) + 2;
  const top = Math.min(...upright.map(({ anchor }) => -anchor[1]));
  const bottom = Math.max(...upright.map(({ anchor, height }) => height - anchor[1]));
  return { size: [2 * reach, 2 * reach, bottom - top], corner: [-reach, -reach, top] };
}

/** The point that `front` and `side` show at these distances right of their anchors. One sight alone gives no depth. */
function pointSeenAt(front: Sight, side: Sight, inFront: number, inSide: number): [x: number, y: number] {
  const [[cos, sin], [sideCos, sideSin]] = [cosSin(front.yaw), cosSin(side.yaw)];
  if (front === side) return [inFront * cos, -inFront * sin];
  const turn = sin * sideCos - cos * sideSin;
  return [(inSide * sin - inFront * sideSin) / turn, (inSide * cos - inFront * sideCos) / turn];
}

/** How far right of its anchor a sight shows a point. */
function acrossIn({ yaw }: Sight, [x, y]: readonly number[]): number {
  const [cos, sin] = cosSin(yaw);
  return x * cos - y * sin;
}

function originOf(upright: readonly PlacedSight[], front: PlacedSight, side: PlacedSight): Vec3 | undefined {
  if (!front.origin) return undefined;
  const levels = upright.flatMap(({ members, anchor }) => originsOf(members).map(([, row]) => row - anchor[1]));
  const inSide = side.origin ? side.origin[0] - side.anchor[0] : 0;
  return [...pointSeenAt(front, side, front.origin[0] - front.anchor[0], inSide), median(levels)];
}

/** Whether opposite views agree on the origin, but for the pixel that rounding may put between them. */
function hasSoundOffsets({ origin, members }: Sight): boolean {
  return !!origin && originsOf(members).every(([x, y]) => Math.abs(x - origin[0]) <= 0.5 && y === origin[1]);
}

function anchorByOffsets(sight: Sight, origin: Vec3): number {
  return (sight.origin?.[0] ?? 0) - acrossIn(sight, origin);
}

/** The middle of most levels of a figure is one point, whichever way it is seen. */
function anchorByRows(sight: PlacedSight, front: PlacedSight, side: PlacedSight): number {
  const guesses = Array.from({ length: front.height }, (_, level) => {
    const [own, inFront, inSide] = [sight, front, side].map((each) => middleOfLevel(each, level));
    return sight.anchor[0] + own - acrossIn(sight, pointSeenAt(front, side, inFront, inSide));
  });
  return median(guesses.filter(Number.isFinite)) ?? sight.anchor[0];
}

/** In pixels right of the anchor, or NaN if the level is empty. */
function middleOfLevel(sight: PlacedSight, level: number): number {
  const row = level + sight.anchor[1];
  const [first, end] = row >= 0 && row < sight.height ? spanOfRow(sight, row) : [0, 0];
  return first < end ? (first + end) / 2 - sight.anchor[0] : Number.NaN;
}

/** The anchors of the `free` sights with which the hull covers most of all outlines, drawn a little towards `guess`. */
function bestAnchors(
  fixed: PlacedSight[],
  free: PlacedSight[],
  frame: Frame,
  guess: number[],
  other: number[],
  steps: readonly number[],
): number[] {
  if (free.length === 0) return [];
  return inKernel((kernel) => {
    const grids = [...fixed, ...free].map((sight) => putOutlineGrid(kernel, sight, frame));
    const pull = frame.size[2] * (guess === other ? PULL_TO_ROWS : PULL_TO_OFFSETS);
    return climb([guess, other], steps, (anchors) => {
      const sights = [...fixed, ...free.map((sight, at) => moved(sight, anchors[at]))];
      const straying = anchors.reduce((sum, anchor, at) => sum + Math.abs(anchor - guess[at]), 0);
      return countUncovered(kernel, sights, frame, grids).reduce((a, b) => a + b) + pull * straying;
    });
  });
}
