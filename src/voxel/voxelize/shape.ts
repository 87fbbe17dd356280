import { type BitGrid, countBits, countCells, cropGrid, emptyGrid, getBit, setBit } from '../../core/bit-grid.js';
import { fillEnclosed, unreached } from '../../core/flood.js';
import { type Crossings, findCrossings } from './crossings.js';
import { walkEdges } from './edges.js';
import type { PlacedMesh } from './place.js';
import type { Shader } from './shader.js';

/** Gaps in a mesh up to twice this many voxels wide do not let air in. */
const CRACK_MARGIN = 0.25;

/** A closed mesh has fewer sheet cells than this for each wall: just a few along its sharp edges. */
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
  const crossings = findCrossings(placed, shader);
  let padded = bulkWithin(crossings);
  let sheets = sheetsBeside(padded, crossings);
  if (sheets.count > SHEETS_WHEN_CLOSED * crossings.walls.reduce((sum, grid) => sum + countCells(grid), 0)) {
    // Air may have got in through a crack, which would leave the model hollow with its inner walls drawn.
    padded = bulkWithin(findCrossings(placed, shader, CRACK_MARGIN));
    sheets = sheetsBeside(padded, crossings);
  }
  const solid = cropGrid(sheets.solid, [0, 0, 0], placed.size);
  const rods = addRods(solid, placed, shader);
  return sheets.count + rods > 0 ? fillEnclosed(solid) : solid;
}

function bulkWithin({ walls: [x, y, z] }: Crossings): BitGrid {
  return unreached(emptyGrid(x.size), [x.bits, y.bits, z.bits]);
}

/** `bulk` with a cell added beside each wall that has air on both sides, and how many such walls there are. */
function sheetsBeside(bulk: BitGrid, crossings: Crossings): { solid: BitGrid; count: number } {
  const { size, words, bits: inside } = bulk;
  const solid = inside.slice();
  let count = 0;
  for (let axis = 0; axis < 3; axis++) {
    const walls = crossings.walls[axis].bits;
    const earlier = crossings.earlier[axis].bits;
    const stride = axis === 0 ? size[1] * words : axis === 1 ? words : 1;
    for (let at = 0; at < walls.length; at++) {
      if (walls[at] === 0) continue;
      // Before a row's first cell comes the padding of the row before, which is air.
      const previous = at >= stride ? inside[at - stride] : 0;
      const before = axis === 2 ? (inside[at] << 1) | (previous >>> 31) : previous;
      const bare = walls[at] & ~inside[at] & ~before;
      if (bare === 0) continue;
      count += countBits(bare);
      solid[at] |= bare & ~earlier[at];
      const moved = bare & earlier[at];
      if (axis === 2) solid[at] |= moved >>> 1;
      if (moved !== 0 && at >= stride) solid[at - stride] |= axis === 2 ? moved << 31 : moved;
    }
  }
  return { solid: { size, words, bits: solid }, count };
}

/** Sets the cells that keep thin edges unbroken, and returns how many. */
function addRods(solid: BitGrid, placed: PlacedMesh, shader: Shader): number {
  const { point } = shader;
  const [width, depth, height] = solid.size;
  let count = 0;
  walkEdges(placed, point, (triangle) => {
    const x = Math.min((point[0] + 0.5) | 0, width - 1);
    const y = Math.min((point[1] + 0.5) | 0, depth - 1);
    const z = Math.min((point[2] + 0.5) | 0, height - 1);
    if (getBit(solid, x, y, z) || hasSolidCorner(solid, point)) return;
    if (shader.hasHoles(triangle)) {
      shader.select(triangle);
      if (!shader.isOpaque()) return;
    }
    setBit(solid, x, y, z);
    count++;
  });
  return count;
}

/** Whether any of the cell centres around `point` is solid. */
function hasSolidCorner(solid: BitGrid, point: Float64Array): boolean {
  const lastX = Math.ceil(point[0]) | 0;
  const lastY = Math.ceil(point[1]) | 0;
  const lastZ = Math.ceil(point[2]) | 0;
  for (let x = Math.floor(point[0]) | 0; x <= lastX; x++) {
    for (let y = Math.floor(point[1]) | 0; y <= lastY; y++) {
      if (getBit(solid, x, y, lastZ) || getBit(solid, x, y, Math.floor(point[2]) | 0)) return true;
    }
  }
  return false;
}
