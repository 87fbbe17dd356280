import { BitGrid, CellCursor, emptyGrid } from '../bit-grid';
import { fillEnclosed } from '../flood';
import { lanesAt, setLanes } from '../lanes';
import { Bytes, Floats, Ints, PIECE, zeros } from '../numbers';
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
  /** Four numbers: how far the cell's solid part lies from its centre on each axis, and then what share is solid. */
  private readonly measures: Floats;
  /** The same for each pattern of 2×2×2 fine cells, once it has been met. */
  private readonly patterns: Floats = zeros<f32>(4 * 256);
  /** For each voxel of the fine surface, where its coarse cell's bit is. */
  private readonly places: Ints;
  /** The face across which a dropped cell went, as its bit's place, or -1. */
  private readonly exits: StaticArray<i8>;
  private readonly isHeir: Bytes;
  private readonly cursor: CellCursor;

  /** `cells` are those of the surface of `fine`. */
  constructor(
    private readonly fine: BitGrid,
    cells: Ints,
    private readonly scale: Scale,
  ) {
    const touched = emptyGrid(scale.x.coarse, scale.y.coarse, scale.z.coarse);
    const places = blank<i32>(cells.length);
    const cursor = new CellCursor(fine);
    for (let first = 0; first < cells.length; first += PIECE)
      touchByPiece(touched, cells, first, cursor, scale, places);
    const swollen = fillEnclosed(touched);
    const rim = new Surface(swollen);
    const count = rim.cells.length;
    this.solid = swollen.copy();
    this.rim = rim;
    this.cursor = new CellCursor(swollen);
    this.places = places;
    this.measures = blank<f32>(4 * count);
    this.exits = blank<i8>(count).fill(-1);
    this.isHeir = zeros<u8>(count);
    for (let first = 0; first < count; first += PIECE) this.measurePiece(first, min(first + PIECE, count));
    for (let first = 0; first < count; first += PIECE) this.giveAwayPiece(first, min(first + PIECE, count));
  }

  /**
   * For each fine voxel, the place in the shape's `surface` of its cell, or of the neighbour that the cell was given
   * to. It is -1 if neither shows.
   */
  parentsIn(surface: Surface): Ints {
    const parents = blank<i32>(this.places.length);
    for (let first = 0; first < parents.length; first += PIECE) this.findParentsOfPiece(surface, first, parents);
    return parents;
  }

  private findParentsOfPiece(surface: Surface, first: i32, parents: Ints): void {
    for (let child = first, end = min(first + PIECE, parents.length); child < end; child++) {
      const place = this.places[child];
      const own = surface.rankOfBit(place);
      parents[child] = own >= 0 ? own : this.heirOf(surface, place);
    }
  }

  private heirOf(surface: Surface, place: i32): i32 {
    const rank = this.rim.rankOfBit(place);
    const exit = rank < 0 ? -1 : i32(this.exits[rank]);
    return exit < 0 ? -1 : surface.rankOfBit(place + (2 * (exit & 1) - 1) * this.solid.stride(exit >> 1));
  }

  private measurePiece(first: i32, end: i32): void {
    const cursor = this.cursor;
    for (let rank = first; rank < end; rank++) {
      cursor.moveTo(this.rim.cells[rank]);
      const pattern = this.patternOf(cursor.x, cursor.y, cursor.z);
      const isKnown = pattern > 0 && this.patterns[4 * pattern + 3] > 0;
      const measure = isKnown ? lanesAt(this.patterns, 4 * pattern) : this.measure(cursor.x, cursor.y, cursor.z);
      setLanes(this.patterns, 4 * pattern, measure);
      setLanes(this.measures, 4 * rank, measure);
    }
  }

  /** A bit for each fine cell of a halving's cell that has eight, and otherwise 0. */
  private patternOf(x: i32, y: i32, z: i32): i32 {
    const fine = this.fine;
    if (!this.scale.isHalving || !fine.holds(2 * x + 1, 2 * y + 1, 2 * z + 1)) return 0;
    const near = fine.wordOf(2 * x, 2 * y, 2 * z);
    const far = near + fine.depth * fine.words;
    const bits = fine.bits;
    return (
      ((bits[near] >> (2 * z)) & 3) |
      (((bits[near + fine.words] >> (2 * z)) & 3) << 2) |
      (((bits[far] >> (2 * z)) & 3) << 4) |
      (((bits[far + fine.words] >> (2 * z)) & 3) << 6)
    );
  }

  private measure(cellX: i32, cellY: i32, cellZ: i32): v128 {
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
    return f32x4(
      f32((f64(sumX) / count + 0.5) / spanX - 0.5),
      f32((f64(sumY) / count + 0.5) / spanY - 0.5),
      f32((f64(sumZ) / count + 0.5) / spanZ - 0.5),
      f32(f64(count) / (spanX * spanY * spanZ)),
    );
  }

  private fillOf(rank: i32): f32 {
    return this.measures[4 * rank + 3];
  }

  private giveAwayPiece(first: i32, end: i32): void {
    const cursor = this.cursor;
    for (let rank = first; rank < end; rank++) {
      if (this.fillOf(rank) > 0.5 || this.isHeir[rank]) continue;
      cursor.moveTo(this.rim.cells[rank]);
      this.giveAway(rank, cursor.x, cursor.y, cursor.z);
    }
  }

  private giveAway(sliver: i32, x: i32, y: i32, z: i32): void {
    const solid = this.solid;
    const fill = this.fillOf(sliver);
    const around = neighbourhood(solid, x, y, z);
    let strongest = LEAN;
    let exit = -1;
    let heir = -1;
    for (let axis = 0; axis < 3; axis++) {
      const leaning: f64 = this.measures[4 * sliver + axis];
      const step = leaning < 0 ? -1 : 1;
      if (abs(leaning) <= strongest || !hasNeighbour(around, axis, step) || hasNeighbour(around, axis, -step)) continue;
      const dx = axis === 0 ? step : 0;
      const dy = axis === 1 ? step : 0;
      const dz = axis === 2 ? step : 0;
      const neighbour = this.rim.rankIn((x + dx) * solid.depth + y + dy, z + dz);
      const neighbourFill: f32 = neighbour < 0 ? 1 : this.fillOf(neighbour);
      const isSkinOfBulk = fill < 0.5 && neighbourFill > 0.5;
      const isHalfOfThinPart =
        fill <= neighbourFill && neighbourFill <= 0.5 && !solid.has(x + 2 * dx, y + 2 * dy, z + 2 * dz);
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

/** Sets the cells of `touched` that hold a piece of the fine `cells`, and writes the `places` of their bits. */
function touchByPiece(touched: BitGrid, cells: Ints, first: i32, cursor: CellCursor, scale: Scale, places: Ints): void {
  const ofX = scale.x.coarseOf;
  const ofY = scale.y.coarseOf;
  const ofZ = scale.z.coarseOf;
  const perX = touched.stride(0);
  const perY = touched.stride(1);
  const end = min(first + PIECE, cells.length);
  for (let child = first; child < end; child++) {
    cursor.moveTo(cells[child]);
    places[child] = ofX[cursor.x] * perX + ofY[cursor.y] * perY + ofZ[cursor.z];
  }
  const bits = touched.bits;
  for (let child = first; child < end; child++) bits[places[child] >>> 5] |= 1 << places[child];
}
