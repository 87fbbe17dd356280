import { BitGrid, emptyGrid } from '../bit-grid';
import { findWalledIn } from '../flood';
import { firstSet, lanesAt, setLanes } from '../lanes';
import { Ints, zeros } from '../numbers';
import { mark, release, reused } from '../stack';
import { Crossings, crossingsOf } from './crossings';
import { PlacedMesh } from './place';
import { addRods } from './rods';
import { Shader } from './shader';
import { ShapeBuilder } from './shape-builder';

/** Gaps in a mesh up to twice this many voxels wide do not let air in. */
const CRACK_MARGIN = 0.25;

/** A closed mesh has fewer sheet cells than this for each crossing: just a few along its sharp edges. */
const SHEETS_WHEN_CLOSED = 0.005;

/**
 * The cells that a mesh makes solid, by one rule in three steps: whatever lies between cell centres must have a solid
 * one beside it.
 *
 * 1. Bulk: the centres that air cannot reach. So a model neither swells nor shrinks, whatever its winding.
 * 2. Sheets: where a face passes between two centres that are both air, one of them.
 * 3. Rods: where an edge passes between four centres that are all air, the nearest.
 */
export function solidOf(mesh: PlacedMesh, shader: Shader): BitGrid {
  // The floods need a grid of zeros, which is then cut down to hold the shape.
  const none = emptyGrid(mesh.width + 1, mesh.depth + 1, mesh.height + 1);
  const shape = new ShapeBuilder(new BitGrid(mesh.width, mesh.depth, mesh.height, none.bits));
  const start = mark();
  const bulk = none.withBits(zeros<i32>(none.bits.length));
  const crossings = crossingsOf(mesh, shader, bulk);
  findWalledIn(bulk, crossings.walls, none.bits);
  const sheets = countSheets(bulk, crossings);
  // Air may have got in through a crack, which would leave the model hollow with its inner walls drawn.
  if (sheets > SHEETS_WHEN_CLOSED * crossings.count) findWalledIn(bulk, crossings.widened(CRACK_MARGIN), none.bits);
  reused<i32, i32>(shape.solid.bits, shape.solid.wordOf(mesh.width, 0, 0));
  for (let x = 0; x < mesh.width; x++) copyPlane(bulk, shape.solid, x);
  for (let axis = 0; axis < 3 && sheets > 0; axis++) {
    for (let x = 0; x < bulk.width; x++) addSheetsInPlane(shape, bulk, crossings, axis, x);
  }
  release(start);
  addRods(shape, mesh, shader);
  return shape.finish();
}

/** The cells past the end of each side of the bulk are air, so nothing needs masking. */
function copyPlane(bulk: BitGrid, solid: BitGrid, x: i32): void {
  const words = solid.words;
  const end = solid.wordOf(x + 1, 0, 0);
  for (let to = solid.wordOf(x, 0, 0), from = bulk.wordOf(x, 0, 0); to < end; to += words, from += bulk.words) {
    // What runs into the next column is written over.
    for (let word = 0; word < words; word += 4) setLanes(solid.bits, to + word, lanesAt(bulk.bits, from + word));
  }
}

function countSheets(bulk: BitGrid, crossings: Crossings): i32 {
  let count = 0;
  for (let axis = 0; axis < 3; axis++) {
    const walls = crossings.walls.along(axis);
    for (let x = 0; x < bulk.width; x++) count += countInPlane(bulk, walls, axis, x);
  }
  return count;
}

function countInPlane(bulk: BitGrid, walls: Ints, axis: i32, x: i32): i32 {
  let count = 0;
  const end = bulk.wordOf(x + 1, 0, 0);
  for (
    let at = nextSheet(bulk, walls, axis, bulk.wordOf(x, 0, 0), end);
    at < end;
    at = nextSheet(bulk, walls, axis, at + 1, end)
  ) {
    count += popcnt(walls[at] & inAir(bulk, axis, at));
  }
  return count;
}

/** Adds the nearer cell beside each wall of one plane that has air on both sides. */
function addSheetsInPlane(shape: ShapeBuilder, bulk: BitGrid, crossings: Crossings, axis: i32, x: i32): void {
  const walls = crossings.walls.along(axis);
  const earlier = crossings.axes[axis].earlier;
  const start = bulk.wordOf(x, 0, 0);
  const end = bulk.wordOf(x + 1, 0, 0);
  for (let at = nextSheet(bulk, walls, axis, start, end); at < end; at = nextSheet(bulk, walls, axis, at + 1, end)) {
    const y = (at - start) / bulk.words;
    for (let bare = walls[at] & inAir(bulk, axis, at); bare !== 0; bare &= bare - 1) {
      const back = (earlier[at] >> ctz(bare)) & 1;
      const z = 32 * (at - start - y * bulk.words) + ctz(bare);
      shape.add(axis === 0 ? x - back : x, axis === 1 ? y - back : y, axis === 2 ? z - back : z);
    }
  }
}

/** The first word from `at` on that may have a wall with air on both sides. It is `end` or more if there is none. */
function nextSheet(bulk: BitGrid, walls: Ints, axis: i32, at: i32, end: i32): i32 {
  const bits = bulk.bits;
  const wordsBack = bulk.stride(axis) >> 5;
  const bitsBack = bulk.stride(axis) & 31;
  if (at < wordsBack) return at;
  for (; at < end; at += 4) {
    const beside = v128.or(lanesAt(bits, at), i32x4.shl(lanesAt(bits, at - wordsBack), bitsBack));
    const bare = v128.andnot(lanesAt(walls, at), beside);
    if (v128.any_true(bare)) return at + firstSet(bare);
  }
  return end;
}

/** The gaps of a word that have air on both sides. Before a row's first cell comes the end of the last, which is air. */
function inAir(bulk: BitGrid, axis: i32, at: i32): i32 {
  const stride = max(bulk.stride(axis) >> 5, 1);
  const previous = at >= stride ? bulk.bits[at - stride] : 0;
  return ~(bulk.bits[at] | (axis === 2 ? (bulk.bits[at] << 1) | (previous >>> 31) : previous));
}
