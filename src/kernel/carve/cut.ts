// The views vote on each cell of the hull: against it if they see past it, and for it if they see a surface just before.

import { BitGrid } from '../bit-grid';
import { oklabOfBytes } from '../colour';
import { Bytes, clamp, Ints, zeros } from '../numbers';
import { blank, mark, release } from '../stack';
import { blur } from './blur';
import { Depths, findDepths } from './depths';
import { featuresOf } from './features';
import { Shorts } from './paths';
import { voteForRounding } from './round';
import { View } from './view';

/** The votes that a cell starts with, inside the hull and outside. A view that is sure casts 100. */
const INSIDE_VOTE: i16 = 50;
const OUTSIDE_VOTE: i16 = -40;

/** `hull` less what the views see past. `neighbours` has two for each view, or -1 twice. The grid's rim must be empty. */
export function cutHull(
  hull: BitGrid,
  views: StaticArray<View>,
  neighbours: Ints,
  palette: Bytes,
  isRounded: bool,
): BitGrid {
  const solid = hull.copy();
  const start = mark();
  const lab = oklabOfBytes(palette);
  const features = new StaticArray<Bytes>(views.length);
  for (let i = 0; i < views.length; i++) features[i] = featuresOf(views[i], lab);
  const votes = new Votes(hull);
  for (let i = 0; i < views.length; i++) {
    if (neighbours[2 * i] < 0) continue;
    const found = findDepths(hull, views, features, i, neighbours[2 * i], neighbours[2 * i + 1]);
    for (let x = 0; x < hull.width; x++) votes.addPlane(views[i], found, x);
  }
  if (isRounded) for (let z = 0; z < hull.height; z++) voteForRounding(hull, z, votes.sums);
  blur(votes.sums, hull);
  for (let x = 0; x < hull.width; x++) votes.cutPlane(solid, x);
  for (let i = 0; i < views.length; i++) votes.restoreOutline(solid, views[i]);
  release(start);
  return solid;
}

class Votes {
  /** For each cell of the grid. */
  readonly sums: Shorts;

  constructor(private readonly hull: BitGrid) {
    this.sums = blank<i16>(hull.width * hull.depth * hull.height).fill(OUTSIDE_VOTE);
    for (let c = 0; c < hull.width * hull.depth; c++)
      for (let word = 0; word < hull.words; word++)
        for (let rest = hull.bits[c * hull.words + word]; rest !== 0; rest &= rest - 1)
          this.sums[c * hull.height + 32 * word + ctz(rest)] = INSIDE_VOTE;
  }

  addPlane(view: View, found: Depths, x: i32): void {
    const hull = this.hull;
    for (let y = 0; y < hull.depth; y++) {
      const top = view.pixelOf(x, y, 0);
      const depth = view.depthOf(x, y, 0);
      const first = (x * hull.depth + y) * hull.height;
      for (let word = 0; word < hull.words; word++) {
        for (let rest = hull.bits[hull.wordOf(x, y, 0) + word]; rest !== 0; rest &= rest - 1) {
          const z = 32 * word + ctz(rest);
          if (found.misfits[top + z] < 0) continue;
          const behind = depth - found.depths[top + z];
          const w = clamp<f32>(1 - f32(found.misfits[top + z]) / 150, 0.2, 1);
          const vote = behind < 0 ? max<f32>(behind, -1) * 100 : behind < 6 ? min<f32>(behind, 1) * 50 : 0;
          this.sums[first + z] += i16(i32(vote * w));
        }
      }
    }
  }

  cutPlane(solid: BitGrid, x: i32): void {
    for (let y = 0; y < solid.depth; y++) {
      const first = (x * solid.depth + y) * solid.height;
      for (let word = 0; word < solid.words; word++) {
        for (let rest = solid.bits[solid.wordOf(x, y, 0) + word]; rest !== 0; rest &= rest - 1) {
          if (this.sums[first + 32 * word + ctz(rest)] < 0) solid.clear(x, y, 32 * word + ctz(rest));
        }
      }
    }
  }

  /** Behind each pixel of `view` that the cut left empty, puts back the cell of the hull that has the most votes. */
  restoreOutline(solid: BitGrid, view: View): void {
    const start = mark();
    const best = blank<i32>(view.indices.length).fill(-1);
    const isCovered = zeros<u8>(view.indices.length);
    for (let x = 0; x < solid.width; x++) this.surveyPlane(solid, view, x, best, isCovered);
    for (let pixel = 0; pixel < best.length; pixel++) {
      if (best[pixel] < 0 || isCovered[pixel] !== 0 || !view.shows(pixel)) continue;
      const column = best[pixel] / solid.height;
      solid.set(column / solid.depth, column % solid.depth, best[pixel] % solid.height);
    }
    release(start);
  }

  private surveyPlane(solid: BitGrid, view: View, x: i32, best: Ints, isCovered: Bytes): void {
    const hull = this.hull;
    for (let y = 0; y < hull.depth; y++) {
      const top = view.pixelOf(x, y, 0);
      const first = (x * hull.depth + y) * hull.height;
      for (let word = 0, at = hull.wordOf(x, y, 0); word < hull.words; word++, at++) {
        for (let rest = hull.bits[at]; rest !== 0; rest &= rest - 1) {
          const z = 32 * word + ctz(rest);
          const pixel = view.isFromTop ? top : top + z;
          if ((solid.bits[at] & rest & -rest) !== 0) isCovered[pixel] = 1;
          else if (best[pixel] < 0 || this.sums[first + z] > this.sums[best[pixel]]) best[pixel] = first + z;
        }
      }
    }
  }
}
