import { Ints } from '../numbers';
import { blank } from '../stack';
import { Surface } from '../surface';
import { rowAxisOf, spanAxisOf } from './projection';

/** How many cells out in the air a surface may lie and still be seen. On a slope it can be over one. */
export const REACH = 2;

/**
 * Finds the exposed faces that see a row of points. In the air, a point belongs to the nearest voxel on its line, and not
 * to the one across a narrow gap. It looks among a run of voxels, whose faces it numbers in the order of their
 * voxels, and then of their bits.
 */
export class FaceFinder {
  /** For each point of the row, the half cell along its line in which it lies, counted from the start of cell -1. */
  readonly halves: Ints;
  /** Each face that was found: twice its number, plus one if it looks up the axis. */
  readonly faces: Ints;
  /** For each of those, the cell of the row in which it sees a point. */
  readonly cells: Ints;
  /** For each voxel of the run, how many exposed faces come before its own. */
  private readonly firstFaces: Ints;
  private firstVoxel: i32 = 0;
  private voxels: i32 = 0;

  constructor(
    private readonly surface: Surface,
    mostVoxels: i32,
  ) {
    const longest = max(surface.solid.depth, surface.solid.height);
    this.halves = blank<i32>(longest);
    this.faces = blank<i32>(2 * longest + 1);
    this.cells = blank<i32>(2 * longest + 1);
    this.firstFaces = blank<i32>(mostVoxels);
  }

  /** Turns to the voxels from `first` up to `end`, and returns how many exposed faces they have. */
  turnTo(first: i32, end: i32): i32 {
    const faces = this.surface.faces;
    const firstFaces = this.firstFaces;
    let count = 0;
    for (let voxel = first; voxel < end; voxel++) {
      firstFaces[voxel - first] = count;
      count += popcnt(i32(faces[voxel]));
    }
    this.firstVoxel = first;
    this.voxels = end - first;
    return count;
  }

  /** Lists the faces that see the `count` points of `halves`, which start in cell `first`. Returns how many there are. */
  find(axis: i32, row: i32, first: i32, count: i32): i32 {
    const surface = this.surface;
    const solid = surface.solid;
    const stride = solid.stride(axis);
    const perCell = solid.stride(spanAxisOf(axis));
    const side = solid.side(axis);
    let line = row * solid.stride(rowAxisOf(axis)) + first * perCell;
    let found = 0;
    let at = 0;
    do {
      const half = this.halves[at];
      const own = (half >> 1) - 1;
      const along = nearestSolid(solid.bits, line, stride, side, half);
      const voxel = along < 0 ? -1 : surface.rankOfBit(line + along * stride);
      if (u32(voxel - this.firstVoxel) < u32(this.voxels)) {
        // Which faces see it is a coin toss, and so no branch: each is written, and counted only if it does.
        const faces = i32(surface.faces[voxel]);
        const low = this.firstFaces[voxel - this.firstVoxel] + popcnt(faces & ((1 << (2 * axis)) - 1));
        const hasLow = (faces >> (2 * axis)) & 1;
        this.faces[found] = 2 * low;
        this.cells[found] = first + at;
        found += hasLow & i32(along >= own);
        this.faces[found] = 2 * (low + hasLow) + 1;
        this.cells[found] = first + at;
        found += (faces >> (2 * axis + 1)) & i32(along <= own);
      }
      line += perCell;
    } while (++at < count);
    return found;
  }
}

/** The solid cell that is nearest to a half cell of the line that starts at bit `line`, or -1 if none is in reach. */
function nearestSolid(solid: Ints, line: i32, stride: i32, side: i32, half: i32): i32 {
  const own = (half >> 1) - 1;
  let way = 2 * (half & 1) - 1;
  const isInside = u32(own) < u32(side) ? bitAt(solid, line + own * stride) : 0;
  let along = own + (way & (isInside - 1));
  for (let tried = 1; u32(along) >= u32(side) || !bitAt(solid, line + along * stride); tried++) {
    if (tried === 2 * REACH) return -1;
    way = -way;
    along = own + way * ((tried + 2) >> 1);
  }
  return along;
}

function bitAt(bits: Ints, bit: i32): i32 {
  return (bits[bit >>> 5] >>> bit) & 1;
}
