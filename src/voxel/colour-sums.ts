import type { BitGrid } from '../core/bit-grid.js';
import { rankOf, type Surface, wordRanks } from '../core/surface.js';

/** Gathers colours on the cells of a surface, and averages them. */
export class ColourSums {
  /** How much colour each cell has been given. */
  readonly weights: Float32Array;
  private readonly sums: Float32Array;
  private readonly cells: Uint32Array;
  private readonly grid: BitGrid;
  private readonly ranks: Uint32Array;

  constructor({ cells, grid }: Surface) {
    this.cells = cells;
    this.grid = grid;
    this.ranks = wordRanks(grid);
    this.weights = new Float32Array(cells.length);
    this.sums = new Float32Array(3 * cells.length);
  }

  /** A cell's place in the surface, or -1 if it is not on it. */
  voxelAt(x: number, y: number, z: number): number {
    const { size } = this.grid;
    if (x < 0 || y < 0 || z < 0 || x >= size[0] || y >= size[1] || z >= size[2]) return -1;
    return rankOf(this.grid, this.ranks, x * size[1] + y, z);
  }

  /** The same for a cell number. */
  voxelOf(cell: number): number {
    const height = this.grid.size[2];
    const column = (cell / height) | 0;
    return rankOf(this.grid, this.ranks, column, cell - column * height);
  }

  /** Gives a voxel some of the linear colour at `at` in `colours`. */
  add(voxel: number, colours: Float32Array, at: number, weight: number): void {
    const { sums } = this;
    sums[3 * voxel] += weight * colours[at];
    sums[3 * voxel + 1] += weight * colours[at + 1];
    sums[3 * voxel + 2] += weight * colours[at + 2];
    this.weights[voxel] += weight;
  }

  /** Takes back all that a voxel was given. */
  clear(voxel: number): void {
    this.sums.fill(0, 3 * voxel, 3 * voxel + 3);
    this.weights[voxel] = 0;
  }

  /** The linear colour of every cell. One that was given none copies a neighbour. This ends the gathering. */
  finish(): Float32Array {
    const { sums, weights } = this;
    let bare: number[] = [];
    for (let voxel = 0; voxel < weights.length; voxel++) {
      if (weights[voxel] === 0) bare.push(voxel);
      else for (let at = 3 * voxel; at < 3 * voxel + 3; at++) sums[at] /= weights[voxel];
    }
    for (let before = 0; bare.length !== before; ) {
      before = bare.length;
      bare = bare.filter((voxel) => !this.copyNeighbour(voxel));
    }
    return sums;
  }

  private copyNeighbour(voxel: number): boolean {
    const [, depth, height] = this.grid.size;
    const column = (this.cells[voxel] / height) | 0;
    const x = (column / depth) | 0;
    const y = column - x * depth;
    const z = this.cells[voxel] - column * height;
    for (const [dx, dy, dz] of NEAREST_FIRST) {
      const other = this.voxelAt(x + dx, y + dy, z + dz);
      if (other < 0 || this.weights[other] === 0) continue;
      this.sums.copyWithin(3 * voxel, 3 * other, 3 * other + 3);
      this.weights[voxel] = 1;
      return true;
    }
    return false;
  }
}

/** The steps to a cell's 26 neighbours: across faces, then edges, then corners. */
const NEAREST_FIRST = Array.from({ length: 27 }, (_, i) => [
  Math.floor(i / 9) - 1,
  (Math.floor(i / 3) % 3) - 1,
  (i % 3) - 1,
])
  .sort((a, b) => Math.hypot(...a) - Math.hypot(...b))
  .slice(1);
