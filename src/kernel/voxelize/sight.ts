import { Bytes, Floats, Ints, zeros } from '../numbers';
import { blank } from '../stack';
import { Surface } from '../surface';
import { PlacedMesh } from './place';
import { Projection } from './projection';
import { Shader } from './shader';

/** How many cells out in the air a surface may lie and still be seen. On a slope it can be over one. */
const REACH = 2;

/** Of two surfaces this close together the first stays, so that they do not speckle. */
const SAME_DEPTH = 1e-3;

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
    this.depths = blank<f32>(places);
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
    const last = max(upperLast, lowerLast) >> 1;
    for (let cell = min(upperFirst, lowerFirst) >> 1; cell <= last; cell++) {
      const covered = pairWithin(cell, upperFirst, upperLast) | (pairWithin(cell, lowerFirst, lowerLast) << 2);
      if (covered === 0) continue;
      const centre = view.depthAt(f64(2 * row) + 0.5, f64(2 * cell) + 0.5);
      this.findFaces(axis, row, cell, i32(2 * centre + 3));
      const low = this.low;
      const high = this.high;
      if ((low & high) < 0 || (hasHoles && !this.shader.isOpaqueAt(triangle, axis, row, cell, centre))) continue;
      if (low >= 0) this.drawFace(low, 1, triangle, covered, row, cell);
      if (high >= 0) this.drawFace(high, -1, triangle, covered, row, cell);
    }
  }

  /** `inwards` is the way along the axis in which the face looks. */
  private drawFace(at: i32, inwards: f64, triangle: i32, covered: i32, row: i32, cell: i32): void {
    const view = this.view;
    const triangles = this.triangles;
    const depths = this.depths;
    const first = view.planeAt(2 * row, 2 * cell);
    for (let place = 0; place < 4; place++) {
      if (((covered >> place) & 1) === 0) continue;
      const depth = first + view.depthPerRow * (place >> 1) + view.depthPerSample * (place & 1);
      if (triangles[at + place] !== 0 && (depths[at + place] - depth) * inwards <= SAME_DEPTH) continue;
      triangles[at + place] = triangle + 1;
      depths[at + place] = f32(depth);
    }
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

/** A bit for each of a cell's two samples that lies from `first` to `last`. */
function pairWithin(cell: i32, first: i32, last: i32): i32 {
  const left = ~((2 * cell - first) | (last - 2 * cell)) >>> 31;
  const right = ~((2 * cell + 1 - first) | (last - 2 * cell - 1)) >>> 31;
  return left | (right << 1);
}
