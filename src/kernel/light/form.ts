import { BitGrid } from '../bit-grid';
import { fourthOf } from '../colour';
import { lanesAt, plusTimes } from '../lanes';
import { Bytes, clamp, copyOf, Floats, Ints } from '../numbers';
import { blank, mark, release } from '../stack';
import { Neighbours } from './neighbours';
import { sheetAxis } from './sheet-axis';
import { dot, setVector, sumOf, times, unit, vectorAt } from './vectors';

/** Normals that differ by more than the root of this meet at a true edge, and not at a step of the grid. */
const EDGE_SQUARED: f32 = 0.06;

/** Where each voxel of a surface lies, and which way it faces. Lengths are in heights of a cell. */
export class Form {
  readonly count: i32;
  readonly neighbours: Neighbours;
  /** From the middle of the figure. */
  readonly points: Floats;
  /** A sheet's is that of either side. */
  readonly normals: Floats;
  /** From 0 to 1: how much each voxel is part of a sheet, which is seen from behind as well. */
  readonly sheets: Floats;
  /** No point is further from the middle. */
  readonly radius: f32;
  /** Whether the normals were found from the cells, for lack of a mesh's. */
  readonly isFromGrid: bool;

  /** `width` is that of a cell. `meshNormals` has three floats for each voxel, or is empty. */
  constructor(solid: BitGrid, cells: Ints, faces: Bytes, width: f32, meshNormals: Floats, middle: v128) {
    const count = cells.length;
    const cell = f32x4(width, width, 1, 0);
    const last = f32x4(f32(solid.width - 1), f32(solid.depth - 1), f32(solid.height - 1), 0);
    const corner = f32x4.mul(f32x4.pmax(middle, f32x4.sub(last, middle)), cell);
    this.count = count;
    this.isFromGrid = meshNormals.length === 0;
    this.radius = sqrt(dot(corner, corner));
    this.neighbours = new Neighbours(solid, cells, faces);
    this.points = blank<f32>(4 * count);
    this.normals = blank<f32>(4 * count);
    this.sheets = blank<f32>(count);

    const facings = blank<v128>(64);
    for (let open = 1; open < 64; open++) facings[open] = facingOf(open, width);
    for (let voxel = 0; voxel < count; voxel++) {
      const place = this.readCell(voxel, solid, cells[voxel], i32(faces[voxel]), facings);
      setVector(this.points, voxel, f32x4.mul(f32x4.sub(place, middle), cell));
    }
    this.neighbours.blurSparse(this.sheets, 2);
    if (this.isFromGrid) this.neighbours.blur(this.normals, 2);
    for (let voxel = 0; voxel < count; voxel++) this.settleNormal(voxel, meshNormals);
  }

  /** How fast the normal turns about a voxel, in radians for each cell: above 0 on an edge, and below in a crease. */
  curvatureAt(voxel: i32): f32 {
    const points = this.points;
    const normals = this.normals;
    const sheets = this.sheets;
    const voxels = this.neighbours.voxels;
    const normal = vectorAt(normals, voxel);
    const point = vectorAt(points, voxel);
    let turns = f32x4.splat(0);
    let spans = f32x4.splat(1e-6);
    for (let at = this.neighbours.starts[voxel], end = this.neighbours.ends[voxel]; at < end; at++) {
      const other = voxels[at];
      const step = f32x4.sub(vectorAt(points, other), point);
      let theirs = vectorAt(normals, other);
      // Of a sheet, the side counts that goes on from this one.
      if (sheets[other] > 0 && dot(theirs, normal) < 0) theirs = f32x4.neg(theirs);
      turns = f32x4.add(turns, f32x4.mul(step, f32x4.sub(theirs, normal)));
      spans = f32x4.add(spans, f32x4.mul(step, step));
    }
    return (2 * sumOf(turns)) / sumOf(spans);
  }

