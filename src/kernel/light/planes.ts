import { BitGrid } from '../bit-grid';
import { Bytes, Ints, zeros } from '../numbers';
import { blank } from '../stack';

export const FACE_BITS = 6;

/** The last four planes across x that were entered, with an entry for each cell and an empty border. */
export class Planes {
  /** A voxel's number above the bits of its faces. Those of earlier planes are not cleared, as their numbers tell them. */
  readonly entries: Ints;
  /** The entries from one y to the next, and from one x. */
  readonly row: i32;
  private readonly area: i32;
  /** The first voxel of each plane that has been entered, and of the next. */
  readonly firsts: Ints;
  /** Where each voxel of those is in its plane. */
  readonly places: Ints;

  constructor(
    private readonly box: BitGrid,
    private readonly cells: Ints,
    private readonly faces: Bytes,
  ) {
    const area = (box.depth + 2) * (box.height + 2);
    this.row = box.height + 2;
    this.area = area;
    this.entries = zeros<i32>(4 * area);
    this.firsts = zeros<i32>(box.width + 2);
    this.places = blank<i32>(cells.length);
  }

  startOf(x: i32): i32 {
    return (x & 3) * this.area;
  }

  /** Planes must come in their order. */
  enter(x: i32): void {
    const cells = this.cells;
    const height = this.box.height;
    const planeCells = this.box.depth * height;
    let voxel = this.firsts[x];
    for (; voxel < cells.length && cells[voxel] - x * planeCells < planeCells; voxel++) {
      const cell = cells[voxel] - x * planeCells;
      const y = i32(u32(cell) / u32(height));
      const place = (y + 1) * this.row + (cell - y * height) + 1;
      this.places[voxel] = place;
      this.entries[this.startOf(x) + place] = (voxel << FACE_BITS) | i32(this.faces[voxel]);
    }
    this.firsts[x + 1] = voxel;
  }
}
