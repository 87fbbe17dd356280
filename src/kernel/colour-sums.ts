import { CellCursor } from './bit-grid';
import { fourthOf, meanOf, withFourth } from './colour';
import { plusTimes, setLanes } from './lanes';
import { Floats, Ints, PIECE, zeros } from './numbers';
import { blank, mark, release, reused } from './stack';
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

  isAnyBare(): bool {
    for (let voxel = 0; voxel < this.sums.length; voxel++) if (this.isBare(voxel)) return true;
    return false;
  }

  /** The red, green and blue of every cell. One that is bare copies a neighbour. This ends the gathering. */
  finish(): Floats {
    const sums = this.sums;
    const start = mark();
    const bare = blank<i32>(sums.length);
    let count = 0;
    for (let first = 0; first < sums.length; first += PIECE) count = this.listBareOfPiece(first, bare, count);
    for (let before = 0; count !== before; ) {
      before = count;
      count = this.copyNeighbours(bare, count);
    }
    release(start);
    for (let first = 0; first < sums.length; first += PIECE) averagePiece(sums, first);
    return reused<v128, f32>(sums, 3 * sums.length);
  }

  /** Lists the bare voxels of a piece after the `count` there are. Returns the new count. */
  private listBareOfPiece(first: i32, bare: Ints, count: i32): i32 {
    for (let voxel = first, end = min(first + PIECE, bare.length); voxel < end; voxel++) {
      if (this.isBare(voxel)) bare[count++] = voxel;
    }
    return count;
  }

  /** Colours those of the first `count` bare voxels that have a neighbour with a colour, and keeps the rest listed. */
  private copyNeighbours(bare: Ints, count: i32): i32 {
    const cursor = new CellCursor(this.surface.grid);
    let left = 0;
    for (let i = 0; i < count; i++) {
      const voxel = bare[i];
      cursor.moveTo(this.surface.cells[voxel]);
      const other = this.colouredNeighbour(cursor.x, cursor.y, cursor.z);
      if (other < 0) bare[left++] = voxel;
      else this.sums[voxel] = this.sums[other];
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

/** Writes the means of a piece as triples, over sums that have been read by then. */
function averagePiece(sums: StaticArray<v128>, first: i32): void {
  for (let voxel = first, end = min(first + PIECE, sums.length); voxel < end; voxel++) {
    const sum = sums[voxel];
    setLanes(changetype<Floats>(sums), 3 * voxel, fourthOf(sum) > 0 ? meanOf(sum) : f32x4.splat(0));
  }
}
