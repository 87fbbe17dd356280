import { CellCursor } from './bit-grid';
import { fourthOf, meanOf, withFourth } from './colour';
import { plusTimes, setLanes } from './lanes';
import { Floats, Ints, PIECE, zeros } from './numbers';
import { blank } from './stack';
import { Surface } from './surface';

/** Gathers colours on the cells of a surface, and averages them. */
export class ColourSums {
  private readonly sums: StaticArray<v128>;

  constructor(private readonly surface: Surface) {
    this.sums = zeros<v128>(surface.cells.length);
  }

  /** Gives a voxel some of a colour. */
  add(voxel: i32, colour: v128, weight: f32): void {
    this.sums[voxel] = plusTimes(this.sums[voxel], weight, withFourth(colour, 1));
  }

  /** Whether a voxel has been given no colour. */
  isBare(voxel: i32): bool {
    return !(fourthOf(this.sums[voxel]) > 0);
  }

  /** The red, green and blue of every cell. One that is bare copies a neighbour. This ends the gathering. */
  finish(): Floats {
    const colours = blank<f32>(3 * this.sums.length);
    const bare = blank<i32>(this.sums.length);
    let count = 0;
    for (let first = 0; first < bare.length; first += PIECE) count = this.averagePiece(first, colours, bare, count);
    for (let before = 0; count !== before; ) {
      before = count;
      count = this.copyNeighbours(bare, count, colours);
    }
    return colours;
  }

  /** Writes the `colours` of a piece, and lists its bare voxels after the `count` there are. Returns the new count. */
  private averagePiece(first: i32, colours: Floats, bare: Ints, count: i32): i32 {
    for (let voxel = first, end = min(first + PIECE, bare.length); voxel < end; voxel++) {
      const isBare = this.isBare(voxel);
      if (isBare) bare[count++] = voxel;
      setLanes(colours, 3 * voxel, isBare ? f32x4.splat(0) : meanOf(this.sums[voxel]));
    }
    return count;
  }

  /** Colours those of the first `count` bare voxels that have a neighbour with a colour, and keeps the rest listed. */
  private copyNeighbours(bare: Ints, count: i32, colours: Floats): i32 {
    const cursor = new CellCursor(this.surface.grid);
    let left = 0;
    for (let i = 0; i < count; i++) {
      const voxel = bare[i];
      cursor.moveTo(this.surface.cells[voxel]);
      const other = this.colouredNeighbour(cursor.x, cursor.y, cursor.z);
      if (other < 0) bare[left++] = voxel;
      else {
        this.sums[voxel] = this.sums[other];
        colours.copyWithin(3 * voxel, 3 * other, 3 * other + 3);
      }
    }
    return left;
  }

  /** Tries the neighbours across faces, then across edges, then across corners. */
  private colouredNeighbour(x: i32, y: i32, z: i32): i32 {
    for (let distance = 1; distance <= 3; distance++) {
      for (let step = 0; step < 27; step++) {
        const dx = step / 9 - 1;
        const dy = ((step / 3) % 3) - 1;
        const dz = (step % 3) - 1;
        const other = abs(dx) + abs(dy) + abs(dz) === distance ? this.surface.rankAt(x + dx, y + dy, z + dz) : -1;
        if (other >= 0 && !this.isBare(other)) return other;
      }
    }
    return -1;
  }
}
