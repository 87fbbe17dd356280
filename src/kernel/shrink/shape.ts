import { BitGrid, CellCursor, emptyGrid } from '../bit-grid';
import { fillEnclosed } from '../flood';
import { Bytes, Floats, Ints, zeros } from '../numbers';
import { blank } from '../stack';
import { Surface } from '../surface';
import { hasNeighbour, isRemovable, neighbourhood } from '../topology';
import { Scale } from './scale';

/** How far from a cell's centre, in cells, its solid part must lie to count as leaning on that side. */
const LEAN = 0.1;

/**
 * The coarse shape of a fine grid. It starts from every cell that holds a voxel, which keeps all thin parts but swells.
 * Then each sliver is given to the neighbour that it leans on, unless that would break the model or open it.
 */
export class ShrunkShape {
  readonly solid: BitGrid;
  /** The outer cells before any is dropped, for each of which the arrays below have an entry. */
  private readonly rim: Surface;
  /** The share of the cell that is solid, and how far that part lies from its centre on each axis. */
  private readonly fill: Floats;
  private readonly lean: Floats;
  /** The face across which a dropped cell went, as its bit's place, or -1. */
  private readonly exits: StaticArray<i8>;
  private readonly isHeir: Bytes;

  /** `cells` are those of the surface of `fine`. */
  constructor(
    private readonly fine: BitGrid,
    private readonly cells: Ints,
    private readonly scale: Scale,
  ) {
    const swollen = fillEnclosed(touchedBy(fine, cells, scale));
    const rim = new Surface(swollen);
    const count = rim.cells.length;
    this.solid = swollen.copy();
    this.rim = rim;
    this.fill = blank<f32>(count);
    this.lean = blank<f32>(3 * count);
    this.exits = blank<i8>(count).fill(-1);
    this.isHeir = zeros<u8>(count);
    for (let rank = 0, cursor = new CellCursor(swollen); rank < count; rank++) {
      cursor.moveTo(rim.cells[rank]);
      this.measure(rank, cursor.x, cursor.y, cursor.z);
    }
    for (let rank = 0, cursor = new CellCursor(swollen); rank < count; rank++) {
      if (this.fill[rank] > 0.5 || this.isHeir[rank]) continue;
      cursor.moveTo(rim.cells[rank]);
      this.giveAway(rank, cursor.x, cursor.y, cursor.z);
    }
  }

  /**
   * For each fine voxel, the place in the shape's `surface` of its cell, or of the neighbour that the cell was given
   * to. It is -1 if neither shows.
   */
  parentsIn(surface: Surface): Ints {
    const parents = blank<i32>(this.cells.length);
    const scale = this.scale;
    for (let child = 0, cursor = new CellCursor(this.fine); child < parents.length; child++) {
      cursor.moveTo(this.cells[child]);
      const column = scale.x.coarseOf[cursor.x] * this.solid.depth + scale.y.coarseOf[cursor.y];
      const z = scale.z.coarseOf[cursor.z];
      const own = surface.rankIn(column, z);
      parents[child] = own >= 0 ? own : this.heirOf(surface, column, z);
    }
    return parents;
  }

  private heirOf(surface: Surface, column: i32, z: i32): i32 {
    const rank = this.rim.rankIn(column, z);
    const exit = rank < 0 ? -1 : i32(this.exits[rank]);
    if (exit < 0) return -1;
    const step = 2 * (exit & 1) - 1;
    const columnStep = exit < 2 ? step * this.solid.depth : exit < 4 ? step : 0;
    return surface.rankIn(column + columnStep, exit < 4 ? z : z + step);
  }

  private measure(rank: i32, cellX: i32, cellY: i32, cellZ: i32): void {
    const fine = this.fine;
    const scale = this.scale;
    const x0 = scale.x.starts[cellX];
    const y0 = scale.y.starts[cellY];
    const z0 = scale.z.starts[cellZ];
    const spanX = scale.x.starts[cellX + 1] - x0;
    const spanY = scale.y.starts[cellY + 1] - y0;
    const spanZ = scale.z.starts[cellZ + 1] - z0;
    let count = 0;
    let sumX: i64 = 0;
    let sumY: i64 = 0;
    let sumZ: i64 = 0;
    for (let x = 0; x < spanX; x++) {
      for (let y = 0; y < spanY; y++) {
        const start = fine.wordOf(x0 + x, y0 + y, 0);
        for (let z = 0; z < spanZ; z++) {
          // All ones if the cell is solid. A branch here would be a coin toss.
          const mask = (fine.bits[start + ((z0 + z) >> 5)] << ~(z0 + z)) >> 31;
          count -= mask;
          sumX += x & mask;
          sumY += y & mask;
          sumZ += z & mask;
        }
      }
    }
    this.fill[rank] = f32(f64(count) / (spanX * spanY * spanZ));
    this.lean[3 * rank] = f32((f64(sumX) / count + 0.5) / spanX - 0.5);
    this.lean[3 * rank + 1] = f32((f64(sumY) / count + 0.5) / spanY - 0.5);
    this.lean[3 * rank + 2] = f32((f64(sumZ) / count + 0.5) / spanZ - 0.5);
  }

  private giveAway(sliver: i32, x: i32, y: i32, z: i32): void {
    const solid = this.solid;
    const fill = this.fill;
    const around = neighbourhood(solid, x, y, z);
    let strongest = LEAN;
    let exit = -1;
    let heir = -1;
    for (let axis = 0; axis < 3; axis++) {
      const leaning: f64 = this.lean[3 * sliver + axis];
      const step = leaning < 0 ? -1 : 1;
      if (abs(leaning) <= strongest || !hasNeighbour(around, axis, step) || hasNeighbour(around, axis, -step)) continue;
      const dx = axis === 0 ? step : 0;
      const dy = axis === 1 ? step : 0;
      const dz = axis === 2 ? step : 0;
      const neighbour = this.rim.rankIn((x + dx) * solid.depth + y + dy, z + dz);
      const neighbourFill: f32 = neighbour < 0 ? 1 : fill[neighbour];
      const isSkinOfBulk = fill[sliver] < 0.5 && neighbourFill > 0.5;
      const isHalfOfThinPart =
        fill[sliver] <= neighbourFill && neighbourFill <= 0.5 && !solid.has(x + 2 * dx, y + 2 * dy, z + 2 * dz);
      if (!isSkinOfBulk && !isHalfOfThinPart) continue;
      strongest = abs(leaning);
      exit = 2 * axis + (step > 0 ? 1 : 0);
      heir = neighbour;
    }
    if (exit < 0 || !isRemovable(around)) return;
    solid.clear(x, y, z);
    this.exits[sliver] = i8(exit);
    if (heir >= 0) this.isHeir[heir] = 1;
  }
}

/** The coarse cells that hold any of the `cells` of `fine`. */
function touchedBy(fine: BitGrid, cells: Ints, scale: Scale): BitGrid {
  const touched = emptyGrid(scale.x.coarse, scale.y.coarse, scale.z.coarse);
  for (let i = 0, cursor = new CellCursor(fine); i < cells.length; i++) {
    cursor.moveTo(cells[i]);
    touched.set(scale.x.coarseOf[cursor.x], scale.y.coarseOf[cursor.y], scale.z.coarseOf[cursor.z]);
  }
  return touched;
}
