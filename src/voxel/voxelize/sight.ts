import { countBits } from '../../core/bit-grid.js';
import type { Surface } from '../../core/surface.js';
import type { ColourSums } from '../colour-sums.js';
import { hasArea } from '../fit.js';
import type { PlacedMesh } from './place.js';
import { Projection } from './projection.js';
import type { Shader } from './shader.js';

/** How many cells out in the air a surface may lie and still be seen. On a slope it can be over one. */
const REACH = 2;

/** Of two surfaces this close together the first stays, so that they do not speckle. */
const SAME_DEPTH = 1e-3;

const BITS_IN_BYTE = new Uint8Array(64).map((_, bits) => countBits(bits));

/**
 * What is seen by looking straight into each exposed face of each voxel, at 2×2 places: a small depth buffer, so that
 * only the mesh's outermost layer gives colour. Faces come in the order of their voxels and then of their bits, and
 * place `2 * row + sample` of face `f` is at `4 * f` plus that.
 */
export class Sight {
  /** The nearest triangle plus one, or 0 where none is in reach. */
  readonly triangles: Int32Array;
  /** Where along the face's axis it was met. */
  readonly depths: Float32Array;
  /** For each triangle that is seen, the cosine at which each axis meets it. */
  readonly cosines: Float32Array;

  private readonly exposed: Uint8Array;
  private readonly firstFace: Int32Array;
  private readonly voxels: ColourSums;
  private readonly shader: Shader;
  private readonly view: Projection;
  /** Where the places of the faces that `findFaces` found start, for the low and the high face, or -1. */
  private low = -1;
  private high = -1;

  constructor(placed: PlacedMesh, { faces }: Surface, voxels: ColourSums, shader: Shader) {
    const { positions, triangles } = placed.mesh;
    this.exposed = faces;
    this.firstFace = firstFaces(faces);
    this.triangles = new Int32Array(4 * this.firstFace[faces.length]);
    this.depths = new Float32Array(this.triangles.length);
    this.cosines = new Float32Array(triangles.length);
    this.voxels = voxels;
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
    const { view, shader, triangles, depths } = this;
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
      for (let place = 0; place < 4; place++) {
        if (((covered >> place) & 1) === 0) continue;
        const depth = view.depthAt(2 * row + (place >> 1), 2 * cell + (place & 1));
        if (low >= 0 && (triangles[low + place] === 0 || depth < depths[low + place] - SAME_DEPTH)) {
          triangles[low + place] = triangle + 1;
          depths[low + place] = depth;
        }
        if (high >= 0 && (triangles[high + place] === 0 || depth > depths[high + place] + SAME_DEPTH)) {
          triangles[high + place] = triangle + 1;
          depths[high + place] = depth;
        }
      }
    }
  }

  /**
   * Finds the faces that see a point on a line of cells. `half` counts half cells along it, from cell -1. In the air, a
   * point belongs to the nearest voxel on its line, and not to the one across a narrow gap.
   */
  private findFaces(axis: number, row: number, sample: number, half: number): void {
    const { voxels } = this;
    const cell = (half >> 1) - 1;
    this.low = this.high = -1;
    for (let tried = 0, way = half & 1 ? -1 : 1; tried <= 2 * REACH; tried++, way = -way) {
      const along = cell + way * ((tried + 1) >> 1);
      const x = axis === 0 ? along : row;
      const y = axis === 0 ? row : axis === 1 ? along : sample;
      const voxel = voxels.voxelAt(x, y, axis === 2 ? along : sample);
      if (voxel < 0) continue;
      if (along >= cell) this.low = this.placesOf(voxel, 1 << (2 * axis));
      if (along <= cell) this.high = this.placesOf(voxel, 2 << (2 * axis));
      return;
    }
  }

  private placesOf(voxel: number, face: number): number {
    const faces = this.exposed[voxel];
    return faces & face ? 4 * (this.firstFace[voxel] + BITS_IN_BYTE[faces & (face - 1)]) : -1;
  }
}

/** For each voxel, how many exposed faces come before its own, and last how many there are. */
function firstFaces(faces: Uint8Array): Int32Array {
  const firsts = new Int32Array(faces.length + 1);
  for (let voxel = 0; voxel < faces.length; voxel++) firsts[voxel + 1] = firsts[voxel] + BITS_IN_BYTE[faces[voxel]];
  return firsts;
}

/** A bit for each of a cell's two samples that lies from `first` to `last`. */
const pairWithin = (cell: number, first: number, last: number): number =>
  (~((2 * cell - first) | (last - 2 * cell)) >>> 31) | ((~((2 * cell + 1 - first) | (last - 2 * cell - 1)) >>> 31) << 1);
