import { BitGrid } from './bit-grid';
import { lanesAt, setLanes } from './lanes';
import { Bytes, Ints } from './numbers';
import { blank } from './stack';

/** The solid cells of a grid that touch air. All is air beyond the box. */
export class Surface {
  /** Cell numbers, rising. */
  readonly cells: Ints;
  /** For each cell, a bit for each face that touches air. Bit `2 * axis` faces down the axis, and the next up it. */
  readonly faces: Bytes;
  /** The same cells as bits. */
  readonly grid: BitGrid;
  /** For each word of `grid`, how many cells come before it. */
  private readonly ranks: Ints;

  constructor(readonly solid: BitGrid) {
    const grid = solid.withBits(blank<i32>(solid.bits.length));
    const ranks = blank<i32>(solid.bits.length);
    let count = 0;
    for (let x = 0; x < solid.width; x++) count = exposePlane(solid, x, grid.bits, ranks, count);
    this.grid = grid;
    this.ranks = ranks;
    this.cells = blank<i32>(count);
    this.faces = blank<u8>(count);
    for (let x = 0; x < solid.width && count > 0; x++) this.listPlane(x);
  }

  /** The place of cell `z` of a column in `cells`, or -1 if it is not on the surface. */
  rankIn(column: i32, z: i32): i32 {
    return this.rankOfBit(32 * column * this.grid.words + z);
  }

  /** The same for the cell whose bit is at that place in the grid. */
  rankOfBit(bit: i32): i32 {
    // The cell's own bit ends up on top, with those before it below.
    const upTo = this.grid.bits[bit >>> 5] << ~bit;
    return upTo < 0 ? this.ranks[bit >>> 5] + popcnt(upTo) - 1 : -1;
  }

  /** The same for a cell that may lie outside the box. */
  rankAt(x: i32, y: i32, z: i32): i32 {
    return this.grid.holds(x, y, z) ? this.rankIn(x * this.grid.depth + y, z) : -1;
  }

  /** How many of `cells` come before cell `z` of a column. */
  countBefore(column: i32, z: i32): i32 {
    const at = column * this.grid.words + (z >> 5);
    return this.ranks[at] + popcnt(this.grid.bits[at] & ~(-1 << z));
  }

  /** The same, with that cell. */
  countThrough(column: i32, z: i32): i32 {
    const at = column * this.grid.words + (z >> 5);
    return this.ranks[at] + popcnt(this.grid.bits[at] << ~z);
  }

  private listPlane(x: i32): void {
    const solid = this.solid;
    const bits = solid.bits;
    const words = solid.words;
    const plane = solid.depth * words;
    const exposed = this.grid.bits;
    const cells = this.cells;
    const faces = this.faces;
    let rank = this.ranks[x * plane];
    for (let y = 0, at = x * plane; y < solid.depth; y++) {
      for (let word = 0; word < words; word++, at++) {
        let rest = exposed[at];
        if (rest === 0) continue;
        // The bits of the cells' neighbours, in the order of the faces.
        const beside = i32x4(
          x > 0 ? bits[at - plane] : 0,
          x + 1 < solid.width ? bits[at + plane] : 0,
          y > 0 ? bits[at - words] : 0,
          y + 1 < solid.depth ? bits[at + words] : 0,
        );
        const over = (bits[at] << 1) | (word > 0 ? bits[at - 1] >>> 31 : 0);
        const under = (bits[at] >>> 1) | (word + 1 < words ? bits[at + 1] << 31 : 0);
        const along = i32x4(over, under, 0, 0);
        const first = (x * solid.depth + y) * solid.height + 32 * word;
        do {
          const bit = ctz(rest);
          const shut = i32x4.bitmask(i32x4.shl(beside, ~bit)) | (i32x4.bitmask(i32x4.shl(along, ~bit)) << 4);
          cells[rank] = first + bit;
          faces[rank++] = u8(shut ^ 0b111111);
          rest &= rest - 1;
        } while (rest !== 0);
      }
    }
  }
}

/** Writes one plane of `exposed` and of `ranks`, which go on from `count`. Returns the new count. */
function exposePlane(solid: BitGrid, x: i32, exposed: Ints, ranks: Ints, count: i32): i32 {
  const bits = solid.bits;
  const words = solid.words;
  const plane = solid.depth * words;
  const none = i32x4.splat(0);
  let counts = i32x4.splat(count);
  for (let y = 0; y < solid.depth; y++) {
    const isInner = x > 0 && y > 0 && x + 1 < solid.width && y + 1 < solid.depth;
    let above = none;
    // The last four may run into the next column, which then writes its own.
    for (let left = words, at = x * plane + y * words; left > 0; left -= 4, at += 4) {
      const own = v128.and(lanesAt(bits, at), i32x4.gt_s(i32x4.splat(left), i32x4(0, 1, 2, 3)));
      let open = own;
      if (isInner) {
        const below = i32x4.splat(left > 4 ? bits[at + 4] : 0);
        const over = v128.or(i32x4.shl(own, 1), i32x4.shr_u(i32x4.shuffle(above, own, 3, 4, 5, 6), 31));
        const under = v128.or(i32x4.shr_u(own, 1), i32x4.shl(i32x4.shuffle(own, below, 1, 2, 3, 4), 31));
        const alongX = v128.and(lanesAt(bits, at - plane), lanesAt(bits, at + plane));
        const alongY = v128.and(lanesAt(bits, at - words), lanesAt(bits, at + words));
        open = v128.andnot(own, v128.and(v128.and(alongX, alongY), v128.and(over, under)));
      }
      above = own;
      const each = i32x4.extadd_pairwise_i16x8_s(i16x8.extadd_pairwise_i8x16_u(i8x16.popcnt(open)));
      const pairs = i32x4.add(each, i32x4.shuffle(none, each, 3, 4, 5, 6));
      const through = i32x4.add(counts, i32x4.add(pairs, i32x4.shuffle(none, pairs, 2, 3, 4, 5)));
      setLanes(exposed, at, open);
      setLanes(ranks, at, i32x4.sub(through, each));
      counts = i32x4.shuffle(through, through, 3, 3, 3, 3);
    }
  }
  return i32x4.extract_lane(counts, 0);
}
