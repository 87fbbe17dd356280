// Whatever the votes say, something lies behind each pixel. It is most likely the cell on its ray that has the most.

import { BitGrid } from '../bit-grid';
import { lanesAt, setLanes } from '../lanes';
import { Ints, zeros } from '../numbers';
import { blank, mark, release } from '../stack';
import { blur } from './blur';
import { Shorts } from './paths';
import { View } from './view';

/** What such a cell gains in one round, and how often that is blurred, so that a limb grows back round and whole. */
const GAIN: i16 = 350;
const GAIN_BLURS = 3;

/** Adds to the `votes` around the likeliest cell behind each pixel that they would leave empty. */
export function voteForOutlines(hull: BitGrid, views: StaticArray<View>, votes: Shorts): void {
  const start = mark();
  const gains = zeros<i16>(votes.length);
  for (let i = 0; i < views.length; i++) {
    const cells = likeliestCells(hull, views[i], votes);
    for (let at = 0; at < cells.length; at++) if (cells[at] >= 0 && votes[cells[at]] < 0) gains[cells[at]] = GAIN;
  }
  blur(gains, hull, GAIN_BLURS);
  for (let at = 0; at < votes.length; at += 8) setLanes(votes, at, i16x8.add(lanesAt(votes, at), lanesAt(gains, at)));
  release(start);
}

/** Puts the likeliest cell behind each pixel into `solid`. */
export function restoreOutlines(solid: BitGrid, hull: BitGrid, views: StaticArray<View>, votes: Shorts): void {
  for (let i = 0; i < views.length; i++) {
    const cells = likeliestCells(hull, views[i], votes);
    for (let at = 0; at < cells.length; at++) {
      if (cells[at] < 0) continue;
      const column = cells[at] / solid.height;
      solid.set(column / solid.depth, column % solid.depth, cells[at] % solid.height);
    }
  }
}

/** For each pixel, the cell of the hull behind it that has the most votes. A hole has -1, and so has all of a stand-in. */
function likeliestCells(hull: BitGrid, view: View, votes: Shorts): Ints {
  const cells = blank<i32>(view.indices.length).fill(-1);
  if (!view.isStandIn) for (let x = 0; x < hull.width; x++) surveyPlane(hull, x, view, votes, cells);
  return cells;
}

function surveyPlane(hull: BitGrid, x: i32, view: View, votes: Shorts, cells: Ints): void {
  for (let y = 0; y < hull.depth; y++) {
    const top = view.pixelOf(x, y, 0);
    const first = (x * hull.depth + y) * hull.height;
    for (let word = 0; word < hull.words; word++) {
      for (let rest = hull.bits[hull.wordOf(x, y, 0) + word]; rest !== 0; rest &= rest - 1) {
        const z = 32 * word + ctz(rest);
        const pixel = view.isFromTop ? top : top + z;
        if (cells[pixel] < 0 ? view.shows(pixel) : votes[first + z] > votes[cells[pixel]]) cells[pixel] = first + z;
      }
    }
  }
}
