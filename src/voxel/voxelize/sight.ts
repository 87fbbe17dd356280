import { countBits } from '../../core/bit-grid.js';
import { Scratch } from '../../core/memory.js';
import { rankOf, type Surface } from '../../core/surface.js';
import { hasArea } from '../fit.js';
import type { PlacedMesh } from './place.js';
import { Projection } from './projection.js';
import type { Shader } from './shader.js';

/** How many cells out in the air a surface may lie and still be seen. On a slope it can be over one. */
const REACH = 2;

/** Of two surfaces this close together the first stays, so that they do not speckle. */
const SAME_DEPTH = 1e-3;

const depthBuffer = new Scratch();

/**
 * What is seen by looking straight into each exposed face of each voxel, at 2×2 places: a small depth buffer, so that
 * only the mesh's outermost layer gives colour. Faces come in the order of their voxels and then of their bits, and
 * place `2 * row + sample` of face `f` is at `4 * f` plus that. Only the latest one is valid.
 */
export class Sight {
  /** The nearest triangle plus one, or 0 where none is in reach. */
  readonly triangles: Int32Array;
  /** Where along the face's axis it was met. */
  readonly depths: Float32Array;
  /** For each triangle that is seen, the cosine at which each axis meets it. */
  readonly cosines: Float32Array;

  private readonly surface: Surface;
  private readonly firstFace: Int32Array;
  private readonly shader: Shader;
  private readonly view: Projection;
  /** Where the places of the faces that `findFaces` found start, for the low and the high face, or -1. */
  private low = -1;
  private high = -1;

  constructor(placed: PlacedMesh, surface: Surface, shader: Shader) {
    const { positions, triangles } = placed;
    const { faces } = surface;
    this.surface = surface;
    this.firstFace = firstFaces(faces);
    const places = 4 * this.firstFace[faces.length];
    const memory = depthBuffer.zeros(2 * places);
    this.triangles = memory.subarray(0, places);
    this.depths = new Float32Array(memory.buffer, 4 * places, places);
    this.cosines = new Float32Array(triangles.length);
    this.shader = shader;
    this.view = new Projection(placed, 2);
    for (let triangle = 0; 3 * triangle < triangles.length; triangle++) {
      if (hasArea(positions, triangles, triangle)) for (let axis = 0; axis < 3; axis++) this.draw(triangle, axis);
    }
  }

  private draw(triangle: number, axis: number): void {
    const { view } = this;
    if (!view.look(triangle, axis)) return;
    this.cosines[3 * triangle + axis] = view.cosine();
    for (let row = view.firstRow >> 1; row <= view.lastRow >> 1; row++) this.drawRow(triangle, axis, row);
  }

  /** Draws the two rows of samples that fall on one row of cells. */
  private drawRow(triangle: number, axis: number, row: number): void {
    const { view, shader } = this;
    const hasHoles = shader.hasHoles(triangle);
    const upperFirst = view.openRow(2 * row);
    const upperLast = view.last;
    const lowerFirst = view.openRow(2 * row + 1);
    const lowerLast = view.last;
    const last = Math.max(upperLast, lowerLast) >> 1;
    for (let cell = Math.min(upperFirst, lowerFirst) >> 1; cell <= last; cell++) {
      const covered = pairWithin(cell, upperFirst, upperLast) | (pairWithin(cell, lowerFirst, lowerLast) << 2);
      if (covered === 0) continue;
      const centre = view.depthAt(2 * row + 0.5, 2 * cell + 0.5);
      this.findFaces(axis, row, cell, (2 * centre + 3) | 0);
      const { low, high } = this;
      if ((low & high) < 0 || (hasHoles && !shader.isOpaqueAt(triangle, axis, row, cell, centre))) continue;
      if (low >= 0) this.drawFace(low, 1, triangle, covered, row, cell);
      if (high >= 0) this.drawFace(high, -1, triangle, covered, row, cell);
    }
  }

  /** `inwards` is the way along the axis in which the face looks. */
  private drawFace(at: number, inwards: number, triangle: number, covered: number, row: number, cell: number): void {
    const { view, triangles, depths } = this;
    const { depthPerRow, depthPerSample } = view;
    const first = view.planeAt(2 * row, 2 * cell);
    if (covered === 15 && (triangles[at] | triangles[at + 1] | triangles[at + 2] | triangles[at + 3]) === 0) {
      // Most faces see one triangle all over, and no other.
      triangles[at] = triangles[at + 1] = triangles[at + 2] = triangles[at + 3] = triangle + 1;
      depths[at] = first;
      depths[at + 1] = first + depthPerSample;
      depths[at + 2] = first + depthPerRow;
      depths[at + 3] = first + depthPerRow + depthPerSample;
      return;
    }
    for (let place = 0; place < 4; place++) {
      if (((covered >> place) & 1) === 0) continue;
      const depth = first + (place >> 1) * depthPerRow + (place & 1) * depthPerSample;
      if (triangles[at + place] !== 0 && (depths[at + place] - depth) * inwards <= SAME_DEPTH) continue;
      triangles[at + place] = triangle + 1;
      depths[at + place] = depth;
    }
  }

  /**
   * Finds the faces that see a point on a line of cells. `half` counts half cells along it, from cell -1. In the air, a
   * point belongs to the nearest voxel on its line, and not to the one across a narrow gap.
   */
  private findFaces(axis: number, row: number, sample: number, half: number): void {
    const { surface } = this;
    const { size, words, bits } = surface.grid;
    const cell = (half >> 1) - 1;
    const firstColumn = axis === 0 ? row : row * size[1] + (axis === 1 ? 0 : sample);
    const columnStep = axis === 0 ? size[1] : axis === 1 ? 1 : 0;
    this.low = this.high = -1;
    for (let tried = 0, way = 1 - 2 * (half & 1); tried <= 2 * REACH; tried++, way = -way | 0) {
      const along = cell + Math.imul(way, (tried + 1) >> 1);
      if (along < 0 || along >= size[axis]) continue;
      const column = firstColumn + along * columnStep;
      const z = axis === 2 ? along : sample;
      if (((bits[column * words + (z >> 5)] >> z) & 1) === 0) continue;
      const voxel = rankOf(surface, column, z);
      if (along >= cell) this.low = this.placesOf(voxel, 1 << (2 * axis));
      if (along <= cell) this.high = this.placesOf(voxel, 2 << (2 * axis));
      return;
    }
  }

  private placesOf(voxel: number, face: number): number {
    const faces = this.surface.faces[voxel];
    return faces & face ? 4 * (this.firstFace[voxel] + countBits(faces & (face - 1))) : -1;
  }
}

/** For each voxel, how many exposed faces come before its own, and last how many there are. */
function firstFaces(faces: Uint8Array): Int32Array {
  const firsts = new Int32Array(faces.length + 1);
  for (let voxel = 0; voxel < faces.length; voxel++) firsts[voxel + 1] = firsts[voxel] + countBits(faces[voxel]);
  return firsts;
}

/** A bit for each of a cell's two samples that lies from `first` to `last`. */
function pairWithin(cell: number, first: number, last: number): number {
  const left = ~((2 * cell - first) | (last - 2 * cell)) >>> 31;
  const right = ~((2 * cell + 1 - first) | (last - 2 * cell - 1)) >>> 31;
  return left | (right << 1);
}
