// Views that were rendered from a model agree to the pixel once they are in line. Those drawn freehand never do, and
// are bent to fit one another.

import { inKernel } from '../../../core/kernel.js';
import { median } from '../../../core/lists.js';
import type { Palette } from '../../../core/palette.js';
import { areaOf, stretched, trimmed } from '../pixels.js';
import { frameAround, type LineUp, lineUp, mainSights, moved } from './line-up.js';
import { countUncovered, type PlacedSight, putOutlineGrid } from './outlines.js';
import { bestShifts, sheared } from './shear.js';
import { type Sight, sightsOf } from './sights.js';
import type { CarveView } from './views.js';

/** Views that disagree by more than this share of their pixels were drawn freehand. */
const MOST_DISAGREEMENT = 0.015;
/** A freehand view may be this much taller or shorter than the front for no reason. */
const MOST_STRETCH = 0.15;
/** A rendered view may lie any fraction of a pixel off the grid. */
const FINE_STEPS = [1, 0.5, 0.25];

/** The views in line, and whether they were drawn freehand. */
export function fitTogether(views: readonly CarveView[], palette: Palette): LineUp & { isFreehand: boolean } {
  const loose = sightsOf(views);
  const unlikeness = (median(loose.flatMap(pairDifference)) ?? 0) / 2;
  if (unlikeness <= MOST_DISAGREEMENT) {
    const rigid = lineUp(loose, palette, FINE_STEPS);
    if (unlikeness + uncoveredShare(rigid) <= MOST_DISAGREEMENT) return { ...rigid, isFreehand: false };
  }
  const even = ofOneHeight(views);
  const better = (even.every((view, at) => view === views[at]) ? [views] : [views, even])
    .map((set) => lineUp(sightsOf(set, true), palette, [1]))
    .reduce((a, b) => (uncoveredShare(b) < uncoveredShare(a) ? b : a));
  const sights = better.sights.map((sight) => fittedByRows(sight, better));
  return { ...better, sights, frame: frameAround(sights), isFreehand: true };
}

/** The share of the outlines that no cell explains. */
function uncoveredShare({ sights, frame }: LineUp): number {
  const uncovered = inKernel((kernel) => countUncovered(kernel, sights, frame)).reduce((a, b) => a + b);
  const area = sights.reduce((sum, sight) => sum + areaOf(sight), 0);
  return uncovered / area;
}

/** The share of an outline that the larger of its two views lacks. Cropping the other leaves that at 0. */
function pairDifference(sight: Sight): number[] {
  const areas = sight.members.filter(({ isStandIn }) => !isStandIn).map(({ picture }) => areaOf(picture));
  return areas.length < 2 ? [] : [1 - Math.max(...areas) / areaOf(sight)];
}

/** The upright views, made as tall as the first if they nearly are. */
function ofOneHeight(views: readonly CarveView[]): CarveView[] {
  const { height } = trimmed(views.find(({ from }) => from !== 'top') ?? views[0]);
  return views.map((view) => {
    const picture = trimmed(view);
    const excess = Math.abs(picture.height - height);
    if (view.from === 'top' || excess === 0 || excess > MOST_STRETCH * height) return view;
    return { ...stretched(picture, height), from: view.from };
  });
}

/** A slanting sight with each row where the front and the side expect it. */
function fittedByRows(sight: PlacedSight, { sights, frame }: LineUp): PlacedSight {
  const main = mainSights(sights);
  if (sight.isFromTop || main.includes(sight)) return sight;
  const top = -sight.anchor[1] - frame.corner[2];
  const shifts = inKernel((kernel) => {
    const grids = [...main, sight].map((each) => putOutlineGrid(kernel, each, frame));
    return bestShifts(sight.height, (shift) =>
      countUncovered(kernel, [...main, moved(sight, sight.anchor[0] - shift)], frame, grids).subarray(top),
    );
  });
  const margin = Math.max(...shifts.map(Math.abs));
  const members = sight.members.map((member) => ({
    ...member,
    picture: sheared(member.picture, shifts.slice(Math.max(0, member.corner[1])), margin),
  }));
  return moved({ ...sight, ...sheared(sight, shifts, margin), members }, sight.anchor[0] + margin);
}
