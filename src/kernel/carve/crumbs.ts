import { BitGrid } from '../bit-grid';
import { Bytes, Ints, zeros } from '../numbers';
import { blank, mark, release } from '../stack';
import { View } from './view';

/** A piece that is at least one part in this many of the largest is no crumb. */
const LARGE_SHARE = 30;

/** Removes the small pieces of `solid`, but for a shot or the like: `fewest` cells that half of the views show apart. */
export function removeCrumbs(solid: BitGrid, views: StaticArray<View>, fewest: i32): void {
  const start = mark();
  const runs = new Runs(solid);
  const sizes = zeros<i32>(runs.count);
  let largest = 0;
  for (let run = 0; run < runs.count; run++) {
    sizes[runs.pieceOf(run)] += runs.ends[run] - runs.tops[run];
    largest = max(largest, sizes[runs.pieceOf(run)]);
  }
  const large = (largest + LARGE_SHARE - 1) / LARGE_SHARE;
  const sightings = zeros<i32>(runs.count);
  for (let i = 0; i < views.length; i++) addSightings(runs, sizes, large, views[i], sightings);
  for (let run = 0; run < runs.count; run++) {
    const piece = runs.pieceOf(run);
    if (sizes[piece] >= large) continue;
    if (sizes[piece] >= fewest && 2 * sightings[piece] >= sizes[piece] * views.length) continue;
    for (let z = runs.tops[run]; z < runs.ends[run]; z++) solid.clear(runs.xOf(run), runs.yOf(run), z);
  }
  release(start);
}

/** Counts for each small piece the cells that `view` shows where it shows no `large` one. */
function addSightings(runs: Runs, sizes: Ints, large: i32, view: View, sightings: Ints): void {
  const isCovered: Bytes = zeros<u8>(view.indices.length);
  for (let run = 0; run < runs.count; run++) {
    if (sizes[runs.pieceOf(run)] < large) continue;
    const top = view.pixelOf(runs.xOf(run), runs.yOf(run), runs.tops[run]);
    isCovered.fill(1, top, view.pixelOf(runs.xOf(run), runs.yOf(run), runs.ends[run] - 1) + 1);
  }
  for (let run = 0; run < runs.count; run++) {
    const piece = runs.pieceOf(run);
    if (sizes[piece] >= large) continue;
    for (let z = runs.tops[run]; z < runs.ends[run]; z++) {
      const pixel = view.pixelOf(runs.xOf(run), runs.yOf(run), z);
      if (view.shows(pixel) && isCovered[pixel] === 0) sightings[piece]++;
    }
  }
}

/** The upright runs of a grid's cells, joined into pieces wherever they touch, if only at a corner. */
class Runs {
  count: i32 = 0;
  readonly tops: Ints;
  /** The cell below each run. */
  readonly ends: Ints;
  private readonly columns: Ints;
  /** For each column, its first run. */
  private readonly firsts: Ints;
  /** Following these leads to the run that stands for a piece. */
  private readonly parents: Ints;

  constructor(private readonly grid: BitGrid) {
    let most = 0;
    for (let at = 0; at < grid.bits.length; at++) most += popcnt(grid.bits[at] & ~(grid.bits[at] << 1));
    this.tops = blank<i32>(most);
    this.ends = blank<i32>(most);
    this.columns = blank<i32>(most);
    this.parents = blank<i32>(most);
    this.firsts = blank<i32>(grid.width * grid.depth + 1);
    this.firsts[0] = 0;
    for (let column = 0; column < grid.width * grid.depth; column++) this.listColumn(column);
    for (let run = 0; run < this.count; run++) {
      for (let side = -1; side <= 1; side++) this.join(run, this.columns[run] - grid.depth + side);
      this.join(run, this.columns[run] - 1);
    }
  }

  xOf(run: i32): i32 {
    return this.columns[run] / this.grid.depth;
  }

  yOf(run: i32): i32 {
    return this.columns[run] % this.grid.depth;
  }

  pieceOf(run: i32): i32 {
    const parents = this.parents;
    for (; parents[run] !== run; run = parents[run]) parents[run] = parents[parents[run]];
    return run;
  }

  private listColumn(column: i32): void {
    const grid = this.grid;
    for (let word = 0, carry = 0; word < grid.words; word++) {
      const bits = grid.bits[column * grid.words + word];
      for (let edges = bits ^ ((bits << 1) | carry); edges !== 0; edges &= edges - 1) {
        const z = 32 * word + ctz(edges);
        if (((bits >>> z) & 1) === 0) this.ends[this.count++] = z;
        else this.begin(column, z);
      }
      carry = bits >>> 31;
    }
    this.firsts[column + 1] = this.count;
  }

  private begin(column: i32, top: i32): void {
    this.tops[this.count] = top;
    this.columns[this.count] = column;
    this.parents[this.count] = this.count;
  }

  private join(run: i32, column: i32): void {
    for (let other = this.firsts[column]; other < this.firsts[column + 1]; other++) {
      if (this.tops[other] > this.ends[run] || this.ends[other] < this.tops[run]) continue;
      this.parents[this.pieceOf(run)] = this.pieceOf(other);
    }
  }
}
