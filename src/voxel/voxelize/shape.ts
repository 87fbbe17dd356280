import { type BitGrid, cropGrid, emptyGrid, lowestBit } from '../../core/bit-grid.js';
import { unreached } from '../../core/flood.js';
import { inPieces } from '../../core/pieces.js';
import { Crossings } from './crossings.js';
import type { PlacedMesh } from './place.js';
import { addRods } from './rods.js';
import type { Shader } from './shader.js';
import { ShapeBuilder } from './shape-builder.js';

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
export function solidOf(placed: PlacedMesh, shader: Shader): BitGrid {
  const crossings = new Crossings(placed, shader);
  let bulk = unreached(emptyGrid(crossings.size), crossings.walls);
  let sheets = sheetsBeside(bulk, crossings, SHEETS_WHEN_CLOSED * crossings.count);
  if (!sheets) {
    // Air may have got in through a crack, which would leave the model hollow with its inner walls drawn.
    bulk = unreached(emptyGrid(crossings.size), crossings.widened(CRACK_MARGIN));
    sheets = sheetsBeside(bulk, crossings, Number.POSITIVE_INFINITY) ?? [];
  }
  const shape = new ShapeBuilder(cropGrid(bulk, [0, 0, 0], placed.size));
  shape.addAll(sheets);
  addRods(shape, placed, shader);
  return shape.finish();
}

/** The x, y and z of a cell beside each wall that has air on both sides, unless there are more than `most`. */
function sheetsBeside(bulk: BitGrid, { walls, earlier }: Crossings, most: number): number[] | undefined {
  const cells: number[] = [];
  for (let axis = 0; axis < 3; axis++) {
    inPieces(bulk.bits.length, (from, to) => addSheets(bulk, axis, walls[axis], earlier[axis], from, to, cells));
    if (cells.length > 3 * most) return undefined;
  }
  return cells;
}

function addSheets(
  { size, words, bits: inside }: BitGrid,
  axis: number,
  walls: Int32Array,
  earlier: Int32Array,
  from: number,
  to: number,
  cells: number[],
): void {
  const stride = axis === 0 ? size[1] * words : axis === 1 ? words : 1;
  for (let at = from; at < to; at++) {
    if (walls[at] === 0) continue;
    // Before a row's first cell comes the padding of the row before, which is air.
    const previous = at >= stride ? inside[at - stride] : 0;
    const before = axis === 2 ? (inside[at] << 1) | (previous >>> 31) : previous;
    for (let bare = walls[at] & ~inside[at] & ~before; bare !== 0; bare &= bare - 1) {
      const bit = lowestBit(bare);
      const back = (earlier[at] >> bit) & 1;
      const column = (at / words) | 0;
      const x = (column / size[1]) | 0;
      cells.push(axis === 0 ? x - back : x);
      cells.push(column - x * size[1] - (axis === 1 ? back : 0));
      cells.push(32 * (at - column * words) + bit - (axis === 2 ? back : 0));
    }
  }
}
