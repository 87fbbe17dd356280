import { CellCursor } from '../bit-grid';
import { lanesAt, plusTimes } from '../lanes';
import { clamp, copyOf, Floats } from '../numbers';
import { blank, mark, release } from '../stack';
import { Surface } from '../surface';
import { Neighbours } from './neighbours';
import { dot, setVector, sumOf, times, unit, vectorAt } from './vectors';

/** Normals that differ by more than the root of this meet at a true edge, and not at a step of the grid. */
const EDGE_SQUARED: f32 = 0.06;

/** Where each voxel of a surface lies, and which way it faces. Lengths are in heights of a cell. */
export class Form {
  readonly count: i32;
  readonly neighbours: Neighbours;
  /** From the middle of the grid. */
  readonly points: Floats;
  /** Short in a sheet, which faces both ways. */
  readonly normals: Floats;
  /** How much of each voxel is a sheet across each axis. The three add up to 1 at most. */
  readonly sheets: Floats;
  /** No point is further from the middle. */
  readonly radius: f32;

  /** `width` is that of a cell. `meshNormals` has three floats for each voxel, or is empty. */
  constructor(surface: Surface, width: f32, meshNormals: Floats) {
    const count = surface.cells.length;
    const grid = surface.grid;
    const cell = f32x4(width, width, 1, 0);
    const middle = times(f32x4(f32(grid.width - 1), f32(grid.depth - 1), f32(grid.height - 1), 0), 0.5);
    const corner = f32x4.mul(middle, cell);
    this.count = count;
    this.radius = sqrt(dot(corner, corner));
    this.neighbours = new Neighbours(surface);
    this.points = blank<f32>(4 * count);
    this.normals = blank<f32>(4 * count);
    this.sheets = blank<f32>(4 * count);

    const cursor = new CellCursor(grid);
    let hasSheets = false;
    for (let voxel = 0; voxel < count; voxel++) {
      cursor.moveTo(surface.cells[voxel]);
      const place = f32x4(f32(cursor.x), f32(cursor.y), f32(cursor.z), 0);
      setVector(this.points, voxel, f32x4.mul(f32x4.sub(place, middle), cell));
      if (this.readFaces(voxel, surface.faces[voxel], width)) hasSheets = true;
    }
    if (hasSheets) this.neighbours.blur(this.sheets, 2);
    if (meshNormals.length === 0) this.neighbours.blur(this.normals, 2);
    for (let voxel = 0; voxel < count; voxel++) this.settleNormal(voxel, meshNormals);
  }

  /** How fast the normal turns about a voxel, in radians for each cell: above 0 on an edge, and below in a crease. */
  curvatureAt(voxel: i32): f32 {
    const normals = this.normals;
    const points = this.points;
    const voxels = this.neighbours.voxels;
    const normal = vectorAt(normals, voxel);
    const point = vectorAt(points, voxel);
    let turns = f32x4.splat(0);
    let spans = f32x4.splat(1e-6);
    for (let at = this.neighbours.starts[voxel], end = this.neighbours.starts[voxel + 1]; at < end; at++) {
      const step = f32x4.sub(vectorAt(points, voxels[at]), point);
      turns = f32x4.add(turns, f32x4.mul(step, f32x4.sub(vectorAt(normals, voxels[at]), normal)));
      spans = f32x4.add(spans, f32x4.mul(step, step));
    }
    return (2 * sumOf(turns)) / sumOf(spans);
  }

  /** Sets a voxel's normal and sheet from its open faces, each by its area. Returns whether two of them oppose. */
  private readFaces(voxel: i32, faces: i32, width: f32): bool {
    const areas = f32x4(1, 1, width, 0);
    const low = f32x4.mul(areas, f32x4(f32(faces & 1), f32((faces >> 2) & 1), f32((faces >> 4) & 1), 0));
    const high = f32x4.mul(areas, f32x4(f32((faces >> 1) & 1), f32((faces >> 3) & 1), f32((faces >> 5) & 1), 0));
    const both = f32x4.pmin(low, high);
    setVector(this.normals, voxel, f32x4.sub(high, low));
    setVector(this.sheets, voxel, times(both, 2 / sumOf(f32x4.add(low, high))));
    return sumOf(both) > 0;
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
    const found =
      meshNormals.length > 0
        ? f32x4.replace_lane(lanesAt(meshNormals, 3 * voxel), 3, 0)
        : vectorAt(this.normals, voxel);
    const sheet = vectorAt(this.sheets, voxel);
    const paired = sumOf(sheet);
    // A sheet that is one voxel thick here and two there would be speckled, so all of it counts as a sheet.
    const twoSided = clamp<f32>((paired - 0.08) * 4, 0, 1);
    setVector(this.sheets, voxel, times(sheet, twoSided / (paired + 1e-6)));
    setVector(this.normals, voxel, times(unit(found, 0.5), 1 - twoSided));
  }
}
