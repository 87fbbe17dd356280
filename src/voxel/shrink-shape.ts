import { type BitGrid, clearBit, getBit, withBits } from '../core/bit-grid.js';
import { fillEnclosed, markFilled } from '../core/flood.js';
import { inPieces } from '../core/pieces.js';
import { rankOf, type Surface, surfaceOf } from '../core/surface.js';
import { hasNeighbour, isRemovable, neighbourhood } from './topology.js';

/** How far from a cell's centre, in cells, its solid part must lie to count as leaning on that side. */
const LEAN = 0.1;

/**
 * The coarse shape of a fine grid. It starts from every cell that holds a voxel, which keeps all thin parts but swells.
 * Then each sliver is given to the neighbour that it leans on, unless that would break the model or open it.
 */
export class ShrunkShape {
  readonly solid: BitGrid;
  readonly surface: Surface;
  private readonly fine: BitGrid;
  private readonly starts: readonly Int32Array[];
  /** The outer cells before any is dropped, for each of which the arrays below have an entry. */
  private readonly rim: Surface;
  /** The share of the cell that is solid, and how far that part lies from its centre on each axis. */
  private readonly fill: Float32Array;
  private readonly lean: Float32Array;
  /** The face across which a dropped cell went, as its bit's place, or -1. */
  private readonly exits: Int8Array;
  private readonly isHeir: Uint8Array;

  /** `starts` has, for each axis, the first fine cell of each coarse one, and then the fine size. */
  constructor(fine: BitGrid, touched: BitGrid, starts: readonly Int32Array[]) {
    const swollen = fillEnclosed(touched);
    this.solid = markFilled(withBits(swollen, swollen.bits.slice()));
    this.fine = fine;
    this.starts = starts;
    this.rim = surfaceOf(swollen);
    const { length } = this.rim.cells;
    this.fill = new Float32Array(length);
    this.lean = new Float32Array(3 * length);
    this.exits = new Int8Array(length).fill(-1);
    this.isHeir = new Uint8Array(length);
    inPieces(length, (from, to) => this.measureSome(from, to));
    inPieces(length, (from, to) => this.dropSlivers(from, to));
    this.surface = surfaceOf(this.solid);
  }

  /** The place in `surface` of a cell, or of the neighbour that it was given to. It is -1 if neither shows. */
  voxelFor(column: number, z: number): number {
    const own = rankOf(this.surface, column, z);
    if (own >= 0) return own;
    const rank = rankOf(this.rim, column, z);
    const exit = rank < 0 ? -1 : this.exits[rank];
    if (exit < 0) return -1;
    const step = 2 * (exit & 1) - 1;
    const columnStep = exit < 2 ? step * this.solid.size[1] : exit < 4 ? step : 0;
    return rankOf(this.surface, column + columnStep, exit < 4 ? z : z + step);
  }

  private measureSome(from: number, to: number): void {
    const depth = this.solid.size[1];
    const height = this.solid.size[2];
    for (let rank = from; rank < to; rank++) {
      const column = (this.rim.cells[rank] / height) | 0;
      const x = (column / depth) | 0;
      this.measure(rank, x, column - x * depth, this.rim.cells[rank] - column * height);
    }
  }

  private dropSlivers(from: number, to: number): void {
    const depth = this.solid.size[1];
    const height = this.solid.size[2];
    for (let rank = from; rank < to; rank++) {
      if (this.fill[rank] > 0.5 || this.isHeir[rank]) continue;
      const column = (this.rim.cells[rank] / height) | 0;
      const x = (column / depth) | 0;
      this.giveAway(rank, x, column - x * depth, this.rim.cells[rank] - column * height);
    }
  }

  private measure(rank: number, cellX: number, cellY: number, cellZ: number): void {
    const { starts, lean } = this;
    const { size, words, bits } = this.fine;
    const x0 = starts[0][cellX];
    const y0 = starts[1][cellY];
    const z0 = starts[2][cellZ];
    const spanX = starts[0][cellX + 1] - x0;
    const spanY = starts[1][cellY + 1] - y0;
    const spanZ = starts[2][cellZ + 1] - z0;
    let count = 0;
    let sumX = 0;
    let sumY = 0;
    let sumZ = 0;
    for (let x = 0; x < spanX; x++) {
      for (let y = 0; y < spanY; y++) {
        const start = ((x0 + x) * size[1] + y0 + y) * words;
        for (let z = 0; z < spanZ; z++) {
          // All ones if the cell is solid. A branch here would be a coin toss.
          const mask = (bits[start + ((z0 + z) >> 5)] << ~(z0 + z)) >> 31;
          count -= mask;
          sumX += x & mask;
          sumY += y & mask;
          sumZ += z & mask;
        }
      }
    }
    this.fill[rank] = count / (spanX * spanY * spanZ);
    lean[3 * rank] = (sumX / count + 0.5) / spanX - 0.5;
    lean[3 * rank + 1] = (sumY / count + 0.5) / spanY - 0.5;
    lean[3 * rank + 2] = (sumZ / count + 0.5) / spanZ - 0.5;
  }

  private giveAway(sliver: number, x: number, y: number, z: number): void {
    const { solid, fill } = this;
    const around = neighbourhood(solid, x, y, z);
    let strongest = LEAN;
    let exit = -1;
    let heir = -1;
    for (let axis = 0; axis < 3; axis++) {
      const leaning = this.lean[3 * sliver + axis];
      const step = leaning < 0 ? -1 : 1;
      if (leaning * step <= strongest || !hasNeighbour(around, axis, step) || hasNeighbour(around, axis, -step))
        continue;
      const dx = axis === 0 ? step : 0;
      const dy = axis === 1 ? step : 0;
      const dz = axis === 2 ? step : 0;
      const neighbour = rankOf(this.rim, (x + dx) * solid.size[1] + y + dy, z + dz);
      const neighbourFill = neighbour < 0 ? 1 : fill[neighbour];
      const isSkinOfBulk = fill[sliver] < 0.5 && neighbourFill > 0.5;
      const isHalfOfThinPart =
        fill[sliver] <= neighbourFill && neighbourFill <= 0.5 && !getBit(solid, x + 2 * dx, y + 2 * dy, z + 2 * dz);
      if (!isSkinOfBulk && !isHalfOfThinPart) continue;
      strongest = leaning * step;
      exit = 2 * axis + (step > 0 ? 1 : 0);
      heir = neighbour;
    }
    if (exit < 0 || !isRemovable(around)) return;
    clearBit(solid, x, y, z);
    this.exits[sliver] = exit;
    if (heir >= 0) this.isHeir[heir] = 1;
  }
}
