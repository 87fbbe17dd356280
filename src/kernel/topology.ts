import { BitGrid } from './bit-grid';
import { Ints } from './numbers';

// A cell's neighbourhood is 27 bits, with the cell at (dx, dy, dz) in bit 9 (dx + 1) + 3 (dy + 1) + (dz + 1).
const ALL = 0o777777777;
const CENTRE = 1 << 13;
const FACES = 0o020272020 & ~CENTRE;
const FACES_AND_EDGES = 0o272777272 & ~CENTRE;
const LOW_Z = 0o111111111;
const LOW_Y = 0o007007007;

/** The 3×3×3 cells around one, as bits. */
export function neighbourhood(grid: BitGrid, x: i32, y: i32, z: i32): i32 {
  const bits = grid.bits;
  const bit = z & 31;
  if (bit > 0 && bit < 31 && grid.holds(x - 1, y - 1, z) && grid.holds(x + 1, y + 1, z)) {
    const at = grid.wordOf(x, y, z);
    const words = grid.words;
    const plane = grid.depth * words;
    const left = nineAround(bits, at - plane, words, bit);
    return left | (nineAround(bits, at, words, bit) << 9) | (nineAround(bits, at + plane, words, bit) << 18);
  }
  let found = 0;
  for (let i = x > 0 ? -1 : 0; i <= 1 && x + i < grid.width; i++) {
    for (let j = y > 0 ? -1 : 0; j <= 1 && y + j < grid.depth; j++) {
      const at = grid.wordOf(x + i, y + j, z);
      let three = bit > 0 ? bits[at] >>> (bit - 1) : (bits[at] << 1) | (z > 0 ? bits[at - 1] >>> 31 : 0);
      if (bit === 31 && z + 1 < grid.height) three |= bits[at + 1] << 2;
      found |= (three & 7) << (9 * i + 3 * j + 12);
    }
  }
  return found;
}

/** The 3×3 cells of one plane around a bit that lies at neither end of its word. */
function nineAround(bits: Ints, at: i32, words: i32, bit: i32): i32 {
  const from = bit - 1;
  return ((bits[at - words] >> from) & 7) | (((bits[at] >> from) & 7) << 3) | (((bits[at + words] >> from) & 7) << 6);
}

/** Whether a neighbourhood has the cell one step (-1 or 1) along an axis from its centre. */
export function hasNeighbour(around: i32, axis: i32, step: i32): bool {
  return ((around >> (13 + step * (axis === 0 ? 9 : axis === 1 ? 3 : 1))) & 1) !== 0;
}

/** Whether taking away the centre of a neighbourhood neither breaks the solid apart nor opens a way for air. */
export function isRemovable(around: i32): bool {
  const solid = around & ~CENTRE;
  if (solid === 0 || !isAirWhole(around)) return false;
  // Solid holds together at corners too.
  let part = solid & -solid;
  for (let before = 0; part !== before; ) {
    before = part;
    part = growX(growY(growZ(part))) & solid;
  }
  return part === solid;
}

/** Whether air touches the centre of a neighbourhood, and can get from each such face to the others around it. */
export function isAirWhole(around: i32): bool {
  const air = ~around & FACES_AND_EDGES;
  const openFaces = air & FACES;
  let part = openFaces & -openFaces;
  for (let before = 0; part !== before; ) {
    before = part;
    part = (growX(part) | growY(part) | growZ(part)) & air;
  }
  return openFaces !== 0 && (part & openFaces) === openFaces;
}

function growX(cells: i32): i32 {
  return (cells | (cells << 9) | (cells >> 9)) & ALL;
}

function growY(cells: i32): i32 {
  return cells | ((cells << 3) & ~LOW_Y & ALL) | ((cells & ~LOW_Y) >> 3);
}

function growZ(cells: i32): i32 {
  return cells | ((cells << 1) & ~LOW_Z & ALL) | ((cells & ~LOW_Z) >> 1);
}
