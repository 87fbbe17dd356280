import { Bytes, Ints } from './numbers';
import { blank } from './stack';

/** Writes a surface as the slabs of a KVX. Voxels that touch in a column share a slab, and its cull bits. */
export class SlabWriter {
  /** The planes' slabs one after another, and then some unused room. */
  readonly slabs: Bytes;
  /** For each x plane, where each of its columns starts in it, and where it ends. */
  readonly columnStarts: StaticArray<u16>;
  readonly planeBytes: Ints;
  private length: i32 = 0;
  private next: i32 = 0;

  /** For each of the surface's `cells` there are its open faces and its palette index. */
  constructor(
    width: i32,
    private readonly depth: i32,
    private readonly height: i32,
    private readonly cells: Ints,
    private readonly faces: Bytes,
    private readonly indices: Bytes,
  ) {
    this.slabs = blank<u8>(4 * cells.length);
    this.columnStarts = blank<u16>(width * (depth + 1));
    this.planeBytes = blank<i32>(width);
    for (let x = 0; x < width; x++) this.addPlane(x);
  }

  private addPlane(x: i32): void {
    const cells = this.cells;
    const slabs = this.slabs;
    const start = this.length;
    let length = start;
    let next = this.next;
    this.columnStarts[x * (this.depth + 1)] = 0;
    for (let y = 0, top = x * this.depth * this.height; y < this.depth; y++, top += this.height) {
      for (let slab = 0, follower = -1; next < cells.length && cells[next] < top + this.height; next++) {
        if (cells[next] !== follower) {
          slab = length;
          slabs[slab] = u8(cells[next] - top);
          slabs[slab + 1] = slabs[slab + 2] = 0;
          length += 3;
        }
        follower = cells[next] + 1;
        slabs[slab + 1]++;
        slabs[slab + 2] |= this.faces[next];
        slabs[length++] = this.indices[next];
      }
      this.columnStarts[x * (this.depth + 1) + y + 1] = u16(length - start);
    }
    this.planeBytes[x] = length - start;
    this.length = length;
    this.next = next;
  }
}
