import { BitGrid } from '../bit-grid';
import { below, Ints, zeros } from '../numbers';

/**
 * What is opaque along one line of sight, as columns of bits that are as tall as the model's grid. An upright outline is
 * a grid one cell deep. One from the top is as wide and deep as the model, with each column full or empty.
 */
export class Outline {
  /** A voxel seen across its corner is wider than a pixel, by twice this. */
  private readonly overhang: f64;

  /** The point (x, y) of the model's grid lies at `origin + x * cos - y * sin` across the outline. */
  constructor(
    readonly grid: BitGrid,
    private readonly cos: f64,
    private readonly sin: f64,
    private readonly origin: f64,
  ) {
    this.overhang = (abs(cos) + abs(sin) - 1) / 2;
  }

  /** A word of the column that the middles of the cells at (x, y) lie in. */
  wordAt(x: i32, y: i32, word: i32): i32 {
    return this.wordIn(this.columnAt(x, y, 0), word);
  }

  /** The same, but only the cells that lie in the outline from edge to edge. */
  wordAround(x: i32, y: i32, word: i32): i32 {
    return (
      this.wordIn(this.columnAt(x, y, -this.overhang), word) & this.wordIn(this.columnAt(x, y, this.overhang), word)
    );
  }

  /** Leaves only such cells in one plane of `solid`. */
  cutPlane(solid: BitGrid, x: i32): void {
    this.meetPlane(solid, x, this.grid.bits, true);
  }

  /** The pixels behind which `solid` has no cell. */
  uncoveredBy(solid: BitGrid): BitGrid {
    const left = this.grid.copy();
    for (let x = 0; x < solid.width; x++) this.meetPlane(solid, x, left.bits, false);
    return left;
  }

  /** The parts that `solid` leaves uncovered, but for slivers along its edge, which are only a view out of line. */
  limbsOutside(solid: BitGrid): Outline {
    const uncovered = this.uncoveredBy(solid);
    const covered = this.grid.copy();
    subtract(covered, uncovered);
    const cores = uncovered.copy();
    subtract(cores, grown(covered));
    const limbs = grown(cores);
    for (let at = 0; at < limbs.bits.length; at++) limbs.bits[at] &= uncovered.bits[at];
    return new Outline(limbs, this.cos, this.sin, this.origin);
  }

  /**
   * Lays each column of a plane of `solid` against the `pixels` in which its two edges lie. If `cuts`, it loses the cells
   * that they lack. Otherwise they lose those that it covers.
   */
  @inline private meetPlane(solid: BitGrid, x: i32, pixels: Ints, cuts: bool): void {
    const bits = solid.bits;
    const words = solid.words;
    for (let y = 0, start = solid.wordOf(x, 0, 0); y < solid.depth; y++, start += words) {
      if (isClear(bits, start, words)) continue;
      const first = this.columnAt(x, y, -this.overhang) * words;
      const second = this.columnAt(x, y, this.overhang) * words;
      for (let word = 0; word < words; word++) {
        if (cuts) bits[start + word] &= (first | second) < 0 ? 0 : pixels[first + word] & pixels[second + word];
        else {
          const kept = this.grid.depth > 1 ? 0 : ~bits[start + word];
          if (first >= 0) pixels[first + word] &= kept;
          if (second >= 0) pixels[second + word] &= kept;
        }
      }
    }
  }

  /** It is -1 beside the outline. */
  @inline private columnAt(x: i32, y: i32, aside: f64): i32 {
    if (this.grid.depth > 1) return x * this.grid.depth + y;
    const column = below(this.origin + (f64(x) + 0.5) * this.cos - (f64(y) + 0.5) * this.sin + aside);
    return u32(column) < u32(this.grid.width) ? column : -1;
  }

  private wordIn(column: i32, word: i32): i32 {
    return column < 0 ? 0 : this.grid.bits[column * this.grid.words + word];
  }
}

/** Whether so many `words` from `start` on have no bit set. */
export function isClear(bits: Ints, start: i32, words: i32): bool {
  for (let word = 0; word < words; word++) if (bits[start + word] !== 0) return false;
  return true;
}

function subtract(grid: BitGrid, other: BitGrid): void {
  for (let at = 0; at < grid.bits.length; at++) grid.bits[at] &= ~other.bits[at];
}

/** `grid` with the cells beside its own. */
function grown(grid: BitGrid): BitGrid {
  const bits = grid.bits;
  const words = grid.words;
  const plane = grid.depth * words;
  const wider: Ints = zeros<i32>(bits.length);
  for (let at = 0; at < bits.length; at++) {
    let word = bits[at] | (bits[at] << 1) | (bits[at] >>> 1);
    if (at % words > 0) word |= bits[at - 1] >>> 31;
    if (at % words < words - 1) word |= bits[at + 1] << 31;
    if (at >= words) word |= bits[at - words];
    if (at >= plane) word |= bits[at - plane];
    if (at + words < bits.length) word |= bits[at + words];
    if (at + plane < bits.length) word |= bits[at + plane];
    wider[at] = word;
  }
  return grid.withBits(wider);
}
