import { BitGrid, emptyGrid } from '../bit-grid';
import { Bytes, Ints, zeros } from '../numbers';
import { blank } from '../stack';
import { View } from './view';

/** The upright runs of a grid's cells, joined into pieces wherever they touch, if only at a corner. */
export class Runs {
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

  /** How many cells each piece has, at the run that stands for it. */
  sizesOfPieces(): Ints {
    const sizes = zeros<i32>(this.count);
    for (let run = 0; run < this.count; run++) sizes[this.pieceOf(run)] += this.ends[run] - this.tops[run];
    return sizes;
  }

  cellsOf(piece: i32): BitGrid {
    const cells = emptyGrid(this.grid.width, this.grid.depth, this.grid.height);
    for (let run = 0; run < this.count; run++) {
      if (this.pieceOf(run) !== piece) continue;
      for (let z = this.tops[run]; z < this.ends[run]; z++) cells.set(this.xOf(run), this.yOf(run), z);
    }
    return cells;
  }

  /** Marks the `pixels` of a view in which a run lies. */
  cover(run: i32, view: View, pixels: Bytes): void {
    const top = view.pixelOf(this.xOf(run), this.yOf(run), this.tops[run]);
    pixels.fill(1, top, view.isFromTop ? top + 1 : top + this.ends[run] - this.tops[run]);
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
