import { claimed } from '../core/memory.js';
import { rankOf, type Surface } from '../core/surface.js';

/** Gathers colours on the cells of a surface, and averages them. */
export class ColourSums {
  /** How much colour each cell has been given. */
  readonly weights: Float32Array;
  private readonly sums: Float32Array;
  private readonly surface: Surface;
  private readonly width: number;
  private readonly depth: number;
  private readonly height: number;

  constructor(surface: Surface) {
    this.surface = surface;
    [this.width, this.depth, this.height] = surface.grid.size;
    this.weights = claimed(new Float32Array(surface.cells.length));
    this.sums = claimed(new Float32Array(3 * surface.cells.length));
  }

  /** A cell's place in the surface, or -1 if it is not on it. */
  voxelAt(x: number, y: number, z: number): number {
    if ((x | y | z) < 0 || x >= this.width || y >= this.depth || z >= this.height) return -1;
    return rankOf(this.surface, x * this.depth + y, z);
  }

  /** Gives a voxel some of the linear colour at `at` in `colours`. */
  add(voxel: number, colours: Float32Array, at: number, weight: number): void {
    const { sums } = this;
    sums[3 * voxel] += weight * colours[at];
    sums[3 * voxel + 1] += weight * colours[at + 1];
    sums[3 * voxel + 2] += weight * colours[at + 2];
    this.weights[voxel] += weight;
  }

  /** The linear colour of every cell. One that was given none copies a neighbour. This ends the gathering. */
  finish(): Float32Array {
    let bare: number[] = [];
    divideSums(this.sums, this.weights, bare);
    for (let before = 0; bare.length !== before; ) {
      before = bare.length;
      bare = bare.filter((voxel) => !this.copyNeighbour(voxel));
    }
    return this.sums;
  }

  private copyNeighbour(voxel: number): boolean {
    const { depth, height, surface } = this;
    const column = (surface.cells[voxel] / height) | 0;
    const x = (column / depth) | 0;
    const y = column - x * depth;
    const z = surface.cells[voxel] - column * height;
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

/** Turns sums into averages, and lists the voxels that have no colour in `bare`. */
function divideSums(sums: Float32Array, weights: Float32Array, bare: number[]): void {
  for (let voxel = 0; voxel < weights.length; voxel++) {
    const weight = weights[voxel];
    if (weight === 0) {
      bare.push(voxel);
      continue;
    }
    sums[3 * voxel] /= weight;
    sums[3 * voxel + 1] /= weight;
    sums[3 * voxel + 2] /= weight;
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
