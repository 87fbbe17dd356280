import { CellCursor } from '../bit-grid';
import { lanesAt, plusTimes } from '../lanes';
import { clamp, copyOf, Floats } from '../numbers';
import { blank, mark, release } from '../stack';
import { Surface } from '../surface';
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

  /** `width` is that of a cell. `meshNormals` has three floats for each voxel, or is empty. */
  constructor(surface: Surface, width: f32, meshNormals: Floats, middle: v128) {
    const count = surface.cells.length;
    const grid = surface.grid;
    const cell = f32x4(width, width, 1, 0);
    const last = f32x4(f32(grid.width - 1), f32(grid.depth - 1), f32(grid.height - 1), 0);
    const corner = f32x4.mul(f32x4.pmax(middle, f32x4.sub(last, middle)), cell);
    this.count = count;
    this.radius = sqrt(dot(corner, corner));
    this.neighbours = new Neighbours(surface);
    this.points = blank<f32>(4 * count);
    this.normals = blank<f32>(4 * count);
    this.sheets = blank<f32>(count);

    const cursor = new CellCursor(grid);
    for (let voxel = 0; voxel < count; voxel++) {
      cursor.moveTo(surface.cells[voxel]);
      const place = f32x4(f32(cursor.x), f32(cursor.y), f32(cursor.z), 0);
      setVector(this.points, voxel, f32x4.mul(f32x4.sub(place, middle), cell));
      const faces = i32(surface.faces[voxel]);
      this.readFaces(voxel, faces, width);
      // A sheet at 45 degrees may be a staircase, whose cells each show one side and have air behind them.
      const x = cursor.x + inward(faces);
      if (!surface.solid.has(x, cursor.y + inward(faces >> 2), cursor.z + inward(faces >> 4)))
        this.normals[4 * voxel + 3] = 1;
    }
    this.neighbours.blur(this.normals, 2);
    for (let voxel = 0; voxel < count; voxel++) this.settleNormal(voxel, meshNormals);
  }

  /** How fast the normal turns about a voxel, in radians for each cell: above 0 on an edge, and below in a crease. */
  curvatureAt(voxel: i32): f32 {
    const points = this.points;
    const voxels = this.neighbours.voxels;
    const normal = vectorAt(this.normals, voxel);
    const point = vectorAt(points, voxel);
    let turns = f32x4.splat(0);
    let spans = f32x4.splat(1e-6);
    for (let at = this.neighbours.starts[voxel], end = this.neighbours.starts[voxel + 1]; at < end; at++) {
      const step = f32x4.sub(vectorAt(points, voxels[at]), point);
      turns = f32x4.add(turns, f32x4.mul(step, f32x4.sub(this.normalBeside(voxels[at], normal), normal)));
      spans = f32x4.add(spans, f32x4.mul(step, step));
    }
    return (2 * sumOf(turns)) / sumOf(spans);
  }

  /** From 0 to 1: how surely a voxel lies on the free edge of a sheet, where its neighbours are all to one side. */
  rimAt(voxel: i32): f32 {
    if (this.sheets[voxel] === 0) return 0;
    const start = this.neighbours.starts[voxel];
    const end = this.neighbours.starts[voxel + 1];
    let sum = f32x4.splat(0);
    for (let at = start; at < end; at++) sum = f32x4.add(sum, vectorAt(this.points, this.neighbours.voxels[at]));
    const offset = f32x4.sub(times(sum, 1 / f32(end - start)), vectorAt(this.points, voxel));
    const across = dot(offset, vectorAt(this.normals, voxel));
    return this.sheets[voxel] * clamp<f32>((dot(offset, offset) - across * across - 0.1) * 10, 0, 1);
  }

  /** A voxel's normal or, in a sheet, that of the side which goes on from a surface that faces `way`. */
  @inline private normalBeside(voxel: i32, way: v128): v128 {
    const normal = vectorAt(this.normals, voxel);
    return this.sheets[voxel] > 0 && dot(normal, way) < 0 ? f32x4.neg(normal) : normal;
  }

  /** Sets a voxel's normal from its open faces, each by its area. Its fourth part is the share of them that oppose. */
  private readFaces(voxel: i32, faces: i32, width: f32): void {
    const areas = f32x4(1, 1, width, 0);
    const low = f32x4.mul(areas, f32x4(f32(faces & 1), f32((faces >> 2) & 1), f32((faces >> 4) & 1), 0));
    const high = f32x4.mul(areas, f32x4(f32((faces >> 1) & 1), f32((faces >> 3) & 1), f32((faces >> 5) & 1), 0));
    const paired = (sumOf(f32x4.pmin(low, high)) * 2) / sumOf(f32x4.add(low, high));
    setVector(this.normals, voxel, f32x4.replace_lane(f32x4.sub(high, low), 3, paired));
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
    for (let at = this.neighbours.starts[voxel], end = this.neighbours.starts[voxel + 1]; at < end; at++) {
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
    const sheet = clamp<f32>((this.normals[4 * voxel + 3] - 0.08) * 4, 0, 1);
    const found = meshNormals.length > 0 ? lanesAt(meshNormals, 3 * voxel) : vectorAt(this.normals, voxel);
    let normal = unit(f32x4.replace_lane(found, 3, 0), 0.3);
    if (sheet > 0) {
      const axis = sheetAxis(this.neighbours, this.points, voxel);
      normal = unit(plusTimes(times(normal, 1 - sheet), dot(axis, normal) < 0 ? -sheet : sheet, axis), 0.3);
    }
    this.sheets[voxel] = sheet;
    setVector(this.normals, voxel, normal);
  }
}

/** The step along an axis away from its open face, given that axis's two bits lowest. */
function inward(faces: i32): i32 {
  return (faces & 1) - ((faces >> 1) & 1);
}
