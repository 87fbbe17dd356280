// The hull is the cells that lie within every outline. All of it is done a word of a column at a time.

import { BitGrid, emptyGrid } from '../bit-grid';
import { Ints, zeros } from '../numbers';
import { mark, release } from '../stack';
import { Outline } from './outline';

/** The cells within all `outlines`, and the limbs that one of them lacks and the others show. */
export function hullOf(outlines: StaticArray<Outline>, width: i32, depth: i32, height: i32): BitGrid {
  const hull = intersection(outlines, width, depth, height);
  if (outlines.length < 3) return hull;
  addLimbs(hull, outlines, false);
  addLimbs(hull, outlines, true);
  return hull;
}

/** For each level, how many pixels of the `outlines` their intersection leaves empty. That is least if they are in line. */
export function countUncovered(outlines: StaticArray<Outline>, width: i32, depth: i32, height: i32): Ints {
  const counts = zeros<i32>(height);
  const start = mark();
  const hull = intersection(outlines, width, depth, height);
  for (let i = 0; i < outlines.length; i++) {
    const bits = outlines[i].uncoveredBy(hull).bits;
    for (let at = 0; at < bits.length; at++) {
      const top = 32 * (at % hull.words);
      for (let rest = bits[at]; rest !== 0; rest &= rest - 1) if (top + ctz(rest) < height) counts[top + ctz(rest)]++;
    }
  }
  release(start);
  return counts;
}

function intersection(outlines: StaticArray<Outline>, width: i32, depth: i32, height: i32): BitGrid {
  const hull = emptyGrid(width, depth, height);
  hull.bits.fill(-1);
  for (let x = 0; x < width; x++) for (let i = 0; i < outlines.length; i++) outlines[i].cutPlane(hull, x);
  return hull;
}

/**
 * Adds the cells that only one outline lacks, where two others have pixels that nothing covers. If `isByFront`, those of
 * the first are enough. One outline alone cannot say how far off a limb is, so allowing any would grow spikes.
 */
function addLimbs(hull: BitGrid, outlines: StaticArray<Outline>, isByFront: bool): void {
  const start = mark();
  const limbs = new StaticArray<Outline>(outlines.length);
  for (let i = 0; i < outlines.length; i++) limbs[i] = outlines[i].limbsOutside(hull);
  for (let x = 0; x < hull.width; x++) addLimbsInPlane(hull, outlines, limbs, isByFront, x);
  release(start);
}

function addLimbsInPlane(
  hull: BitGrid,
  outlines: StaticArray<Outline>,
  limbs: StaticArray<Outline>,
  isByFront: bool,
  x: i32,
): void {
  for (let y = 0; y < hull.depth; y++) {
    for (let word = 0; word < hull.words; word++) {
      let lackedOnce = 0;
      let lackedTwice = 0;
      let shownOnce = 0;
      let shownTwice = 0;
      for (let i = 0; i < outlines.length; i++) {
        const lacked = ~outlines[i].wordAround(x, y, word);
        const shown = limbs[i].wordAt(x, y, word);
        lackedTwice |= lackedOnce & lacked;
        lackedOnce |= lacked;
        shownTwice |= shownOnce & shown;
        shownOnce |= shown;
      }
      hull.bits[hull.wordOf(x, y, 0) + word] |= ~lackedTwice & (isByFront ? limbs[0].wordAt(x, y, word) : shownTwice);
    }
  }
}

/** The cells of `grid` in another box, which starts at (`left`, `back`, `top`) and holds them all. */
export function reframed(grid: BitGrid, left: i32, back: i32, top: i32, width: i32, depth: i32, height: i32): BitGrid {
  const part = emptyGrid(width, depth, height);
  for (let at = 0; at < grid.bits.length; at++) {
    const column = at / grid.words;
    const x = column / grid.depth - left;
    const y = (column % grid.depth) - back;
    const z = 32 * (at % grid.words) - top;
    for (let rest = grid.bits[at]; rest !== 0; rest &= rest - 1) part.set(x, y, z + ctz(rest));
  }
  return part;
}
