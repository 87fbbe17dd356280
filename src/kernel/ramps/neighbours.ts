import { BitGrid, CellCursor } from '../bit-grid';
import { Ints, zeros } from '../numbers';

/** The voxels next to one along z, y and x, or -1. Beside it they may lie one higher or lower, as on a slope. */
export class Neighbours {
  below: i32 = -1;
  before: i32 = -1;
  right: i32 = -1;
  /** Where the voxel itself is. */
  readonly cursor: CellCursor;
  /** Where the searches along y and x have got to. */
  private readonly reached: Ints = zeros<i32>(2);

  constructor(
    private readonly grid: BitGrid,
    private readonly cells: Ints,
  ) {
    this.cursor = new CellCursor(grid);
  }

  /** Voxels must come in their order. */
  moveTo(voxel: i32): void {
    const grid = this.grid;
    const cell = this.cells[voxel];
    this.cursor.moveTo(cell);
    const hasNext = this.cursor.z + 1 < grid.height && voxel + 1 < this.cells.length;
    this.below = hasNext && this.cells[voxel + 1] === cell + 1 ? voxel + 1 : -1;
    this.before = this.cursor.y + 1 < grid.depth ? this.near(0, cell + grid.height) : -1;
    this.right = this.cursor.x + 1 < grid.width ? this.near(1, cell + grid.depth * grid.height) : -1;
  }

  private near(search: i32, cell: i32): i32 {
    const cells = this.cells;
    const z = this.cursor.z;
    let at = this.reached[search];
    while (at < cells.length && cells[at] < cell) at++;
    this.reached[search] = at;
    if (at < cells.length && cells[at] <= cell + i32(z + 1 < this.grid.height)) return at;
    return z > 0 && cells[at - 1] === cell - 1 ? at - 1 : -1;
  }
}
