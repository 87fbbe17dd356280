import { Floats, zeros } from './numbers';
import { blank } from './stack';
import { Surface } from './surface';

/** Gathers colours on the cells of a surface, and averages them. */
export class ColourSums {
  /** How much colour each cell has been given. */
  readonly weights: Floats;
  private readonly sums: Floats;

  constructor(private readonly surface: Surface) {
    this.sums = zeros<f32>(3 * surface.cells.length);
    this.weights = zeros<f32>(surface.cells.length);
  }

  /** Gives a voxel some of the linear colour at `at` in `colours`. */
  add(voxel: i32, colours: Floats, at: i32, weight: f64): void {
    const sums = this.sums;
    sums[3 * voxel] = f32(sums[3 * voxel] + weight * colours[at]);
    sums[3 * voxel + 1] = f32(sums[3 * voxel + 1] + weight * colours[at + 1]);
    sums[3 * voxel + 2] = f32(sums[3 * voxel + 2] + weight * colours[at + 2]);
    this.weights[voxel] = f32(this.weights[voxel] + weight);
  }

  /** The linear colour of every cell. One that was given none copies a neighbour. This ends the gathering. */
  finish(): Floats {
    const sums = this.sums;
    const bare = blank<i32>(this.weights.length);
    let count = 0;
    for (let voxel = 0; voxel < bare.length; voxel++) {
      const weight = this.weights[voxel];
      if (weight === 0) bare[count++] = voxel;
      else for (let at = 3 * voxel; at < 3 * voxel + 3; at++) sums[at] /= weight;
    }
    for (let before = 0; count !== before; ) {
      before = count;
      count = 0;
      for (let i = 0; i < before; i++) if (!this.copyNeighbour(bare[i])) bare[count++] = bare[i];
    }
    return sums;
  }

  /** Tries the neighbours across faces, then across edges, then across corners. */
  private copyNeighbour(voxel: i32): bool {
    const surface = this.surface;
    const column = surface.cells[voxel] / surface.grid.height;
    const x = column / surface.grid.depth;
    const y = column % surface.grid.depth;
    const z = surface.cells[voxel] % surface.grid.height;
    for (let distance = 1; distance <= 3; distance++) {
      for (let step = 0; step < 27; step++) {
        const dx = step / 9 - 1;
        const dy = ((step / 3) % 3) - 1;
        const dz = (step % 3) - 1;
        const other = abs(dx) + abs(dy) + abs(dz) === distance ? surface.rankAt(x + dx, y + dy, z + dz) : -1;
        if (other < 0 || this.weights[other] === 0) continue;
        this.sums.copyWithin(3 * voxel, 3 * other, 3 * other + 3);
        this.weights[voxel] = 1;
        return true;
      }
    }
    return false;
  }
}
