// The views vote on each cell of the hull: against it if they see past it, and for it if they see a surface just before.

import { BitGrid } from '../bit-grid';
import { oklabOfBytes } from '../colour';
import { lanesAt, setLanes } from '../lanes';
import { Bytes, clamp, Ints, zeros } from '../numbers';
import { mark, release } from '../stack';
import { blur } from './blur';
import { Depths, findDepths } from './depths';
import { featuresOf } from './features';
import { isClear } from './outline';
import { Shorts } from './paths';
import { cutByVotes, restoreOutlines, voteForOutlines } from './restore';
import { voteForRounding } from './round';
import { View } from './view';

/** The votes that a cell has for lying inside the hull or outside. A view that is sure of its depth casts 100. */
const INSIDE_VOTE = 50;
const OUTSIDE_VOTE = -55;
/** A view votes for this many cells behind the surface that it sees. */
const THICKNESS: f32 = 6;
/** A pixel's vote weakens with its misfit, and at this one would be gone. */
const WORST_MISFIT: f32 = 150;
/** Freehand views agree only on large forms. So their votes are blurred, and thin parts are grown back in rounds. */
const FREEHAND_BLURS = 3;
const FREEHAND_ROUNDS = 4;

/** `hull` less what the views see past. `neighbours` has two for each view, or -1 twice. The grid's rim must be empty. */
export function cutHull(
  hull: BitGrid,
  views: StaticArray<View>,
  neighbours: Ints,
  palette: Bytes,
  isRounded: bool,
  isFreehand: bool,
): BitGrid {
  const solid = hull.copy();
  const start = mark();
  const votes = zeros<i16>(hull.width * hull.depth * hull.height);
  voteByColour(hull, views, neighbours, palette, isFreehand ? 0.5 : 1, votes);
  if (isFreehand) blur(votes, hull, FREEHAND_BLURS);
  for (let x = 0; x < hull.width; x++) voteForHull(hull, x, votes);
  for (let at = 0; at < votes.length; at += 8) {
    setLanes(votes, at, i16x8.add(lanesAt(votes, at), i16x8.splat(i16(OUTSIDE_VOTE))));
  }
  if (isRounded) for (let z = 0; z < hull.height; z++) voteForRounding(hull, z, votes);
  blur(votes, hull, isFreehand ? 2 : 1);
  if (isFreehand) for (let round = 0; round < FREEHAND_ROUNDS; round++) voteForOutlines(hull, views, votes);
  cutByVotes(solid, votes);
  if (!isFreehand || isClear(solid.bits, 0, solid.bits.length)) restoreOutlines(solid, hull, views, votes);
  release(start);
  return solid;
}

function voteByColour(
  hull: BitGrid,
  views: StaticArray<View>,
  neighbours: Ints,
  palette: Bytes,
  trust: f32,
  votes: Shorts,
): void {
  const lab = oklabOfBytes(palette);
  const features = new StaticArray<Bytes>(views.length);
  for (let i = 0; i < views.length; i++) features[i] = featuresOf(views[i], lab);
  for (let i = 0; i < views.length; i++) {
    if (neighbours[2 * i] < 0) continue;
    const found = findDepths(hull, views, features, i, neighbours[2 * i], neighbours[2 * i + 1]);
    const weight = views[i].isStandIn ? trust / 2 : trust;
    for (let x = 0; x < hull.width; x++) voteByDepths(hull, x, views[i], found, weight, votes);
  }
}

function voteByDepths(hull: BitGrid, x: i32, view: View, found: Depths, weight: f32, votes: Shorts): void {
  for (let y = 0; y < hull.depth; y++) {
    const top = view.pixelOf(x, y, 0);
    const depth = view.depthOf(x, y, 0);
    const first = (x * hull.depth + y) * hull.height;
    for (let word = 0; word < hull.words; word++) {
      for (let rest = hull.bits[hull.wordOf(x, y, 0) + word]; rest !== 0; rest &= rest - 1) {
        const z = 32 * word + ctz(rest);
        const behind = depth - found.depths[top + z];
        if (found.misfits[top + z] < 0 || behind >= THICKNESS) continue;
        const sureness = clamp<f32>(1 - f32(found.misfits[top + z]) / WORST_MISFIT, 0.2, 1);
        const vote = behind < 0 ? max<f32>(behind, -1) * 100 : min<f32>(behind, 1) * 50;
        votes[first + z] += i16(i32(vote * sureness * weight));
      }
    }
  }
}

function voteForHull(hull: BitGrid, x: i32, votes: Shorts): void {
  for (let y = 0; y < hull.depth; y++) {
    const first = (x * hull.depth + y) * hull.height;
    for (let word = 0; word < hull.words; word++) {
      for (let rest = hull.bits[hull.wordOf(x, y, 0) + word]; rest !== 0; rest &= rest - 1) {
        votes[first + 32 * word + ctz(rest)] += i16(INSIDE_VOTE - OUTSIDE_VOTE);
      }
    }
  }
}
