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

/** Takes the cells that have lost the vote out of `solid`. */
export function cutByVotes(solid: BitGrid, votes: Shorts): void {
  for (let column = 0; column < solid.width * solid.depth; column++) cutColumn(solid, column, votes);
}

function cutColumn(solid: BitGrid, column: i32, votes: Shorts): void {
  for (let z = 0; z < solid.height; z += 8) {
    solid.bits[column * solid.words + (z >> 5)] &= ~(i16x8.bitmask(lanesAt(votes, column * solid.height + z)) << z);
  }
}

/** Adds to the `votes` around the likeliest cell behind each pixel that they would leave empty. */
export function voteForOutlines(hull: BitGrid, views: StaticArray<View>, votes: Shorts): void {
  const start = mark();
  const gains = zeros<i16>(votes.length);
  const kept = hull.copy();
  cutByVotes(kept, votes);
  for (let i = 0; i < views.length; i++) {
    const cells = likeliestCells(hull, kept, views[i], votes);
    for (let at = 0; at < cells.length; at++) if (cells[at] >= 0 && votes[cells[at]] < 0) gains[cells[at]] = GAIN;
  }
  blur(gains, hull, GAIN_BLURS);
  for (let at = 0; at < votes.length; at += 8) setLanes(votes, at, i16x8.add(lanesAt(votes, at), lanesAt(gains, at)));
  release(start);
}

/** Puts the likeliest cell behind each pixel into `solid`. */
export function restoreOutlines(solid: BitGrid, hull: BitGrid, views: StaticArray<View>, votes: Shorts): void {
  const kept = solid.copy();
  for (let i = 0; i < views.length; i++) {
    const cells = likeliestCells(hull, kept, views[i], votes);
    for (let at = 0; at < cells.length; at++) {
      if (cells[at] < 0) continue;
      const column = cells[at] / solid.height;
      solid.set(column / solid.depth, column % solid.depth, cells[at] % solid.height);
    }
  }
}

/**
 * For each pixel, the cell of the hull behind it that has the most votes. A hole has -1, and so have all of a stand-in and
 * the pixels of an upright view that have a `kept` cell behind them.
 */
function likeliestCells(hull: BitGrid, kept: BitGrid, view: View, votes: Shorts): Ints {
  const cells = blank<i32>(view.indices.length).fill(-1);
  if (view.isStandIn) return cells;
  const covered = zeros<i32>(view.width * hull.words);
  if (!view.isFromTop) for (let x = 0; x < hull.width; x++) coverWithPlane(kept, x, view, covered);
  for (let x = 0; x < hull.width; x++) surveyPlane(hull, x, view, votes, covered, cells);
  return cells;
}

function coverWithPlane(kept: BitGrid, x: i32, view: View, covered: Ints): void {
  for (let y = 0; y < kept.depth; y++) {
    const start = (view.pixelOf(x, y, 0) / view.height) * kept.words;
    for (let word = 0; word < kept.words; word++) covered[start + word] |= kept.bits[kept.wordOf(x, y, 0) + word];
  }
}

function surveyPlane(hull: BitGrid, x: i32, view: View, votes: Shorts, covered: Ints, cells: Ints): void {
  for (let y = 0; y < hull.depth; y++) {
    const top = view.pixelOf(x, y, 0);
    const first = (x * hull.depth + y) * hull.height;
    for (let word = 0; word < hull.words; word++) {
      const open = ~covered[(top / view.height) * hull.words + word];
      for (let rest = hull.bits[hull.wordOf(x, y, 0) + word] & open; rest !== 0; rest &= rest - 1) {
        const z = 32 * word + ctz(rest);
        const pixel = view.isFromTop ? top : top + z;
        if (cells[pixel] < 0 ? view.shows(pixel) : votes[first + z] > votes[cells[pixel]]) cells[pixel] = first + z;
      }
    }
  }
}