  /** From 0 to 1: how surely a voxel of a sheet lies on its free edge, where its neighbours are all to one side. */
  rimAt(voxel: i32): f32 {
    const start = this.neighbours.starts[voxel];
    const end = this.neighbours.ends[voxel];
    let sum = f32x4.splat(0);
    for (let at = start; at < end; at++) sum = f32x4.add(sum, vectorAt(this.points, this.neighbours.voxels[at]));
    const offset = f32x4.sub(times(sum, 1 / f32(end - start)), vectorAt(this.points, voxel));
    const across = dot(offset, vectorAt(this.normals, voxel));
    return this.sheets[voxel] * clamp<f32>((dot(offset, offset) - across * across - 0.1) * 10, 0, 1);
  }

  /** Sets a voxel's normal, and how much of a sheet it is, from its open `faces` alone. Returns its cell's place. */
  private readCell(voxel: i32, solid: BitGrid, cell: i32, faces: i32, facings: StaticArray<v128>): v128 {
    const column = i32(u32(cell) / u32(solid.height));
    const x = i32(u32(column) / u32(solid.depth));
    const y = column - x * solid.depth;
    const z = cell - column * solid.height;
    setVector(this.normals, voxel, facings[faces]);
    // A sheet at 45 degrees may be a staircase, whose cells each show one side and have air behind them.
    const isBacked = solid.has(x + inward(faces), y + inward(faces >> 2), z + inward(faces >> 4));
    this.sheets[voxel] = isBacked ? fourthOf(facings[faces]) : 1;
    return f32x4.convert_i32x4_s(i32x4(x, y, z, 0));
  }

  /** Evens out what the steps of the grid have left in normals that were found from it, and leaves true edges. */
  smoothSteps(passes: f32): void {
    const top = mark();
    for (let left = passes; left > 0; left -= 1) {
      const before = copyOf(this.normals);
      for (let voxel = 0; voxel < this.count; voxel++) this.blendAlike(before, voxel, min<f32>(left, 1));
      release(top);
    }
  }

  /** Moves a normal towards those of its neighbours that are like it. */
  private blendAlike(normals: Floats, voxel: i32, share: f32): void {
    const voxels = this.neighbours.voxels;
    const normal = vectorAt(normals, voxel);
    let sum = f32x4.splat(0);
    let weights: f32 = 0;
    for (let at = this.neighbours.starts[voxel], end = this.neighbours.ends[voxel]; at < end; at++) {
      const change = f32x4.sub(vectorAt(normals, voxels[at]), normal);
      const room = EDGE_SQUARED - dot(change, change);
      const weight = room + abs(room);
      sum = plusTimes(sum, weight, change);
      weights += weight;
    }
    setVector(this.normals, voxel, plusTimes(normal, share / weights, sum));
  }

  private settleNormal(voxel: i32, meshNormals: Floats): void {
    // A sheet that is one voxel thick here and two there would be speckled, so all of it counts as a sheet.
    const sheet = clamp<f32>((this.sheets[voxel] - 0.08) * 4, 0, 1);
    const found = this.isFromGrid ? vectorAt(this.normals, voxel) : lanesAt(meshNormals, 3 * voxel);
    let normal = unit(f32x4.replace_lane(found, 3, 0), 0.3);
    if (sheet > 0) {
      const axis = sheetAxis(this.neighbours, this.points, voxel);
      normal = unit(plusTimes(times(normal, 1 - sheet), dot(axis, normal) < 0 ? -sheet : sheet, axis), 0.3);
    }
    this.sheets[voxel] = sheet;
    setVector(this.normals, voxel, normal);
  }
}

/** The normal that some open faces give, each by its area. Its fourth part is the share of them that oppose. */
function facingOf(faces: i32, width: f32): v128 {
  const areas = f32x4(1, 1, width, 0);
  const low = f32x4.mul(areas, f32x4(f32(faces & 1), f32((faces >> 2) & 1), f32((faces >> 4) & 1), 0));
  const high = f32x4.mul(areas, f32x4(f32((faces >> 1) & 1), f32((faces >> 3) & 1), f32((faces >> 5) & 1), 0));
  const paired = (sumOf(f32x4.pmin(low, high)) * 2) / sumOf(f32x4.add(low, high));
  return f32x4.replace_lane(f32x4.sub(high, low), 3, paired);
}

/** The step along an axis away from its open face, given that axis's two bits lowest. */
function inward(faces: i32): i32 {
  return (faces & 1) - ((faces >> 1) & 1);
}
