import { lanesAt, setLanes } from '../lanes';
import { Bytes, Floats, Ints, zeros } from '../numbers';
import { blank } from '../stack';
import { Surface } from '../surface';
import { PlacedMesh } from './place';
import { Projection, pointOnLine } from './projection';
import { Shader } from './shader';

/** How many cells out in the air a surface may lie and still be seen. On a slope it can be over one. */
const REACH = 2;

/** Of two surfaces this close together the first stays, so that they do not speckle. */
const SAME_DEPTH: f32 = 1e-3;

/**
 * What is seen by looking straight into each exposed face of each voxel, at 2×2 places: a small depth buffer, so that
 * only the mesh's outermost layer gives colour. Faces come in the order of their voxels and then of their bits, and
 * place `2 * row + sample` of face `f` is at `4 * f` plus that.
 */
export class Sight {
  /** The nearest triangle plus one, or 0 where none is in reach. */
  readonly triangles: Ints;
  /** Where along the face's axis it was met. */
  readonly depths: Floats;
  /** For each triangle that is seen, the cosine at which each axis meets it. */
  readonly cosines: Floats;

  private readonly firstFace: Ints;
  private readonly view: Projection;
  /** Where the places of the faces that `findFaces` found start, for the low and the high face, or -1. */
  private low: i32 = -1;
  private high: i32 = -1;

  constructor(
    mesh: PlacedMesh,
    private readonly surface: Surface,
    private readonly shader: Shader,
  ) {
    const firstFace = firstFaces(surface.faces);
    const places = 4 * firstFace[surface.faces.length];
    this.firstFace = firstFace;
    this.triangles = zeros<i32>(places);
    this.depths = zeros<f32>(places);
    this.cosines = blank<f32>(3 * mesh.count);
    this.view = new Projection(mesh, 2);
    for (let triangle = 0; triangle < mesh.count; triangle++) {
      for (let axis = 0; axis < 3; axis++) this.draw(triangle, axis);
    }
  }

  private draw(triangle: i32, axis: i32): void {
    const view = this.view;
    if (!view.look(triangle, axis)) return;
    this.cosines[3 * triangle + axis] = f32(view.cosine());
    for (let row = view.firstRow >> 1; row <= view.lastRow >> 1; row++) this.drawRow(triangle, axis, row);
  }

  /** Draws the two rows of samples that fall on one row of cells. */
  private drawRow(triangle: i32, axis: i32, row: i32): void {
    const view = this.view;
    const hasHoles = this.shader.hasHoles(triangle);
    const upperFirst = view.openRow(2 * row);
    const upperLast = view.last;
    const lowerFirst = view.openRow(2 * row + 1);
    const lowerLast = view.last;
    const firsts = i32x4(upperFirst, upperFirst - 1, lowerFirst, lowerFirst - 1);
    const lasts = i32x4(upperLast, upperLast - 1, lowerLast, lowerLast - 1);
    const steps = f32x4(
      0,
      f32(view.depthPerSample),
      f32(view.depthPerRow),
      f32(view.depthPerRow + view.depthPerSample),
    );
    const last = max(upperLast, lowerLast) >> 1;
    for (let cell = min(upperFirst, lowerFirst) >> 1; cell <= last; cell++) {
      const sample = i32x4.splat(2 * cell);
      const covered = v128.and(i32x4.ge_s(sample, firsts), i32x4.le_s(sample, lasts));
      if (!v128.any_true(covered)) continue;
      const centre = view.depthAt(f64(2 * row) + 0.5, f64(2 * cell) + 0.5);
      this.findFaces(axis, row, cell, i32(2 * centre + 3));
      const low = this.low;
      const high = this.high;
      if ((low & high) < 0) continue;
      if (hasHoles && !this.shader.isOpaque(triangle, pointOnLine(axis, row, cell, centre))) continue;
      const depths = f32x4.add(f32x4.splat(f32(view.planeAt(2 * row, 2 * cell))), steps);
      if (low >= 0) this.drawFace(low, triangle, depths, covered, f32x4.sub(lanesAt(this.depths, low), depths));
      if (high >= 0) this.drawFace(high, triangle, depths, covered, f32x4.sub(depths, lanesAt(this.depths, high)));
    }
  }

  /** `lead` is how far in front of what the face has seen so far the triangle lies. */
  private drawFace(at: i32, triangle: i32, depths: v128, covered: v128, lead: v128): void {
    const seen = lanesAt(this.triangles, at);
    const wins = v128.and(covered, v128.or(i32x4.eq(seen, i32x4.splat(0)), f32x4.gt(lead, f32x4.splat(SAME_DEPTH))));
    setLanes(this.triangles, at, v128.bitselect(i32x4.splat(triangle + 1), seen, wins));
    setLanes(this.depths, at, v128.bitselect(depths, lanesAt(this.depths, at), wins));
  }

  /**
   * Finds the faces that see a point on a line of cells. `half` counts half cells along it, from cell -1. In the air, a
   * point belongs to the nearest voxel on its line, and not to the one across a narrow gap.
   */
  private findFaces(axis: i32, row: i32, sample: i32, half: i32): void {
    const grid = this.surface.grid;
    const cell = (half >> 1) - 1;
    const firstColumn = axis === 0 ? row : row * grid.depth + (axis === 1 ? 0 : sample);
    const columnStep = axis === 0 ? grid.depth : axis === 1 ? 1 : 0;
    this.low = this.high = -1;
    for (let tried = 0, way = 1 - 2 * (half & 1); tried <= 2 * REACH; tried++, way = -way) {
      const along = cell + way * ((tried + 1) >> 1);
      if (u32(along) >= u32(grid.side(axis))) continue;
      const voxel = this.surface.rankIn(firstColumn + along * columnStep, axis === 2 ? along : sample);
      if (voxel < 0) continue;
      if (along >= cell) this.low = this.placesOf(voxel, 1 << (2 * axis));
      if (along <= cell) this.high = this.placesOf(voxel, 2 << (2 * axis));
      return;
    }
  }

  private placesOf(voxel: i32, face: i32): i32 {
    const faces = i32(this.surface.faces[voxel]);
    return faces & face ? 4 * (this.firstFace[voxel] + popcnt(faces & (face - 1))) : -1;
  }
}

/** For each voxel, how many exposed faces come before its own, and last how many there are. */
function firstFaces(faces: Bytes): Ints {
  const firsts = blank<i32>(faces.length + 1);
  firsts[0] = 0;
  for (let voxel = 0; voxel < faces.length; voxel++) firsts[voxel + 1] = firsts[voxel] + popcnt(i32(faces[voxel]));
  return firsts;
}
