import { type BitGrid, clearBit, getBit } from '../core/bit-grid.js';
import { fillEnclosed } from '../core/flood.js';
import { rankOf, type Surface, surfaceOf, wordRanks } from '../core/surface.js';
import type { Vec3 } from '../core/vec.js';
import { hasNeighbour, isRemovable, neighbourhood } from './topology.js';

/** How a fine grid lies in a coarse one. */
export interface Coarsening {
  size: Vec3;
  /** For each axis, the first fine cell of each coarse one, and then the fine size. */
  starts: readonly Int32Array[];
}

/** A coarse shape, and where the slivers that it dropped have gone. */
export interface ShrunkShape {
  solid: BitGrid;
  /** For a cell number that was dropped, the neighbour that took it over. */
  heirOf(cell: number): number;
}

/** How far from a cell's centre, in cells, its solid part must lie to count as leaning on that side. */
const LEAN = 0.1;

/**
 * The coarse shape of `fine`. It starts from every cell that holds a voxel (`touched`), which keeps all thin parts but
 * swells. Then each sliver is given to the neighbour that it leans on, unless that would break the model or open it.
 */
export function shrinkShape(fine: BitGrid, touched: BitGrid, coarsening: Coarsening): ShrunkShape {
  const solid = fillEnclosed(touched);
  const rim = surfaceOf(solid);
  const ranks = wordRanks(rim.grid);
  const { fill, lean } = measureCells(fine, rim, coarsening);
  const [, depth, height] = solid.size;
  const heirs = new Int32Array(rim.cells.length).fill(-1);
  const isHeir = new Uint8Array(rim.cells.length);
  const rankOfCell = (cell: number): number => rankOf(rim.grid, ranks, (cell / height) | 0, cell % height);

  function giveAway(sliver: number): void {
    const cell = rim.cells[sliver];
    const column = (cell / height) | 0;
    const x = (column / depth) | 0;
    const y = column - x * depth;
    const z = cell - column * height;
    const around = neighbourhood(solid, x, y, z);
    let strongest = LEAN;
    for (let axis = 0; axis < 3; axis++) {
      const leaning = lean[3 * sliver + axis];
      const step = leaning < 0 ? -1 : 1;
      if (leaning * step <= strongest || !hasNeighbour(around, axis, step) || hasNeighbour(around, axis, -step))
        continue;
      const dx = axis === 0 ? step : 0;
      const dy = axis === 1 ? step : 0;
      const dz = axis === 2 ? step : 0;
      const neighbour = cell + (dx * depth + dy) * height + dz;
      const rank = rankOfCell(neighbour);
      const neighbourFill = rank < 0 ? 1 : fill[rank];
      const isSkinOfBulk = fill[sliver] < 0.5 && neighbourFill > 0.5;
      const isHalfOfThinPart =
        fill[sliver] <= neighbourFill && neighbourFill <= 0.5 && !getBit(solid, x + 2 * dx, y + 2 * dy, z + 2 * dz);
      if (!isSkinOfBulk && !isHalfOfThinPart) continue;
      strongest = leaning * step;
      heirs[sliver] = neighbour;
    }
    if (heirs[sliver] < 0 || !isRemovable(around)) {
      heirs[sliver] = -1;
      return;
    }
    clearBit(solid, x, y, z);
    const heir = rankOfCell(heirs[sliver]);
    if (heir >= 0) isHeir[heir] = 1;
  }

  for (let i = 0; i < rim.cells.length; i++) if (fill[i] <= 0.5 && !isHeir[i]) giveAway(i);
  return {
    solid,
    heirOf(cell: number): number {
      const rank = rankOfCell(cell);
      return rank < 0 ? -1 : heirs[rank];
    },
  };
}

/** For each cell of `rim`, the share of it that is solid, and how far that part lies from its centre on each axis. */
function measureCells(
  { size, words, bits }: BitGrid,
  rim: Surface,
  { size: [, depth, height], starts: [startsX, startsY, startsZ] }: Coarsening,
): { fill: Float32Array; lean: Float32Array } {
  const fill = new Float32Array(rim.cells.length);
  const lean = new Float32Array(3 * rim.cells.length);
  for (let i = 0; i < rim.cells.length; i++) {
    const column = (rim.cells[i] / height) | 0;
    const cellX = (column / depth) | 0;
    const cellY = column - cellX * depth;
    const cellZ = rim.cells[i] - column * height;
    const x0 = startsX[cellX];
    const y0 = startsY[cellY];
    const z0 = startsZ[cellZ];
    const spanX = startsX[cellX + 1] - x0;
    const spanY = startsY[cellY + 1] - y0;
    const spanZ = startsZ[cellZ + 1] - z0;
    let count = 0;
    let sumX = 0;
    let sumY = 0;
    let sumZ = 0;
    for (let x = 0; x < spanX; x++) {
      for (let y = 0; y < spanY; y++) {
        const start = ((x0 + x) * size[1] + y0 + y) * words;
        for (let z = 0; z < spanZ; z++) {
          const isSolid = (bits[start + ((z0 + z) >> 5)] >>> ((z0 + z) & 31)) & 1;
          count += isSolid;
          sumX += isSolid * x;
          sumY += isSolid * y;
          sumZ += isSolid * z;
        }
      }
    }
    fill[i] = count / (spanX * spanY * spanZ);
    lean[3 * i] = (sumX / count + 0.5) / spanX - 0.5;
    lean[3 * i + 1] = (sumY / count + 0.5) / spanY - 0.5;
    lean[3 * i + 2] = (sumZ / count + 0.5) / spanZ - 0.5;
  }
  return { fill, lean };
}
